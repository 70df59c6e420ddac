"""Loads what is remembered of puzzles' clue ids, and keeps it, without the answers, when a puzzle is deleted."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, case, func, select
from sqlalchemy.orm import Session

from worker.puzzles.clue_memory import NOTHING_PUBLISHED, PRESENT_FORM_STARTS, StoredClues
from worker.store.engines import upsert
from worker.store.models import PUBLISHED_REVISION, Answers, DeletedClues, Puzzle, Revision

_IS_PRESENT_FORM = func.substr(Revision.clue_memory, 1, 1) == PRESENT_FORM_STARTS
_PUBLISHED = (
    select(Puzzle.id, Revision.clue_memory)
    .add_columns(*(case((_IS_PRESENT_FORM, None), else_=each) for each in (Revision.public_form, Answers.answer_key)))
    .join(Revision, PUBLISHED_REVISION)
    .outerjoin(Answers)
    .where(Puzzle.id.in_(bindparam("ids")))
)
_DELETED = select(DeletedClues.puzzle_id, DeletedClues.memory).where(DeletedClues.puzzle_id.in_(bindparam("ids")))


def stored_clues(session: Session, ids: Sequence[str]) -> list[StoredClues]:
    connection = session.connection()
    published: Sequence[Any] = connection.execute(_PUBLISHED, {"ids": ids}).all()
    # Read second, so that a deletion between the two queries loses nothing. A revision's memory takes this one in.
    deleted = {row.puzzle_id: row.memory for row in connection.execute(_DELETED, {"ids": ids})}
    found = {puzzle_id: StoredClues(memory) for puzzle_id, memory in deleted.items()}
    found |= {i: StoredClues(memory or deleted.get(i), form, key) for i, memory, form, key in published}
    return [found.get(puzzle_id, NOTHING_PUBLISHED) for puzzle_id in ids]


def keep_clue_ids(session: Session, puzzle_id: str, author: str) -> None:
    """Keeps what refuses a reused id. Call it before the puzzle's published revision is erased."""
    (stored,) = stored_clues(session, [puzzle_id])
    if memory := stored.erased():
        insert = upsert(session, DeletedClues).values(puzzle_id=puzzle_id, author=author, memory=memory)
        session.execute(insert.on_conflict_do_update(index_elements=[DeletedClues.puzzle_id], set_={"memory": memory}))
