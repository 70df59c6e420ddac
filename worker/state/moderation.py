"""Applies the approvals and takedowns that workers and commands have recorded."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NoReturn

from worker.runtime.batching import Batcher
from worker.runtime.logs import log
from worker.runtime.retry import retry_store
from worker.runtime.tasks import Wakeup
from worker.runtime.timing import Timing
from worker.state.transitions import PuzzleTransaction, Transitions
from worker.store import approvals, takedowns
from worker.store.database import Database

_AT_ONCE = 200


class Moderator:
    def __init__(self, database: Database, transitions: Transitions, wakeup: Wakeup, timing: Timing) -> None:
        self._database, self._transitions, self._wakeup, self._timing = database, transitions, wakeup, timing
        self._listeners: list[Callable[[], Awaitable[None]]] = []
        # Through these, a puzzle that meets a bug holds up no other.
        self._settling, self._approving = Batcher(self._settle, _AT_ONCE), Batcher(self._approve, _AT_ONCE)

    def after_takedowns(self, listener: Callable[[], Awaitable[None]]) -> None:
        self._listeners.append(listener)

    async def run(self) -> NoReturn:
        while True:
            await self._wakeup.wait(self._timing.poll_interval)
            await retry_store(self.apply_all, self._timing)

    async def apply_all(self) -> None:
        while await self._apply_some():
            pass

    async def _apply_some(self) -> bool:
        """Applies one batch of takedowns and approvals. Returns whether there was anything to apply."""
        database = self._database
        requests = await database.read(takedowns.unapplied_takedowns, _AT_ONCE)
        for takedown in requests:
            covered = await database.read(takedowns.covered_ids, takedown.subject)
            await self._settling.submit_all(covered)
            await database.write(takedowns.mark_applied, takedown)
            log.info("takedown.applied", subject=takedown.subject, down=takedown.down, puzzles=len(covered))
        if any(takedown.down for takedown in requests):
            for listener in self._listeners:
                await listener()
        results = await self._approving.submit_all(await database.read(approvals.unapplied_approvals, _AT_ONCE))
        return bool(requests) or None in results

    async def _settle(self, ids: list[str]) -> list[None]:
        await self._transitions.settle(ids)
        return [None] * len(ids)

    async def _approve(self, ids: list[str]) -> list[None]:
        await self._transitions.apply(ids, partial(_approve, ids=ids))
        return [None] * len(ids)


def _approve(transaction: PuzzleTransaction, ids: Sequence[str]) -> None:
    for puzzle_id, cid in approvals.take_approvals(transaction.session, ids).items():
        puzzle = transaction.puzzles.get(puzzle_id)
        # An edit may have replaced the revision since it was approved.
        if puzzle and (revision := puzzle.revisions.get(cid)) and not revision.approved:
            revision.approved = puzzle.ever_approved = True
            transaction.add_event(puzzle, "approved", cid=cid)
            transaction.settle(puzzle)
