"""Works out what the time that an author asks for does to their record. It does no I/O."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from worker.puzzles.record import DRAFT_TIME, publish_time
from worker.puzzles.times import format_datetime

When = datetime | Literal["now"]  # a draft is DRAFT_TIME

_LONG_PAST = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class TimeChange:
    old: datetime | None  # None for a new record, or one whose time cannot be read
    new: datetime
    written: str | None  # the record's new `publishAt`, or None to go on without one
    is_long_past: bool = False

    @property
    def moves(self) -> bool:
        return self.old is not None and self.old != self.new

    @property
    def is_draft(self) -> bool:
        return self.new >= DRAFT_TIME


def keep_time(fields: dict[str, Any] | None, now: datetime) -> TimeChange | None:
    """Keeps a record's time. Returns None if there is no record, or it has no time that a site would take."""
    if fields is None or (old := publish_time(fields, now)) is None:
        return None
    return TimeChange(old, old, fields.get("publishAt"))


def change_time(fields: dict[str, Any] | None, when: When, now: datetime) -> TimeChange:
    """Gives a time to a record's fields, which are None for a new record."""
    old = None if fields is None else publish_time(fields, now)
    if when == "now":
        # A puzzle that has gone out keeps its date.
        when = min(old, now) if old and fields and "publishAt" in fields else now
    return TimeChange(old, when, format_datetime(when), is_long_past=when != old and when < now - _LONG_PAST)


def show_time(moment: datetime, zone: ZoneInfo) -> str:
    if moment >= DRAFT_TIME:
        return "draft"
    local = moment.astimezone(zone)
    seconds = f":{local:%S}" if local.second else ""
    return f"{local:%a} {local.date()} {local:%H:%M}{seconds} {local:%Z}"
