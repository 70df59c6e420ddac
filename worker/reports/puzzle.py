"""One puzzle's status, as `getStatus` and `status` give it: why it is or is not live, and what to do about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import isinf
from typing import Any

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from worker.puzzles.authors import Account, Standing
from worker.puzzles.lifecycle import DELETED, State
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import Objection, hold_mark
from worker.puzzles.times import format_datetime
from worker.reports.fields import json_fields
from worker.settings import Settings
from worker.store.deliveries import of_concern
from worker.store.engines import is_read_only
from worker.store.inbox import announcement_in, rows_about
from worker.store.leadership import is_running
from worker.store.models import Answers, Delivery, Event, InboxRow, Puzzle, Takedown, problems_of
from worker.store.values import HEARTBEAT, Heartbeat

_START = "No worker is running: start `puzzling-worker run`."
_MAKE_WRITABLE = "The database is read-only, so no worker can publish. Make it writable."
_SOURCE_BEHIND = 30
_ASK_THE_HOST = "It goes out once that PDS gives a good proof. Tell its author or their host; `retry URI` tries now."
_OBJECTIONS = {
    Objection.ANNOUNCED_CHANGE: (
        "a change to its record was announced, and its author's PDS has not proved that change",
        "The author may have postponed or deleted it, so ask them. It is settled when they save it again, or when that "
        "PDS catches up.",
    ),
    Objection.BAD_PROOF: ("its author's PDS sent a proof that does not hold", _ASK_THE_HOST),
    Objection.OLDER_PROOF: (
        "its author's PDS serves an older state of the repo than it has proved before",
        _ASK_THE_HOST,
    ),
    Objection.REFUSED: ("its author's PDS refuses to give the record", _ASK_THE_HOST),
    Objection.REPO_CHANGED: ("its author's repo has changed, and their PDS fails to give the record", _ASK_THE_HOST),
    Objection.RESTORED: (
        "the database was restored or rebuilt, and the relay and its author's PDS have not both answered since",
        _ASK_THE_HOST,
    ),
    Objection.REMOVED: (
        "it was live at the time of the restored backup, but no output is known to have it now",
        "It may have been taken down since that backup. If so, repeat the takedown.",
    ),
    Objection.SOURCE_DISCONNECTED: (
        "its author's PDS does not answer, and the source, which would tell of a change, is disconnected",
        "It goes out when that PDS answers. The wait for the PDS goes on once the source is back.",
    ),
    Objection.SOURCE_REPLAYING: (
        "its author's PDS does not answer, and the source is still replaying events that may concern it",
        "It goes out when that PDS answers. The wait for the PDS goes on once the source has caught up.",
    ),
    Objection.SOURCE_GAP: (
        "its author's PDS does not answer, and some of their changes may have been missed",
        "It goes out when that PDS answers. `sync DID` compares their repo now.",
    ),
}


@dataclass(frozen=True, slots=True)
class PuzzleDetails:
    puzzle: Puzzle | None
    deliveries: Sequence[Delivery]
    events: Sequence[Event]
    inbox: Sequence[InboxRow]
    takedowns: Sequence[Takedown]
    heartbeat: Heartbeat | None
    running: bool  # whether a worker leads, or is about to
    read_only: bool  # whether the database is, so that none can
    answered_cids: Sequence[str]  # the revisions whose answers are stored


def uris_named(session: Session, name: str, collection: str) -> list[str]:
    """Returns the puzzles whose id or record key this is, and the records with this key that wait to be fetched."""
    query = select(Puzzle.id, Puzzle.uri).where(
        or_(Puzzle.id == name, Puzzle.uri.endswith(f"/{name}", autoescape=True))
    )
    # SQLite's LIKE ignores case, and record keys do not.
    stored = {uri for id_, uri in session.execute(query) if name == id_ or uri.endswith(f"/{name}")}
    waiting = session.scalars(select(InboxRow.author).where(InboxRow.rkey == name))
    return sorted(stored | {str(RecordUri(author, collection, name)) for author in waiting})


def puzzle_details(session: Session, uri: RecordUri, outputs: Sequence[str]) -> PuzzleDetails:
    deliveries = select(Delivery).where(Delivery.puzzle_id == uri.id, of_concern(outputs))
    return PuzzleDetails(
        session.get(Puzzle, uri.id),
        session.scalars(deliveries.order_by(Delivery.output)).all(),
        session.scalars(select(Event).where(Event.puzzle_id == uri.id).order_by(Event.id)).all(),
        rows_about(session, uri.author, uri.rkey),
        takedowns_of(session, uri.author, str(uri)),
        HEARTBEAT.load(session),
        is_running(session),
        is_read_only(session.connection()),
        session.scalars(select(Answers.cid).where(Answers.puzzle_id == uri.id)).all(),
    )


def takedowns_of(session: Session, author: str, uri: str) -> Sequence[Takedown]:
    """Returns the takedowns that cover a puzzle, its author's first."""
    query = select(Takedown).where(Takedown.subject.in_((author, uri)), Takedown.down)
    return session.scalars(query.order_by(Takedown.subject != author)).all()


