"""What operators read: one puzzle's story, and the figures of the whole store."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import func, select

from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri
from worker.puzzles.times import format_datetime
from worker.store.database import Database
from worker.store.inbox import WHOLE_REPO
from worker.store.models import LATEST_REVISION, Delivery, Event, InboxEntry, Puzzle, Revision

_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Story:
    puzzle: Puzzle | None
    deliveries: Sequence[Delivery]
    events: Sequence[Event]
    hints: Sequence[InboxEntry]

    def status(self) -> dict[str, Any]:
        """As `getStatus` answers. Empty for an unknown puzzle."""
        if self.puzzle is None:
            return {}
        latest = self.puzzle.latest
        return present(
            state=self.puzzle.state.value,
            reason=self.puzzle.reason,
            publishAt=latest and latest.publish_at,
            latestCid=self.puzzle.latest_cid,
            liveCid=self.puzzle.edition and self.puzzle.published_cid,
            problems=latest.problems if latest else [],
            deliveries=[
                present(
                    output=d.output, state=delivery_state(d), attempts=d.attempts, error=d.error, retryAt=d.retry_at
                )
                for d in self.deliveries
            ],
        )


@dataclass(frozen=True, slots=True)
class Figures:
    states: dict[State, int]
    inbox: int
    inbox_failing: int
    pending: dict[str, int]
    failing: dict[str, int]
    oldest_due: datetime | None

    def overdue(self, now: datetime) -> float:
        return max((now - (self.oldest_due or now)).total_seconds(), 0)


@dataclass(frozen=True, slots=True)
class Outlook:
    """The first few of each, as JSON."""

    coming: list[dict[str, Any]]
    rejected: list[dict[str, Any]]
    failing_deliveries: list[dict[str, Any]]
    failing_fetches: list[dict[str, Any]]


def present(**fields: object) -> dict[str, Any]:
    """JSON in which an absent field is left out."""
    return {k: format_datetime(v) if isinstance(v, datetime) else v for k, v in fields.items() if v is not None}


def delivery_state(delivery: Delivery) -> str:
    if delivery.priority is None:
        return "delivered" if delivery.wanted else "removed"
    return "failed" if delivery.refused else "retrying" if delivery.error else "pending"


async def story(database: Database, uri: RecordUri, outputs: Sequence[str]) -> Story:
    deliveries = select(Delivery).where(Delivery.puzzle_id == uri.id, Delivery.output.in_(outputs))
    hints = select(InboxEntry).where(InboxEntry.author == uri.author, InboxEntry.rkey.in_((uri.rkey, WHOLE_REPO)))
    async with database.read() as session:
        return Story(
            await session.get(Puzzle, uri.id),
            (await session.scalars(deliveries.order_by(Delivery.output))).all(),
            (await session.scalars(select(Event).where(Event.puzzle_id == uri.id).order_by(Event.id))).all(),
            (await session.scalars(hints)).all(),
        )


async def inbox_size(database: Database, author: str | None = None) -> tuple[int, int]:
    """How many hints wait, and how many of them have failed."""
    query = select(func.count(), func.count(InboxEntry.retry_at)).select_from(InboxEntry)
    async with database.read() as session:
        waiting, failing = (await session.execute(query.filter_by(author=author) if author else query)).one()
    return waiting, failing


async def figures(database: Database, outputs: Sequence[str]) -> Figures:
    inbox = await inbox_size(database)
    queued = select(Delivery.output, func.count(), func.count(Delivery.error)).group_by(Delivery.output)
    pending, failing = dict.fromkeys(outputs, 0), dict.fromkeys(outputs, 0)
    async with database.read() as session:
        states = dict((await session.execute(select(Puzzle.state, func.count()).group_by(Puzzle.state))).all())
        for output, count, errors in await session.execute(
            queued.where(Delivery.output.in_(outputs), Delivery.priority >= 0)
        ):
            pending[output], failing[output] = count, errors
        oldest_due = await session.scalar(select(func.min(Puzzle.due_at)))
    return Figures(dict.fromkeys(State, 0) | states, *inbox, pending, failing, oldest_due)


async def outlook(database: Database, outputs: Sequence[str]) -> Outlook:
    coming = (
        select(Puzzle.uri, Puzzle.due_at.label("publishAt"), Revision.title)
        .join(Revision, LATEST_REVISION)
        .where(Puzzle.due_at.is_not(None))
        .order_by(Puzzle.due_at)
    )
    rejected = (
        select(Puzzle.uri, Revision.problems)
        .join(Revision, LATEST_REVISION)
        .where(Puzzle.state.in_((State.REJECTED, State.PUBLISHED)), ~Revision.valid)
        .order_by(Puzzle.changed_at.desc())
    )
    deliveries = (
        select(Puzzle.uri, Delivery.output, Delivery.error)
        .join(Delivery, Delivery.puzzle_id == Puzzle.id)
        .where(Delivery.output.in_(outputs), Delivery.priority >= 0, Delivery.error.is_not(None))
    )
    fetches = select(InboxEntry.author, InboxEntry.error).where(InboxEntry.retry_at.is_not(None)).distinct()
    async with database.read() as session:
        lists = [
            [present(**row) for row in (await session.execute(query.limit(_SHOWN))).mappings()]
            for query in (coming, rejected, deliveries, fetches)
        ]
    for entry in lists[1]:
        entry["problems"] = sorted({problem["code"] for problem in entry["problems"] if problem["severity"] == "error"})
    return Outlook(*lists)
