"""The JSON that several reports share: an object without its empty fields, and an event of the change feed."""

from datetime import datetime
from typing import Any

from worker.puzzles.names import puzzle_id
from worker.puzzles.times import format_datetime
from worker.store.feed import FeedEvent, FeedPosition


def json_fields(**fields: object) -> dict[str, Any]:
    """Returns the fields that are not None, with times as atproto datetimes."""
    return {k: format_datetime(v) if isinstance(v, datetime) else v for k, v in fields.items() if v is not None}


def event_json(position: FeedPosition, event: FeedEvent) -> dict[str, Any]:
    return json_fields(
        seq=position.seq,
        at=event.at,
        type=event.type,
        uri=event.uri,
        id=puzzle_id(event.uri),
        live=event.live,
        cid=event.cid,
        reason=event.reason,
        first=event.first or None,
    )
