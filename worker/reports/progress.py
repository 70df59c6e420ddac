"""How far the leader and the outputs have got with what a command has asked for, so that it can wait."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from worker.store.deliveries import of_concern
from worker.store.inbox import unfinished_items
from worker.store.models import Approval, Delivery, Puzzle, ReleaseOrder, Takedown
from worker.store.puzzles import named_by


@dataclass(frozen=True, slots=True)
class Progress:
    waiting: int
    stuck: int  # what has been tried and has failed


def progress_of(session: Session, subject: str, outputs: Sequence[str], now: datetime) -> Progress:
    """Counts what is left to do for a DID or a URI."""
    ids = select(Puzzle.id).where(named_by(subject))
    count = select(func.count())
    held_up = or_(Puzzle.held.is_not(None), Puzzle.unconfirmed_since.is_not(None))
    releases = count.where(named_by(subject), Puzzle.due_at <= now)
    writes = count.where(Delivery.puzzle_id.in_(ids), of_concern(outputs), Delivery.priority >= 0)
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


def progress_of_fetches(session: Session, author: str | None) -> Progress:
    unfinished, failing = unfinished_items(session, author)
    return Progress(unfinished - failing, failing)


def errors_of(session: Session, subject: str, outputs: Sequence[str]) -> Sequence[str | None]:
    """Returns why some of the writes for a DID or a URI have failed."""
    ids = select(Puzzle.id).where(named_by(subject))
    failed = select(Delivery.error).where(Delivery.puzzle_id.in_(ids), of_concern(outputs), Delivery.error.is_not(None))
    return session.scalars(failed.distinct().limit(10)).all()
