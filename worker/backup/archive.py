"""Writes and opens an archive: a ZIP file with `manifest.json`, `keys.json`, and JSON lines for each table.

Later releases must keep reading it, which `tests/backup/archives/` holds them to.
"""

import fcntl
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import BaseModel
from sqlalchemy.orm import Session

from worker import __version__
from worker.backup.tables import Row, read_rows, snapshot, stored_tables
from worker.puzzles.sealing import KeyRing
from worker.runtime.clock import now
from worker.runtime.errors import SetupError, WorkerError, describe
from worker.runtime.files import TEMPORARY, sync_folder, writing_whole
from worker.settings.key_file import read_keys
from worker.store.database import Database
from worker.store.schema import is_known_version, stored_version, version_of
from worker.store.values import HEARTBEAT, known_kids

_MANIFEST, _KEYS = "manifest.json", "keys.json"
# zipfile reports a damaged header as an unknown method, an encrypted member, or a seek outside the file.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


class _Stamp(BaseModel):
    """The part of the manifest that no release may change."""

    release: str
    schema_version: str


class Manifest(_Stamp):
    made_at: datetime
    rows: dict[str, int]  # of each table


def _write_table(zipped: ZipFile, name: str, rows: Iterable[Row]) -> int:
    count = 0
    with zipped.open(_member(name), "w", force_zip64=True) as member:
        for row in rows:
            member.write(json.dumps(row).encode() + b"\n")
            count += 1
    return count


def _write_keys_and_manifest(zipped: ZipFile, keys: KeyRing, manifest: Manifest) -> None:
    zipped.writestr(_KEYS, json.dumps(keys.jwks(private=True), indent=2))
    zipped.writestr(_MANIFEST, manifest.model_dump_json(indent=2))


class Archive:
    """An archive whose checksums hold, and that this release can restore."""

    def __init__(self, file: Path, zipped: ZipFile) -> None:
        self.file = file
        self._zipped = zipped
        try:
            manifest = zipped.read(_MANIFEST)
            self._refuse_newer(_Stamp.model_validate_json(manifest))
            self.manifest = Manifest.model_validate_json(manifest)
            self.keys = KeyRing.loads(zipped.read(_KEYS).decode(), private=True)
        except (KeyError, ValueError):
            raise damaged(file, "it has no readable manifest and keys") from None
        if lacking := [name for name in self.manifest.rows if _member(name) not in zipped.namelist()]:
            raise damaged(file, f"it lacks the table {lacking[0]}")

    def rows(self, table: str) -> Iterator[Row]:
        with self._zipped.open(_member(table)) as member:
            yield from map(json.loads, member)

    def _refuse_newer(self, stamp: _Stamp) -> None:
        if _numbers(stamp.release) > _numbers(__version__) or not is_known_version(stamp.schema_version):
            raise SetupError(
                f"{self.file} is from a newer release ({stamp.release}, schema {stamp.schema_version}); "
                "install that release to restore it"
            )


@contextmanager
def open_archive(file: Path) -> Iterator[Archive]:
    try:
        stream = file.open("rb")
    except OSError as error:
        raise WorkerError(f"cannot read {file}: {describe(error)}; name an archive that `backup` wrote") from None
    with stream:
        try:
            zipped = ZipFile(stream)
            broken = zipped.testzip()
        except (*_DAMAGE, ValueError):
            raise damaged(file, "it is not a whole ZIP file") from None
        if broken:
            raise damaged(file, f"{broken} fails its checksum")
        yield Archive(file, zipped)


def damaged(file: Path, cause: str) -> WorkerError:
    return WorkerError(f"{file} is damaged, cut short or not a backup: {cause}; use another archive")


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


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
        _remove_unfinished(file.parent)
        with writing_whole(file, mode=0o600) as stream, ZipFile(stream, "w", ZIP_DEFLATED) as zipped:
            fcntl.flock(stream, fcntl.LOCK_EX)
            _fill(zipped, session, key_file)
        sync_folder(file.parent)
    except OSError as error:
        raise WorkerError(f"cannot write to {file.parent}: {describe(error)}; name another folder") from None


def _remove_unfinished(folder: Path) -> None:
    """Removes what a killed backup has left, which holds answers. One that is still running has its file locked."""
    for file in folder.glob(f".puzzling-worker-*.zip.*{TEMPORARY}"):
        with suppress(OSError), file.open("r+b") as stream:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            file.unlink()


def _fill(zipped: ZipFile, session: Session, key_file: Path) -> None:
    with snapshot(session) as connection:
        made_at, version = now(), version_of(connection)
        rows = {t.name: _write_table(zipped, t.name, read_rows(connection, t)) for t in stored_tables(connection)}
        with Session(connection) as stored:
            needed = [kid for kid, is_needed in known_kids(stored).items() if is_needed]
            # Authors are sealing to the leader's first key, even if no stored record needs it yet.
            needed += heartbeat.worker.kids[:1] if (heartbeat := HEARTBEAT.load(stored)) else []
    # The keys are read last, so that they include any that the rows need.
    keys = read_keys(key_file)
    if keys is None:
        raise SetupError(f"the key file {key_file} is missing, and a backup needs it; check sealing.key_file")
    if lacking := sorted(set(needed) - set(keys.kids)):
        raise SetupError(
            f"the key file {key_file} lacks {', '.join(lacking)}, which the site needs; copy it from the leader"
        )
    manifest = Manifest(release=__version__, schema_version=version or "", made_at=made_at, rows=rows)
    _write_keys_and_manifest(zipped, keys, manifest)
