"""Reads the time that an author asks for, and works out what it does to their record. It does no I/O."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from worker.puzzles.record import DRAFT_TIME, publish_time
from worker.puzzles.times import format_datetime, parse_datetime

When = datetime | Literal["now"]  # a draft is DRAFT_TIME

_CLOCK_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d?\d):(\d\d)(:\d\d)?", re.ASCII)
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


def read_time(text: str, zone: ZoneInfo | None) -> datetime:
    """Reads an atproto datetime, or a time on the clocks of `zone`. A ValueError ends a sentence about the option."""
    text = " ".join(text.split())
    if not (match := _CLOCK_TIME.fullmatch(text)):
        if not re.match(r"\d{4}-\d\d-\d\dT", text):
            raise ValueError('is not a day and a time; write it like "2027-03-14 09:00" or 2027-03-14T09:00:00-04:00')
        return parse_datetime(text)
    if zone is None:
        raise ValueError("has no offset, so its instant is unknown; add --timezone, such as America/New_York")
    clock = parse_datetime(f"{match[1]}T{match[2]:0>2}:{match[3]}{match[4] or ':00'}Z")
    if clock >= DRAFT_TIME:
        return DRAFT_TIME
    first, second = (clock.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise ValueError(f"does not exist in {zone.key}, whose clocks skip {text}; choose another time")
    if first.astimezone(UTC) < second.astimezone(UTC):
        raise ValueError(
            f"happens twice in {zone.key}, whose clocks go back; "
            f"write {first.isoformat()} for the first, or {second.isoformat()} for the second"
        )
    return first.astimezone(UTC)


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
