"""A puzzle's state, as one pure function."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from worker.puzzles.authors import Standing
from worker.puzzles.record import DRAFT_TIME

DELETED = "deleted"


class State(StrEnum):
    DRAFT = "draft"
    SCHEDULED = "scheduled"
    PUBLISHED = "published"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Revision:
    cid: str
    publish_at: datetime | None
    valid: bool


@dataclass(frozen=True, slots=True)
class Status:
    state: State
    released: Revision | None = None  # the revision that is live, or would be but for a withdrawal
    due_at: datetime | None = None  # when a waiting revision goes out, once confirmed
    reason: str | None = None  # why it is withdrawn


def settle(
    latest: Revision | None,
    released: Revision | None,
    standing: Standing,
    now: datetime,
    *,
    live: bool,
    confirmed: bool,
) -> Status:
    """`confirmed` says that the author's repo held `latest` seconds ago, or that the wait for its PDS is over."""
    if latest is None:
        return Status(State.WITHDRAWN, reason=DELETED)
    if released and _postpones(latest, released, now):
        released = None
    live = live and released is not None

    if standing is Standing.NOT_ALLOWED and live:
        return Status(State.PUBLISHED, released)
    if standing is not Standing.GOOD:
        return Status(State.WITHDRAWN, released, reason=standing.value)
    if latest.publish_at and latest.publish_at >= DRAFT_TIME:
        return Status(State.DRAFT)

    best = latest if latest.valid else released
    if best is None or best.publish_at is None:
        return Status(State.REJECTED)
    if live and released and best.cid == released.cid:
        return Status(State.PUBLISHED, released)
    if confirmed and best.publish_at <= now:
        return Status(State.PUBLISHED, best)
    return Status(State.PUBLISHED if live else State.SCHEDULED, released, due_at=best.publish_at)


def _postpones(latest: Revision, released: Revision, now: datetime) -> bool:
    # An unchanged publishAt that lies ahead means that the clock went back, not that the author moved it.
    return latest.publish_at is not None and latest.publish_at > now and latest.publish_at != released.publish_at
