"""Tells whether a worker is leading, from any machine."""

from datetime import datetime

from worker.runtime.clock import now
from worker.store.database import Database
from worker.store.notes import HEARTBEAT, Heartbeat

_DEAD_AFTER = 12


async def leaders_heartbeat(database: Database) -> Heartbeat | None:
    """Returns None unless a worker leads now."""
    heartbeat = await database.read(HEARTBEAT.load)
    return heartbeat if is_leading(heartbeat) else None


def is_leading(heartbeat: Heartbeat | None) -> bool:
    return heartbeat is not None and is_recent(heartbeat.at)


def is_recent(sign_of_life: datetime) -> bool:
    return (now() - sign_of_life).total_seconds() < _DEAD_AFTER
