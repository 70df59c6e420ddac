"""One puzzle's status, as `getStatus` and `status` give it."""

from typing import Any

from worker.reports.fields import json_fields
from worker.store.models import Delivery
from worker.store.reports import PuzzleDetails


def puzzle_status(details: PuzzleDetails, *, with_notes: bool = True) -> dict[str, Any]:
    """Returns a puzzle's status, or no fields if it is unknown. Authors get it without the notes of takedowns."""
    puzzle = details.puzzle
    if puzzle is None:
        return {}
    return json_fields(
        state=puzzle.state.value,
        reason=puzzle.reason,
        pending=puzzle.pending or None,
        publishAt=puzzle.latest and puzzle.latest.publish_at,
        latestCid=puzzle.latest_cid,
        liveCid=puzzle.edition and puzzle.published_cid,
        takedowns=[
            json_fields(subject=t.subject, at=t.at, note=t.note if with_notes else None) for t in details.takedowns
        ]
        or None,
        problems=puzzle.latest.problems if puzzle.latest else [],
        deliveries=[
            json_fields(output=d.output, state=_state(d), attempts=d.attempts, error=d.error, retryAt=d.retry_at)
            for d in details.deliveries
        ],
    )


def _state(delivery: Delivery) -> str:
    if delivery.priority is None:
        return "delivered" if delivery.wanted else "removed"
    return "failed" if delivery.refused else "retrying" if delivery.error else "pending"
