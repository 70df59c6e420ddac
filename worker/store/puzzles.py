"""Queries that read puzzles: to change them, to validate their next records, and to find those that are due."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, bindparam, case, func, or_, select
from sqlalchemy.orm import Session, joinedload

from worker.puzzles.authors import Account, Standing
from worker.puzzles.clue_memory import NOTHING_PUBLISHED, PRESENT_FORM_STARTS, StoredClues
from worker.puzzles.lifecycle import State
from worker.puzzles.names import is_did, puzzle_id
from worker.runtime.batching import in_chunks
from worker.store.models import (
    IS_TAKEN_DOWN,
    LATEST_REVISION,
    PUBLISHED_REVISION,
    Answers,
    Author,
    DeletedClues,
    Puzzle,
    Revision,
    Takedown,
)

# Each release runs these, and building a statement costs more than running it.
_HAS_ID = Puzzle.id.in_(bindparam("ids"))
_PUZZLES = select(Puzzle).options(joinedload(Puzzle.revisions)).where(_HAS_ID)
_STATES = (
    select(Puzzle.id, Puzzle.first_seen_at, Revision.cid, Revision.rules, Revision.size, Revision.publish_at)
    .add_columns(Revision.default_publish_at, Puzzle.published_cid)
    .join(Revision, LATEST_REVISION)
    .where(_HAS_ID)
)
_IS_PRESENT_FORM = func.substr(Revision.clue_memory, 1, 1) == PRESENT_FORM_STARTS
_PUBLISHED = (
    select(Puzzle.id, Revision.clue_memory)
    .add_columns(*(case((_IS_PRESENT_FORM, None), else_=each) for each in (Revision.public_form, Answers.answer_key)))
    .join(Revision, PUBLISHED_REVISION)
    .outerjoin(Answers)
    .where(Puzzle.id.in_(bindparam("ids")))
)
_DELETED = select(DeletedClues.puzzle_id, DeletedClues.memory).where(DeletedClues.puzzle_id.in_(bindparam("ids")))
MOST_AT_ONCE = 20_000
_DUE = select(Puzzle.id, Puzzle.uri, Puzzle.author, Puzzle.due_at, Puzzle.held.is_not(None))
_DUE = _DUE.where(Puzzle.due_at <= bindparam("until")).limit(bindparam("most"))
_EARLIEST, _LATEST = _DUE.order_by(Puzzle.due_at), _DUE.order_by(Puzzle.due_at.desc())
_UNTRIED = _EARLIEST.where(Puzzle.held.is_(None), Puzzle.unconfirmed_since.is_(None))
_NEXT_TIME = select(func.min(Puzzle.due_at)).where(Puzzle.due_at > bindparam("until"))
_OF_AUTHORS = select(Takedown.subject).where(Takedown.author.in_(bindparam("authors")), Takedown.down)


@dataclass(frozen=True, slots=True)
class StoredState:
    """What the store holds of a puzzle that the validation of its next record depends on."""

    first_seen_at: datetime
    latest_cid: str | None = None
    latest_rules: str | None = None
    latest_size: int = 0
    publish_at: datetime | None = None
    default_publish_at: datetime | None = None
    published_cid: str | None = None


@dataclass(frozen=True, slots=True)
class OutdatedRevision:
    puzzle_id: str
    author: str
    cid: str
    default_publish_at: datetime | None
    raw: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class StoredStanding:
    puzzle_id: str
    author: str
    uri: str
    standing: Standing
    account: Account
    relay_takedown: bool
    taken_down: bool
    pending: bool
    reason: str | None


def load_puzzles(session: Session, ids: Collection[str]) -> Sequence[Puzzle]:
    """Loads puzzles with their authors and revisions, but without the revisions' large values."""
    return session.scalars(_PUZZLES, {"ids": list(ids)}).unique().all()


def existing_ids(session: Session, ids: Sequence[str]) -> set[str]:
    return {
        found for chunk in in_chunks(ids) for found in session.scalars(select(Puzzle.id).where(Puzzle.id.in_(chunk)))
    }


def live_ids(session: Session) -> Sequence[str]:
    return session.scalars(select(Puzzle.id).where(Puzzle.state == State.PUBLISHED)).all()


