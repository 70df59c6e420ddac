"""Builds JSON objects."""

from datetime import datetime
from typing import Any

from worker.puzzles.times import format_datetime


def json_fields(**fields: object) -> dict[str, Any]:
    """Returns the fields that are not None, with times as atproto datetimes."""
    return {k: format_datetime(v) if isinstance(v, datetime) else v for k, v in fields.items() if v is not None}
