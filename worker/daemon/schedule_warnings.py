"""The periodic job that logs puzzles which are at risk, or have missed their time."""

from datetime import datetime

from worker.puzzles.authors import AuthorPolicy
from worker.runtime.clock import now
from worker.runtime.logs import log
from worker.store.database import Database
from worker.store.outlook import Trouble, outlook

_NAMED = 10


class ScheduleWarnings:
    """Warns once for each spell of trouble. A new leader warns again."""

    def __init__(self, database: Database, policy: AuthorPolicy) -> None:
        self._database, self._policy = database, policy
        self._warned: dict[str, set[tuple[str, datetime]]] = {}

    async def check(self) -> None:
        found = await self._database.read(outlook, self._policy, now())
        self._warn("schedule.at_risk", found.at_risk)
        self._warn("schedule.missed", found.missed)

    def _warn(self, event: str, troubles: list[Trouble]) -> None:
        warned = self._warned.get(event, set())
        if new := [trouble.uri for trouble in troubles if (trouble.uri, trouble.publish_at) not in warned]:
            log.warning(event, puzzles=len(new), uris=new[:_NAMED])
        self._warned[event] = {(trouble.uri, trouble.publish_at) for trouble in troubles}
