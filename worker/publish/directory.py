"""The directory output: `<id>.ipuz` for each live puzzle, and the listings that name them.

A file is written before it is listed, and is unlisted before it is removed. It is listed under the day of its own
`date`, so its entry can be found from the file alone, in a former directory too.
"""

import asyncio
import json
import os
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import TypeVar
from zoneinfo import ZoneInfo

from worker.publish.delivery import WriteResult
from worker.publish.listings import DAYS, Day, Entry, Listings
from worker.puzzles.names import is_puzzle_id
from worker.puzzles.publication import Publication
from worker.puzzles.verdict import digest
from worker.reports.fields import summary_json
from worker.runtime.batching import in_chunks
from worker.runtime.errors import DiskError, describe
from worker.runtime.files import TEMPORARY, sync_folder, write_whole
from worker.runtime.logs import log
from worker.runtime.tasks import Writes
from worker.store.catalogue import Listed
from worker.store.deliveries import Copy, Write
from worker.store.outputs import Place

T = TypeVar("T")
# Gives the edition and the summary of each of these puzzles that is live.
LivePuzzles = Callable[[Sequence[str]], Awaitable[dict[str, tuple[str, Listed]]]]
_FILES_PER_PAGE = 100
_UNFINISHED = re.compile(r"\.([0-9a-f]{32}\.ipuz|index\.json|\d{4}-\d\d-\d\d\.json)\.\w+" + re.escape(TEMPORARY))


@dataclass(frozen=True, slots=True)
class _File:
    form: str | None  # None if it is not UTF-8
    digest: str
    day: str | None


def place_of_folder(folder: Path) -> Place:
    return Place(kind="directory", address=os.path.realpath(folder))


def ids_in(folder: Path) -> set[str]:
    names = os.listdir(folder)  # noqa: PTH208, since a Path for each of 100,000 files costs memory
    return {stem for name in names if name.endswith(".ipuz") and is_puzzle_id(stem := name.removesuffix(".ipuz"))}


