"""What one account can cost when anyone may publish. Authors listed by name have no quotas."""

import sys
from dataclasses import dataclass
from datetime import datetime

from cachetools import LRUCache

from worker.ipuz import Problem
from worker.parts import Parts
from worker.puzzles.verdict import Verdict
from worker.runtime.clock import after, now
from worker.runtime.errors import Throttled
from worker.store.authors import Authors
from worker.store.findings import UNJUDGED, Basis, Judged

_WAIT_FOR_ROOM = 6 * 3600


@dataclass(slots=True)
class _Hour:
    ends_at: datetime
    fetches: int = 0


@dataclass(slots=True)
class Room:
    """What is left of an author's storage."""

    puzzles: int = sys.maxsize
    size: int = sys.maxsize

    def take_puzzle(self) -> None:
        if self.puzzles <= 0:
            raise Throttled("the author is at authors.max_puzzles", after(_WAIT_FOR_ROOM))
        self.puzzles -= 1

    def fit(self, judged: Judged, basis: Basis) -> Judged:
        """A record that does not fit is rejected and not kept, but its publishAt still counts."""
        # The published revision stays beside an edit until that goes out.
        replaced = basis.latest_size if basis.latest_cid != basis.published_cid or judged.verdict.valid else 0
        growth = judged.size - replaced
        already_kept = judged.cid == basis.latest_cid and basis.latest_rules != UNJUDGED
        if growth <= max(self.size, 0) or already_kept:
            self.size -= growth
            return judged
        message = "Your puzzles together are over the site's authors.max_bytes. Delete some, then save this one again."
        verdict = Verdict(judged.verdict.publish_at, (Problem("error", "record-over-quota", "", message),), None)
        return Judged(judged.cid, None, verdict, UNJUDGED)


class Quotas:
    def __init__(self, parts: Parts) -> None:
        self._limits, self._policy = parts.settings.authors, parts.ledger.policy
        self._authors = Authors(parts.ledger)
        self._hours: LRUCache[str, _Hour] = LRUCache(100_000)

    def allow_fetches(self, author: str, wanted: int) -> int:
        """How many may be made now. Raises Throttled for none."""
        if not self._policy.under_quota(author):
            return wanted
        hour = self._hour(author)
        left = self._limits.max_fetches_per_hour - hour.fetches
        if left <= 0:
            raise Throttled("the author is at authors.max_fetches_per_hour", hour.ends_at)
        return min(wanted, left)

    def count_fetches(self, author: str, made: int) -> None:
        if self._policy.under_quota(author):
            self._hour(author).fetches += made

    async def room(self, author: str) -> Room:
        if not self._policy.under_quota(author):
            return Room()
        used = await self._authors.usage(author)
        return Room(self._limits.max_puzzles - used.puzzles, self._limits.max_bytes - used.size)

    def _hour(self, author: str) -> _Hour:
        if author not in self._hours or self._hours[author].ends_at <= now():
            self._hours[author] = _Hour(after(3600))
        return self._hours[author]
