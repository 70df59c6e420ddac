"""What can come of fetching a record."""

from dataclasses import dataclass

from worker.runtime.clock import Moment
from worker.runtime.errors import RemoteError, StoreBug


@dataclass(frozen=True, slots=True)
class Fetched:
    """A good proof came, and the store agrees with it."""

    cid: str | None
    rev: str
    asked: Moment
    late: bool  # it took too long to confirm a release


@dataclass(frozen=True, slots=True)
class Gone:
    """The account is inactive, or the PDS denies having the record. The puzzle is withdrawn without a proof."""


@dataclass(frozen=True, slots=True)
class Failed:
    error: RemoteError | StoreBug


@dataclass(frozen=True, slots=True)
class Checked:
    """A check of an author's whole repo went well."""


Outcome = Fetched | Gone | Failed