def puzzle_status(details: PuzzleDetails, *, with_notes: bool = True) -> dict[str, Any]:
    """Returns a puzzle's status, or no fields if it is unknown. Authors get it without the notes of takedowns."""
    puzzle = details.puzzle
    if puzzle is None:
        return {}
    announced = next((announcement_in(row) for row in details.inbox if row.rkey), None)
    return json_fields(
        state=puzzle.state.value,
        reason=puzzle.reason,
        pending=puzzle.pending or None,
        publishAt=puzzle.latest and puzzle.latest.publish_at,
        latestCid=puzzle.latest_cid,
        hold=puzzle.held and hold_mark(puzzle.held, announced.mark if announced else None),
        liveCid=puzzle.edition and puzzle.published_cid,
        takedowns=[
            json_fields(subject=t.subject, at=t.at, note=t.note if with_notes else None) for t in details.takedowns
        ]
        or None,
        problems=problems_of(puzzle.latest.problems, puzzle.latest.decline_note) if puzzle.latest else [],
        deliveries=[
            json_fields(output=d.output, state=_state(d), attempts=d.attempts, error=d.error, retryAt=d.retry_at)
            for d in details.deliveries
        ],
    )


def _state(delivery: Delivery) -> str:
    if delivery.priority is None:
        return "delivered" if delivery.wanted else "removed"
    return "failed" if delivery.refused else "retrying" if delivery.error else "pending"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    code: str
    why: str
    advice: str | None = None


def diagnose(uri: RecordUri, details: PuzzleDetails, settings: Settings, now: datetime) -> Diagnosis:
    puzzle = details.puzzle
    # While no worker publishes, this takes the place of any advice that needs one.
    stopped = None if details.running else _MAKE_WRITABLE if details.read_only else _START
    standing = settings.policy.standing(uri.author, str(uri), puzzle.owner.account if puzzle else Account.ACTIVE)
    if details.takedowns and standing is not Standing.DENIED:
        return _of_taken_down(details.takedowns[0])
    if puzzle and puzzle.held:
        return _of_held(puzzle, puzzle.held, stopped)
    if puzzle and puzzle.state is State.PUBLISHED:
        return _of_published(puzzle, details, stopped)
    # A deleted record that fails to be fetched again may have been written anew.
    if puzzle and puzzle.reason == DELETED and not any(item.rkey and item.error for item in details.inbox):
        gone = "account" if puzzle.owner.account in (Account.DELETED, Account.TOMBSTONED) else "record"
        if puzzle.latest_cid:
            advice = f"Its content is kept for 30 days, and it comes back if the {gone} does."
            return Diagnosis("withdrawn", f"Its author's PDS says that the {gone} is deleted.", advice)
        return Diagnosis("withdrawn", f"The author deleted the {gone}.", "Only the author can put it back.")
    if puzzle and puzzle.owner.relay_takedown and standing is not Standing.DENIED:
        advice = "It comes back when the relay lifts that; `sync DID` asks again now."
        return Diagnosis("withdrawn", "The relay reports its author's account as taken down or suspended.", advice)
    if standing is not Standing.GOOD:
        return _BARRED[standing]
    if puzzle is None or puzzle.reason == DELETED:
        return _of_unknown(uri, details, settings, stopped)
    if puzzle.reason == Standing.TAKEN_DOWN:
        return Diagnosis("withdrawn", "Its takedown is undone, and the leader has yet to apply that.", stopped)
    if puzzle.state is State.WITHDRAWN:
        return Diagnosis("withdrawn", "Earlier settings withdrew it.", "Reload the worker to apply today's.")
    if puzzle.state is State.DRAFT:
        return Diagnosis("draft", "Its publishAt is in the year 3000 or later.", "The author sets a real publishAt.")
    if puzzle.state is State.PENDING:
        return Diagnosis("pending", "It needs approval, because of authors.review.", _how_to_approve(puzzle))
    if puzzle.state is State.REJECTED and puzzle.latest and puzzle.latest.decline_note:
        return Diagnosis("rejected", "The site's editor declined it.", _after_declining(puzzle))
    if puzzle.state is State.REJECTED:
        return Diagnosis("rejected", "Its record has errors.", "The author mends each error and saves it again.")
    return _of_scheduled(puzzle, details, settings, now, stopped)


