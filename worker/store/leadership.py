"""The locks that let only one worker publish: a file lock on SQLite, and an advisory lock on PostgreSQL."""

import fcntl
from pathlib import Path
from typing import IO

from sqlalchemy import func, select, text
from sqlalchemy.orm import Session

from worker.runtime.errors import Deposed, SetupError, WorkerError
from worker.store.database import Database

LEADER_LOCK = 0x70757A7A_00000001
# The server ends a leader's session, and frees the lock, once it has been silent for this many milliseconds.
_SILENCE = dict.fromkeys(("idle_session_timeout", "idle_in_transaction_session_timeout", "tcp_user_timeout"), "6000")
_HOLDS_LOCK = text(
    "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND granted AND pid = pg_backend_pid() "
    "AND (classid::bigint << 32 | objid::bigint) = :lock"
).bindparams(lock=LEADER_LOCK)


def lock_sqlite_file(file: Path) -> IO[str]:
    """Keeps other workers off a SQLite file, until the returned file is closed or the process ends."""
    real = file.resolve()
    lock = real.with_name(f"{real.name}.lock").open("a")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise WorkerError(f"another worker is running on {file}; stop it, or use PostgreSQL to run several") from None
    return lock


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
    if not session.scalar(_HOLDS_LOCK):
        raise Deposed("the database no longer shows this worker as the holder of the leader's lock")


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
    won = bool(session.scalar(select(func.pg_try_advisory_lock(LEADER_LOCK))))
    if won:
        session.execute(select(*(func.set_config(name, value, False) for name, value in _SILENCE.items())))
    return won
