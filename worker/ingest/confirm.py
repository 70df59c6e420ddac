"""Asks the author's repo once more, in the last seconds before a puzzle goes out."""

from datetime import datetime
from typing import NoReturn

from worker.ingest.intake import Intake
from worker.ingest.judge import Judge
from worker.network.transport import Urgency
from worker.parts import Parts
from worker.runtime.clock import after, now
from worker.runtime.errors import RemoteError
from worker.runtime.tasks import Lanes
from worker.store.database import in_chunks
from worker.store.schedule import Schedule

_LANES = 256
_LONGEST_REST = 10


class Confirmer:
    def __init__(self, parts: Parts, intake: Intake, judge: Judge) -> None:
        self._parts, self._intake, self._judge = parts, intake, judge
        self._schedule = Schedule(parts.ledger)
        self._bell = parts.bell_for(lambda news: news.to_confirm)
        self._resting: dict[str, tuple[datetime, int]] = {}  # until when, and after how many failures

    async def run(self) -> NoReturn:
        async with Lanes.open("confirm", _LANES, self._bell) as lanes:
            await self._parts.clockwork.repeat(lambda: self._step(lanes), self._bell)

    async def _step(self, lanes: Lanes) -> datetime | None:
        moment, lead = now(), self._schedule.lead
        # A rest that is long over, or that a clock jump has stretched, is forgotten.
        self._resting = {
            author: rest for author, rest in self._resting.items() if abs((rest[0] - moment).total_seconds()) <= 60
        }
        resting = {author: until for author, (until, _) in self._resting.items() if until > moment}
        for author in await self._schedule.authors_to_confirm(moment, {*lanes.busy, *resting}, lanes.free):
            lanes.start(author, self._confirm)
        due_at = await self._schedule.next_due_after(moment + lead)
        return min([*resting.values(), *([due_at - lead] if due_at else [])], default=None)

    async def _confirm(self, author: str) -> None:
        tried_at = now()
        uris = await self._schedule.records_to_confirm(author, tried_at)
        outcomes = await self._intake.look(author, uris, Urgency.URGENT)
        errors = {uri.id: str(error) for uri, error in outcomes.items() if isinstance(error, RemoteError)}
        if not errors:
            self._resting.pop(author, None)
            return
        # What goes out unconfirmed must still go out under today's settings.
        for ids in in_chunks(list(errors), 20):
            await self._judge.revise(ids)
        await self._schedule.note_unconfirmed(errors, tried_at, self._parts.settings.publish.unconfirmed_wait)
        failures = self._resting.get(author, (tried_at, 0))[1] + 1
        self._resting[author] = (after(self._parts.timing.backoff(failures, longest=_LONGEST_REST)), failures)
