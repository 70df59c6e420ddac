"""The query behind `list`."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import State
from worker.store.catalogue import SHOWN_REVISION
from worker.store.models import Puzzle, Revision


class CalendarEntry(NamedTuple):
    id: str
    uri: str
    author: str
    state: State
    pending: bool
    at: datetime
    title: str | None
    kind: str | None


def entries_between(
    session: Session, start: datetime, end: datetime | None, states: Collection[State], author: str | None
) -> list[CalendarEntry]:
    """Returns the puzzles that are dated from `start` until `end`, the earliest first.

    Leaves out deleted puzzles, which have no date. `pending` also selects a live puzzle whose edit is pending.
    """
    in_state = Puzzle.state.in_(states)
    query = (
        select(Puzzle.id, Puzzle.uri, Puzzle.author, Puzzle.state, Puzzle.pending, Puzzle.listed_at)
        .add_columns(Revision.title, Revision.kind)
        .join(Revision, SHOWN_REVISION)
        .where(Puzzle.listed_at >= start, or_(in_state, Puzzle.pending) if State.PENDING in states else in_state)
        .order_by(Puzzle.listed_at, Puzzle.uri)
    )
    if end:
        query = query.where(Puzzle.listed_at < end)
    if author:
        query = query.where(Puzzle.author == author)
    return [CalendarEntry(*row) for row in session.execute(query)]
