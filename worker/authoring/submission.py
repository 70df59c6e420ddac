"""Builds the record that holds a sealed puzzle."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from worker.authoring.own_repo import OwnRecord
from worker.authoring.schedule import TimeChange
from worker.puzzles.names import RecordUri
from worker.puzzles.sealing import KeyRing
from worker.puzzles.times import format_datetime, parse_datetime


def sealed_record(
    uri: RecordUri, text: str, keys: KeyRing, before: OwnRecord | None, change: TimeChange, now: datetime
) -> dict[str, Any]:
    """Returns the fields of a record that holds `text`, sealed.

    Takes only `createdAt` from the earlier record. Its other fields may show answers, or describe another puzzle.
    """
    created_at = now
    with suppress(ValueError):
        created_at = min(parse_datetime(before and before.fields.get("createdAt")), now)
    fields = {"$type": uri.collection, "createdAt": format_datetime(created_at), "sealed": keys.seal(text, uri.author)}
    return fields | ({"publishAt": change.written} if change.written else {})
