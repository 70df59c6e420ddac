"""An event of the change feed, as `listEvents` and the webhook give it."""

from typing import Any

from worker.puzzles.names import puzzle_id
from worker.reports.fields import json_fields
from worker.store.feed import FeedEvent, FeedPosition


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
