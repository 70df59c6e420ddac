"""Pairs each of an author's records with the site's summary of it. It does no I/O."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from worker.authoring.own_repo import OwnRecord
from worker.authoring.site_view import SiteSummary
from worker.ipuz.markup import plain_text
from worker.puzzles.lifecycle import State
from worker.puzzles.record import DRAFT_TIME, publish_time


@dataclass(frozen=True, slots=True)
class OwnPuzzle:
    record: OwnRecord
    publish_at: datetime | None
    state: str
    title: str | None = None
    is_site_behind: bool = False  # the state and the title are those of an earlier version

    @property
    def may_be_declined(self) -> bool:
        """A live puzzle whose edit is declined is listed with its earlier version."""
        return self.state == State.REJECTED or self.is_site_behind


def own_puzzles(
    records: Iterable[OwnRecord], summaries: Sequence[SiteSummary] | None, now: datetime
) -> list[OwnPuzzle]:
    """Returns the puzzles in order of time. `summaries` is None if the site could not be asked."""
    # A live puzzle whose edit waits for approval is listed twice, and counts as published.
    in_order = sorted(summaries or (), key=lambda summary: summary.state == State.PUBLISHED)
    by_uri = {summary.uri: summary for summary in in_order}
    puzzles = []
    for record in records:
        publish_at = publish_time(record.fields, now)
        if summary := by_uri.get(str(record.uri)):
            title = summary.title and plain_text(summary.title)
            is_behind = summary.cid not in (None, record.cid)
            puzzles.append(OwnPuzzle(record, publish_at, summary.state, title, is_behind))
        else:
            state = _state_by_time(publish_at, now) if summaries is None else "unknown"
            puzzles.append(OwnPuzzle(record, publish_at, state))
    return sorted(puzzles, key=lambda puzzle: (puzzle.publish_at or DRAFT_TIME, puzzle.record.uri.rkey))


def _state_by_time(publish_at: datetime | None, now: datetime) -> str:
    if publish_at is None:
        return State.REJECTED
    if publish_at >= DRAFT_TIME:
        return State.DRAFT
    # Only the site knows whether it went out.
    return State.SCHEDULED if publish_at > now else "due"
