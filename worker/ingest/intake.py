"""Holds what the source announces until the store has taken it, together with the cursor.

The two are saved in one transaction, so the cursor is never past a change that is not in the inbox.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, KeysView
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from sqlalchemy.orm import Session

from worker.ingest.quotas import Quotas
from worker.network.identity import Resolver, can_resolve
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.names import is_plausible_rev, is_rkey
from worker.puzzles.release_rule import Announcement
from worker.runtime.batching import Batcher
from worker.runtime.clock import now
from worker.runtime.errors import StoreBug
from worker.runtime.logs import log
from worker.runtime.rate_limit import RateLimit
from worker.runtime.tasks import Wakeup, retry_store
from worker.runtime.timing import Timing
from worker.state.evidence import Evidence
from worker.store import authors, inbox, values
from worker.store.database import Database
from worker.store.inbox import InboxItem, Queue

HIGH_WATER = 2000  # with this many items unsaved, the source is not read


class Place(NamedTuple):
    """How far the source has been read."""

    cursor: int | None
    sequence: int | None


class Intake:
    """Gathers inbox items and the cursor from a reader.

    The unsaved announcements and gaps are kept in `Evidence`, where the release rule sees them at once.
    """

    def __init__(
        self,
        *,
        cursors: CursorStore,
        evidence: Evidence,
        known_authors: KnownAuthors,
        resolver: Resolver,
        policy: AuthorPolicy,
        timing: Timing,
        inbox_wakeup: Wakeup,
        request_round: Callable[[], None],
    ) -> None:
        self._cursors = cursors
        self._evidence = evidence
        self._resolver = resolver
        self._policy = policy
        self._timing = timing
        self._inbox_wakeup = inbox_wakeup
        self._request_round = request_round
        self.known_authors = known_authors
        self.cursor: int | None = None
        self.sequence: int | None = None  # Jetstream's own number for the event whose time is `cursor`
        self.on_pressure: Callable[[bool], None] = lambda _: None
        self._to_check: set[str] = set()
        self._saved_place = Place(None, None)
        self._round_wanted = False
        self._wakeup = Wakeup()
        self._overflow_lines = RateLimit(1, 60)

    @property
    def full(self) -> bool:
        return self._evidence.unsaved_count + len(self._to_check) >= HIGH_WATER

    async def load_cursor(self) -> None:
        saved = await self._cursors.load()
        if saved is None:
            return
        if saved.saved_at and (now() - saved.saved_at).total_seconds() > self._timing.cursor_life:
            log.warning("source.gap", reason="the cursor is too old to replay from")
            self.frames_missed()
        else:
            self.cursor, self.sequence = self._saved_place = Place(saved.cursor, saved.sequence)

    def record_changed(self, author: object, rkey: object, rev: object) -> None:
        if not (isinstance(author, str) and isinstance(rkey, str) and is_rkey(rkey)) or author in self._policy.denied:
            return
        if author in self.known_authors.dids or (self._policy.allows(author) and can_resolve(author)):
            moment = now()
            plausible = is_plausible_rev(rev, moment)
            announcement = Announcement(moment, str(rev)) if plausible else Announcement(moment, unversioned_at=moment)
            self._evidence.add_announcement((author, rkey), announcement)
            self._added()

    def identity_changed(self, author: str) -> None:
        if self._is_known(author):
            self._resolver.forget(author)
            self._to_check.add(author)
            self._added()

    def account_changed(self, author: str) -> None:
        """Takes note that an account's status changed, or that its repo was replaced."""
        self.identity_changed(author)
        self.commits_missed(author)

    def commits_missed(self, author: str) -> None:
        if self._is_known(author):
            self._evidence.add_gap(author)
            self._to_check.add(author)
            self._added()

    def frames_missed(self) -> None:
        """Takes note that anyone's changes may have been missed. That is saved with the next cursor."""
        self._evidence.add_gap(None)

    def reconnected(self) -> None:
        """Asks for a round, because a source may start past the cursor without a word."""
        self._round_wanted = True
        self._wakeup.set()

    async def run(self) -> NoReturn:
        while True:
            await self._wakeup.wait(self._timing.cursor_interval)
            await retry_store(self._flush, self._timing)

    def _is_known(self, author: str) -> bool:
        return author in self.known_authors.dids and author not in self._policy.denied

    def _added(self) -> None:
        self._wakeup.set()
        if self.full:
            self.on_pressure(True)

    async def _flush(self) -> None:
        (announcements, gaps) = self._evidence.unsaved()
        place = Place(self.cursor, self.sequence)
        round_wanted = self._round_wanted
        to_check = self._to_check
        self._to_check = set()
        self._round_wanted = False
        items = [InboxItem(author) for author in to_check] + [
            InboxItem(
                author,
                rkey,
                announcement,
                Queue.CHANGES if author in self.known_authors.dids else Queue.UNKNOWN_AUTHORS,
            )
            for (author, rkey), announcement in announcements.items()
        ]
        lost = LostItems()
        try:
            if items or gaps or place != self._saved_place:
                lost = await self._cursors.save(place, items, gaps)
            self._evidence.saved(announcements, gaps)
        except BaseException:
            self._to_check |= to_check
            self._round_wanted |= round_wanted
            raise
        finally:
            self.on_pressure(self.full)
        self._saved_place = place
        if items:
            self._inbox_wakeup.set()
        if lost.crowded_out and self._overflow_lines.allows():
            log.warning("inbox.overflow", hints=lost.crowded_out, limit="hints of unknown authors")
        if round_wanted or lost.crowded_out or lost.unstorable or None in gaps:
            self._request_round()


