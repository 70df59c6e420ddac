"""What the API reads."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import and_, bindparam, case, func, literal, select, tuple_
from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import State
from worker.store.models import LATEST_REVISION, PUBLISHED_REVISION, Answers, Event, Instant, Puzzle, Revision


@dataclass(frozen=True, slots=True)
class PublicForm:
    uri: str
    cid: str
    publish_at: datetime
    text: str


@dataclass(frozen=True, slots=True)
class StoredKey:
    cid: str
    text: str | None = field(repr=False)  # None until an adopted puzzle's record is fetched


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    uri: str
    author: str
    state: State
    listed_at: datetime
    cid: str | None
    publish_at: datetime | None
    title: str | None
    kind: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    state: State
    limit: int
    author: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    before: tuple[datetime, str] | None = None


@dataclass(frozen=True, slots=True)
class LatestRecord:
    cid: str
    first_seen_at: datetime
    default_publish_at: datetime | None
    raw: bytes | None = field(repr=False)


_IS_LIVE = and_(Puzzle.id == bindparam("id"), Puzzle.state == State.PUBLISHED)
_LIVE_FORM = (
    select(Puzzle.uri, Revision.cid, Puzzle.listed_at, Revision.public_form)
    .join(Revision, PUBLISHED_REVISION)
    .where(_IS_LIVE)
)
_LIVE_KEY = select(Revision.cid, Answers.answer_key).join(Puzzle, PUBLISHED_REVISION).outerjoin(Answers).where(_IS_LIVE)


def live_form(session: Session, puzzle_id: str) -> PublicForm | None:
    row = session.execute(_LIVE_FORM, {"id": puzzle_id}).first()
    return row and PublicForm(row.uri, row.cid, row.listed_at, row.public_form)


def live_key(session: Session, puzzle_id: str) -> StoredKey | None:
    row = session.execute(_LIVE_KEY, {"id": puzzle_id}).first()
    return row and StoredKey(*row)


def list_puzzles(session: Session, selection: Selection) -> list[Listed]:
    shown = case((Puzzle.state == State.PUBLISHED, Puzzle.published_cid), else_=Puzzle.latest_cid)
    query = (
        select(Puzzle.id, Puzzle.uri, Puzzle.author, Puzzle.state, Puzzle.listed_at)
        .add_columns(Revision.cid, Revision.publish_at, Revision.title, Revision.kind)
        .outerjoin(Revision, and_(Revision.puzzle_id == Puzzle.id, Revision.cid == shown))
        .where(Puzzle.state == selection.state)
        .order_by(Puzzle.listed_at.desc(), Puzzle.id.desc())
        .limit(selection.limit)
    )
    if selection.author:
        query = query.where(Puzzle.author == selection.author)
    if selection.since:
        query = query.where(Puzzle.listed_at >= selection.since)
    if selection.until:
        query = query.where(Puzzle.listed_at < selection.until)
    if selection.before:
        moment, puzzle_id = selection.before
        query = query.where(tuple_(Puzzle.listed_at, Puzzle.id) < tuple_(literal(moment, Instant), literal(puzzle_id)))
    return [Listed(*row) for row in session.execute(query)]


def latest_record(session: Session, puzzle_id: str) -> LatestRecord | None:
    query = select(Revision.cid, Puzzle.first_seen_at, Revision.default_publish_at, Revision.record).join(
        Puzzle, LATEST_REVISION
    )
    row = session.execute(query.where(Puzzle.id == puzzle_id)).first()
    return row and LatestRecord(*row)


def changed_since(session: Session, event: int | None, most: int) -> tuple[int, list[str] | None]:
    """The newest event, and the puzzles changed after the given one; None if it is unknown which, or too many.

    Only the leader writes events, one transaction at a time, so they become visible in the order of their ids.
    """
    newest = session.scalar(select(func.max(Event.id))) or 0
    if event is None or not event <= newest <= event + most:
        return newest, None
    if newest == event:
        return newest, []
    return newest, list(session.scalars(select(Event.puzzle_id).where(Event.id > event)))
