"""atproto datetimes, the day that one falls on, and an instant as two clocks read it."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo

_DATETIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.(\d{1,40}))?(Z|[+-]\d\d:[0-5]\d)?", re.ASCII)
# A day inside Python's range at each end, so that every zone can show the result.
_EARLIEST = datetime(1, 1, 2, tzinfo=UTC)
_LATEST = datetime(9999, 12, 30, tzinfo=UTC)


def parse_datetime(text: object) -> datetime:
    """Raises ValueError with the end of a sentence that begins with the field's name."""
    match = _DATETIME.fullmatch(text) if isinstance(text, str) else None
    if match is None or match[2] == "-00:00":
        raise ValueError("is not an atproto datetime; write it like 2027-03-05T09:00:00Z")
    if match[2] is None:
        raise ValueError("has no offset, so its instant is unknown; end it with Z or an offset such as -05:00")
    # Year 0 is legal in atproto but not in Python. It is a leap year, as year 4 is.
    year_zero = match[0].startswith("0000")
    try:
        moment = datetime.fromisoformat("0004" + match[0][4:] if year_zero else match[0])
    except ValueError:
        raise ValueError("names a day or time that does not exist; check each number") from None
    if year_zero:
        if moment < datetime(4, 1, 1, tzinfo=UTC):
            raise ValueError("falls before the year 0; check the year")
        return _EARLIEST
    # Digits past the microsecond round up: nothing goes out early.
    rounding = timedelta(microseconds=any(digit != "0" for digit in (match[1] or "")[6:]))
    return min(max(moment, _EARLIEST), _LATEST).astimezone(UTC) + rounding


def format_datetime(moment: datetime) -> str:
    precision = "microseconds" if moment.microsecond % 1000 else "milliseconds"
    return moment.astimezone(UTC).isoformat(timespec=precision).replace("+00:00", "Z")


def day_of(moment: datetime, zone: tzinfo) -> date:
    return moment.astimezone(zone).date()


@dataclass(frozen=True, slots=True)
class Moment:
    """An instant, by the time of day and by a clock that never jumps."""

    wall: datetime
    uptime: float

    def seconds_until(self, later: "Moment") -> float:
        """Goes by whichever clock has run further, so that no jump makes this moment look recent."""
        return max((later.wall - self.wall).total_seconds(), later.uptime - self.uptime)

    def as_of(self, later: "Moment") -> datetime:
        """Returns its time of day, moved back if the clock has been set back since."""
        return min(self.wall, later.wall - timedelta(seconds=later.uptime - self.uptime))
