"""Queries on the schedule, which is the `due_at` column of the puzzles."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from worker.store.models import Puzzle

MOST_AT_ONCE = 20_000
_DUE = select(Puzzle.id, Puzzle.uri, Puzzle.author, Puzzle.due_at, Puzzle.held.is_not(None))
_DUE = _DUE.where(Puzzle.due_at <= bindparam("until")).limit(bindparam("most"))
_EARLIEST, _LATEST = _DUE.order_by(Puzzle.due_at), _DUE.order_by(Puzzle.due_at.desc())
_UNTRIED = _EARLIEST.where(Puzzle.held.is_(None), Puzzle.unconfirmed_since.is_(None))
_NEXT_TIME = select(func.min(Puzzle.due_at)).where(Puzzle.due_at > bindparam("until"))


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


def restart_waits(session: Session, until: datetime) -> None:
    """Clears the time at which each due puzzle began to wait for its author's PDS."""
    waiting = update(Puzzle).where(Puzzle.due_at <= until, Puzzle.unconfirmed_since.is_not(None))
    session.connection().execute(waiting.values(unconfirmed_since=None))
