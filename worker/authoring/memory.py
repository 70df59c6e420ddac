"""What an author's commands remember between runs: their logins, and the file that each record came from."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from worker.puzzles.names import puzzle_id
from worker.puzzles.verdict import digest
from worker.runtime.errors import describe
from worker.runtime.files import write_whole


class AuthorMemory:
    """Keeps each fact in a private file of its own, so that commands which run at once lose nothing.

    Losing a file costs only a question, so a folder that cannot be written gets a warning and stops no command.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = user_state_path("puzzling-worker"), warn
        self._has_warned = False

    def login(self, pds: str, identifier: str) -> str | None:
        return self._read(_login_name(pds, identifier))

    def keep_login(self, pds: str, identifier: str, login: str) -> None:
        self._write(_login_name(pds, identifier), login)

    def source_file(self, uri: str, fields: dict[str, Any]) -> Path | None:
        """Returns the file that a record's puzzle came from, or None if something else has written it since."""
        with suppress(ValueError):
            match json.loads(self._read(_source_name(uri)) or ""):
                case {"file": str(file), "puzzle": puzzle} if puzzle == _puzzle_digest(fields):
                    return Path(file)
        return None

    def keep_source_file(self, uri: str, fields: dict[str, Any], file: Path) -> None:
        self._write(_source_name(uri), json.dumps({"file": str(file.resolve()), "puzzle": _puzzle_digest(fields)}))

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


def _source_name(uri: str) -> str:
    return f"record-{puzzle_id(uri)}.json"


def _puzzle_digest(fields: dict[str, Any]) -> str:
    # The record's CID would not do, because a new time changes it too.
    return digest(json.dumps([fields.get("sealed"), fields.get("ipuz")], sort_keys=True))
