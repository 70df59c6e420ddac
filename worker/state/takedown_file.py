"""The copy of the takedowns that each worker keeps beside its key file, so that they outlive the database.

It also names every place that has been an output, since a takedown must reach those too. The file and the database
are merged both ways, and for each subject the later word wins. So no worker's old file can undo what came after it.
"""

import asyncio
import fcntl
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NoReturn, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from worker.puzzles.names import RecordUri, is_did
from worker.runtime.errors import SetupError, StoreError, describe
from worker.runtime.files import is_there, sync_folder, write_whole
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.tasks import Wakeup
from worker.state.takedowns import checked_note, merge_takedown
from worker.store.database import Database
from worker.store.models import Takedown
from worker.store.outputs import UsedPlace, save_used_places, used_places
from worker.store.values import LAST_TAKEDOWN


class _Entry(BaseModel, frozen=True):
    subject: Annotated[str, AfterValidator(lambda text: text if is_did(text) else str(RecordUri.parse(text)))]
    down: bool
    at: AwareDatetime
    note: Annotated[str, AfterValidator(checked_note)] | None = None


class KeptTakedowns(BaseModel):
    """What the file holds."""

    takedowns: list[_Entry]
    outputs: list[UsedPlace]

    def merged(self, other: Self) -> Self:
        # At the same instant, a takedown wins over its undoing.
        entries = sorted([*self.takedowns, *other.takedowns], key=lambda entry: (entry.at, entry.down, entry.subject))
        places = sorted([*self.outputs, *other.outputs], key=lambda used: (used.since, used.place.former_name))
        return type(self)(
            takedowns=list({entry.subject: entry for entry in entries}.values()),
            outputs=list({used.place.former_name: used for used in places}.values()),
        )

    def has_the_same_as(self, other: Self) -> bool:
        return (set(self.takedowns), set(self.outputs)) == (set(other.takedowns), set(other.outputs))


_NONE_KEPT = KeptTakedowns(takedowns=[], outputs=[])


def read_takedown_file(file: Path) -> KeptTakedowns:
    """Raises SetupError if there is such a file, and it cannot be used."""
    try:
        return KeptTakedowns.model_validate_json(file.read_text("utf-8-sig", "replace"))
    except (FileNotFoundError, NotADirectoryError):
        return _NONE_KEPT
    except OSError as error:
        raise SetupError(f"cannot read the takedown file {file}: {describe(error)}; let this user read it") from None
    except ValidationError:
        raise SetupError(
            f"the takedown file {file} is damaged, or is not the worker's; replace it with another worker's, "
            "or move it aside and repeat any takedown that the database lacks"
        ) from None


def apply_takedown_file(session: Session, kept: KeptTakedowns) -> None:
    """Records what the file has and the database lacks."""
    stored = _stored(session)
    merged = stored.merged(kept)
    for entry in set(merged.takedowns) - set(stored.takedowns):
        merge_takedown(session, entry.subject, down=entry.down, note=entry.note, at=entry.at)
    save_used_places(session, set(merged.outputs) - set(stored.outputs))


async def merge_takedown_file(database: Database, file: Path) -> None:
    """Brings the database and the file up to date with each other. Raises SetupError if the file cannot be used."""
    stored = await database.read(_stored)
    merged = await asyncio.to_thread(_add_to_file, file, stored)
    if not merged.has_the_same_as(stored):
        await database.write(apply_takedown_file, merged)


class TakedownFile:
    """Keeps a running worker's file up to date."""

    def __init__(self, database: Database, health: Health, path: Callable[[], Path]) -> None:
        self._database = database
        self._health = health
        self._path = path
        self._saved: tuple[Path, str | None] | None = None  # with the mark of the takedowns at the time
        self.wakeup = Wakeup()

    async def run(self, interval: float) -> NoReturn:
        while True:
            try:
                await self.update()
            except StoreError:
                await asyncio.sleep(1)
            else:
                await self.wakeup.wait(interval)

    async def update(self) -> None:
        file, mark = self._path(), await self._database.read(LAST_TAKEDOWN.load)
        is_missing = mark is not None and not is_there(file)
        if self._saved == (file, mark) and not is_missing:
            return
        try:
            await merge_takedown_file(self._database, file)
        except SetupError as error:
            if self._health.report("takedown-file", "warning", str(error)):
                log.warning("takedown.file_failed", error=str(error))
        else:
            self._saved = file, mark
            self._health.report("takedown-file", "ok")


def _stored(session: Session) -> KeptTakedowns:
    rows = session.execute(select(Takedown.subject, Takedown.down, Takedown.at, Takedown.note))
    return KeptTakedowns(takedowns=[_Entry(**row._asdict()) for row in rows], outputs=used_places(session))


def _add_to_file(file: Path, stored: KeptTakedowns) -> KeptTakedowns:
    kept = read_takedown_file(file)
    merged = kept.merged(stored)
    if merged.has_the_same_as(kept):
        return merged
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            # A command and several workers can share the file.
            fcntl.flock(folder, fcntl.LOCK_EX)
            merged = read_takedown_file(file).merged(stored)
            write_whole(file, merged.model_dump_json(indent=2, exclude_none=True) + "\n", mode=0o600)
            # Written by root, it must stay readable to the worker's user.
            if os.geteuid() == 0:
                os.chown(file, os.fstat(folder).st_uid, os.fstat(folder).st_gid, follow_symlinks=False)
        finally:
            os.close(folder)
        sync_folder(file.parent)
    except OSError as error:
        raise SetupError(
            f"cannot write the takedown file {file}: {describe(error)}, so takedowns would not outlive the database; "
            "let this user write in that folder"
        ) from None
    return merged
