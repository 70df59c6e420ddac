"""Gets deleted rows out of SQLite's files."""

from sqlalchemy.orm import Session

from worker.store.engines import SQLITE_BUSY_MILLISECONDS


def truncate_write_ahead_log(session: Session) -> None:
    """Empties the log, which holds old copies of pages. If a reader is in the way, it is left for the next time."""
    connection = session.connection()
    # Writes wait while the checkpoint does, so it must not wait long.
    connection.exec_driver_sql("PRAGMA busy_timeout=50")
    try:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={SQLITE_BUSY_MILLISECONDS}")
