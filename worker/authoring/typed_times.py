"""Reads times and zones as people type them. A ValueError ends a sentence that begins with the option's name."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from worker.puzzles.record import DRAFT_TIME
from worker.puzzles.times import parse_datetime
from worker.runtime.zones import find_zone

_DAY = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:$|T|,? (?:at )?)", re.ASCII | re.IGNORECASE)
_TIME = re.compile(
    r"(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?P<seconds>:\d\d(?:\.\d+)?)?)?(?: ?(?P<half>[ap])\.?m\.?)?"
    r"(?: ?(?P<offset>Z|[+-]\d\d:?\d\d)| (?P<zone>[a-z][\w/+-]*))?",
    re.ASCII | re.IGNORECASE,
)
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")
# Some of these name zones too, but the zone EST has no daylight saving, and the zone GMT is not London's in summer.
_ABBREVIATION = re.compile(r"[a-z]{1,3}t", re.IGNORECASE)
_FORM = 'write it like "2027-03-14 09:00", "2027-03-14 9am" or 2027-03-14T09:00-04:00'


def read_zone(name: str) -> ZoneInfo:
    name = name.strip()
    if _ABBREVIATION.fullmatch(name):
        raise ValueError(
            f"names {name}, an abbreviation, which may not follow your clocks all year; "
            "name a zone like America/New_York or Europe/London, or UTC"
        )
    if (zone := find_zone(name)) is None:
        raise ValueError(f"names {name}, which is not a known zone; name one like America/New_York")
    return zone


def read_time(text: str, zone: ZoneInfo | None, days_later: int = 0, *, is_named: bool = True) -> datetime:
    """Reads a time on the clocks of `zone`, unless it has its own offset or zone.

    With `days_later`, returns when the zone's clocks show the same time that many days on. A time with an offset
    follows those clocks only if the offset is theirs, or if the zone `is_named` by the author and is no mere default.
    """
    written, offset, own_zone = _parts(text)
    zone = own_zone or zone
    if zone is None and offset is None:
        raise ValueError("has no offset, so its instant is unknown; add --timezone, such as America/New_York")
    moment, later = parse_datetime(written + (offset or "Z")), timedelta(days=days_later)
    if int(written[:4]) >= DRAFT_TIME.year:
        return DRAFT_TIME
    if zone is None:
        return moment + later
    if offset:
        is_theirs = datetime.fromisoformat(written + offset).utcoffset() == moment.astimezone(zone).utcoffset()
        if not (later and (is_named or is_theirs)):
            return moment + later
    return _only_instant((moment.astimezone(zone) if offset else moment.replace(tzinfo=zone)) + later)


def _parts(text: str) -> tuple[str, str | None, ZoneInfo | None]:
    """Returns the day and the time, and any offset, as atproto writes them, and any zone."""
    text = " ".join(text.split())
    if not (day := _DAY.match(text)):
        if _YEAR_LAST.match(text):
            raise ValueError(f"must start with the year, as countries order the day and the month differently; {_FORM}")
        raise ValueError(f"is not a day and a time; {_FORM}")
    if day.end() == len(text):
        raise ValueError(f"has no time of day; {_FORM}")
    if not (time := _TIME.fullmatch(text, day.end())) or not (time["minute"] or time["half"]):
        raise ValueError(f"is not a day and a time; {_FORM}")
    hour = int(time["hour"])
    if time["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(f"has am or pm after an hour that is not from 1 to 12; {_FORM}")
        hour = hour % 12 + 12 * (time["half"].lower() == "p")
    written = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}T{hour:02}:{time['minute'] or '00'}{time['seconds'] or ':00'}"
    offset = time["offset"] and re.sub(r"(\d\d)(\d\d)", r"\1:\2", time["offset"].upper())
    return written, offset, read_zone(time["zone"]) if time["zone"] else None


def _only_instant(local: datetime) -> datetime:
    first, second = local.replace(fold=0), local.replace(fold=1)
    shown = f"{local:%H:%M} on {local.date()}"
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise ValueError(f"does not exist in {local.tzinfo}, whose clocks skip {shown}; choose another time")
    if first.astimezone(UTC) < second.astimezone(UTC):
        raise ValueError(
            f"happens twice in {local.tzinfo}, whose clocks repeat {shown}; choose another time, or give that day's "
            f"puzzle {first.isoformat()} for the first, or {second.isoformat()} for the second"
        )
    return first.astimezone(UTC)