class Directory:
    name = "directory"

    def __init__(self, folder: Path, zone: ZoneInfo, live: LivePuzzles, writes: Writes) -> None:
        self.on_damage: Callable[[], None] = lambda: None
        self._folder = folder
        self._place = place_of_folder(folder)
        self._zone = zone
        self._live = live
        self._writes = writes
        self._listings = Listings(folder, zone.key)
        self._busy = asyncio.Lock()
        self._abandoned = Event()
        self._unlisted: dict[str, set[str]] = defaultdict(set)  # by day: ids to leave its listing, until they have
        self._seen: dict[str, set[str]] = defaultdict(set)  # by day: the files that the last audit found

    async def locate(self) -> Place:
        return self._place

    async def survives(self, *, was_used: bool) -> bool:
        return await asyncio.to_thread(
            lambda: self._folder.is_dir() and (self._listings.has_index() or bool(ids_in(self._folder)))
        )

    async def write(self, writes: Sequence[Write]) -> list[WriteResult]:
        # Takedowns come first, and do not wait for other files.
        removals = [write for write in writes if write.publication is None]
        async with self._busy:
            if removals:
                results = await self._on_thread(self._remove, removals)
            else:
                results = await self._on_thread(self._write_files, writes)
                written = {result.write.puzzle_id: result.write for result in results if result.error is None}
                live = await self._live(list(written))
                # An edition that is no longer live has a later write on its way.
                entries = [self._entry(row) for i, (edition, row) in live.items() if edition == written[i].wanted]
                if error := await self._on_thread(self._list, [(entry, written[entry.uri.id]) for entry in entries]):
                    results = [WriteResult(result.write, result.error or error) for result in results]
            self._report_faults()
        return results

    async def copies(self) -> AsyncIterator[list[Copy]]:
        async with self._busy:
            ids = await self._on_thread(self._tidy_and_list)
            days = iter(await self._on_thread(self._listings.days_on_disk))
        self._seen.clear()
        while True:
            async with self._busy:
                page = await self._on_thread(self._next_entries, days)
                self._report_faults()
            if not page:
                break
            for chunk in in_chunks([(i, day, entry) for i, day, entry in page if i in ids], _FILES_PER_PAGE):
                copies = await asyncio.to_thread(self._read_listed, chunk)
                ids.difference_update(copy.puzzle_id for copy in copies)
                yield copies
        for unlisted in in_chunks(list(ids), _FILES_PER_PAGE):
            yield await asyncio.to_thread(list, map(self._read_unlisted, unlisted))

    async def repair(self) -> None:
        """Makes the listings name the files that `copies` found, as far as their puzzles are live."""
        days = iter(sorted({*self._seen, *await asyncio.to_thread(self._listings.days_on_disk)}))
        while page := self._next_days(days):
            async with self._busy:
                listed = await self._on_thread(self._read_days, page)
                live = await self._live([i for day in page for i in self._seen[day].union(listed[day])])
                await self._on_thread(self._repair_days, listed, live)
        async with self._busy:
            await self._on_thread(partial(self._listings.save, {}, index=True))
            self._report_faults()
        self._seen.clear()

    async def _on_thread(self, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await self._writes.run(self._place.address, partial(asyncio.to_thread, work, *arguments))
        except asyncio.CancelledError:
            # The settings may have changed, so the thread writes no further file.
            self._abandoned.set()
            raise

    def _next_days(self, days: Iterable[str]) -> list[str]:
        """Takes days until they have a page of files, or there are no more."""
        page, files = [], 0
        for day in days:
            page.append(day)
            if (files := files + (len(self._seen[day]) or 1)) >= _FILES_PER_PAGE:
                break
        return page

    def _report_faults(self) -> None:
        while self._listings.new_faults:
            fault = self._listings.new_faults.pop()
            log.warning("listing.damaged", file=str(fault.file), error=str(fault))
            if not fault.is_foreign:
                self.on_damage()

    def _entry(self, puzzle: Listed) -> Entry:
        return Entry.of(summary_json(puzzle, self._zone))

    # What follows runs on a thread.

    def _write_files(self, writes: Sequence[Write]) -> list[WriteResult]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            results = [self._write_file(write) for write in writes if not self._abandoned.is_set()]
            sync_folder(self._folder)
        except OSError as error:
            return [WriteResult(write, self._failure(error)) for write in writes]
        return results

    def _write_file(self, write: Write) -> WriteResult:
        assert write.publication
        form, old = write.publication.public_form, self._read(write.puzzle_id)
        try:
            if old is None or old.form != form:
                write_whole(self._file(write.puzzle_id), form, mode=0o644)
        except OSError as error:
            return WriteResult(write, self._failure(error))
        if old and old.day and old.day != _day_of(form):
            self._unlisted[old.day].add(write.puzzle_id)
        return WriteResult(write)

    def _list(self, additions: Iterable[tuple[Entry, Write]]) -> DiskError | None:
        """Makes these additions and the removals that wait, with one write of each listing."""
        try:
            before = {day: self._listings.day(day) for day in self._unlisted}
            after = {day: {i: e for i, e in before[day].items() if i not in self._unlisted[day]} for day in before}
            for entry, write in additions:
                if write.publication and (day := _day_of(write.publication.public_form)):
                    if day not in before:
                        before[day] = self._listings.day(day)
                        after[day] = dict(before[day])
                    after[day][write.puzzle_id] = entry
            # A day that is right already may be so from a try that then failed at the index.
            if touched := {day: entries for day, entries in after.items() if entries or before[day]}:
                self._listings.save(touched)
        except OSError as error:
            return self._failure(error)
        self._unlisted.clear()
        return None

    def _unlist(self, days: dict[str, str | None]) -> DiskError | None:
        """Removes puzzles from the listings of their days. One whose file has gone is looked for in every listing."""
        for puzzle_id, day in days.items():
            if day:
                self._unlisted[day].add(puzzle_id)
        try:
            if lost := {puzzle_id for puzzle_id, day in days.items() if day is None}:
                for day in self._listings.days_on_disk():
                    if found := lost.intersection(self._listings.day(day)):
                        self._unlisted[day] |= found
        except OSError as error:
            return self._failure(error)
        return self._list([])

    def _remove(self, removals: Sequence[Write]) -> list[WriteResult]:
        days = {write.puzzle_id: old.day if (old := self._read(write.puzzle_id)) else None for write in removals}
        # A full disk takes no listing, but must not keep a puzzle up.
        failure = self._unlist(days)
        results = []
        for write in removals:
            try:
                self._file(write.puzzle_id).unlink(missing_ok=True)
                results.append(WriteResult(write, failure))
            except OSError as error:
                results.append(WriteResult(write, self._failure(error)))
        try:
            with suppress(FileNotFoundError):
                sync_folder(self._folder)
        except OSError as error:
            return [WriteResult(write, self._failure(error)) for write in removals]
        return results

    def _tidy_and_list(self) -> set[str]:
        self._folder.mkdir(parents=True, exist_ok=True)
        for file in (*self._folder.glob(".*"), *(self._folder / DAYS).glob(".*")):
            if _UNFINISHED.fullmatch(file.name):
                with suppress(OSError):
                    file.unlink()
        return ids_in(self._folder)

    def _read_days(self, days: Iterable[str]) -> dict[str, Day]:
        return {day: self._listings.day(day) for day in days}

    def _next_entries(self, days: Iterable[str]) -> list[tuple[str, str, Entry]]:
        """Reads days until they have given a page of entries, or there are no more."""
        page: list[tuple[str, str, Entry]] = []
        for day in days:
            page += [(puzzle_id, day, entry) for puzzle_id, entry in self._listings.day(day).items()]
            if len(page) >= _FILES_PER_PAGE:
                break
        return page

    def _read_listed(self, listed: Sequence[tuple[str, str, Entry]]) -> list[Copy]:
        """Returns the copies that agree with their entries."""
        copies = {}
        for puzzle_id, day, entry in listed:
            if (file := self._read(puzzle_id)) and file.form and file.day == day:
                self._seen[day].add(puzzle_id)
                found, summary = Publication(entry.uri, entry.cid, entry.publish_at, file.form), entry.summary
                title, kind = summary.get("title"), summary.get("kind")
                copies[puzzle_id] = Copy(puzzle_id, found.edition, found, title, kind, entry.updated_at)
        return list(copies.values())

    def _read_unlisted(self, puzzle_id: str) -> Copy:
        file = self._read(puzzle_id)
        if file and file.day:
            self._seen[file.day].add(puzzle_id)
        return Copy(puzzle_id, file.digest if file else None)

    def _repair_days(self, listed: dict[str, Day], live: dict[str, tuple[str, Listed]]) -> None:
        repaired = {}
        for day, entries in listed.items():
            ids = [puzzle_id for puzzle_id in self._seen[day].union(entries) if puzzle_id in live]
            right = {i: entry for i in ids if (entry := self._right_entry(day, entries.get(i), *live[i]))}
            if right != entries or not right or not self._listings.is_sound(day):
                repaired[day] = right
        if repaired:
            self._listings.save(repaired)

    def _right_entry(self, day: str, listed: Entry | None, edition: str, puzzle: Listed) -> Entry | None:
        if listed and listed.summary == summary_json(puzzle, self._zone) and puzzle.id in self._seen[day]:
            return listed
        # The file may have been written or removed since the audit saw it.
        file = self._read(puzzle.id)
        if file is None or file.day != day:
            return None
        return self._entry(puzzle) if edition.startswith(file.digest) else listed

    def _file(self, puzzle_id: str) -> Path:
        return self._folder / f"{puzzle_id}.ipuz"

    def _read(self, puzzle_id: str) -> _File | None:
        try:
            content = self._file(puzzle_id).read_bytes()
            form = content.decode()
        except OSError:
            return None
        except UnicodeDecodeError:
            return _File(None, digest(content), None)
        return _File(form, digest(content), _day_of(form))

    def _failure(self, error: OSError) -> DiskError:
        return DiskError(f"cannot write to {self._folder}: {describe(error)}")


def _day_of(form: str) -> str | None:
    """Returns a public form's `date` as YYYY-MM-DD, or None if the text is no public form."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if date := re.fullmatch(r"(\d\d)/(\d\d)/(\d{4})", json.loads(form)["date"], re.ASCII):
            return f"{date[3]}-{date[1]}-{date[2]}"
    return None
