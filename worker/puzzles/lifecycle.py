"""A puzzle's state, as one pure function."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from worker.puzzles.authors import Standing
from worker.puzzles.record import DRAFT_TIME

DELETED = "deleted"
DECLINED = "declined"  # the code of the problem whose message is the editor's note


class State(StrEnum):
    DRAFT = "draft"
    PENDING = "pending"
    SCHEDULED = "scheduled"
    PUBLISHED = "published"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class RevisionSummary:
    cid: str
    publish_at: datetime | None
    valid: bool  # and not declined
    approved: bool = True  # or it needs no approval


@dataclass(frozen=True, slots=True)
class Status:
    state: State
    released: RevisionSummary | None = None  # the revision that is live, or would be but for a withdrawal
    due_at: datetime | None = None  # when a waiting revision goes out, once confirmed
    reason: str | None = None  # why it is withdrawn
    pending: bool = False  # the latest revision waits for approval, whether or not an earlier one is live


def settle(
    latest: RevisionSummary | None,
    released: RevisionSummary | None,
    standing: Standing,
    now: datetime,
    *,
    live: bool,
    may_go_out: bool,
    missing: bool = False,
    returning: bool = False,
) -> Status:
    """Works out a puzzle's state from its latest revision, the one that last went out, and its author's standing.

    `may_go_out` is the decision of the release rule. `missing` says that the PDS denies having the record or the
    account, but could not prove it. `returning` says that it was live until a restore found no output that had it.
    """
    if latest is None:
        return Status(State.WITHDRAWN, reason=DELETED)
    if released and _postpones(latest, released, now):
        released = None
    live = live and released is not None
    if missing:
        return Status(State.WITHDRAWN, released, reason=DELETED)

    if standing is Standing.NOT_ALLOWED and live:
        return Status(State.PUBLISHED, released)
    # An author who is no longer allowed keeps their live puzzles, even if the outputs have to be written again.
    keeps_it = standing is Standing.NOT_ALLOWED and returning and released is not None and released.cid == latest.cid
    if standing is not Standing.GOOD and not keeps_it:
        return Status(State.WITHDRAWN, released, reason=standing.value)
    if latest.publish_at and latest.publish_at >= DRAFT_TIME:
        return Status(State.DRAFT)

    pending = latest.valid and not latest.approved
    best = latest if latest.valid and latest.approved else released
    if best is None or best.publish_at is None or not best.approved:
        return Status(State.PENDING if pending else State.REJECTED, pending=pending)
    if live and released and best.cid == released.cid:
        return Status(State.PUBLISHED, released, pending=pending)
    if may_go_out and best.publish_at <= now:
        return Status(State.PUBLISHED, best, pending=pending)
    return Status(State.PUBLISHED if live else State.SCHEDULED, released, due_at=best.publish_at, pending=pending)


def _postpones(latest: RevisionSummary, released: RevisionSummary, now: datetime) -> bool:
    # An unchanged publishAt that lies ahead means that the clock went back, not that the author moved it.
    return latest.publish_at is not None and latest.publish_at > now and latest.publish_at != released.publish_at
