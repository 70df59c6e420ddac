"""What happened in a history, as the hosts saw it: what authors wrote, and what the worker asked and was told."""

import math
from dataclasses import dataclass, field, replace

UNTOLD = "no reply came"


@dataclass(frozen=True, order=True)
class Version:
    """One state of one record. Its title is unique, so any public form shows which it is."""

    uri: str
    title: str
    due: float

    @property
    def author(self):
        return self.uri.split("/")[2]

    @property
    def number(self):
        return int(self.title.rpartition("#")[2])


@dataclass
class Exchange:
    """A request about an author, and how it ended.

    `outcome` is "silence" (a 5xx, or no reply), "throttled", "refused", "forged", "incomplete", "not-found",
    "inactive", "tombstoned", "takendown", or "answered".
    """

    to: str  # "pds", "plc" or "relay"
    method: str
    did: str
    uri: str | None
    asked: float
    ended: float | None = None
    outcome: str = "silence"
    rev: str | None = None  # of the commit that the answer came from
    behind_status: bool = False  # the host's `getRepoStatus` was ahead of that commit

    def __str__(self):
        about = self.uri or self.did
        return f"{self.to} {self.method} {about}, asked at {self.asked:.3f}: {self.outcome} {self.rev or ''}"


@dataclass(frozen=True)
class SeenAnnouncement:
    at: float
    uri: str
    rev: str | None


@dataclass(frozen=True)
class Gap:
    at: float
    did: str | None  # None for every author


@dataclass
class Connection:
    """One subscription to the relay's stream."""

    opened: float
    closed: float = math.inf


@dataclass(eq=False)
class Order:
    """A call of `releasePuzzle` that is not known to have been refused."""

    version: Version
    held: str | None = UNTOLD  # the hold that the reply named


@dataclass
class SimulatedAuthor:
    """The truth about one author."""

    did: str
    commits: dict[str, dict[str, Version]] = field(default_factory=dict)  # by rev, oldest first; then by URI
    changed_at: dict[str, str] = field(default_factory=dict)  # by URI: the rev of its last change
    active: bool = True
    moderated: bool = False
    tombstoned: bool = False

    @property
    def records(self):
        return next(reversed(self.commits.values()))


@dataclass
class RunEvidence:
    authors: dict[str, SimulatedAuthor] = field(default_factory=dict)
    versions: dict[str, Version] = field(default_factory=dict)  # by title, and by CID
    exchanges: list[Exchange] = field(default_factory=list)
    announcements: list[SeenAnnouncement] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    connections: list[Connection] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    starts: list[float] = field(default_factory=list)
    stops: list[float] = field(default_factory=list)
    reviewed: set[str] = field(default_factory=set)  # the DIDs in authors.review
    approvals: set[Version] = field(default_factory=set)  # asked for, and not known to be refused
    granted: set[Version] = field(default_factory=set)  # those that a worker said it had recorded
    taken_down: dict[str, float] = field(default_factory=dict)  # by DID or URI: since when a worker has had it
    denied: dict[str, float] = field(default_factory=dict)  # likewise, for authors.deny
    barred_until: dict[tuple[str, str], float] = field(default_factory=dict)  # by subject, and "takedown" or "denial"
    recovered_at: float = 0  # when the database was last restored or lost

    def was_barred(self, subject, since):
        """Says whether a takedown or a denial may have been in force at some time since then."""
        return any(self.barred_until.get((subject, how), -math.inf) >= since for how in ("takedown", "denial"))

    def remembered(self):
        """Returns this without what PDSs and the source said before the last recovery."""
        since = self.recovered_at
        return replace(
            self,
            exchanges=[e for e in self.exchanges if e.to != "pds" or e.asked >= since],
            announcements=[a for a in self.announcements if a.at >= since],
        )
