"""The directory output: `<id>.ipuz` for each live puzzle."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from pathlib import Path

from worker.publish.delivery import WriteResult
from worker.puzzles.names import is_puzzle_id
from worker.puzzles.verdict import digest
from worker.runtime.batching import in_chunks
from worker.runtime.errors import DiskError, describe
from worker.runtime.files import TEMPORARY, sync_folder, write_whole
from worker.store.deliveries import Copy, Write


class Directory:
    name = "directory"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._writing = asyncio.Lock()

    async def write(self, writes: Sequence[Write]) -> list[WriteResult]:
        async with self._writing:
            return await asyncio.to_thread(self._write, writes)

    async def copies(self) -> AsyncIterator[list[Copy]]:
        async with self._writing:
            ids = await asyncio.to_thread(self._tidy_and_list)
        for chunk in in_chunks(ids, 100):
            yield await asyncio.to_thread(list, map(self._read_copy, chunk))

    def _file(self, puzzle_id: str) -> Path:
        return self._folder / f"{puzzle_id}.ipuz"

    def _write(self, writes: Sequence[Write]) -> list[WriteResult]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            results = [self._write_one(write) for write in writes]
            sync_folder(self._folder)
        except OSError as error:
            return [self._failure(write, error) for write in writes]
        return results

    def _write_one(self, write: Write) -> WriteResult:
        file = self._file(write.puzzle_id)
        try:
            if write.publication is None:
                file.unlink(missing_ok=True)
            elif self._read_copy(write.puzzle_id).edition != digest(write.publication.public_form):
                write_whole(file, write.publication.public_form, mode=0o644)
        except OSError as error:
            return self._failure(write, error)
        return WriteResult(write)

    def _failure(self, write: Write, error: OSError) -> WriteResult:
        return WriteResult(write, DiskError(f"cannot write to {self._folder}: {describe(error)}"))

    def _tidy_and_list(self) -> list[str]:
        self._folder.mkdir(parents=True, exist_ok=True)
        ids = []
        for file in self._folder.iterdir():
            if file.suffix == ".ipuz" and is_puzzle_id(file.stem):
                ids.append(file.stem)
            elif file.suffix == TEMPORARY and is_puzzle_id(file.name[1:33]):
                with suppress(OSError):
                    file.unlink()
        return ids

    def _read_copy(self, puzzle_id: str) -> Copy:
        try:
            return Copy(puzzle_id, digest(self._file(puzzle_id).read_bytes()))
        except OSError:
            return Copy(puzzle_id, None)
