"""The periodic jobs that remove what is no longer needed."""

from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from worker.puzzles.names import RecordUri
from worker.runtime.clock import now
from worker.store.authors import mark_gap
from worker.store.database import Database
from worker.store.erasing import truncate_write_ahead_log
from worker.store.feed import prune_feed
from worker.store.inbox import announced_before, close_hints
from worker.store.puzzles import existing_ids, forget_deleted_puzzles
from worker.store.workers import forget_dead_workers

# A deleted puzzle's row is what makes older proofs and late writes lose. After a month, neither can still come.
_DELETED_PUZZLES_KEPT = timedelta(days=30)
_FEED_KEPT = timedelta(days=30)
_DEAD_WORKERS_KEPT = timedelta(hours=1)


async def prune(database: Database, collection: str) -> None:
    """Forgets old events of the feed, puzzles that were deleted long ago with their hints, and dead workers."""
    while await database.write(prune_feed, now() - _FEED_KEPT, most=2000):
        pass
    while await database.write(forget_deleted_puzzles, now() - _DELETED_PUZZLES_KEPT, most=500):
        pass
    await database.write(_forget_hints_without_puzzles, now() - _DELETED_PUZZLES_KEPT, collection)
    await database.write(forget_dead_workers, now() - _DEAD_WORKERS_KEPT)


def _forget_hints_without_puzzles(session: Session, before: datetime, collection: str) -> None:
    """Gives up old announcements that have no puzzle to hold back, and has their authors compared in full."""
    old = {RecordUri(h.author, collection, h.rkey or "").id: h for h in announced_before(session, before)}
    hints = [old[puzzle_id] for puzzle_id in old.keys() - existing_ids(session, list(old))]
    close_hints(session, hints)
    mark_gap(session, {hint.author for hint in hints}, in_full=True)


async def erase_deleted(database: Database) -> None:
    """Gets the answers of deleted puzzles out of SQLite's files."""
    # A checkpoint cannot run inside a transaction, and a reader opens none.
    await database.read(truncate_write_ahead_log)
