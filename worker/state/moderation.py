"""Applies the approvals and takedowns that workers and commands have recorded, and passes on word of orders."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NoReturn

from cachetools import TTLCache
from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from worker.runtime.batching import Batcher
from worker.runtime.clock import uptime
from worker.runtime.logs import log
from worker.runtime.tasks import Wakeup, retry_store
from worker.runtime.timing import Timing
from worker.state import approvals, takedowns
from worker.state.approvals import apply_approvals
from worker.state.orders import ordered_ids
from worker.state.takedowns import named_by
from worker.state.transitions import Transitions
from worker.store.database import Database
from worker.store.models import Approval, Delivery, Puzzle, ReleaseOrder, Takedown

_AT_ONCE = 200


class Moderator:
    def __init__(self, database: Database, transitions: Transitions, wakeup: Wakeup, timing: Timing) -> None:
        self._database, self._transitions, self._wakeup, self._timing = database, transitions, wakeup, timing
        self._listeners: list[Callable[[], Awaitable[None]]] = []
        self._order_listeners: list[Callable[[], None]] = []
        # Through these, a puzzle that meets a bug holds up no other.
        self._settling = Batcher.without_results(transitions.settle, _AT_ONCE)
        self._approving = Batcher.without_results(self._approve, _AT_ONCE)
        # A request that met a bug waits here before it is tried again: a takedown by its mark, an approval by its id.
        self._set_aside: TTLCache[str | None, None] = TTLCache(10_000, timing.longest_retry, timer=uptime)

    def after_takedowns(self, listener: Callable[[], Awaitable[None]]) -> None:
        self._listeners.append(listener)

    def on_orders(self, listener: Callable[[], None]) -> None:
        self._order_listeners.append(listener)

    async def run(self) -> NoReturn:
        while True:
            await self._wakeup.wait(self._timing.poll_interval)
            await retry_store(self.apply_all, self._timing)

    async def apply_all(self) -> None:
        while await self._apply_takedowns() + await self._apply_approvals():
            pass
        if await self._database.read(ordered_ids):
            for listener in self._order_listeners:
                listener()

    async def _apply_takedowns(self) -> int:
        """Tries one batch, and returns how many of it are applied."""
        database, applied = self._database, list[Takedown]()
        for takedown in await database.read(takedowns.unapplied_takedowns, _AT_ONCE + len(self._set_aside)):
            if takedown.unapplied in self._set_aside:
                continue
            covered = await database.read(takedowns.covered_ids, takedown.subject)
            if any(await self._settling.submit_all(covered)):
                self._set_aside[takedown.unapplied] = None
                continue
            await database.write(takedowns.mark_applied, takedown)
            log.info("takedown.applied", subject=takedown.subject, down=takedown.down, puzzles=len(covered))
            applied.append(takedown)
        if any(takedown.down for takedown in applied):
            for listener in self._listeners:
                await listener()
        return len(applied)

    async def _apply_approvals(self) -> int:
        """Tries one batch, and returns how many of it are applied."""
        waiting = await self._database.read(approvals.unapplied_approvals, _AT_ONCE + len(self._set_aside))
        ids = [puzzle_id for puzzle_id in waiting if puzzle_id not in self._set_aside]
        bugs = await self._approving.submit_all(ids)
        self._set_aside.update((puzzle_id, None) for puzzle_id, bug in zip(ids, bugs, strict=True) if bug)
        return bugs.count(None)

    async def _approve(self, ids: list[str]) -> None:
        await self._transitions.apply(ids, partial(apply_approvals, ids=ids))


@dataclass(frozen=True, slots=True)
class Progress:
    waiting: int
    stuck: int  # releases and writes that have been tried and have failed


def progress_of(session: Session, subject: str, outputs: Sequence[str], now: datetime) -> Progress:
    """Counts what is left to do for a DID or a URI."""
    ids = select(Puzzle.id).where(named_by(subject))
    count = select(func.count())
    held_up = or_(Puzzle.held.is_not(None), Puzzle.unconfirmed_since.is_not(None))
    releases = count.where(named_by(subject), Puzzle.due_at <= now)
    writes = count.where(Delivery.puzzle_id.in_(ids), Delivery.output.in_(outputs), Delivery.priority >= 0)
    # In the order in which work passes from one to the next, so that none slips between two of the queries.
    waiting = (
        count.where(Takedown.subject == subject, Takedown.unapplied.is_not(None)),
        count.where(Approval.puzzle_id.in_(ids)),
        count.where(ReleaseOrder.puzzle_id.in_(ids)),
        releases.where(~held_up),
        writes.where(Delivery.error.is_(None)),
    )
    stuck = (releases.where(held_up), writes.where(Delivery.error.is_not(None)))
    return Progress(*(sum(session.scalar(query) or 0 for query in queries) for queries in (waiting, stuck)))