def stored_states(session: Session, ids: Sequence[str]) -> list[tuple[StoredState | None, StoredClues]]:
    """Returns the state of each puzzle, which is None if it is unknown or deleted, with its published clues."""
    # The states come first. If a puzzle is published between the two queries, its update then conflicts.
    rows: Sequence[Any] = session.connection().execute(_STATES, {"ids": ids}).all()
    found = {puzzle_id: StoredState(*values) for puzzle_id, *values in rows}
    return list(zip(map(found.get, ids), stored_clues(session, ids), strict=True))


def standings(session: Session, author: str | None = None) -> list[StoredStanding]:
    """Returns the stored standing of each puzzle that is not deleted, with its author's account."""
    query = (
        select(Puzzle.id, Puzzle.author, Puzzle.uri, Puzzle.standing, Author.account)
        .add_columns(Author.relay_takedown & ~Author.unchecked, IS_TAKEN_DOWN, Puzzle.pending, Puzzle.reason)
        .join(Author)
        .where(Puzzle.latest_cid.is_not(None), *([Puzzle.author == author] if author else []))
    )
    return [StoredStanding(*row) for row in session.execute(query)]


def outdated_ids(session: Session, rules: str) -> list[str]:
    """Returns the puzzles with a revision that was validated under other rules. Live ones come first."""
    # Two ranges, unlike !=, use the index.
    outdated = select(Revision.puzzle_id).where(or_(Revision.rules < rules, Revision.rules > rules))
    rows = session.execute(select(Puzzle.id, Puzzle.state).where(Puzzle.id.in_(outdated)))
    return [puzzle_id for puzzle_id, state in sorted(rows, key=lambda row: row[1] is not State.PUBLISHED)]


def outdated_revisions(session: Session, ids: Sequence[str], rules: str) -> list[OutdatedRevision]:
    query = (
        select(Puzzle.id, Puzzle.author, Revision.cid, Revision.default_publish_at, Revision.record)
        .join(Revision)
        .where(Puzzle.id.in_(ids), Revision.rules != rules)
    )
    return [OutdatedRevision(i, author, cid, at, raw) for i, author, cid, at, raw in session.execute(query) if raw]


def stored_clues(session: Session, ids: Sequence[str]) -> list[StoredClues]:
    connection = session.connection()
    published: Sequence[Any] = connection.execute(_PUBLISHED, {"ids": ids}).all()
    # Read second, so that a deletion between the two queries loses nothing. A revision's memory takes this one in.
    deleted = {row.puzzle_id: row.memory for row in connection.execute(_DELETED, {"ids": ids})}
    found = {puzzle_id: StoredClues(memory) for puzzle_id, memory in deleted.items()}
    found |= {i: StoredClues(memory or deleted.get(i), form, key) for i, memory, form, key in published}
    return [found.get(puzzle_id, NOTHING_PUBLISHED) for puzzle_id in ids]


@dataclass(frozen=True, slots=True)
class DuePuzzle:
    id: str
    uri: str
    author: str
    due_at: datetime
    held: bool


def due_puzzles(session: Session, until: datetime) -> tuple[list[DuePuzzle], datetime | None]:
    """Returns the puzzles that are due by `until`, the earliest first, and the next time after it that one is."""
    connection, values = session.connection(), {"until": until, "most": MOST_AT_ONCE}
    rows = connection.execute(_EARLIEST, values).all()
    if len(rows) == MOST_AT_ONCE:
        # Puzzles that are stuck stay due, and must not hide those that come due after them.
        more = (*connection.execute(_UNTRIED, values), *connection.execute(_LATEST, values).all()[::-1])
        rows = list(dict.fromkeys((*rows, *more)))
    due = [DuePuzzle(puzzle_id, uri, author, due_at, held) for puzzle_id, uri, author, due_at, held in rows if due_at]
    return due, connection.scalar(_NEXT_TIME, {"until": until})


def subjects_down(session: Session, authors: Collection[str] | None = None) -> set[str]:
    """Returns the DIDs and URIs that are taken down: all of them, or those of some authors."""
    if authors is None:
        return set(session.scalars(select(Takedown.subject).where(Takedown.down)))
    return set(session.connection().scalars(_OF_AUTHORS, {"authors": list(authors)}))


def named_by(subject: str) -> ColumnElement[bool]:
    return Puzzle.author == subject if is_did(subject) else Puzzle.id == puzzle_id(subject)
