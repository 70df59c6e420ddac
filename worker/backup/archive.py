"""The archive's format: a ZIP file with `manifest.json`, `keys.json`, and one file of JSON lines for each table.

Later releases must keep reading it, which `tests/backup/archives/` holds them to.
"""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pydantic import BaseModel

from worker import __version__
from worker.backup.tables import Row
from worker.puzzles.sealing import KeyRing
from worker.runtime.errors import SetupError, WorkerError, describe
from worker.store.schema import is_known_version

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


def write_table(zipped: ZipFile, name: str, rows: Iterable[Row]) -> int:
    count = 0
    with zipped.open(_member(name), "w", force_zip64=True) as member:
        for row in rows:
            member.write(json.dumps(row).encode() + b"\n")
            count += 1
    return count


def write_keys_and_manifest(zipped: ZipFile, keys: KeyRing, manifest: Manifest) -> None:
    zipped.writestr(_KEYS, json.dumps(keys.jwks(private=True), indent=2))
    zipped.writestr(_MANIFEST, manifest.model_dump_json(indent=2))


class Archive:
    """An archive whose checksums hold, and that this release can restore."""

    def __init__(self, file: Path, zipped: ZipFile) -> None:
        self.file, self._zipped = file, zipped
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
