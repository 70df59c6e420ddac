"""Queries for operators: all that is stored of one puzzle, and the counts and troubles of the whole store."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVarTuple

from sqlalchemy import Select, func, or_, select
from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri, puzzle_id
from worker.store.inbox import entries_about, inbox_size
from worker.store.models import LATEST_REVISION, Delivery, Event, InboxEntry, Puzzle, Revision, Takedown
from worker.store.notes import HEARTBEAT, Heartbeat
from worker.store.takedowns import takedowns_of

SHOWN = 10
Columns = TypeVarTuple("Columns")


@dataclass(frozen=True, slots=True)
class PuzzleDetails:
    puzzle: Puzzle | None
    deliveries: Sequence[Delivery]
    events: Sequence[Event]
    hints: Sequence[InboxEntry]
    takedowns: Sequence[Takedown]
    heartbeat: Heartbeat | None


@dataclass(frozen=True, slots=True)
class StoreCounts:
    states: dict[State, int]
    inbox: int
    inbox_failing: int
    pending: dict[str, int]
    failing: dict[str, int]


@dataclass(frozen=True, slots=True)
class FirstRows(Generic[*Columns]):
    rows: Sequence[tuple[*Columns]]
    left_out: int


@dataclass(frozen=True, slots=True)
class Overview:
    coming: FirstRows[str, datetime | None, str | None]  # URI, publishAt and title
    rejected: FirstRows[str, list[dict[str, str]]]  # URI and problems
    failing_deliveries: FirstRows[str, str, str | None]  # URI, output and error
    failing_fetches: FirstRows[str, str | None]  # author and error


def uris_named(session: Session, name: str, collection: str) -> list[str]:
    """Returns the puzzles whose id or record key this is, and the records with this key that wait to be fetched."""
    query = select(Puzzle.id, Puzzle.uri).where(
        or_(Puzzle.id == name, Puzzle.uri.endswith(f"/{name}", autoescape=True))
    )
    # SQLite's LIKE ignores case, and record keys do not.
    stored = {uri for id_, uri in session.execute(query) if name == id_ or uri.endswith(f"/{name}")}
    waiting = session.scalars(select(InboxEntry.author).where(InboxEntry.rkey == name))
    return sorted(stored | {str(RecordUri(author, collection, name)) for author in waiting})


def puzzle_details(session: Session, uri: RecordUri, outputs: Sequence[str]) -> PuzzleDetails:
    deliveries = select(Delivery).where(Delivery.puzzle_id == uri.id, Delivery.output.in_(outputs))
    return PuzzleDetails(
        session.get(Puzzle, uri.id),
        session.scalars(deliveries.order_by(Delivery.output)).all(),
        session.scalars(select(Event).where(Event.puzzle_id == uri.id).order_by(Event.id)).all(),
        entries_about(session, uri.author, uri.rkey),
        takedowns_of(session, uri.author, str(uri)),
        HEARTBEAT.load(session),
    )


def stored_subjects(session: Session, subjects: Sequence[str]) -> set[str] | None:
    """Returns those of these DIDs and URIs that name a stored puzzle, or None if no puzzle is stored at all."""
    if session.scalar(select(Puzzle.id).limit(1)) is None:
        return None
    by_author = select(Puzzle.author).where(Puzzle.author.in_(subjects))
    return set(
        session.scalars(by_author.union(select(Puzzle.uri).where(Puzzle.id.in_([puzzle_id(s) for s in subjects]))))
    )


def store_counts(session: Session, outputs: Sequence[str]) -> StoreCounts:
    queued = select(Delivery.output, func.count(), func.count(Delivery.error)).group_by(Delivery.output)
    pending, failing = dict.fromkeys(outputs, 0), dict.fromkeys(outputs, 0)
    states = dict(session.execute(select(Puzzle.state, func.count()).group_by(Puzzle.state)).all())
    for output, count, errors in session.execute(queued.where(Delivery.output.in_(outputs), Delivery.priority >= 0)):
        pending[output], failing[output] = count, errors
    return StoreCounts(dict.fromkeys(State, 0) | states, *inbox_size(session), pending, failing)


def overview(session: Session, outputs: Sequence[str]) -> Overview:
    coming = (
        select(Puzzle.uri, Puzzle.due_at, Revision.title)
        .join(Revision, LATEST_REVISION)
        .where(Puzzle.due_at.is_not(None))
        .order_by(Puzzle.due_at)
    )
    rejected = (
        select(Puzzle.uri, Revision.problems)
        .join(Revision, LATEST_REVISION)
        .where(Puzzle.state.in_((State.REJECTED, State.PUBLISHED)), ~Revision.valid, ~Puzzle.skipped)
        .order_by(Puzzle.changed_at.desc())
    )
    deliveries = (
        select(Puzzle.uri, Delivery.output, Delivery.error)
        .join(Delivery, Delivery.puzzle_id == Puzzle.id)
        .where(Delivery.output.in_(outputs), Delivery.priority >= 0, Delivery.error.is_not(None))
        .order_by(Delivery.priority, Delivery.publish_at.desc())
    )
    fetches = select(InboxEntry.author, InboxEntry.error).where(InboxEntry.error.is_not(None)).distinct()
    return Overview(
        _first_rows(session, coming),
        _first_rows(session, rejected),
        _first_rows(session, deliveries),
        _first_rows(session, fetches),
    )


def _first_rows(session: Session, query: Select[*Columns]) -> FirstRows[*Columns]:
    rows = session.execute(query.limit(SHOWN)).all()
    count = select(func.count()).select_from(query.order_by(None).subquery())
    return FirstRows(rows, max((session.scalar(count) or 0) - SHOWN, 0) if len(rows) == SHOWN else 0)
