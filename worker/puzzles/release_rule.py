"""When a puzzle may go out. `decide` is the whole rule, and docs/guarantees.md states it in words."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto

from worker.puzzles.names import RecordUri
from worker.puzzles.times import Moment

# A change is normally fetched within this time, and until then it is not worth a warning.
_TIME_TO_FETCH = timedelta(seconds=2)


class Decision(Enum):
    CONFIRMED = auto()  # it goes out on a fresh proof
    UNCONFIRMED = auto()  # it goes out because the wait for its author's PDS is over
    ORDERED = auto()  # it goes out on the operator's word
    WAIT = auto()


class Objection(StrEnum):
    """What speaks against a release. The values are the reasons of `puzzle.held`."""

    ANNOUNCED_CHANGE = "announced-change"
    SOURCE_DISCONNECTED = "source-disconnected"
    SOURCE_REPLAYING = "source-replaying"
    SOURCE_GAP = "source-gap"
    # These come from a failed confirmation. They are stored, and stand until a good proof.
    BAD_PROOF = "bad-proof"
    OLDER_PROOF = "older-proof"
    REFUSED = "refused"
    REPO_CHANGED = "repo-changed"
    # After a restore or an adoption. It stands until the relay has answered and a good proof has come, and it also
    # stops the writes of a live puzzle.
    RESTORED = "restored"
    # The backup has it delivered, and no output has it now. No proof ends this, since it may have been taken down.
    REMOVED = "removed"


OF_RECOVERY = (Objection.RESTORED, Objection.REMOVED)
_OF_THE_SOURCE = (Objection.SOURCE_DISCONNECTED, Objection.SOURCE_REPLAYING, Objection.SOURCE_GAP)


@dataclass(frozen=True, slots=True)
class Limits:
    """The time limits of the release rule, in seconds."""

    proof_life: float
    unconfirmed_wait: float


@dataclass(frozen=True, slots=True)
class ProvedRecord:
    """A record as a proof showed it at `rev`. Without a `cid`, it is proved absent."""

    uri: RecordUri
    cid: str | None
    rev: str
    asked: Moment
    took: float = 0  # seconds from the request to the reply
    raw: bytes = field(default=b"", repr=False)

    def without_content(self) -> "ProvedRecord":
        return replace(self, raw=b"")

    def as_of(self, later: Moment) -> "ProvedRecord":
        """Returns it with its time moved back, if the clock has been set back since it was asked for."""
        return replace(self, asked=Moment(self.asked.as_of(later), self.asked.uptime))


@dataclass(frozen=True, slots=True)
class Announcement:
    """The changes to one record that the source or a listing has told of, since the last that was proved.

    It stands until a proof shows them, however long that takes.
    """

    first_at: datetime
    rev: str = ""  # the highest; empty if none had a plausible one
    unversioned_at: datetime | None = None  # when the last one without a plausible rev came

    def merged(self, other: "Announcement | None") -> "Announcement":
        if other is None:
            return self
        unversioned = max(filter(None, (self.unversioned_at, other.unversioned_at)), default=None)
        return Announcement(min(self.first_at, other.first_at), max(self.rev, other.rev), unversioned)

    @property
    def mark(self) -> str:
        """A text that changes whenever a later change is announced."""
        return f"{self.rev} {self.unversioned_at.timestamp() if self.unversioned_at else ''}"

    def is_proved_by(self, proof: ProvedRecord) -> bool:
        return proof.rev >= self.rev and (self.unversioned_at is None or proof.asked.wall > self.unversioned_at)


@dataclass(frozen=True, slots=True)
class Outage:
    """An unbroken run of this leader's requests for one puzzle that had no useful answer."""

    first_failed_at: datetime
    last_asked_at: datetime
    last_failed_at: datetime
    paused: float = 0  # the seconds since then for which the source was disconnected or behind, until it came back

    def wait_left(self, due_at: datetime, wait: float, at: datetime) -> float:
        return wait + self.paused - (at - max(due_at, self.first_failed_at)).total_seconds()


@dataclass(frozen=True, slots=True)
class Order:
    """The operator's word that a revision is to go out without a proof."""

    cid: str
    held: Objection | None  # the hold that they knew of. The order overrules no other
    announced: str | None = None  # the mark of the announcement that stood then


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """All that is known about a puzzle that has a revision waiting to go out."""

    due_at: datetime
    cid: str  # of the author's record, as it is stored
    rev: str  # of the newest proof that is stored
    outdated: bool = False  # it was validated under other settings, so its public form may show too much
    proof: ProvedRecord | None = None  # the newest that this leader has asked for
    announcement: Announcement | None = None
    objection: Objection | None = None
    outage: Outage | None = None
    source_fault: Objection | None = None  # why the source is not current
    unchecked_gap: bool = False
    held: Objection | None = None  # what it was last held for
    order: Order | None = None


def hold_mark(held: Objection, announced: str | None) -> str:
    """Returns a text that changes with the reason for a hold, and with the mark of the announcement that stands."""
    return f"{held.value} {announced or ''}".rstrip()


def decide(facts: Facts, limits: Limits, now: datetime) -> Decision | Objection:
    """Decides whether a revision goes out now, waits, or is held because something speaks against it."""
    if now < facts.due_at or facts.outdated:
        return Decision.WAIT
    proof = facts.proof if facts.proof and facts.proof.rev >= facts.rev else None
    if proof and proof.cid != facts.cid:
        return facts.objection or Decision.WAIT  # the newer record is on its way to the store
    order = facts.order if facts.order and facts.order.cid == facts.cid else None

    # This reason comes before any other, since it is the one that an operator most needs to hear.
    if (announced := facts.announcement) and _stands(announced, proof, facts.rev):
        if order and order.held is Objection.ANNOUNCED_CHANGE and order.announced == announced.mark:
            return Decision.ORDERED
        is_news = now - announced.first_at < _TIME_TO_FETCH
        return (facts.objection or Decision.WAIT) if is_news else Objection.ANNOUNCED_CHANGE
    if not facts.objection and proof and _is_recent(proof.asked.wall, now, limits):
        return Decision.CONFIRMED
    decision = facts.objection or _after_waiting(facts, limits, now)
    return Decision.ORDERED if order and decision in (Decision.WAIT, order.held) else decision


def _after_waiting(facts: Facts, limits: Limits, now: datetime) -> Decision | Objection:
    doubt = facts.source_fault or (Objection.SOURCE_GAP if facts.unchecked_gap else None)
    if facts.outage and _wait_is_over(facts.outage, facts.due_at, limits, now):
        return doubt or Decision.UNCONFIRMED
    # A restart or a 429 begins the wait again, which does not end a hold.
    return doubt if doubt and facts.held in _OF_THE_SOURCE else Decision.WAIT


def _stands(announced: Announcement, proof: ProvedRecord | None, stored_rev: str) -> bool:
    if proof is None:
        return announced.rev > stored_rev or announced.unversioned_at is not None
    return not announced.is_proved_by(proof)


def _wait_is_over(outage: Outage, due_at: datetime, limits: Limits, now: datetime) -> bool:
    # A request made after the wait must have failed too, or a pause of the worker would pass for the host's silence.
    asked_after = outage.wait_left(due_at, limits.unconfirmed_wait, outage.last_asked_at) <= 0
    return asked_after and _is_recent(outage.last_failed_at, now, limits)


def _is_recent(moment: datetime, now: datetime, limits: Limits) -> bool:
    return (now - moment).total_seconds() <= limits.proof_life
