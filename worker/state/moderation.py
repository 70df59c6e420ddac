"""The leader's task that takes up approvals, takedowns and orders, and how far it has got with them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NoReturn

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from worker.runtime.tasks import Wakeup, retry_store
from worker.services import Services
from worker.state.approvals import Approvals
from worker.state.orders import ordered_ids
from worker.state.takedowns import Takedowns, named_by
from worker.store.models import Approval, Delivery, Puzzle, ReleaseOrder, Takedown


class Moderator:
    def __init__(self, services: Services, takedowns: Takedowns, approvals: Approvals, wakeup: Wakeup) -> None:
        self._database, self._timing = services.database, services.timing
        self._takedowns, self._approvals, self._wakeup = takedowns, approvals, wakeup
        self._order_listeners: list[Callable[[], None]] = []

    def on_orders(self, listener: Callable[[], None]) -> None:
        self._order_listeners.append(listener)

    async def run(self) -> NoReturn:
        while True:
            await self._wakeup.wait(self._timing.poll_interval)
            await retry_store(self.apply_all, self._timing)

    async def apply_all(self) -> None:
        while await self._takedowns.apply_some() + await self._approvals.apply_some():
            pass
        if await self._database.read(ordered_ids):
            for listener in self._order_listeners:
                listener()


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
