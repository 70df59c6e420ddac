"""Why a puzzle is or is not live, and what to do about it."""

from dataclasses import dataclass
from datetime import datetime

from worker.puzzles.authors import Account, Standing
from worker.puzzles.lifecycle import DELETED, State
from worker.puzzles.names import RecordUri
from worker.puzzles.times import format_datetime
from worker.settings import Settings
from worker.store.models import Puzzle
from worker.store.reports import Story

_START = "No worker is running: start `puzzling-worker run`."


@dataclass(frozen=True, slots=True)
class Diagnosis:
    code: str
    why: str
    advice: str | None = None


def diagnose(uri: RecordUri, story: Story, settings: Settings, now: datetime, *, running: bool) -> Diagnosis:
    puzzle = story.puzzle
    standing = settings.policy.standing(uri.author, str(uri), puzzle.owner.account if puzzle else Account.ACTIVE)
    if puzzle and puzzle.state is State.PUBLISHED:
        return _of_published(puzzle, story, running)
    if puzzle and puzzle.reason == DELETED and not story.hints:
        gone = "account" if puzzle.owner.account is Account.DELETED else "record"
        return Diagnosis("withdrawn", f"The author deleted the {gone}.", "Only the author can put it back.")
    if standing is not Standing.GOOD:
        return _BARRED[standing]
    if puzzle is None or puzzle.reason == DELETED:
        return _of_unknown(uri, story, settings, running)
    if puzzle.state is State.WITHDRAWN:
        return Diagnosis("withdrawn", "Earlier settings withdrew it.", "Restart the worker to apply today's.")
    if puzzle.state is State.DRAFT:
        return Diagnosis("draft", "Its publishAt is in the year 3000 or later.", "The author sets a real publishAt.")
    if puzzle.state is State.REJECTED:
        return Diagnosis("rejected", "Its record has errors.", "The author mends each error and saves it again.")
    return _of_scheduled(puzzle, settings, now, running)


_BARRED = {
    Standing.NOT_ALLOWED: Diagnosis(
        "author-not-allowed", "Its author is not in authors.allow.", "Add the DID there, and restart the worker."
    ),
    Standing.DENIED: Diagnosis(
        "withdrawn", "It or its author is in authors.deny.", "Remove that entry, and restart the worker."
    ),
    Standing.INACTIVE: Diagnosis(
        "withdrawn",
        "Its author's PDS says that the account is not active.",
        "It comes back when the account does; `sync DID` asks again now.",
    ),
}


def _of_unknown(uri: RecordUri, story: Story, settings: Settings, running: bool) -> Diagnosis:
    if uri.collection != settings.source.collection:
        return Diagnosis("unknown", f"This worker follows {settings.source.collection}.", "Check the URI.")
    if error := next((hint.error for hint in story.hints if hint.error), None):
        advice = "It is tried again by itself; `retry URI` tries now." if running else _START
        return Diagnosis("fetch-failing", f"It cannot be fetched: {error}.", advice)
    advice = f"Check the URI with its author, then run `puzzling-worker retry {uri}`." if running else _START
    return Diagnosis("unknown", "The worker has not fetched such a record.", advice)


def _of_scheduled(puzzle: Puzzle, settings: Settings, now: datetime, running: bool) -> Diagnosis:
    if puzzle.due_at and puzzle.due_at > now:
        local = puzzle.due_at.astimezone(settings.zone)
        why = (
            f"It goes out at {format_datetime(puzzle.due_at)}, which is {local:%Y-%m-%d %H:%M} in {settings.timezone}."
        )
        return Diagnosis(
            "scheduled", why, "If that is the wrong time, the author mends publishAt." if running else _START
        )
    why, wait = "It is due, but its author's repo has not confirmed it", settings.publish.unconfirmed_wait
    if puzzle.unconfirmed_since:
        why += f" (failing since {format_datetime(puzzle.unconfirmed_since)})"
    advice = f"It goes out when that PDS answers, or after publish.unconfirmed_wait ({wait:g} s)."
    return Diagnosis("waiting-for-confirmation", f"{why}.", advice if running else _START)


def _of_published(puzzle: Puzzle, story: Story, running: bool) -> Diagnosis:
    for delivery in story.deliveries:
        if delivery.error:
            advice = (
                "Mend the cause, then run `retry URI`." if delivery.refused else "It is retried; `doctor` tries it now."
            )
            why = f"It is released, but the {delivery.output} output lacks it: {delivery.error}."
            return Diagnosis("delivery-failing", why, advice if running else _START)
    if any(delivery.priority is not None for delivery in story.deliveries):
        return Diagnosis("delivering", "It is released, and on its way to the outputs.", None if running else _START)
    if puzzle.latest and not puzzle.latest.valid:
        why, advice = (
            "It is live, but its latest record has errors.",
            "The last good one stays up until they are mended.",
        )
        return Diagnosis("live", why, advice if running else _START)
    why = "It is live." if puzzle.latest_cid == puzzle.published_cid else "It is live, but its latest edit is not out."
    return Diagnosis("live", why, None if running else _START)