_BARRED = {
    Standing.NOT_ALLOWED: Diagnosis(
        "author-not-allowed", "Its author is not in authors.allow.", "Add the DID there, and reload the worker."
    ),
    Standing.DENIED: Diagnosis(
        "withdrawn", "It or its author is in authors.deny.", "Remove that entry, and reload the worker."
    ),
    Standing.INACTIVE: Diagnosis(
        "withdrawn",
        "Its author's PDS says that the account is not active.",
        "It comes back when the account does; `sync DID` asks again now.",
    ),
}


def _of_taken_down(takedown: Takedown) -> Diagnosis:
    what = "all of its author's puzzles" if takedown.subject == takedown.author else "it"
    why = f"The site took {what} down at {format_datetime(takedown.at)}."
    return Diagnosis("withdrawn", why, f"`puzzling-worker takedown {takedown.subject} --undo` lifts that.")


def _how_to_approve(puzzle: Puzzle) -> str:
    return f"Read it with `puzzling-worker show {puzzle.uri}`, then run {_approval(puzzle)}, or `decline` it."


def _after_declining(puzzle: Puzzle) -> str:
    return f"Its author's next revision is reviewed afresh. To reverse the decision, run {_approval(puzzle)}."


def _approval(puzzle: Puzzle) -> str:
    return f"`puzzling-worker approve {puzzle.uri} --cid {puzzle.latest_cid}`"


def _how_to_release(puzzle: Puzzle) -> str:
    return f"To send it out without a proof, run `puzzling-worker release {puzzle.uri}`."


def why_doubted(held: Objection | None, details: PuzzleDetails) -> str | None:
    """Says in a sentence why the stored revision of a due puzzle may not be current, if there is a reason."""
    if held:
        return f"It is held ({held.value}): {_OBJECTIONS[held][0]}."
    leader = details.heartbeat
    if leader and (leader.parts.get("source", {}).get("state") != "ok" or leader.source_lag > _SOURCE_BEHIND):
        return "The source is disconnected or behind, so the worker would not have heard of a recent change."
    if details.puzzle and details.puzzle.owner.gaps:
        return "The worker may have missed some of its author's changes."
    return None


def _of_held(puzzle: Puzzle, objection: Objection, stopped: str | None) -> Diagnosis:
    cause, remedy = _OBJECTIONS[objection]
    what = "It is live, but its latest edit is held" if puzzle.state is State.PUBLISHED else "It is due, but held"
    advice = f"{remedy} {_how_to_release(puzzle)}"
    return Diagnosis("held", f"{what} ({objection.value}): {cause}.", stopped or advice)


def _of_unknown(uri: RecordUri, details: PuzzleDetails, settings: Settings, stopped: str | None) -> Diagnosis:
    if uri.collection != settings.source.collection:
        return Diagnosis("unknown", f"This worker follows {settings.source.collection}.", "Check the URI.")
    if error := next((item.error for item in details.inbox if item.error), None):
        advice = stopped or "It is tried again by itself; `retry URI` tries now."
        return Diagnosis("fetch-failing", f"It cannot be fetched: {error}.", advice)
    advice = stopped or f"Check the URI with its author, then run `puzzling-worker retry {uri}`."
    return Diagnosis("unknown", "The worker has not fetched such a record.", advice)


