"""Finds the puzzles that will not go out on time as things stand, and those that have failed to."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Text, and_, case, func, or_, select
from sqlalchemy.orm import Session

from worker.puzzles.authors import AuthorPolicy, Standing
from worker.puzzles.lifecycle import State
from worker.puzzles.record import DRAFT_TIME
from worker.store.inbox import WHOLE_REPO
from worker.store.models import LATEST_REVISION, InboxRow, Puzzle, Revision

WINDOW = timedelta(hours=24)
# A puzzle that nothing speaks against is only being confirmed for this long after its time.
_GRACE = timedelta(seconds=30)
_PDS_PATIENCE = timedelta(minutes=30)
PDS_FAILING = "pds-failing"


@dataclass(frozen=True, slots=True)
class Trouble:
    uri: str
    title: str | None
    publish_at: datetime
    state: State
    reason: str | None  # why it is held or withdrawn, or PDS_FAILING
    errors: list[str]  # problem codes


@dataclass(frozen=True, slots=True)
class Outlook:
    """The puzzles that are not going out on time.

    Each list has the soonest first. A held puzzle is both missed and at risk, since it can still go out.
    """

    missed: list[Trouble]
    at_risk: list[Trouble]
    later: list[Trouble]  # due after the window
    next_release: datetime | None
    overdue: float  # the seconds for which the most overdue puzzle or edit has waited


def outlook(session: Session, policy: AuthorPolicy, now: datetime, *, beyond_window: bool = False) -> Outlook:
    """Returns the puzzles that are missed or at risk, and the time of the next release.

    Counts only authors who are listed by DID and puzzles that were approved, so that no stranger sets off alerts.
    A puzzle that the site has declined or taken down is not meant to go out.
    """
    watched = or_(Puzzle.author.in_(policy.listed), Puzzle.ever_approved)
    found = _troubles(session, watched, now, DRAFT_TIME if beyond_window else now + WINDOW)
    missed = [trouble for trouble in found if trouble.publish_at <= now]
    held = [trouble for trouble in missed if trouble.state is State.SCHEDULED and trouble.reason]
    oldest_due = session.scalar(select(func.min(Puzzle.due_at)).where(Puzzle.due_at < now, watched))
    return Outlook(
        missed,
        held + [trouble for trouble in found if now < trouble.publish_at <= now + WINDOW],
        [trouble for trouble in found if trouble.publish_at > now + WINDOW],
        session.scalar(select(func.min(Puzzle.listed_at)).where(Puzzle.state == State.SCHEDULED, watched)),
        (now - (oldest_due or now)).total_seconds(),
    )


def _troubles(session: Session, watched: ColumnElement[bool], now: datetime, until: datetime) -> list[Trouble]:
    objection = func.coalesce(Puzzle.held, Puzzle.objection, _pds_failing(now), type_=Text)
    recent = Puzzle.listed_at > now - WINDOW
    stopped = or_(
        and_(Puzzle.state.in_((State.REJECTED, State.PENDING)), recent),
        # One that is still meant to go out counts for as long as it waits.
        and_(Puzzle.state == State.SCHEDULED, or_(objection.is_not(None), Puzzle.listed_at < now - _GRACE)),
        # The other withdrawals are what the author or the site wanted.
        and_(Puzzle.state == State.WITHDRAWN, Puzzle.standing == Standing.INACTIVE, Puzzle.retracted, recent),
    )
    has_a_date = or_(Revision.publish_at.is_not(None), Puzzle.listed_at != Puzzle.first_seen_at)
    query = (
        select(Puzzle.uri, Revision.title, Puzzle.listed_at, Puzzle.state, Puzzle.reason, objection, Revision.problems)
        .join(Revision, LATEST_REVISION)
        .where(Puzzle.listed_at <= until, stopped, watched, has_a_date)
        .where(~Puzzle.skipped, Revision.decline_note.is_(None))
        .order_by(Puzzle.listed_at, Puzzle.id)
    )
    troubles = []
    for uri, title, publish_at, state, reason, objected, problems in session.execute(query):
        errors = sorted({problem["code"] for problem in problems if problem["severity"] == "error"})
        cause = objected if state is State.SCHEDULED else reason
        troubles.append(Trouble(uri, title, publish_at, state, cause, errors))
    return troubles


def _pds_failing(now: datetime) -> ColumnElement[str]:
    """Gives PDS_FAILING for a puzzle that is due soon, if the checks of its repo or its record have long failed."""
    # Trimming every character but the slash leaves all that comes before the record key, which the inbox is indexed by.
    before_key = func.rtrim(Puzzle.uri, func.replace(Puzzle.uri, "/", ""))
    failing = select(InboxRow).where(
        InboxRow.author == Puzzle.author,
        InboxRow.rkey.in_((WHOLE_REPO, func.substr(Puzzle.uri, func.length(before_key) + 1))),
        InboxRow.failing_since <= now - _PDS_PATIENCE,
    )
    return case((and_(Puzzle.listed_at <= now + WINDOW, failing.exists()), PDS_FAILING))
