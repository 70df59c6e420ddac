"""Forgets a deleted puzzle for good, once nothing that is older than its deletion can still arrive."""

from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import DELETED, State
from worker.puzzles.names import RecordUri
from worker.state.transitions import keep_clue_ids
from worker.store.authors import mark_gap
from worker.store.inbox import announced_before, close_items
from worker.store.models import Delivery, Event, Puzzle
from worker.store.puzzles import existing_ids


def forget_deleted_puzzles(session: Session, deleted_before: datetime, most: int) -> int:
    """Removes the rows of puzzles that were deleted long ago and have left every output, and counts them."""
    unfinished = select(Delivery).where(Delivery.puzzle_id == Puzzle.id, Delivery.priority >= 0).exists()
    old = (Puzzle.state == State.WITHDRAWN, Puzzle.reason == DELETED, Puzzle.changed_at < deleted_before)
    query = select(Puzzle.id, Puzzle.author, Puzzle.published_cid).where(*old, ~unfinished).limit(most)
    ids = []
    for puzzle_id, author, published_cid in session.execute(query).all():
        ids.append(puzzle_id)
        # One whose deletion was never proved has kept its content until now.
        if published_cid:
            keep_clue_ids(session, puzzle_id, author)
    for column in (Delivery.puzzle_id, Event.puzzle_id, Puzzle.id):
        session.connection().execute(delete(column.class_).where(column.in_(ids)))
    return len(ids)


def forget_items_without_puzzles(session: Session, before: datetime, collection: str) -> None:
    """Gives up old announcements that have no puzzle to hold back, and has their authors compared in full."""
    old = {RecordUri(h.author, collection, h.rkey or "").id: h for h in announced_before(session, before)}
    items = [old[puzzle_id] for puzzle_id in old.keys() - existing_ids(session, list(old))]
    close_items(session, items)
    mark_gap(session, {item.author for item in items}, in_full=True)
