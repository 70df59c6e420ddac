"""Holds hints between the source, which cannot wait, and the store."""

import json
from collections.abc import Callable
from typing import NoReturn

from worker.network.identity import can_resolve
from worker.parts import Parts
from worker.puzzles.names import is_plausible_rev, is_rkey
from worker.runtime.clock import now
from worker.runtime.tasks import Bell, persistently
from worker.store.inbox import WHOLE_REPO, Hint, Inbox
from worker.store.notes import Topic, read_note

HIGH_WATER = 2000


class Collector:
    def __init__(self, parts: Parts, followed: dict[str, str], on_filed: Callable[[], None]) -> None:
        self._parts, self._on_filed = parts, on_filed
        self._policy = parts.ledger.policy
        self._inbox = Inbox(parts.ledger.database)
        source = parts.settings.source
        # A cursor means nothing to another host, and says nothing of another collection.
        self._stream = [source.kind, source.url, source.collection]
        self.followed = followed  # the authors whose every event matters, with the last rev heard of each
        self.cursor: int | None = None
        self.on_pressure: Callable[[bool], None] = lambda _: None
        self._hints: dict[tuple[str, str], str] = {}
        self._saved_cursor: int | None = None
        self._bell = Bell()

    @property
    def full(self) -> bool:
        return len(self._hints) >= HIGH_WATER

    async def load_cursor(self) -> None:
        saved = json.loads(await read_note(self._parts.ledger.database, Topic.CURSOR) or "{}")
        self.cursor = self._saved_cursor = saved["cursor"] if saved.get("stream") == self._stream else None

    def record_changed(self, author: object, rkey: object, rev: object) -> None:
        if not (isinstance(author, str) and isinstance(rkey, str) and is_rkey(rkey)):
            raise ValueError("not the name of a record")
        if author in self.followed or (self._policy.allows(author) and can_resolve(author)):
            self._add(author, rkey, str(rev) if is_plausible_rev(rev, now()) else "")

    def author_changed(self, author: str) -> None:
        if author in self.followed:
            self._add(author, WHOLE_REPO, "")

    def _add(self, author: str, rkey: str, rev: str) -> None:
        self._hints[author, rkey] = max(rev, self._hints.get((author, rkey), ""))
        self._bell.ring()
        if self.full:
            self.on_pressure(True)

    async def run(self) -> NoReturn:
        timing = self._parts.timing
        while True:
            await self._bell.wait(timing.cursor_interval)
            await persistently(self.flush, timing)

    async def flush(self) -> None:
        hints, cursor = self._hints, self.cursor
        if not hints and cursor == self._saved_cursor:
            return
        self._hints = {}
        try:
            note = json.dumps({"stream": self._stream, "cursor": cursor})
            await self._inbox.file(await self._within_quotas(hints), cursor=note)
        except BaseException:
            self._hints = hints | self._hints
            raise
        finally:
            self.on_pressure(self.full)
        self._saved_cursor = cursor
        if hints:
            self._on_filed()

    async def _within_quotas(self, hints: dict[tuple[str, str], str]) -> set[Hint]:
        """An author whose share of the inbox is full gets one hint for the whole repo instead."""
        limited = {author for author, _ in hints if self._policy.under_quota(author)}
        sizes = await self._inbox.sizes(limited) if limited else {}
        kept = {}
        for (author, rkey), rev in hints.items():
            sizes[author] = sizes.get(author, 0) + 1
            overflows = author in limited and sizes[author] > self._parts.settings.authors.max_hints
            kept[(author, WHOLE_REPO) if overflows else (author, rkey)] = "" if overflows else rev
        return {Hint(author, rkey, rev) for (author, rkey), rev in kept.items()}
