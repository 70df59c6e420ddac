"""The release loop: wakes when a puzzle is due, and puts it to the release rule in `puzzles/release_rule.py`.

Only a puzzle that was confirmed ahead of its time needs this loop. One whose proof comes later is released by the
transaction that stores the proof.
"""

from datetime import datetime
from typing import NoReturn

from worker.runtime.batching import Batcher
from worker.runtime.clock import Moment, now
from worker.runtime.scheduler import Scheduler
from worker.runtime.tasks import Wakeup
from worker.runtime.timing import Timing
from worker.state.evidence import Evidence
from worker.state.transitions import Transitions
from worker.store.database import Database
from worker.store.schedule import due_puzzles


class Releaser:
    def __init__(
        self, database: Database, transitions: Transitions, evidence: Evidence, scheduler: Scheduler, timing: Timing
    ) -> None:
        self._database, self._evidence = database, evidence
        self._scheduler, self._timing = scheduler, timing
        self._releases = Batcher.without_results(transitions.settle)
        self.wakeup = Wakeup()

    async def run(self) -> NoReturn:
        await self._scheduler.repeat(self._release_due, self.wakeup)

    async def _release_due(self) -> datetime | None:
        due, next_due_at = await self._database.read(due_puzzles, now())
        moment = Moment()
        confirmed = [p.id for p in due if self._evidence.proof_age(p.id, moment) <= self._timing.confirm_life]
        # One that meets a bug stays due, and is confirmed again.
        await self._releases.submit_all(confirmed)
        return next_due_at
