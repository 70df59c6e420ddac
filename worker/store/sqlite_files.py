"""SQLite's files: opening them, locking them, checking them and emptying the write-ahead log."""

import fcntl
import sqlite3
from pathlib import Path
from time import monotonic, sleep
from typing import IO, Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.orm import Session

from worker.runtime.errors import StoreDamaged, WorkerError

BUSY_SECONDS = 5
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def sqlite_engine(file: Path) -> Engine:
    url = URL.create("sqlite", database=str(file))
    engine = create_engine(url, hide_parameters=True, poolclass=NullPool, connect_args={"timeout": BUSY_SECONDS})

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def lock_sqlite_file(file: Path) -> IO[str]:
    """Keeps other workers off a SQLite file, until the returned file is closed or the process ends."""
    lock = _beside(file, ".lock").open("a")
    try:
        _lock(lock, 0.1)  # `has_worker` takes it for a moment
    except BlockingIOError:
        lock.close()
        raise WorkerError(f"another worker is running on {file}; stop it, or use PostgreSQL to run several") from None
    return lock


def has_worker(file: Path) -> bool:
    try:
        with _beside(file, ".lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


class WriteLock:
    """Lets one connection at a time, of any process, write or checkpoint.

    SQLite's own lock is given up before the checkpoint that ends a commit. Before version 3.51.3, a checkpoint beside
    another connection's write can lose commits. This lock is on the write-ahead log, which SQLite itself never locks.
    """

    def __init__(self, connection: Connection) -> None:
        # The first read makes the log, which then stays for as long as the connection does.
        driver: Any = connection.connection.driver_connection
        driver.execute("PRAGMA schema_version").close()
        self._log = _beside(Path(connection.engine.url.database or ""), "-wal").open("r+b")

    def __enter__(self) -> None:
        try:
            _lock(self._log, BUSY_SECONDS)
        except BlockingIOError as error:
            raise OSError(error.errno, "database is locked") from None

    def __exit__(self, *_: object) -> None:
        fcntl.flock(self._log, fcntl.LOCK_UN)

    def close(self) -> None:
        self._log.close()


def truncate_write_ahead_log(session: Session) -> None:
    """Empties the log, which holds old copies of pages. If a reader is in the way, it is left for the next time.

    Run it as a write, so that it has the `WriteLock`.
    """
    connection = session.connection()
    connection.exec_driver_sql("ROLLBACK")  # a checkpoint cannot run inside a transaction
    # Writes wait while the checkpoint does, so it must not wait long.
    connection.exec_driver_sql("PRAGMA busy_timeout=50")
    try:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={1000 * BUSY_SECONDS}").close()


def check_integrity(session: Session) -> None:
    if session.connection().exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
        raise StoreDamaged("the database fails SQLite's integrity check; restore a backup")


def _beside(file: Path, ending: str) -> Path:
    real = file.resolve()
    return real.with_name(real.name + ending)


def _lock(file: IO[Any], patience: float) -> None:
    deadline = monotonic() + patience
    while True:
        try:
            return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if monotonic() > deadline:
                raise
            sleep(0.001)
