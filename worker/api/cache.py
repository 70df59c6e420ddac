"""Live puzzles in memory, because a query for each guess would cost several times the rest of the request."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import NoReturn

from pydantic_core import to_json

from worker.api.compute import compute
from worker.api.lru import LoadingCache
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.verdict import digest
from worker.reports.fields import json_fields
from worker.runtime.errors import StoreError
from worker.store.catalogue import changed_since, live_form, live_key
from worker.store.database import Database

PAGE_BYTES = 12_000_000
ANSWER_BYTES = 36_000_000
_MATCHER_GROWTH = 12  # a matcher's memory, to the length of its answer key
_POLL = 0.5
_TRUST_AFTER_POLL = 2


@dataclass(frozen=True, slots=True)
class Page:
    """The reply of `getPuzzle`, ready to send."""

    body: bytes
    etag: str

    @property
    def weight(self) -> int:
        return len(self.body)


@dataclass(frozen=True, slots=True)
class Playable:
    cid: str
    matcher: Matcher | None  # None until an adopted puzzle's record is fetched
    weight: int


class LiveCache:
    """Pages and matchers are bounded apart, so that readers without a token cannot push out what guesses need."""

    def __init__(self, database: Database, page_bytes: int = PAGE_BYTES, answer_bytes: int = ANSWER_BYTES) -> None:
        self._database = database
        self._pages = LoadingCache(self._load_page, page_bytes)
        self._playables = LoadingCache(self._load_playable, answer_bytes)
        # On SQLite every change is made, and announced, by this process.
        self._trusted_until = 0.0 if database.shared else float("inf")

    async def page(self, puzzle_id: str) -> Page | None:
        self._forget_all_if_out_of_touch()
        return await self._pages.get(puzzle_id)

    async def playable(self, puzzle_id: str) -> Playable | None:
        self._forget_all_if_out_of_touch()
        return await self._playables.get(puzzle_id)

    def forget(self, ids: Collection[str]) -> None:
        for puzzle_id in ids:
            self._pages.forget(puzzle_id)
            self._playables.forget(puzzle_id)

    async def follow(self) -> NoReturn:
        """Polls for what another worker changes."""
        event = None
        while True:
            asked_at = monotonic()
            with suppress(StoreError):
                event, changed = await self._database.read(changed_since, event, most=5000)
                if changed is None:
                    self._forget_all()
                else:
                    self.forget(changed)
                self._trusted_until = asked_at + _TRUST_AFTER_POLL
            await asyncio.sleep(_POLL)

    def _forget_all_if_out_of_touch(self) -> None:
        if monotonic() > self._trusted_until:
            self._forget_all()

    def _forget_all(self) -> None:
        self._pages.clear()
        self._playables.clear()

    async def _load_page(self, puzzle_id: str) -> Page | None:
        live = await self._database.read(live_form, puzzle_id)
        if live is None:
            return None
        body = to_json(json_fields(uri=live.uri, id=puzzle_id, cid=live.cid, publishAt=live.publish_at, ipuz=live.text))
        return Page(body, digest(body))

    async def _load_playable(self, puzzle_id: str) -> Playable | None:
        live = await self._database.read(live_key, puzzle_id)
        if live is None:
            return None
        if (key := live.text) is None:
            return Playable(live.cid, None, 0)
        matcher = await compute(lambda: Matcher(AnswerKey.loads(key)), len(key))
        return Playable(live.cid, matcher, _MATCHER_GROWTH * len(key))
