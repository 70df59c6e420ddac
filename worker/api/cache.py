"""Live puzzles in memory, because a query for each guess would cost nine times the rest of the request."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import NoReturn

from cachetools import LRUCache

from worker.ipuz import AnswerKey, Matcher
from worker.runtime.errors import StoreError
from worker.store.catalogue import LivePuzzle, changed_since, live_puzzle
from worker.store.database import Database

CACHE_BYTES = 48_000_000
_BYTES_AN_ENTRY = 1000
_MATCHER_GROWTH = 12  # a matcher's memory, to the length of its answer key
_POLL = 0.5
_TRUST_AFTER_POLL = 2


@dataclass(frozen=True, slots=True)
class Playable:
    puzzle: LivePuzzle
    matcher: Matcher | None


def _weight(entry: Playable | None) -> int:
    if entry is None:
        return _BYTES_AN_ENTRY
    return _BYTES_AN_ENTRY + len(entry.puzzle.public_form) + _MATCHER_GROWTH * len(entry.puzzle.answer_key or "")


class LiveCache:
    """Also remembers what is not live, for those who poll in the seconds before release."""

    def __init__(self, database: Database, size: int = CACHE_BYTES) -> None:
        self._database = database
        self._entries: LRUCache[str, Playable | None] = LRUCache(size, _weight)
        self._loading: dict[str, asyncio.Task[Playable | None]] = {}
        # On SQLite every change is made, and announced, by this process.
        self._trusted_until = 0.0 if database.shared else float("inf")

    async def get(self, puzzle_id: str) -> Playable | None:
        if monotonic() > self._trusted_until:
            self._forget_all()
        try:
            return self._entries[puzzle_id]
        except KeyError:
            pass
        # The rush at release shares one query.
        if puzzle_id not in self._loading:
            self._loading[puzzle_id] = asyncio.create_task(self._load(puzzle_id), name="load puzzle")
        return await asyncio.shield(self._loading[puzzle_id])

    def forget(self, ids: Collection[str]) -> None:
        for puzzle_id in ids:
            self._entries.pop(puzzle_id, None)
            self._loading.pop(puzzle_id, None)

    async def follow(self) -> NoReturn:
        """Hears of what another worker changes."""
        event = None
        while True:
            asked_at = monotonic()
            with suppress(StoreError):
                event, changed = await changed_since(self._database, event, most=5000)
                if changed is None:
                    self._forget_all()
                else:
                    self.forget(changed)
                self._trusted_until = asked_at + _TRUST_AFTER_POLL
            await asyncio.sleep(_POLL)

    def _forget_all(self) -> None:
        self._entries.clear()
        self._loading.clear()

    async def _load(self, puzzle_id: str) -> Playable | None:
        try:
            puzzle = await live_puzzle(self._database, puzzle_id)
            entry = Playable(puzzle, await asyncio.to_thread(_matcher, puzzle.answer_key)) if puzzle else None
        finally:
            # If the puzzle changed meanwhile, this load was forgotten, and what it read must not be kept.
            if current := self._loading.get(puzzle_id) is asyncio.current_task():
                del self._loading[puzzle_id]
        if current and _weight(entry) <= self._entries.maxsize:
            self._entries[puzzle_id] = entry
        return entry


def _matcher(answer_key: str | None) -> Matcher | None:
    return Matcher(AnswerKey.loads(answer_key)) if answer_key else None
