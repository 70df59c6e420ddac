"""The directory's listings: `days/YYYY-MM-DD.json` for each day that has puzzles, and `index.json`.

They let a static site find the puzzles, and tell a restored or rebuilt database which record each file came from.
Everything here blocks, so call it on a thread.
"""

import json
import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from pydantic_core import to_json

from worker.puzzles.names import RecordUri
from worker.puzzles.times import parse_datetime
from worker.runtime.files import sync_folder, write_whole

INDEX, DAYS = "index.json", "days"
_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)


@dataclass(frozen=True, slots=True)
class Entry:
    """One puzzle in a listing."""

    uri: RecordUri
    cid: str
    publish_at: datetime
    updated_at: datetime
    summary: dict[str, Any]

    @classmethod
    def of(cls, summary: Any) -> "Entry":
        """Raises ValueError unless it is given a puzzle's summary."""
        match summary:
            case {"uri": str(uri), "id": str(listed_id), "cid": str(cid), "publishAt": at} if cid.isalnum():
                parsed, texts = RecordUri.parse(uri), (summary.get(name, "") for name in ("title", "kind"))
                if parsed.id == listed_id and all(isinstance(text, str) and "\0" not in text for text in texts):
                    return cls(parsed, cid, parse_datetime(at), parse_datetime(summary.get("updatedAt", at)), summary)
        raise ValueError("not a summary")


Day = dict[str, Entry]  # by puzzle id


class BadListing(Exception):
    """A listing is damaged or, if `is_foreign`, is a file of the operator's that only has a listing's name."""

    def __init__(self, file: Path, *, is_foreign: bool) -> None:
        foreign = "is not the worker's, so it is left alone, and that listing is not published; move it away"
        super().__init__(f"{file} {foreign if is_foreign else 'is damaged; the worker writes it again'}")
        self.file = file
        self.is_foreign = is_foreign


class Listings:
    def __init__(self, folder: Path, timezone: str) -> None:
        self._folder = folder
        self._timezone = timezone
        self._days: list[str] | None = None  # in order, and kept so that a release need not read the folder
        # The listings that were last written, each with its file's identity. A rush then parses none.
        self._written: LRUCache[Path, tuple[object, Day]] = LRUCache(4)
        self._faults: dict[Path, BadListing] = {}
        self.new_faults: list[BadListing] = []  # for the caller to take and report

    def days_on_disk(self) -> list[str]:
        with suppress(FileNotFoundError, NotADirectoryError):
            files = (self._folder / DAYS).iterdir()
            return sorted(file.stem for file in files if file.suffix == ".json" and _DAY.fullmatch(file.stem))
        return []

    def day(self, day: str) -> Day:
        """Returns a day's entries. A listing that is damaged, or is not the worker's, has none."""
        return self._read(self._file_of(day))

    def save(self, days: Mapping[str, Day], *, index: bool = False) -> None:
        """Replaces these days' listings, and the index if that changes it or `index` is set."""
        days = {day: entries for day, entries in days.items() if not self._is_foreign(self._file_of(day))}
        written = {day: entries for day, entries in days.items() if entries}
        before = self.days_on_disk() if self._days is None or index else self._days
        after = _changed(before, written, [*days, *(f.file.stem for f in self._faults.values() if f.is_foreign)])
        # In this order, the index never names a day that has no file.
        if written:
            (self._folder / DAYS).mkdir(exist_ok=True)
            for day, entries in written.items():
                self._write(self._file_of(day), {"date": day}, entries)
            sync_folder(self._folder / DAYS)
        latest = after[-1] if after else None
        if (index or after != before or latest in days) and not self._is_foreign(self._folder / INDEX):
            entries = {} if latest is None else days.get(latest) or self.day(latest)
            self._write(self._folder / INDEX, {"timezone": self._timezone, "days": after[::-1]}, entries)
        for day in days.keys() - written.keys():
            self._file_of(day).unlink(missing_ok=True)
            self._faults.pop(self._file_of(day), None)
        self._days = after

    def has_index(self) -> bool:
        return (self._folder / INDEX).exists() and not self._is_foreign(self._folder / INDEX)

    def is_sound(self, day: str) -> bool:
        return self._file_of(day) not in self._faults

    def check(self) -> list[BadListing]:
        """Reads every listing, and returns the faults."""
        for file in (self._folder / INDEX, *map(self._file_of, self.days_on_disk())):
            self._read(file)
        return list(self._faults.values())

    def _file_of(self, day: str) -> Path:
        return self._folder / DAYS / f"{day}.json"

    def _is_foreign(self, file: Path) -> bool:
        self._read(file)
        return file in self._faults and self._faults[file].is_foreign

    def _read(self, file: Path) -> Day:
        known = self._faults.pop(file, None)
        try:
            identity, entries = self._written.get(file, (None, {}))
            return dict(entries) if identity == _identity_of(file) else _parse(file)
        except FileNotFoundError:
            return {}
        except (IsADirectoryError, NotADirectoryError):
            # Unless the folder itself is missing, which is a fault of the output, something else has this name.
            if not self._folder.is_dir():
                raise
            fault = self._faults[file] = BadListing(file, is_foreign=True)
        except BadListing as found:
            fault = self._faults[file] = found
        if known is None:
            self.new_faults.append(fault)
        return {}

    def _write(self, file: Path, head: dict[str, object], entries: Day) -> None:
        latest_first = sorted(entries, key=lambda i: (entries[i].publish_at, i), reverse=True)
        text = to_json(head | {"puzzles": [entries[i].summary for i in latest_first]})
        if not (file.exists() and file.read_bytes() == text):
            write_whole(file, text.decode(), mode=0o644)
        self._written[file] = _identity_of(file), entries
        self._faults.pop(file, None)


def _changed(days: list[str], added: Iterable[str], removed: Iterable[str]) -> list[str]:
    """Returns a sorted list with these days removed, and then those added, without a pass over all of its days."""
    days = days.copy()
    for day in removed:
        del days[bisect_left(days, day) : bisect_right(days, day)]
    for day in added:
        insort(days, day)
    return days


def _identity_of(file: Path) -> object:
    found = file.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns


def _parse(file: Path) -> Day:
    try:
        listing = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        raise BadListing(file, is_foreign=False) from None
    own_fields = {"timezone", "days", "puzzles"} if file.name == INDEX else {"date", "puzzles"}
    if listing and not (isinstance(listing, dict) and listing.keys() == own_fields):
        raise BadListing(file, is_foreign=True)
    try:
        return {summary["id"]: Entry.of(summary) for summary in listing["puzzles"]}
    except (ValueError, LookupError, TypeError):
        raise BadListing(file, is_foreign=False) from None
