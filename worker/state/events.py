"""Names and logs the events in a puzzle's life."""

from typing import Any

from worker.puzzles.lifecycle import State
from worker.puzzles.times import format_datetime
from worker.runtime.logs import log
from worker.store.feed import FeedEvent
from worker.store.models import Event, Puzzle

_WARNINGS = ("puzzle.rejected", "puzzle.edit_rejected", "puzzle.unconfirmed", "puzzle.waiting", "puzzle.held")
_OF_THE_LIVE_REVISION = ("puzzle.published", "puzzle.updated", "puzzle.unconfirmed")


def describe_state(puzzle: Puzzle, *, was_live: bool, same_edition: bool) -> tuple[str, dict[str, Any]]:
    """Returns the name and the fields of the event for a puzzle whose state or record has just changed."""
    # While an edit waits for approval, it is the approved revision that goes out.
    released = puzzle.pending and puzzle.state is State.PUBLISHED and not same_edition
    latest, what = puzzle.published if released else puzzle.latest, puzzle.state.value
    detail: dict[str, Any] = {"reason": puzzle.reason} if puzzle.reason else {}
    if latest:
        detail |= {"cid": latest.cid, "problems": sorted({problem["code"] for problem in latest.problems})}
        if latest.publish_at:
            detail["publish_at"] = format_datetime(latest.publish_at)
    if was_live and puzzle.state is State.PUBLISHED:
        if not same_edition:
            what = "updated"
        elif latest and not latest.valid:
            what = "edit_rejected"
        elif puzzle.pending:
            what = "pending"
        else:
            what = "rechecked" if puzzle.latest_cid == puzzle.published_cid else "edit_waiting"
    elif latest and puzzle.skipped and not was_live:
        what = "skipped"
    return what, detail


def for_the_feed(puzzle: Puzzle, event: Event) -> FeedEvent:
    """Returns an event as the feed gives it. The puzzle must still be as the event left it."""
    return FeedEvent(
        at=event.at,
        type=event.name,
        uri=puzzle.uri,
        live=puzzle.state is State.PUBLISHED,
        cid=puzzle.published_cid if event.name in _OF_THE_LIVE_REVISION else event.detail.get("cid"),
        reason=event.detail.get("reason"),
        first=event.name == "puzzle.published" and not puzzle.ever_published,
    )


def log_event(puzzle: Puzzle, event: Event) -> None:
    write = log.warning if event.name in _WARNINGS else log.debug if event.name == "puzzle.skipped" else log.info
    write(event.name, uri=puzzle.uri, id=puzzle.id, **event.detail)
