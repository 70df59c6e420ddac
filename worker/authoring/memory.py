"""What an author's commands remember between runs: their logins, and the file and the answers behind each record.

A hash of an answer gives way to a dictionary, with or without a salt. So answers are hashed with a random secret,
which is kept apart from the hashes, in the puzzle's own folder. Whoever can read it there can read the puzzle too.
"""

import errno
import hmac
import json
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from worker.authoring.answers import answers_of, answers_spelt_by
from worker.authoring.own_repo import OwnRecord
from worker.ipuz import ValidPuzzle
from worker.puzzles.verdict import digest
from worker.runtime.errors import describe
from worker.runtime.files import write_whole

SECRET_FILE = ".puzzling-worker-secret"
_SECRET_BYTES = 32


@dataclass(frozen=True, slots=True)
class HashedAnswers:
    hashes: frozenset[str]
    secret: bytes = field(repr=False)

    def __len__(self) -> int:
        return len(self.hashes)

    def __contains__(self, answer: str) -> bool:
        return _hash(self.secret, answer) in self.hashes


@dataclass(frozen=True, slots=True)
class RecordSource:
    file: Path
    answers: HashedAnswers | None  # None if none were remembered, or their secret is lost


class AuthorMemory:
    """Keeps each fact in a private file of its own, so that commands which run at once lose nothing.

    Losing a file costs only a question, so a folder that cannot be written gets a warning and stops no command.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._folder = user_state_path("puzzling-worker")
        self._warn = warn
        self._has_warned = False

    def login(self, pds: str, identifier: str) -> str | None:
        return self._read(_login_name(pds, identifier))

    def keep_login(self, pds: str, identifier: str, login: str) -> None:
        self._write(_login_name(pds, identifier), login)

    def source_of(self, record: OwnRecord, file: Path) -> RecordSource | None:
        """Returns where a record's puzzle came from, or None if that is unknown, as it is after another's write.

        `file` is the likely source. Only with it can the answers be looked up. A copy counts as a source too.
        """
        copy = self._source(_copy_name(record), record, file)
        return copy if copy and copy.file == file.resolve() else self._source(_source_name(record), record, file)

    def keep_source(self, record: OwnRecord, file: Path, puzzle: ValidPuzzle) -> None:
        self._keep(_source_name(record), record, file, puzzle)

    def keep_copy(self, record: OwnRecord, file: Path, puzzle: ValidPuzzle) -> None:
        """Remembers a file that was fetched from the site, without forgetting the one that was submitted."""
        self._keep(_copy_name(record), record, file, puzzle)

    def _source(self, name: str, record: OwnRecord, file: Path) -> RecordSource | None:
        with suppress(ValueError):
            match json.loads(self._read(name) or ""):
                case {"puzzle": puzzle} as kept if puzzle == _puzzle_digest(record.fields):
                    if answers := _hashed_answers(kept, file.resolve(), record):
                        return RecordSource(file.resolve(), answers)
                    if isinstance(path := kept.get("file"), str):
                        return RecordSource(Path(path), None)
        return None

    def _keep(self, name: str, record: OwnRecord, file: Path, puzzle: ValidPuzzle) -> None:
        file = file.resolve()
        kept: dict[str, object] = {"puzzle": _puzzle_digest(record.fields)}
        # A file is often named after its answer. It is then known by `secretId` alone.
        if not any(answers_spelt_by(text, puzzle.key) for text in (str(file), file.stem)):
            kept["file"] = str(file)
        try:
            # A pipe has no folder, and is never the same file twice.
            if file.is_file():
                _make_secret(file)
                secret = _secret_for(record, file)
                hashes = sorted(_hash(secret, each) for each in answers_of(puzzle))
                kept |= {"secretId": digest(secret), "answers": hashes}
        except OSError as error:
            self._warn(
                f"cannot keep {file.with_name(SECRET_FILE)}: {describe(error)}; "
                "this puzzle's answers are not remembered, so correcting it may need --yes"
            )
        self._write(name, json.dumps(kept))

    def _read(self, name: str) -> str | None:
        try:
            return (self._folder / name).read_text("utf-8", "replace")
        except OSError:
            return None

    def _write(self, name: str, text: str) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self._folder / name, text, mode=0o600)
        except OSError as error:
            if not self._has_warned:
                self._warn(
                    f"cannot write to {self._folder}: {describe(error)}; your login and the names of your files "
                    "are not remembered until XDG_STATE_HOME names a folder that can be written"
                )
            self._has_warned = True


def _login_name(pds: str, identifier: str) -> str:
    return f"login-{digest(repr((pds, identifier)))}.json"


def _source_name(record: OwnRecord) -> str:
    return f"record-{record.uri.id}.json"


def _copy_name(record: OwnRecord) -> str:
    return f"copy-{record.uri.id}.json"


def _puzzle_digest(fields: dict[str, Any]) -> str:
    # The record's CID would not do, because a new time changes it too.
    return digest(json.dumps([fields.get("sealed"), fields.get("ipuz")], sort_keys=True))


def _hashed_answers(kept: dict[str, Any], file: Path, record: OwnRecord) -> HashedAnswers | None:
    with suppress(OSError, LookupError, TypeError):
        if kept["secretId"] == digest(secret := _secret_for(record, file)):
            return HashedAnswers(frozenset(kept["answers"]), secret)
    return None


def _make_secret(file: Path) -> None:
    """Puts a secret beside a puzzle's file, for the same readers, unless one is there."""
    with suppress(FileExistsError):
        flags, mode = os.O_WRONLY | os.O_CREAT | os.O_EXCL, file.stat().st_mode & 0o666
        with os.fdopen(os.open(file.with_name(SECRET_FILE), flags, mode), "w") as stream:
            stream.write(secrets.token_hex(_SECRET_BYTES))


def _secret_for(record: OwnRecord, file: Path) -> bytes:
    """Returns a secret for this record and file alone, so that a released puzzle's hashes match no other's."""
    secret = file.with_name(SECRET_FILE).read_bytes().strip()
    if len(secret) < 2 * _SECRET_BYTES:
        raise OSError(errno.EINVAL, "it is cut short, and must be deleted")
    return hmac.digest(secret, f"{record.uri} ".encode() + bytes(file), "sha256")


def _hash(secret: bytes, answer: str) -> str:
    return hmac.digest(secret, answer.encode(), "sha256")[:8].hex()
