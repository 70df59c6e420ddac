"""Writes an archive of the database and the key file, while workers run."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy.orm import Session

from worker import __version__
from worker.backup.archive import Manifest, write_keys_and_manifest, write_table
from worker.backup.tables import read_rows, snapshot, stored_tables
from worker.runtime.clock import now
from worker.runtime.errors import SetupError, WorkerError, describe
from worker.runtime.files import sync_folder, writing_whole
from worker.settings.key_file import read_keys
from worker.store.database import Database
from worker.store.schema import stored_version, version_of


async def back_up(database: Database, key_file: Path, folder: Path) -> Path:
    """Writes an archive to a folder, and returns its path.

    Takes the database at whatever schema it has, so that a backup can come before a migration.
    """
    if not database.exists or await stored_version(database) is None:
        raise WorkerError("the database is empty, so there is nothing to back up; check database.url or data_dir")
    file = folder / f"puzzling-worker-{now():%Y%m%dT%H%M%SZ}.zip"
    await database.read(_write_file, key_file, file)
    return file


def _write_file(session: Session, key_file: Path, file: Path) -> None:
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with writing_whole(file, mode=0o600) as stream, ZipFile(stream, "w", ZIP_DEFLATED) as zipped:
            _fill(zipped, session, key_file)
        sync_folder(file.parent)
    except OSError as error:
        raise WorkerError(f"cannot write to {file.parent}: {describe(error)}; name another folder") from None


def _fill(zipped: ZipFile, session: Session, key_file: Path) -> None:
    with snapshot(session) as connection:
        made_at, version = now(), version_of(connection)
        rows = {t.name: write_table(zipped, t.name, read_rows(connection, t)) for t in stored_tables(connection)}
    # The keys are read last, so that they include any that the rows need.
    keys = read_keys(key_file)
    if keys is None:
        raise SetupError(f"the key file {key_file} is missing, and a backup needs it; check sealing.key_file")
    manifest = Manifest(release=__version__, schema_version=version or "", made_at=made_at, rows=rows)
    write_keys_and_manifest(zipped, keys, manifest)
