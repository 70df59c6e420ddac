"""What the quotas count, for authors who are allowed only by "*". Authors who are listed by DID have none.

- `authors.max_puzzles` counts stored puzzles in any state but deleted, and an author's items in the inbox.
- `authors.max_bytes` counts each stored record with its public form, answers and problems, and the clue ids that
  are kept of deleted ones.
- `authors.max_fetches_per_hour` counts requests of every kind but confirmations, in `network/rationing.py`.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from worker.ipuz import Problem
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.names import RecordUri
from worker.puzzles.verdict import Verdict
from worker.runtime.batching import Batcher
from worker.runtime.clock import after
from worker.runtime.errors import OverQuota
from worker.settings.model import Authors
from worker.state.revisions import ValidatedRevision
from worker.store import authors, inbox
from worker.store.database import Database
from worker.store.inbox import InboxItem, Queue
from worker.store.models import NOT_VALIDATED
from worker.store.puzzles import StoredState, existing_ids

UNKNOWN_AUTHORS_ITEMS = 2000  # all of them together
_ITEMS_OF_AN_UNKNOWN_AUTHOR = 20
_WAIT_FOR_ROOM = 6 * 3600
_MOST_RECORDS = 200_000


@dataclass(slots=True)
class Room:
    """What is left of an author's storage."""

    puzzles: int = sys.maxsize
    size: int = sys.maxsize

    def take_puzzle(self) -> None:
        if self.puzzles <= 0:
            raise OverQuota("the author is at authors.max_puzzles", after(_WAIT_FOR_ROOM))
        self.puzzles -= 1

    def fit(self, revision: ValidatedRevision, state: StoredState) -> ValidatedRevision:
        """Charges a revision. One that does not fit is rejected and not kept, but its publishAt still counts."""
        # The published revision stays beside an edit until that goes out.
        replaced = state.latest_size if state.latest_cid != state.published_cid or revision.verdict.valid else 0
        growth = revision.size - replaced
        already_kept = revision.cid == state.latest_cid and state.latest_rules != NOT_VALIDATED
        if growth <= max(self.size, 0) or already_kept:
            self.size -= growth
            return revision
        message = "Your puzzles together are over the site's authors.max_bytes. Delete some, then save this one again."
        verdict = Verdict(revision.verdict.publish_at, (Problem("error", "record-over-quota", "", message),), None)
        return replace(revision, raw=None, verdict=verdict, rules=NOT_VALIDATED)


@dataclass(frozen=True, slots=True)
class AdmittedItems:
    items: list[InboxItem]
    overflowing: set[str]  # authors whose further items were replaced by one for their whole repo
    crowded_out: int  # items of unknown authors that found no room, or that made way for these


class Quotas:
    def __init__(self, database: Database, limits: Authors, policy: AuthorPolicy, collection: str) -> None:
        self._limits = limits
        self._policy = policy
        self._collection = collection
        self._usages: Batcher[str, authors.Usage] = Batcher(lambda dids: database.read(authors.usages, dids))

    async def room(self, author: str) -> Room:
        if not self._policy.under_quota(author):
            return Room()
        used = await self._usages.submit(author)
        return Room(self._limits.max_puzzles - used.puzzles, self._limits.max_bytes - used.size)

    def most_records(self, author: str) -> int:
        """Returns how many of an author's records are listed before the listing is cut short."""
        return self._limits.max_inbox_items if self._policy.under_quota(author) else _MOST_RECORDS

    def admit_items(self, session: Session, items: Sequence[InboxItem]) -> AdmittedItems:
        """Keeps each author, and all unknown authors together, to their share of the inbox."""
        limited = {item.author for item in items if self._policy.under_quota(item.author)}
        sizes = Counter(inbox.items_per_author(session, limited))
        kept, excess = [], {}
        for item in items:
            sizes[item.author] += 1
            if item.rkey and item.author in limited and sizes[item.author] > self._share(item.queue):
                excess[RecordUri(item.author, self._collection, item.rkey).id] = item
            else:
                kept.append(item)
        # A change to a stored puzzle is always kept, because the release rule must see it.
        kept += [excess.pop(puzzle_id) for puzzle_id in existing_ids(session, list(excess))]
        overflowing = {item.author: item.queue for item in excess.values()}
        kept += [InboxItem(author, queue=queue) for author, queue in overflowing.items()]

        unknown = [item for item in kept if item.queue is Queue.UNKNOWN_AUTHORS]
        room, evicted = make_room_for_unknown(session, len(unknown)) if unknown else (0, 0)
        known = [item for item in kept if item.queue is not Queue.UNKNOWN_AUTHORS]
        return AdmittedItems(known + unknown[:room], set(overflowing), evicted + len(unknown[room:]))

    def _share(self, queue: Queue) -> int:
        most = self._limits.max_inbox_items
        return min(most, _ITEMS_OF_AN_UNKNOWN_AUTHOR) if queue is Queue.UNKNOWN_AUTHORS else most


def make_room_for_unknown(session: Session, wanted: int, most: int = UNKNOWN_AUTHORS_ITEMS) -> tuple[int, int]:
    """Returns how many more items of unknown authors fit, and how many failing ones were removed to make that room."""
    waiting, failing = inbox.unknown_authors_items(session)
    room = most - waiting
    evicted = inbox.evict_failed_unknown(session, wanted - room) if room < wanted and failing else 0
    return max(room + evicted, 0), evicted
