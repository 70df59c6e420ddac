"""The queries behind the API. Each reads a few puzzles or one page through an index, whatever the size of the site."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeVar

from sqlalchemy import Select, and_, bindparam, case, func, literal, select, true, tuple_
from sqlalchemy.orm import Session

from worker.ipuz.answer_key import FINAL_ANSWER_MARK
from worker.puzzles.lifecycle import State
from worker.runtime.batching import in_chunks
from worker.store.models import (
    IS_TAKEN_DOWN,
    LATEST_REVISION,
    PUBLISHED_REVISION,
    Answers,
    Instant,
    Puzzle,
    Revision,
)

T = TypeVar("T")
# The revision that solvers see, or the author's newest.
Which = Literal["live", "latest"]
# A place in a list, which is ordered by time and then by id.
Position = tuple[datetime, str]


@dataclass(frozen=True, slots=True)
class PublicForm:
    uri: str
    cid: str
    valid: bool
    publish_at: datetime
    text: str | None
    has_final_answer: bool | None  # None until an adopted puzzle's record is fetched


@dataclass(frozen=True, slots=True)
class StoredKey:
    cid: str
    valid: bool
    text: str | None = field(repr=False)  # None until an adopted puzzle's record is fetched


@dataclass(frozen=True, slots=True)
class StoredRecord:
    cid: str
    first_seen_at: datetime
    default_publish_at: datetime | None
    raw: bytes | None = field(repr=False)
    publish_at: datetime | None
    valid: bool
    problems: list[dict[str, str]]
    decline_note: str | None = field(repr=False)


class Listed(NamedTuple):
    id: str
    uri: str
    author: str
    state: State
    listed_at: datetime
    updated_at: datetime | None
    cid: str | None
    publish_at: datetime | None
    title: str | None
    kind: str | None


class Selection(NamedTuple):
    state: State
    limit: int
    author: str | None = None
    kind: str | None = None
    after: Position | None = None
    before: Position | None = None
    ascending: bool = False

    def overlaps(self, start: datetime, end: datetime) -> bool:
        """Says whether it could hold a puzzle that is listed at or between these times."""
        return (self.after is None or self.after[0] <= end) and (self.before is None or (start, "") < self.before)


def _by_revision(*columns: Any) -> dict[Which, Select[*tuple[Any, ...]]]:
    """Builds the queries for live and for latest revisions. Call it once: building costs more than running them."""
    query = select(Puzzle.id, *columns).where(Puzzle.id.in_(bindparam("ids")))
    # A puzzle has an edition only while it is live. A test of its state could make SQLite walk all that are live.
    return {
        "live": query.join(Revision, PUBLISHED_REVISION)
        .outerjoin(Answers)
        .where(Puzzle.edition.is_not(None), ~IS_TAKEN_DOWN),
        "latest": query.join(Revision, LATEST_REVISION).outerjoin(Answers),
    }


_PUBLIC_FORM = _by_revision(
    Puzzle.uri,
    Revision.cid,
    Revision.valid,
    func.coalesce(Revision.publish_at, Puzzle.listed_at),
    Revision.public_form,
    Answers.answer_key.contains(FINAL_ANSWER_MARK),
)
_STORED_KEY = _by_revision(Revision.cid, Revision.valid, Answers.answer_key)
_STORED_RECORD = _by_revision(
    Revision.cid,
    Puzzle.first_seen_at,
    Revision.default_publish_at,
    Revision.record,
    Revision.publish_at,
    Revision.valid,
    Revision.problems,
    Revision.decline_note,
)
_SHOWN_CID = case((Puzzle.state == State.PUBLISHED, Puzzle.published_cid), else_=Puzzle.latest_cid)
SHOWN_REVISION = and_(Revision.puzzle_id == Puzzle.id, Revision.cid == _SHOWN_CID)
_SUMMARY = select(Puzzle.id, Puzzle.uri, Puzzle.author, Puzzle.state, Puzzle.listed_at, Puzzle.updated_at).add_columns(
    Revision.cid, Revision.publish_at, Revision.title, Revision.kind
)
_SHOWN = _SUMMARY.outerjoin(Revision, SHOWN_REVISION)
_LISTED = {state: _SHOWN.where(Puzzle.state == state) for state in State} | {
    State.PUBLISHED: _SHOWN.where(Puzzle.state == State.PUBLISHED, ~IS_TAKEN_DOWN),
    # This also lists a live puzzle whose edit waits, and shows the revision that needs the approval.
    State.PENDING: _SUMMARY.outerjoin(Revision, LATEST_REVISION).where(Puzzle.pending == true()),
}
_LIVE = _SHOWN.add_columns(Puzzle.edition).where(
    Puzzle.id.in_(bindparam("ids")), Puzzle.edition.is_not(None), ~IS_TAKEN_DOWN
)


def _each(
    session: Session, query: Select[*tuple[Any, ...]], ids: Sequence[str], shape: Callable[..., T]
) -> list[T | None]:
    """Runs one of the queries above. Returns a result for each id, which is None if it has no such revision."""
    found = {puzzle_id: shape(*values) for puzzle_id, *values in session.connection().execute(query, {"ids": ids})}
    return list(map(found.get, ids))


def public_forms(session: Session, which: Which, ids: Sequence[str]) -> list[PublicForm | None]:
    return _each(session, _PUBLIC_FORM[which], ids, PublicForm)


def stored_keys(session: Session, which: Which, ids: Sequence[str]) -> list[StoredKey | None]:
    return _each(session, _STORED_KEY[which], ids, StoredKey)


def stored_record(session: Session, puzzle_id: str, which: Which) -> StoredRecord | None:
    return _each(session, _STORED_RECORD[which], [puzzle_id], StoredRecord)[0]


def has_puzzles(session: Session, author: str) -> bool:
    return session.scalar(select(Puzzle.id).where(Puzzle.author == author).limit(1)) is not None


def list_puzzles(session: Session, selection: Selection) -> list[Listed]:
    order = (Puzzle.listed_at, Puzzle.id)
    query = _LISTED[selection.state].limit(selection.limit)
    query = query.order_by(*(column.asc() if selection.ascending else column.desc() for column in order))
    if selection.author:
        query = query.where(Puzzle.author == selection.author)
    if selection.kind:
        # With an author, an expression stands for the column, so that the planner keeps to that author's index.
        query = query.where((Puzzle.kind.concat("") if selection.author else Puzzle.kind) == selection.kind)
    if after := selection.after:
        query = query.where(tuple_(*order) > tuple_(literal(after[0], Instant), literal(after[1])))
    if before := selection.before:
        query = query.where(tuple_(*order) < tuple_(literal(before[0], Instant), literal(before[1])))
    return [Listed(*row) for row in session.connection().execute(query)]


def live_puzzles(session: Session, ids: Sequence[str]) -> dict[str, tuple[str, Listed]]:
    """Returns the edition and the row of `list_puzzles` for each of these puzzles that is live."""
    rows = (row for chunk in in_chunks(ids) for row in session.connection().execute(_LIVE, {"ids": chunk}))
    return {row.id: (row.edition, Listed(*row[:-1])) for row in rows}
