"""Names the running workers, and the settings in which each differs from the file."""

from contextlib import suppress
from typing import Any

from worker.reports.leader import is_recent
from worker.runtime.errors import SetupError
from worker.settings import Settings
from worker.settings.changes import differing, setting_digests
from worker.settings.key_file import read_keys
from worker.store.database import Database
from worker.store.notes import Heartbeat
from worker.store.workers import presences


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
