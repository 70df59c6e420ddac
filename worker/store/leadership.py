"""The advisory lock that lets only one worker publish on PostgreSQL, and how others tell that one does."""

from datetime import datetime
from pathlib import Path

from sqlalchemy import delete, false, func, select, text
from sqlalchemy.orm import Session

from worker.runtime.clock import now
from worker.runtime.errors import Deposed, SetupError
from worker.store.database import Database
from worker.store.models import NamedValue
from worker.store.sqlite_files import has_worker
from worker.store.values import HEARTBEAT, Heartbeat, presences

LEADER_LOCK = 0x70757A7A_00000001
# The server ends a leader's session, and frees the lock, once it has been silent for this many milliseconds.
_SILENCE = dict.fromkeys(("idle_session_timeout", "idle_in_transaction_session_timeout", "tcp_user_timeout"), "6000")
_LOCK_HOLDER = text(
    "SELECT pid = pg_backend_pid() FROM pg_locks WHERE locktype = 'advisory' AND granted "
    "AND (classid::bigint << 32 | objid::bigint) = :lock "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
).bindparams(lock=LEADER_LOCK)
_DEAD_AFTER = 12


async def try_to_lead(database: Database) -> bool:
    """Tries to take the leader's lock, which then lasts until `database` is closed.

    The lock is held by the very connection that writes, so a worker that loses it can no longer write.
    """
    won = await database.write(_try_lock)
    if won:
        database.keep_to_this_connection()
    return won


def check_lock(session: Session) -> None:
    """Shows the server that the leader is alive. It fails if the connection is gone, or no longer has the lock."""
    if not session.scalar(_LOCK_HOLDER):
        raise Deposed("the database no longer shows this worker as the holder of the leader's lock")


def is_running(session: Session) -> bool:
    """Says whether a worker leads or is about to. One that cannot write its heartbeat still holds its lock."""
    if recent_heartbeat(session) or any(each.role != "api" and is_recent(each.at) for each in presences(session)):
        return True
    engine = session.connection().engine
    if engine.dialect.name == "sqlite":
        return has_worker(Path(engine.url.database or ""))
    return session.scalar(_LOCK_HOLDER) is not None


def recent_heartbeat(session: Session) -> Heartbeat | None:
    heartbeat = HEARTBEAT.load(session)
    return heartbeat if heartbeat and is_recent(heartbeat.at) else None


def is_recent(sign_of_life: datetime) -> bool:
    return (now() - sign_of_life).total_seconds() < _DEAD_AFTER


def refuse_transaction_pooler(session: Session) -> None:
    """Raises SetupError if two of the worker's connections can share one of the server's, and so its lock."""
    backend = select(func.pg_backend_pid())
    with session.connection().engine.connect() as first, first.engine.connect() as second:
        first_backend = first.scalar(backend)
        first.rollback()
        # A pooler hands the second transaction the backend that has just come free, or the next one in turn.
        if second.scalar(backend) == first_backend or first.scalar(backend) != first_backend:
            raise SetupError(
                "database.url leads to a pooler in transaction mode, which cannot keep the leader's lock; "
                "use the database's direct address, or a pooler in session mode"
            )


def _try_lock(session: Session) -> bool:
    # A read-only server grants the lock too, but refuses even a write of nothing.
    session.execute(delete(NamedValue).where(false()))
    won = bool(session.scalar(select(func.pg_try_advisory_lock(LEADER_LOCK))))
    if won:
        session.execute(select(*(func.set_config(name, value, False) for name, value in _SILENCE.items())))
    return won
