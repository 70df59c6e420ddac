"""What each output still has to be given or relieved of."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from sqlalchemy import and_, bindparam, or_, select, update

from worker.puzzles.names import RecordUri
from worker.puzzles.publication import Publication
from worker.store.database import Database
from worker.store.models import Delivery, Puzzle, Revision

_BATCH_ROWS = 200
_BATCH_BYTES = 4_000_000


class Priority(IntEnum):
    TAKEDOWN = 0
    FIRST = 1
    EDIT = 2


@dataclass(frozen=True, slots=True)
class Change:
    puzzle_id: str
    wanted: str | None
    held: str | None
    attempts: int
    error: str | None
    wanted_since: datetime
    publication: Publication | None = None  # None for a takedown


@dataclass(frozen=True, slots=True)
class Failure:
    change: Change
    error: str
    retry_at: datetime | None  # None if it is refused for good
    attempted: bool = True


def want(delivery: Delivery | None, output: str, puzzle: Puzzle, since: datetime, now: datetime) -> Delivery:
    """Makes a delivery ask for what the puzzle now shows."""
    if delivery is None:
        delivery = Delivery(puzzle_id=puzzle.id, output=output, held=None, attempts=0)
    elif delivery.wanted == puzzle.edition:
        return delivery
    delivery.wanted, delivery.publish_at, delivery.wanted_since = puzzle.edition, puzzle.listed_at, since
    # Even if `held` agrees: a write that was under way when the worker died may have landed unrecorded.
    requeue(delivery, now)
    return delivery


def requeue(delivery: Delivery, now: datetime) -> None:
    delivery.priority = _priority(delivery)
    delivery.refused, delivery.retry_at, delivery.error, delivery.changed_at = False, None, None, now
    # One is kept as a sign that an earlier attempt may have landed.
    delivery.attempts = min(delivery.attempts, 1)


def _priority(delivery: Delivery) -> Priority:
    if delivery.wanted is None:
        return Priority.TAKEDOWN
    return Priority.FIRST if delivery.held is None else Priority.EDIT


class Deliveries:
    def __init__(self, database: Database, output: str) -> None:
        self._database, self._output = database, output

    async def ready(self, now: datetime) -> list[Change]:
        """Takedowns, then first publications, then edits; the earliest first."""
        due = or_(Delivery.retry_at.is_(None), Delivery.retry_at <= now)
        showing = and_(Revision.puzzle_id == Delivery.puzzle_id, Revision.edition == Delivery.wanted)
        query = (
            select(Delivery, Revision.size)
            .outerjoin(Revision, showing)
            .where(Delivery.output == self._output, Delivery.priority >= 0, ~Delivery.refused, due)
            .order_by(Delivery.priority, Delivery.publish_at)
            .limit(_BATCH_ROWS)
        )
        async with self._database.read_as_leader() as session:
            rows, total = [], 0
            for row, size in await session.execute(query):
                rows.append(row)
                if (total := total + (size or 0)) > _BATCH_BYTES:
                    break
            publications = {}
            if editions := {row.puzzle_id: row.wanted for row in rows if row.wanted}:
                contents = (
                    select(Puzzle.id, Puzzle.uri, Puzzle.edition, Puzzle.listed_at, Revision.cid, Revision.public_form)
                    .join(Revision, and_(Revision.puzzle_id == Puzzle.id, Revision.edition == Puzzle.edition))
                    .where(Puzzle.id.in_(editions))
                )
                publications = {
                    puzzle_id: Publication(RecordUri.parse(uri), cid, publish_at, form)
                    for puzzle_id, uri, edition, publish_at, cid, form in await session.execute(contents)
                    if form and edition == editions[puzzle_id]
                }
            return [
                Change(row.puzzle_id, row.wanted, row.held, row.attempts, row.error, row.wanted_since, publication)
                for row in rows
                if (publication := publications.get(row.puzzle_id)) or row.wanted is None
            ]

    async def record(self, done: Sequence[Change], failed: Sequence[Failure], now: datetime) -> None:
        """A delivery that has come to want something else meanwhile stays in the queue."""
        this = update(Delivery).where(Delivery.puzzle_id == bindparam("id"), Delivery.output == self._output)
        still_wanted = this.where(Delivery.wanted.is_not_distinct_from(bindparam("edition")))
        async with self._database.write() as session:
            connection = await session.connection()
            if done:
                rows = [{"id": change.puzzle_id, "edition": change.wanted} for change in done]
                await connection.execute(this.values(held=bindparam("edition"), changed_at=now), rows)
                await connection.execute(
                    still_wanted.values(priority=None, attempts=0, retry_at=None, error=None), rows
                )
            if failed:
                counts = [{"id": failure.change.puzzle_id, "more": int(failure.attempted)} for failure in failed]
                await connection.execute(this.values(attempts=Delivery.attempts + bindparam("more")), counts)
                reasons = [
                    {
                        "id": failure.change.puzzle_id,
                        "edition": failure.change.wanted,
                        "error": failure.error,
                        "retry_at": failure.retry_at,
                        "refused": failure.retry_at is None,
                    }
                    for failure in failed
                ]
                await connection.execute(still_wanted, reasons)

    async def hasten(self) -> None:
        """Ends every wait. A restart may have mended what it was for."""
        waiting = update(Delivery).where(Delivery.output == self._output, Delivery.priority >= 0)
        async with self._database.write() as session:
            await session.execute(waiting.values(retry_at=None))

    async def any_failing(self) -> str | None:
        """The reason why some delivery is stuck, if one is."""
        query = select(Delivery.error).where(Delivery.output == self._output, Delivery.priority >= 0)
        async with self._database.read() as session:
            return await session.scalar(query.where(Delivery.error.is_not(None)).limit(1))
