"""Keeps live puzzles in memory, since a query for each guess would cost several times the rest of the request."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from time import monotonic
from typing import NoReturn

from worker.api.lru import LoadingCache
from worker.api.revisions import Page, Playable, Revisions
from worker.runtime.errors import StoreError
from worker.store.catalogue import Which, changed_since
from worker.store.database import Database
from worker.store.notes import LAST_TAKEDOWN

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
