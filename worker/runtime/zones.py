"""Finds a time zone by its name."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones


def find_zone(name: str) -> ZoneInfo | None:
    """Takes a name in any case. The zone's `key` has the proper case, which other computers need."""
    try:
        return ZoneInfo(_proper_names().get(name.lower(), name))
    except (LookupError, ValueError, OSError):
        return None


@cache
def _proper_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
