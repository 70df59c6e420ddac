"""Tells from any machine which workers run, which leads, and in what their settings differ from the file."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from worker.runtime.clock import now
from worker.runtime.errors import SetupError
from worker.settings import Settings
from worker.settings.changes import differing, setting_digests
from worker.settings.key_file import read_keys
from worker.store.database import Database
from worker.store.values import HEARTBEAT, Heartbeat, presences

_DEAD_AFTER = 12


async def leaders_heartbeat(database: Database) -> Heartbeat | None:
    """Returns None unless a worker leads now."""
    heartbeat = await database.read(HEARTBEAT.load)
    return heartbeat if is_leading(heartbeat) else None


def is_leading(heartbeat: Heartbeat | None) -> bool:
    return heartbeat is not None and is_recent(heartbeat.at)


def is_recent(sign_of_life: datetime) -> bool:
    return (now() - sign_of_life).total_seconds() < _DEAD_AFTER


async def running_workers(database: Database, settings: Settings, heartbeat: Heartbeat | None) -> list[dict[str, Any]]:
    """Describes each running worker. The leader comes first."""
    leader = heartbeat.worker if heartbeat else None
    others = [p for p in await database.read(presences) if is_recent(p.at) and not (leader and p.id == leader.id)]
    digests, keys = setting_digests(settings), None
    # Whoever runs `status` need not be allowed to read the keys.
    with suppress(SetupError):
        keys = read_keys(settings.key_file)
    return [
        worker.model_dump(include={"host", "pid", "role", "release"})
        | {
            "leader": worker is leader,
            "otherSettings": differing(digests, worker.settings) + ["keys"] * bool(keys and keys.kids != worker.kids),
        }
        for worker in ([leader] if leader else []) + sorted(others, key=lambda worker: (worker.host, worker.pid))
    ]
