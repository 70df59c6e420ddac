"""Builds the record that holds a sealed puzzle."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from worker.authoring.own_repo import OwnRecord
from worker.authoring.schedule import TimeChange
from worker.puzzles.names import RecordUri
from worker.puzzles.sealing import KeyRing
from worker.puzzles.times import format_datetime, parse_datetime

# `ipuz` is among them because it is the same puzzle unsealed, and a record may not have both.
_OWN_FIELDS = ("$type", "createdAt", "publishAt", "sealed", "ipuz")


def sealed_record(
    uri: RecordUri, text: str, keys: KeyRing, before: OwnRecord | None, change: TimeChange, now: datetime
) -> dict[str, Any]:
    """Returns the fields of a record that holds `text`, sealed, with the earlier one's `createdAt` and other fields."""
    created_at = now
    with suppress(ValueError):
        created_at = min(parse_datetime(before and before.fields.get("createdAt")), now)
    fields = {"$type": uri.collection, "createdAt": format_datetime(created_at), "sealed": keys.seal(text, uri.author)}
    return other_fields(before) | fields | ({"publishAt": change.written} if change.written else {})


def other_fields(record: OwnRecord | None) -> dict[str, Any]:
    """Returns the fields that something other than `submit` has put in a record."""
    return {name: value for name, value in record.fields.items() if name not in _OWN_FIELDS} if record else {}
