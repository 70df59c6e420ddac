"""The queue of writes and deletes for each output."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from sqlalchemy import Boolean, ColumnElement, and_, bindparam, exists, func, or_, select, update
from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri
from worker.puzzles.publication import Publication
from worker.puzzles.release_rule import Objection
from worker.store.models import NOT_VALIDATED, Delivery, Puzzle, Revision

FORMER = "former-"  # starts the name of an output that gets only removals
_BATCH_ROWS = 200
_BATCH_BYTES = 4_000_000
_QUEUED = Delivery.priority >= 0  # unlike IS NOT NULL, this uses the index
_UNPROVED = exists().where(Puzzle.id == Delivery.puzzle_id, Puzzle.objection == Objection.RESTORED)
_IS_CURRENT = Revision.rules == bindparam("rules")
# A form that awaits validation under today's settings is never sent. An output that has not been read may hold a later
# revision than any but one that has been proved.
_MAY_BE_SENT = and_(
    ~_UNPROVED,
    or_(_IS_CURRENT, Revision.rules == NOT_VALIDATED),
    or_(bindparam("read", type_=Boolean), and_(_IS_CURRENT, ~Revision.restored)),
)
# Each release runs these, and building a statement costs more than running it.
_DELIVERIES = select(Delivery).where(Delivery.puzzle_id.in_(bindparam("ids")))
_READY = (
    select(Delivery.puzzle_id, Delivery.wanted, Delivery.actual.label("actual"), Delivery.attempts, Delivery.error)
    .add_columns(Delivery.wanted_since, Revision.size, and_(_IS_CURRENT, Revision.valid).label("remade"))
    .outerjoin(Revision, and_(Revision.puzzle_id == Delivery.puzzle_id, Revision.edition == Delivery.wanted))
    .where(Delivery.output == bindparam("output"), _QUEUED, ~Delivery.refused)
    .where(or_(Delivery.retry_at.is_(None), Delivery.retry_at <= bindparam("now")))
    .where(or_(Delivery.wanted.is_(None), _MAY_BE_SENT))
    .order_by(Delivery.priority, Delivery.publish_at)
    .limit(_BATCH_ROWS)
)
_EDITIONS = (
    select(Puzzle.id, Puzzle.edition, Delivery.output, Delivery.priority, Delivery.wanted)
    .join(Delivery, Delivery.puzzle_id == Puzzle.id)
    .where(Puzzle.id.in_(bindparam("ids")))
)
_PUBLICATIONS = (
    select(Puzzle.id, Puzzle.uri, Puzzle.edition, Puzzle.listed_at, Revision.cid, Revision.public_form)
    .join(Revision, and_(Revision.puzzle_id == Puzzle.id, Revision.edition == Puzzle.edition))
    .where(Puzzle.id.in_(bindparam("ids")))
)


class Priority(IntEnum):
    TAKEDOWN = 0
    FIRST = 1
    EDIT = 2


@dataclass(frozen=True, slots=True)
class Write:
    """One change that an output needs. `wanted` and `actual` are editions."""

    puzzle_id: str
    wanted: str | None
    actual: str | None
    attempts: int
    error: str | None
    wanted_since: datetime
    publication: Publication | None = None  # None for a takedown
    remade: bool = True  # False if its form was kept from earlier, since its record cannot be had or read now


@dataclass(frozen=True, slots=True)
class FailedWrite:
    write: Write
    error: str
    retry_at: datetime | None  # None if it is refused for good
    attempted: bool = True


def of_concern(outputs: Sequence[str]) -> ColumnElement[bool]:
    """Selects the deliveries to these outputs, and the removals that any earlier output still needs."""
    return or_(
        Delivery.output.in_(outputs), and_(Delivery.priority == Priority.TAKEDOWN, Delivery.output.startswith(FORMER))
    )


def load_deliveries(session: Session, ids: Collection[str]) -> Sequence[Delivery]:
    return session.scalars(_DELIVERIES, {"ids": list(ids)}).all()


def ready_writes(session: Session, output: str, rules: str, now: datetime, *, read: bool) -> list[Write]:
    """Returns a batch of writes: takedowns, then first publications, then edits, and of each the earliest first.

    `rules` names today's rules, and `read` says whether an audit has listed the output.
    """
    rows, total = [], 0
    for row in session.connection().execute(_READY, {"output": output, "rules": rules, "now": now, "read": read}).all():
        rows.append(row)
        if (total := total + (row.size or 0)) > _BATCH_BYTES:
            break
    publications = _publications(session, {row.puzzle_id: row.wanted for row in rows if row.wanted})
    return [
        Write(row.puzzle_id, row.wanted, row.actual, row.attempts, row.error, row.wanted_since, publication, row.remade)
        for row in rows
        if (publication := publications.get(row.puzzle_id)) or row.wanted is None
    ]


def save_results(
    session: Session, output: str, done: Sequence[Write], failed: Sequence[FailedWrite], now: datetime
) -> None:
    """Records what became of writes. A delivery that has come to want something else meanwhile stays in the queue."""
    this = update(Delivery).where(Delivery.puzzle_id == bindparam("id"), Delivery.output == output)
    still_wanted = this.where(Delivery.wanted.is_not_distinct_from(bindparam("edition")))
    connection = session.connection()
    if done:
        rows = [{"id": write.puzzle_id, "edition": write.wanted} for write in done]
        connection.execute(this.values(actual=bindparam("edition"), changed_at=now), rows)
        connection.execute(still_wanted.values(priority=None, attempts=0, retry_at=None, error=None), rows)
    if failed:
        counts = [{"id": failure.write.puzzle_id, "more": int(failure.attempted)} for failure in failed]
        connection.execute(this.values(attempts=Delivery.attempts + bindparam("more")), counts)
        reasons = [
            {
                "id": failure.write.puzzle_id,
                "edition": failure.write.wanted,
                "error": failure.error,
                "retry_at": failure.retry_at,
                "refused": failure.retry_at is None,
            }
            for failure in failed
        ]
        connection.execute(still_wanted, reasons)


def end_waits(session: Session, output: str) -> None:
    """Makes every delivery ready now. A restart may have mended what it was waiting for."""
    session.connection().execute(update(Delivery).where(Delivery.output == output, _QUEUED).values(retry_at=None))


def trouble(session: Session, output: str) -> tuple[str | None, datetime | None]:
    """Returns the error of some delivery that is stuck, if one is, and the time of the next retry."""
    query = select(func.min(Delivery.error), func.min(Delivery.retry_at)).where(Delivery.output == output, _QUEUED)
    error, retry_at = session.execute(query).one()
    return error, retry_at


def settled_editions(session: Session, output: str, ids: Collection[str]) -> dict[str, str | None]:
    """Returns the edition of each of these puzzles that the output is thought to have as the puzzle now stands."""
    rows = session.connection().execute(_EDITIONS, {"ids": list(ids)})
    # Given these conditions, SQLite would walk all of the output's deliveries instead of looking up the ids.
    return {
        row.id: row.edition for row in rows if (row.output, row.priority, row.wanted) == (output, None, row.edition)
    }


def is_any_queued(session: Session, output: str, ids: Collection[str]) -> bool:
    rows = session.connection().execute(_EDITIONS, {"ids": list(ids)})
    return any(row.output == output and row.priority is not None for row in rows)


def expected_ids(session: Session, output: str) -> Sequence[str]:
    """Returns the puzzles that the output should have, or is thought to have."""
    had = select(Delivery.puzzle_id).where(Delivery.output == output, Delivery.actual.is_not(None))
    return session.scalars(had.union(select(Puzzle.id).where(Puzzle.state == State.PUBLISHED))).all()


def forget_copies(session: Session, output: str) -> None:
    """Takes note that an output has lost all that it had."""
    settled = update(Delivery).where(Delivery.output == output, Delivery.priority.is_(None))
    session.connection().execute(settled.values(wanted=None))
    session.connection().execute(update(Delivery).where(Delivery.output == output).values(actual=None))


def has_any_copy(session: Session, output: str) -> bool:
    query = select(Delivery.puzzle_id).where(Delivery.output == output, Delivery.actual == Delivery.wanted)
    return bool(session.scalar(select(query.exists())))


def orphan_ids(session: Session, output: str) -> set[str]:
    """Returns the ids that the output holds, but that belong to no stored puzzle."""
    stored = select(Puzzle.id).where(Puzzle.id == Delivery.puzzle_id).exists()
    query = select(Delivery.puzzle_id).where(Delivery.output == output, Delivery.wanted.is_not(None), ~stored)
    return set(session.scalars(query))


def _publications(session: Session, editions: dict[str, str]) -> dict[str, Publication]:
    if not editions:
        return {}
    rows = session.connection().execute(_PUBLICATIONS, {"ids": list(editions)})
    return {
        puzzle_id: Publication(RecordUri.parse(uri), cid, publish_at, form)
        for puzzle_id, uri, edition, publish_at, cid, form in rows
        if form and edition == editions[puzzle_id]
    }


@dataclass(frozen=True, slots=True)
class Copy:
    """What an output was seen to hold for one puzzle."""

    puzzle_id: str
    edition: str | None  # or the start of one; None if the output lacks the puzzle
    publication: Publication | None = None  # if the output holds enough to adopt it
    # A listing also gives these.
    title: str | None = None
    kind: str | None = None
    updated_at: datetime | None = None

    def is_of(self, edition: str | None) -> bool:
        return edition.startswith(self.edition) if edition and self.edition else edition == self.edition
