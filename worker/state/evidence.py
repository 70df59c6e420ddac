"""What the leader knows, beyond the store, that bears on a release."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from worker.puzzles.release_rule import Announcement, Objection, Outage, ProvedRecord
from worker.puzzles.times import Moment
from worker.runtime.clock import seconds_since, this_moment, uptime

_PROOFS_KEPT_SECONDS = 60
RecordKey = tuple[str, str]  # the author and the record key


@dataclass(frozen=True, slots=True)
class _Failures:
    first_failed: Moment
    last_asked: Moment
    last_failed: Moment
    paused_before: float  # the source's pauses up to the first failure, in seconds


@dataclass(frozen=True, slots=True)
class _Source:
    fault: Objection | None
    since: Moment
    paused: float  # the seconds for which it was not current, before `since`

    def paused_by_now(self) -> float:
        return self.paused + (seconds_since(self.since) if self.fault else 0)


class Evidence:
    """Holds recent proofs, each due puzzle's run of failures, and what the source has told that is not stored yet.

    It is kept in memory on purpose: a new leader trusts no earlier proof, and begins every wait again.
    The event loop writes it. The store's writer thread reads it, so that a release is decided on what is known at that
    very moment. Its values are therefore immutable, and are replaced one at a time.
    """

    def __init__(self) -> None:
        self._source = _Source(Objection.SOURCE_DISCONNECTED, this_moment(), 0)
        self._proofs: dict[str, ProvedRecord] = {}
        self._failures: dict[str, dict[str, _Failures]] = {}  # by author, then by puzzle
        self._unsaved: dict[RecordKey, Announcement] = {}
        self._unsaved_gaps: dict[str | None, Moment] = {}  # by author; None stands for all of them
        self._pruned_at = uptime()

    def add_proof(self, proof: ProvedRecord) -> None:
        known = self._proofs.get(proof.uri.id)
        if known is None or (proof.rev, proof.asked.uptime) >= (known.rev, known.asked.uptime):
            self._proofs[proof.uri.id] = proof.without_content()
        if uptime() - self._pruned_at > _PROOFS_KEPT_SECONDS:
            self._proofs = {key: proof for key, proof in self._proofs.items() if proof.asked.uptime > self._pruned_at}
            self._pruned_at = uptime()

    def forget_proof(self, puzzle_id: str) -> None:
        self._proofs.pop(puzzle_id, None)

    def proof(self, puzzle_id: str, at: Moment) -> ProvedRecord | None:
        proof = self._proofs.get(puzzle_id)
        return proof.as_of(at) if proof else None

    def proof_age(self, puzzle_id: str, at: Moment) -> float:
        """Returns the seconds since the newest proof was asked for, or infinity if there is none."""
        proof = self._proofs.get(puzzle_id)
        return proof.asked.seconds_until(at) if proof else math.inf

    def add_failure(self, author: str, puzzle_ids: Collection[str], asked: Moment) -> None:
        """Takes note of a request that had no useful answer."""
        known = self._failures.get(author, {})
        first = _Failures(this_moment(), asked, this_moment(), self._source.paused_by_now())
        self._failures[author] = known | {
            i: replace(known.get(i, first), last_asked=asked, last_failed=first.last_failed) for i in puzzle_ids
        }

    def end_outage(self, author: str) -> None:
        self._failures.pop(author, None)

    def keep_outages_of(self, puzzle_ids: Collection[str]) -> None:
        self._failures = {
            author: kept
            for author, known in self._failures.items()
            if (kept := {puzzle_id: known[puzzle_id] for puzzle_id in known if puzzle_id in puzzle_ids})
        }

    def outage(self, author: str, puzzle_id: str, at: Moment) -> Outage | None:
        known = self._failures.get(author, {}).get(puzzle_id)
        if known is None:
            return None
        paused = max(self._source.paused - known.paused_before, 0)
        return Outage(known.first_failed.wall, known.last_asked.as_of(at), known.last_failed.as_of(at), paused)

    @property
    def source_fault(self) -> Objection | None:
        """Why the source is not current, or None if it is."""
        return self._source.fault

    def source_may_soon_be_current(self, patience: float) -> bool:
        """Says whether the source is not current, and has been so for under `patience` seconds."""
        return self._source.fault is not None and seconds_since(self._source.since) < patience

    def report_source(self, fault: Objection | None) -> None:
        source = self._source
        if source.fault and fault:
            self._source = replace(source, fault=fault)
        elif source.fault or fault:
            self._source = _Source(fault, this_moment(), source.paused_by_now())

    def add_announcement(self, record: RecordKey, announcement: Announcement) -> None:
        """Takes note of a change that has been announced, and is not in the inbox yet."""
        self._unsaved[record] = announcement.merged(self._unsaved.get(record))

    def add_gap(self, author: str | None) -> None:
        """Takes note that changes by one author, or by all, may have been missed."""
        self._unsaved_gaps[author] = this_moment()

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