@dataclass(frozen=True, slots=True)
class LostItems:
    """Counts the items that a save left out."""

    crowded_out: int = 0  # of unknown authors, whose share of the inbox is full
    unstorable: int = 0


class CursorStore:
    def __init__(self, database: Database, quotas: Quotas, stream: tuple[str, str, str]) -> None:
        """`stream` is the source's kind, its URL and the collection."""
        self._database = database
        self._quotas = quotas
        self._stream = stream

    async def load(self) -> values.Cursor | None:
        saved = await self._database.read(values.CURSOR.load)
        # A cursor means nothing to another host, and says nothing of another collection.
        return saved if saved and saved.stream == self._stream else None

    async def save(self, place: Place, items: list[InboxItem], gaps: Collection[str | None]) -> LostItems:
        """Saves the cursor with all that was heard up to it. In `gaps`, None stands for every author."""
        try:
            return LostItems(crowded_out=await self._database.write(self._save, place, items, gaps))
        except StoreBug:
            pass
        # One item that cannot be stored must not stop the source. Its author is compared in full instead.
        filing: Batcher[InboxItem, None] = Batcher.without_results(lambda some: self._database.write(self._file, some))
        failed = [item for item, bug in zip(items, await filing.submit_all(items), strict=True) if bug]
        await self._database.write(authors.mark_gap, {item.author for item in failed}, in_full=True)
        await self._database.write(self._save, place, [], gaps)
        return LostItems(unstorable=len(failed))

    def _save(self, session: Session, place: Place, items: list[InboxItem], gaps: Collection[str | None]) -> int:
        crowded_out = self._file(session, items)
        authors.mark_gap(session, None if None in gaps else [author for author in gaps if author])
        cursor = values.Cursor(stream=self._stream, cursor=place.cursor, sequence=place.sequence, saved_at=now())
        values.CURSOR.save(session, cursor)
        return crowded_out

    def _file(self, session: Session, items: list[InboxItem]) -> int:
        admitted = self._quotas.admit_items(session, items)
        inbox.file_items(session, admitted.items)
        authors.mark_gap(session, admitted.overflowing, in_full=True)
        return admitted.crowded_out


@dataclass(slots=True)
class _Chain:
    """The source has shown every commit after `start`, up to `head`."""

    start: str
    head: str


class KnownAuthors:
    """Those who are listed by DID or have stored puzzles, and how far the source has shown their commits."""

    def __init__(self) -> None:
        self._chains: dict[str, _Chain] = {}

    @property
    def dids(self) -> KeysView[str]:
        """A live view, which is quick enough to consult for every frame."""
        return self._chains.keys()

    def add(self, did: str, rev: str | None = None) -> None:
        self._chains.setdefault(did, _Chain(rev or "", rev or ""))

    def remove(self, dids: Iterable[str]) -> None:
        for did in dids:
            self._chains.pop(did, None)

    def heard_commit(self, did: str, since: str, rev: str) -> bool:
        """Takes note of a commit. Each names the one before it; returns False if that one was never heard of."""
        chain = self._chains[did]
        follows = since <= chain.head
        if rev > chain.head:
            chain.start, chain.head = chain.start if since == chain.head else rev, rev
        return follows

    def break_chain(self, did: str) -> None:
        """Takes note that the latest commit was not shown whole."""
        self._chains[did].start = self._chains[did].head

    def compared(self, did: str, rev: str | None) -> None:
        """Takes note that the author's repo has been listed at `rev`."""
        if (chain := self._chains.get(did)) and rev and rev >= chain.head:
            chain.start = chain.head = rev

    def has_shown(self, did: str, since: str, rev: str) -> bool:
        """Says whether the source has shown every commit from `since` up to `rev`."""
        chain = self._chains.get(did)
        return chain is not None and "" < chain.start <= since and chain.head == rev
