"""The periodic jobs that remove what is no longer needed."""

from datetime import timedelta

from worker.runtime.clock import now
from worker.store.database import Database
from worker.store.erasing import truncate_write_ahead_log
from worker.store.feed import prune_feed
from worker.store.puzzles import forget_deleted_puzzles
from worker.store.workers import forget_dead_workers

# A deleted puzzle's row is what makes older proofs and late writes lose. After a month, neither can still come.
_DELETED_PUZZLES_KEPT = timedelta(days=30)
_FEED_KEPT = timedelta(days=30)
_DEAD_WORKERS_KEPT = timedelta(hours=1)


async def prune(database: Database) -> None:
    """Forgets old events of the feed, puzzles that were deleted long ago, and dead workers."""
    while await database.write(prune_feed, now() - _FEED_KEPT, most=2000):
        pass
    while await database.write(forget_deleted_puzzles, now() - _DELETED_PUZZLES_KEPT, most=500):
        pass
    await database.write(forget_dead_workers, now() - _DEAD_WORKERS_KEPT)


async def erase_deleted(database: Database) -> None:
    """Gets the answers of deleted puzzles out of SQLite's files."""
    # A checkpoint cannot run inside a transaction, and a reader opens none.
    await database.read(truncate_write_ahead_log)
