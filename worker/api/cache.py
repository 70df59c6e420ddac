"""Keeps live puzzles in memory, since a query for each guess would cost several times the rest of the request."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Generic, NoReturn, Protocol, TypeVar

from cachetools import LRUCache
from pydantic_core import to_json

from worker.api.xrpc import XrpcError, answers_unavailable
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.verdict import digest
from worker.reports.fields import json_fields
from worker.runtime.batching import Batcher, SingleFlight
from worker.runtime.errors import StoreBusy, StoreError
from worker.runtime.offload import SMALL_BYTES, compute
from worker.store.catalogue import PublicForm, StoredKey, Which, changed_since, public_forms, stored_keys
from worker.store.database import Database
from worker.store.values import LAST_TAKEDOWN

T = TypeVar("T")
MAX_WAITING = 256
_BATCH = 16  # each can be a megabyte
# What the cache itself spends on an entry: its key and its places in three tables, with room to spare.
ENTRY_BYTES = 1000
PAGE_BYTES = 12_000_000
ANSWER_BYTES = 36_000_000
_TRUST_AFTER_POLL = 2


class LiveCache:
    """Holds the pages and the answers of live puzzles.

    Pages have their own bound and database, so that readers without a token cannot get in the way of guesses.
    A latest revision is never kept: only test-solvers ask for one, and they expect each edit at once.
    """

    def __init__(
        self,
        database: Database,
        open_database: Database,
        page_bytes: int = PAGE_BYTES,
        answer_bytes: int = ANSWER_BYTES,
    ) -> None:
        self._database = database
        self._pages = LoadingCache(Revisions(open_database, "live").page, page_bytes)
        self._playables = LoadingCache(Revisions(database, "live").playable, answer_bytes)
        self._latest = Revisions(database, "latest")
        # On SQLite this process always leads, and it tells the cache of each change that it applies.
        self._trusted_until = 0.0 if database.shared else float("inf")

    async def page(self, puzzle_id: str, which: Which = "live") -> Page | None:
        if which == "latest":
            return await self._latest.page(puzzle_id)
        self._forget_all_if_out_of_touch()
        return await self._pages.get(puzzle_id)

    async def playable(self, puzzle_id: str, which: Which = "live") -> Playable | None:
        if which == "latest":
            return await self._latest.playable(puzzle_id)
        self._forget_all_if_out_of_touch()
        return await self._playables.get(puzzle_id)

    def forget(self, ids: Collection[str]) -> None:
        for puzzle_id in ids:
            self._pages.forget(puzzle_id)
            self._playables.forget(puzzle_id)

    async def follow(self, interval: float = 0.5) -> NoReturn:
        """Polls for what another worker changes."""
        event, takedown = None, None
        while True:
            asked_at = monotonic()
            with suppress(StoreError):
                # A takedown has no event until a leader applies it.
                if (newest := await self._database.read(LAST_TAKEDOWN.load)) != takedown:
                    takedown = newest
                    self.forget_all()
                event, changed = await self._database.read(changed_since, event, most=5000)
                if changed is None:
                    self.forget_all()
                else:
                    self.forget(changed)
                self._trusted_until = asked_at + _TRUST_AFTER_POLL
            await asyncio.sleep(interval)

    def _forget_all_if_out_of_touch(self) -> None:
        if monotonic() > self._trusted_until:
            self.forget_all()

    def forget_all(self) -> None:
        self._pages.clear()
        self._playables.clear()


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
        form = await _load(self._forms, puzzle_id)
        if form is None:
            return None
        self._refuse_if_invalid(form.valid)
        fields = json_fields(uri=form.uri, id=puzzle_id, cid=form.cid, publishAt=form.publish_at, ipuz=form.text)
        body = to_json(fields | json_fields(hasFinalAnswer=form.has_final_answer))
        return Page(form.cid, body, digest(body))

    async def playable(self, puzzle_id: str) -> Playable | None:
        key = await _load(self._keys, puzzle_id)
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


async def _load(batcher: Batcher[str, T], puzzle_id: str) -> T:
    if batcher.backlog >= MAX_WAITING:
        raise StoreBusy(f"over the limit of {MAX_WAITING} puzzles that wait to be loaded")
    return await batcher.submit(puzzle_id)


def _playable(cid: str, key: str) -> Playable:
    matcher = Matcher(AnswerKey.loads(key))
    if len(key) > SMALL_BYTES:
        matcher.prepare()  # here it runs on a thread, and later it would hold up the loop
    return Playable(cid, matcher, len(key), matcher.memory_bound)


class Weighed(Protocol):
    @property
    def weight(self) -> int:
        """At least the bytes of memory that it holds."""


Value = TypeVar("Value", bound=Weighed)


class LoadingCache(Generic[Value]):
    """Loads the value of a key when it is first asked for, and keeps the most recently used.

    It also remembers that a key has no value, for those who poll in the seconds before a release.
    The last value that was larger than the whole bound is kept beside it, as such a value costs the most to load.
    """

    def __init__(self, load: Callable[[str], Awaitable[Value | None]], size: int) -> None:
        self._loads = SingleFlight(load, self._keep)
        self._entries: LRUCache[str, Value | None] = LRUCache(size, _weight)
        self._oversized: dict[str, Value | None] = {}

    async def get(self, key: str) -> Value | None:
        try:
            return self._entries[key]
        except KeyError:
            if key in self._oversized:
                return self._oversized[key]
        return await self._loads.get(key)

    def forget(self, key: str) -> None:
        self._entries.pop(key, None)
        self._oversized.pop(key, None)
        self._loads.forget(key)

    def clear(self) -> None:
        self._entries.clear()
        self._oversized.clear()
        self._loads.forget_all()

    def _keep(self, key: str, value: Value | None) -> None:
        if _weight(value) <= self._entries.maxsize:
            self._entries[key] = value
        else:
            self._oversized = {key: value}


def _weight(value: Weighed | None) -> int:
    return ENTRY_BYTES + (value.weight if value else 0)
