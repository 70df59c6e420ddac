"""Loads an archive into an empty database, in one transaction."""

from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import StatementError
from sqlalchemy.orm import Session

from worker.backup.archive import Archive, damaged
from worker.backup.tables import drop_schema, replace_rows, stored_tables, tables_with_rows
from worker.puzzles.sealing import KeyRing
from worker.runtime.errors import WorkerError
from worker.settings.key_file import merge_keys
from worker.state.recovery import distrust_backup
from worker.state.takedown_file import KeptTakedowns, apply_takedown_file
from worker.store.engines import is_outage
from worker.store.feed import invalidate_cursors
from worker.store.schema import lock_schema, upgrade


def load_archive(
    session: Session, archive: Archive, key_file: Path, keys: KeyRing | None, takedowns: KeptTakedowns
) -> int:
    """Loads the rows, takedowns and keys. Returns how many keys it added to the key file, which holds `keys`."""
    connection = session.connection()
    lock_schema(session)
    if filled := tables_with_rows(connection):
        raise WorkerError(
            f"the database is not empty (the table {filled[0]} has rows); "
            "set database.url to a new database, or move the SQLite file aside"
        )
    # The rows go into the schema that they came from. The usual migrations then bring them up to date.
    drop_schema(connection)
    upgrade(session, archive.manifest.schema_version)
    _load_tables(connection, archive)
    upgrade(session)
    distrust_backup(session)
    apply_takedown_file(session, takedowns)
    invalidate_cursors(session)
    # This comes last, since it cannot be rolled back.
    return merge_keys(key_file, keys, archive.keys)


def _load_tables(connection: Connection, archive: Archive) -> None:
    for table in stored_tables(connection):
        try:
            whole = replace_rows(connection, table, archive.rows(table.name)) == archive.manifest.rows[table.name]
        except (LookupError, ValueError, TypeError, StatementError) as error:
            if is_outage(error):
                raise
            whole = False
        if not whole:
            raise damaged(archive.file, f"the rows of the table {table.name} do not load")
