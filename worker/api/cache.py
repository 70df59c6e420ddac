"""Keeps live puzzles and lists of them in memory, since a query costs several times the rest of a request."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from cachetools import Cache, LRUCache
from pydantic_core import to_json

from worker.api.xrpc import XrpcError, answers_unavailable
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.names import puzzle_id
from worker.puzzles.times import format_datetime
from worker.puzzles.verdict import digest
from worker.reports.fields import json_fields, summary_json
from worker.runtime.batching import Batcher, SingleFlight
from worker.runtime.clock import uptime
from worker.runtime.offload import SMALL_BYTES, compute
from worker.store.catalogue import (
    Listed,
    PublicForm,
    Selection,
    StoredKey,
    Which,
    list_puzzles,
    public_forms,
    stored_keys,
)
from worker.store.database import Database
from worker.store.feed import FeedEvent, Version, changes_since

Key = TypeVar("Key", bound=Hashable)
_BATCH = 16  # each can be a megabyte
# What the cache itself spends on an entry: its key and its places in three tables, with room to spare.
ENTRY_BYTES = 1000
PAGE_BYTES = 12_000_000
LIST_BYTES = 4_000_000
ANSWER_BYTES = 36_000_000
_MOST_EVENTS = 200  # after more, it costs less to load everything again


class LiveCache:
    """Holds the pages, the lists and the answers of live puzzles.

    No reply is older than `lease` seconds: after that, a request first has the store asked what has changed. So another
    worker need only wait that long to know that this one shows a change, even if this one is stuck.

    Pages and lists have their own bounds and database, so that readers without a token cannot get in the way of
    guesses. A latest revision is never kept: only test-solvers ask for one, and they expect each edit at once.
    """

    def __init__(
        self,
        database: Database,
        open_database: Database,
        lease: float,
        *,
        page_bytes: int = PAGE_BYTES,
        list_bytes: int = LIST_BYTES,
        answer_bytes: int = ANSWER_BYTES,
    ) -> None:
        self._database = database
        self._open_database = open_database
        self._lease = lease
        self._pages = LoadingCache(Revisions(open_database, "live").page, page_bytes)
        self._lists = LoadingCache(self._load_list, list_bytes)
        self._playables = LoadingCache(Revisions(database, "live").playable, answer_bytes)
        self._latest = Revisions(database, "latest")
        self._version: Version | None = None
        self._good_until = float("-inf")
        self._checks: Batcher[None, None] = Batcher.without_results(self._check, most=10_000)
        self._expiries = 0
        self._one_new_list = asyncio.Lock()
        self._lists_in_line: set[ListQuery] = set()

    def expire(self) -> None:
        """Makes the next request ask what has changed."""
        self._good_until = float("-inf")
        self._expiries += 1

    async def page(self, puzzle_id: str, which: Which = "live") -> Page | None:
        if which == "latest":
            return await self._latest.page(puzzle_id)
        if uptime() > self._good_until:
            await self._checks.submit(None)
        return await self._pages.get(puzzle_id)

    async def playable(self, puzzle_id: str, which: Which = "live") -> Playable | None:
        if which == "latest":
            return await self._latest.playable(puzzle_id)
        if uptime() > self._good_until:
            await self._checks.submit(None)
        return await self._playables.get(puzzle_id)

    async def listing(self, query: ListQuery) -> PuzzleList:
        """Returns a list of live puzzles. One that only one client asks for waits in line, and the others go first."""
        if uptime() > self._good_until:
            await self._checks.submit(None)
        if self._lists.has(query) or query in self._lists_in_line:
            return await self._lists.get(query)
        self._lists_in_line.add(query)
        try:
            async with self._one_new_list:
                return await self._lists.get(query)
        finally:
            self._lists_in_line.remove(query)

    async def _load_list(self, query: ListQuery) -> PuzzleList:
        return query.reply(await self._open_database.read(list_puzzles, query.selection))

    async def _check(self, _: object) -> None:
        """Forgets what has changed in the store. It serves all the requests that came before it began."""
        began_at, expiries = uptime(), self._expiries
        if began_at <= self._good_until:
            return
        self._version, events = await self._database.read(changes_since, self._version, _MOST_EVENTS)
        if events is None:
            for each in (self._pages, self._lists, self._playables):
                each.clear()
        elif events:
            self._forget(events)
        if expiries == self._expiries:
            self._good_until = began_at + self._lease

    def _forget(self, events: Sequence[FeedEvent]) -> None:
        ids = {puzzle_id(event.uri) for event in events}
        for changed in ids:
            self._pages.forget(changed)
            self._playables.forget(changed)
        times = sorted(event.publish_at for event in events if event.live and event.publish_at)

        def is_stale(query: ListQuery, listed: PuzzleList) -> bool:
            return not ids.isdisjoint(listed.ids) or bool(times and query.selection.overlaps(times[0], times[-1]))

        self._lists.forget_where(is_stale)


class ListQuery(NamedTuple):
    selection: Selection  # with room for one more puzzle than is shown, which tells whether there is a next page
    zone: tzinfo

    def reply(self, found: Sequence[Listed]) -> PuzzleList:
        shown = found[: self.selection.limit - 1]
        cursor = f"{format_datetime(shown[-1].listed_at)}_{shown[-1].id}" if len(found) > len(shown) else None
        body = to_json(json_fields(puzzles=[summary_json(puzzle, self.zone) for puzzle in shown], cursor=cursor))
        return PuzzleList(body, digest(body), tuple(puzzle.id for puzzle in found))


@dataclass(frozen=True, slots=True)
class PuzzleList:
    """The reply of `listPuzzles`, ready to send."""

    body: bytes
    etag: str
    ids: tuple[str, ...]

    @property
    def weight(self) -> int:
        return len(self.body) + 100 * len(self.ids)


@dataclass(frozen=True, slots=True)
class Page:
    """The reply of `getPuzzle`, ready to send."""

    cid: str
    body: bytes
    etag: str

    @property
    def weight(self) -> int:
        return len(self.body)

    def with_field(self, name: str, value: object) -> Page:
        """Returns the page with one more field, without parsing it again."""
        body = self.body.removesuffix(b"}") + b"," + to_json({name: value}).removeprefix(b"{")
        return Page(self.cid, body, digest(body))


@dataclass(frozen=True, slots=True)
class Playable:
    cid: str
    loaded: Matcher | None  # None until an adopted puzzle's record is fetched
    key_size: int = 0
    weight: int = 0

    @property
    def matcher(self) -> Matcher:
        if self.loaded is None:
            raise answers_unavailable()
        return self.loaded


class Revisions:
    """Loads live revisions, or latest ones. Those that are asked for together share a query."""

    def __init__(self, database: Database, which: Which) -> None:
        self._which = which
        self._forms: Batcher[str, PublicForm | None] = Batcher(
            lambda ids: database.read(public_forms, which, ids), _BATCH
        )
        self._keys: Batcher[str, StoredKey | None] = Batcher(lambda ids: database.read(stored_keys, which, ids), _BATCH)

    async def page(self, puzzle_id: str) -> Page | None:
        form = await self._forms.submit(puzzle_id)
        if form is None:
            return None
        self._refuse_if_invalid(form.valid)
        fields = json_fields(uri=form.uri, id=puzzle_id, cid=form.cid, publishAt=form.publish_at, ipuz=form.text)
        body = to_json(fields | json_fields(hasFinalAnswer=form.has_final_answer))
        return Page(form.cid, body, digest(body))

    async def playable(self, puzzle_id: str) -> Playable | None:
        key = await self._keys.submit(puzzle_id)
        if key is None:
            return None
        self._refuse_if_invalid(key.valid)
        if key.text is None:
            return Playable(key.cid, None)
        return await compute(partial(_playable, key.cid, key.text), len(key.text))

    def _refuse_if_invalid(self, valid: bool) -> None:
        # A live revision stays playable even if a later release finds errors in it.
        if self._which == "latest" and not valid:
            raise XrpcError(400, "PuzzleInvalid", "The latest revision has errors; getStatus lists them.")


def _playable(cid: str, key: str) -> Playable:
    matcher = Matcher(AnswerKey.loads(key))
    if len(key) > SMALL_BYTES:
        matcher.prepare()  # here it runs on a thread, and later it would hold up the loop
    return Playable(cid, matcher, len(key), matcher.memory_bound)


class Weighed(Protocol):
    @property
    def weight(self) -> int:
        """At least the bytes of memory that it holds."""


Value = TypeVar("Value", bound=Weighed | None)


class LoadingCache(Generic[Key, Value]):
    """Loads the value of a key when it is first asked for, and keeps the most recently used.

    It also remembers that a key has no value, for those who poll in the seconds before a release.
    The last value that was larger than the whole bound is kept beside it, as such a value costs the most to load.
    """

    def __init__(self, load: Callable[[Key], Awaitable[Value]], size: int) -> None:
        self._loads = SingleFlight(load, self._keep)
        self._entries: LRUCache[Key, Value] = LRUCache(size, _weight)
        self._oversized: dict[Key, Value] = {}

    async def get(self, key: Key) -> Value:
        try:
            return self._entries[key]
        except KeyError:
            if key in self._oversized:
                return self._oversized[key]
        return await self._loads.get(key)

    def has(self, key: Key) -> bool:
        return key in self._entries or self._loads.is_loading(key)

    def forget_where(self, is_stale: Callable[[Key, Value], bool]) -> None:
        # Reading through the LRU cache would count as a use.
        kept = [(key, Cache.__getitem__(self._entries, key)) for key in self._entries]
        for key, value in (*kept, *self._oversized.items()):
            if is_stale(key, value):
                self.forget(key)
        self._loads.forget_all()

    def forget(self, key: Key) -> None:
        self._entries.pop(key, None)
        self._oversized.pop(key, None)
        self._loads.forget(key)

    def clear(self) -> None:
        self._entries.clear()
        self._oversized.clear()
        self._loads.forget_all()

    def _keep(self, key: Key, value: Value) -> None:
        if _weight(value) <= self._entries.maxsize:
            self._entries[key] = value
        else:
            self._oversized = {key: value}


def _weight(value: Weighed | None) -> int:
    return ENTRY_BYTES + (value.weight if value else 0)
