"""What the leader knows, beyond the store, that bears on a release."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from worker.puzzles.release_rule import Announcement, Confirmation, Outage
from worker.runtime.clock import Moment, uptime

_PROOFS_KEPT_SECONDS = 60
RecordKey = tuple[str, str]  # the author and the record key


@dataclass(frozen=True, slots=True)
class _Proof:
    cid: str | None
    rev: str
    asked: Moment


@dataclass(frozen=True, slots=True)
class _Failures:
    first_failed: Moment
    last_asked: Moment
    last_failed: Moment


class Evidence:
    """Holds recent proofs, each author's run of failures, and what the source has told that is not stored yet.

    It is kept in memory on purpose: a new leader trusts no earlier proof, and begins every wait again.
    The event loop writes it. The store's writer thread reads it, so that a release is decided on what is known at that
    very moment. Its values are therefore immutable, and are replaced one at a time.
    """

    def __init__(self) -> None:
        self.source_replaying = True  # until the source shows otherwise
        self._proofs: dict[str, _Proof] = {}
        self._failures: dict[str, _Failures] = {}
        self._unsaved: dict[RecordKey, Announcement] = {}
        self._unsaved_gaps: dict[str | None, Moment] = {}  # by author; None stands for all of them
        self._pruned_at = uptime()

    def add_proof(self, puzzle_id: str, cid: str | None, rev: str, asked: Moment) -> None:
        known = self._proofs.get(puzzle_id)
        if known is None or (rev, asked.uptime) >= (known.rev, known.asked.uptime):
            self._proofs[puzzle_id] = _Proof(cid, rev, asked)
        if uptime() - self._pruned_at > _PROOFS_KEPT_SECONDS:
            self._proofs = {key: proof for key, proof in self._proofs.items() if proof.asked.uptime > self._pruned_at}
            self._pruned_at = uptime()

    def forget_proof(self, puzzle_id: str) -> None:
        self._proofs.pop(puzzle_id, None)

    def proof(self, puzzle_id: str, at: Moment) -> Confirmation | None:
        proof = self._proofs.get(puzzle_id)
        return Confirmation(proof.cid, proof.rev, proof.asked.as_of(at)) if proof else None

    def proof_age(self, puzzle_id: str, at: Moment) -> float:
        """Returns the seconds since the newest proof was asked for, or infinity if there is none."""
        proof = self.proof(puzzle_id, at)
        return (at.wall - proof.asked_at).total_seconds() if proof else math.inf

    def add_failure(self, author: str, asked: Moment) -> None:
        """Takes note of a request that had no useful answer."""
        known = self._failures.get(author)
        self._failures[author] = _Failures(known.first_failed if known else Moment(), asked, Moment())

    def end_outage(self, author: str) -> None:
        self._failures.pop(author, None)

    def keep_outages_of(self, authors: Collection[str]) -> None:
        self._failures = {author: failures for author, failures in self._failures.items() if author in authors}

    def outage(self, author: str, at: Moment) -> Outage | None:
        known = self._failures.get(author)
        if known is None:
            return None
        return Outage(known.first_failed.wall, known.last_asked.as_of(at), known.last_failed.as_of(at))

    def add_announcement(self, record: RecordKey, announcement: Announcement) -> None:
        """Takes note of a change that has been announced, and is not in the inbox yet."""
        self._unsaved[record] = announcement.merged(self._unsaved.get(record))

    def add_gap(self, author: str | None) -> None:
        """Takes note that changes by one author, or by all, may have been missed."""
        self._unsaved_gaps[author] = Moment()

    def announcement(self, record: RecordKey) -> Announcement | None:
        return self._unsaved.get(record)

    def has_gap(self, author: str) -> bool:
        return None in self._unsaved_gaps or author in self._unsaved_gaps

    @property
    def unsaved_count(self) -> int:
        return len(self._unsaved) + len(self._unsaved_gaps)

    def unsaved(self) -> tuple[dict[RecordKey, Announcement], dict[str | None, Moment]]:
        return dict(self._unsaved), dict(self._unsaved_gaps)

    def saved(self, announcements: dict[RecordKey, Announcement], gaps: dict[str | None, Moment]) -> None:
        """Forgets what `unsaved` returned, now that the store has it, unless it has been added again since."""
        self._unsaved = {key: value for key, value in self._unsaved.items() if announcements.get(key) is not value}
        self._unsaved_gaps = {key: value for key, value in self._unsaved_gaps.items() if gaps.get(key) is not value}