def _of_scheduled(
    puzzle: Puzzle, details: PuzzleDetails, settings: Settings, now: datetime, stopped: str | None
) -> Diagnosis:
    if puzzle.due_at and puzzle.due_at > now:
        local = puzzle.due_at.astimezone(settings.zone)
        why = (
            f"It goes out at {format_datetime(puzzle.due_at)}, which is {local:%Y-%m-%d %H:%M} in {settings.timezone}."
        )
        advice = "If that is the wrong time, the author mends publishAt."
        if since := min(filter(None, (item.failing_since for item in details.inbox)), default=None):
            why += f" That needs a proof from its author's PDS, which has been failing since {format_datetime(since)}."
            advice = f"Tell its author or their host. Once it is due, `puzzling-worker release {puzzle.uri}` sends it."
        return Diagnosis("scheduled", why, stopped or advice)
    why, wait = "It is due, but its author's repo has not confirmed it", settings.publish.unconfirmed_wait
    if puzzle.unconfirmed_since:
        why += f" (failing since {format_datetime(puzzle.unconfirmed_since)})"
    or_else = "" if isinf(wait) else f", or after publish.unconfirmed_wait ({wait:g} s)"
    advice = f"It goes out when that PDS answers{or_else}. {_how_to_release(puzzle)}"
    why = f"{why}. {why_doubted(None, details) or ''}".strip()
    return Diagnosis("waiting-for-confirmation", why, stopped or advice)


def _of_unanswered(puzzle: Puzzle, stopped: str | None) -> Diagnosis:
    why = "It is live, but guesses at it get 503, because its answers were lost with the database."
    if puzzle.pending:
        why += " Its latest edit will bring answers once it is approved."
        advice = _how_to_approve(puzzle)
    elif puzzle.latest and puzzle.latest.is_rejected:
        advice = "Its latest record has errors, or was declined. The answers come when its author mends it."
    else:
        advice = stopped or "They come when its author's PDS proves its record; `retry URI` tries now."
    return Diagnosis("live", why, advice)


def _of_published(puzzle: Puzzle, details: PuzzleDetails, stopped: str | None) -> Diagnosis:
    if puzzle.published_cid not in details.answered_cids:
        return _of_unanswered(puzzle, stopped)
    for delivery in details.deliveries:
        if delivery.error:
            advice = (
                "Mend the cause, then run `retry URI`." if delivery.refused else "It is retried; `doctor` tries it now."
            )
            why = f"It is released, but the {delivery.output} output lacks it: {delivery.error}."
            return Diagnosis("delivery-failing", why, stopped or advice)
    if any(delivery.priority is not None for delivery in details.deliveries):
        if puzzle.objection is Objection.RESTORED:
            cause, advice = _OBJECTIONS[puzzle.objection]
            return Diagnosis("delivering", f"An output lacks it: {cause}.", stopped or advice)
        return Diagnosis("delivering", "It is released, and on its way to the outputs.", stopped)
    if puzzle.objection is Objection.RESTORED:
        why = f"It is live, as an output has it, but it may have changed: {_OBJECTIONS[puzzle.objection][0]}."
        return Diagnosis("live", why, stopped or "The worker keeps asking them.")
    if puzzle.latest and puzzle.latest.decline_note:
        return Diagnosis(
            "live", "It is live, but the site's editor declined its latest edit.", _after_declining(puzzle)
        )
    if puzzle.latest and not puzzle.latest.valid:
        advice = "The last good one stays up until they are mended."
        return Diagnosis("live", "It is live, but its latest record has errors.", stopped or advice)
    if puzzle.pending:
        return Diagnosis("live", "It is live, but its latest edit needs approval.", _how_to_approve(puzzle))
    if puzzle.unconfirmed_since:
        why = "It is live, but its author's repo has not confirmed its latest edit."
        return Diagnosis("live", why, stopped or _how_to_release(puzzle))
    why = "It is live." if puzzle.latest_cid == puzzle.published_cid else "It is live, but its latest edit is not out."
    return Diagnosis("live", why, stopped)
