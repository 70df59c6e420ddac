"""The JSON that several reports share: an object without its empty fields, a puzzle's summary, and an event."""

from datetime import datetime, tzinfo
from typing import Any

from worker.puzzles.names import puzzle_id
from worker.puzzles.times import day_of, format_datetime
from worker.store.catalogue import Listed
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
        publishAt=event.publish_at,
        cid=event.cid,
        reason=event.reason,
        first=event.first or None,
    )


def summary_json(puzzle: Listed, zone: tzinfo) -> dict[str, Any]:
    """Returns a puzzle as `listPuzzles` and the directory's listings give it."""
    day = puzzle.publish_at and day_of(puzzle.publish_at, zone)
    return json_fields(
        uri=puzzle.uri,
        id=puzzle.id,
        cid=puzzle.cid,
        author=puzzle.author,
        state=puzzle.state.value,
        publishAt=puzzle.publish_at,
        updatedAt=puzzle.updated_at,
        date=day and f"{day.month:02}/{day.day:02}/{day.year:04}",
        title=puzzle.title,
        kind=puzzle.kind,
    )
