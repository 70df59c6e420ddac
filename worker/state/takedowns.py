"""Stores takedowns. Any worker or command records one, and from then on the API and every release obey it."""

import re
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, case, delete, select, update
from sqlalchemy.orm import Session

from worker.puzzles.names import RecordUri, is_did, puzzle_id
from worker.store.engines import upsert
from worker.store.feed import new_mark
from worker.store.models import Puzzle, Takedown
from worker.store.values import LAST_TAKEDOWN

_LONGEST_NOTE = 1000


def checked_note(note: str) -> str:
    """Raises ValueError unless either database can store the note."""
    if len(note) > _LONGEST_NOTE:
        raise ValueError(f"expected at most {_LONGEST_NOTE:,} characters")
    if re.search(r"[\x00\ud800-\udfff]", note):
        raise ValueError("expected UTF-8 text without a NUL character")
    return note


def record_takedown(session: Session, subject: str, *, down: bool, note: str | None, at: datetime) -> Sequence[str]:
    """Takes down a DID or a URI, or undoes that. Returns the stored puzzles that it names."""
    mark = new_mark()
    author = subject if is_did(subject) else RecordUri.parse(subject).author
    values = {"down": down, "note": note, "at": at, "unapplied": mark}
    # Repeating a takedown without a note keeps the note that it has.
    kept = values | {"note": case((Takedown.down, Takedown.note))} if down and note is None else values
    insert = upsert(session, Takedown).values(subject=subject, author=author, **values)
    session.execute(insert.on_conflict_do_update(index_elements=[Takedown.subject], set_=kept))
    LAST_TAKEDOWN.save(session, mark)
    return covered_ids(session, subject)


def named_by(subject: str) -> ColumnElement[bool]:
    return Puzzle.author == subject if is_did(subject) else Puzzle.id == puzzle_id(subject)


def covered_ids(session: Session, subject: str) -> Sequence[str]:
    """Returns the stored puzzles that a DID or a URI names."""
    return session.scalars(select(Puzzle.id).where(named_by(subject), Puzzle.latest_cid.is_not(None))).all()


def unapplied_takedowns(session: Session, most: int) -> Sequence[Takedown]:
    # Unlike IS NOT NULL, a range uses the index.
    return session.scalars(select(Takedown).where(Takedown.unapplied > "").limit(most)).all()


def mark_applied(session: Session, takedown: Takedown) -> None:
    """Closes a request, unless another for the same subject has replaced it meanwhile."""
    same = (Takedown.subject == takedown.subject, Takedown.unapplied == takedown.unapplied)
    closing = update(Takedown).values(unapplied=None) if takedown.down else delete(Takedown)
    session.connection().execute(closing.where(*same))
