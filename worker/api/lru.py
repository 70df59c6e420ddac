"""A cache with a bound in bytes, in which callers who miss together share one load."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, Protocol, TypeVar

from cachetools import LRUCache

# What the cache itself spends on an entry: its key and its places in three tables, with room to spare.
ENTRY_BYTES = 1000


class Weighed(Protocol):
    @property
    def weight(self) -> int:
        """At least the bytes of memory that it holds."""


T = TypeVar("T", bound=Weighed)


class LoadingCache(Generic[T]):
    """Loads the value of a key when it is first asked for, and keeps the most recently used.

    It also remembers that a key has no value, for those who poll in the seconds before a release.
    The last value that was larger than the whole bound is kept beside it, as such a value costs the most to load.
    """

    def __init__(self, load: Callable[[str], Awaitable[T | None]], size: int) -> None:
        self._load = load
        self._entries: LRUCache[str, T | None] = LRUCache(size, _weight)
        self._oversized: dict[str, T | None] = {}
        self._loading: dict[str, asyncio.Task[T | None]] = {}

    async def get(self, key: str) -> T | None:
        try:
            return self._entries[key]
        except KeyError:
            if key in self._oversized:
                return self._oversized[key]
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(self._load_and_keep(key), name="load puzzle")
        return await asyncio.shield(self._loading[key])

    def forget(self, key: str) -> None:
        self._entries.pop(key, None)
        self._oversized.pop(key, None)
        self._loading.pop(key, None)

    def clear(self) -> None:
        self._entries.clear()
        self._oversized.clear()
        self._loading.clear()

    async def _load_and_keep(self, key: str) -> T | None:
        try:
            value = await self._load(key)
        finally:
            # If the key was forgotten meanwhile, what this load read may be stale, and must not be kept.
            if current := self._loading.get(key) is asyncio.current_task():
                del self._loading[key]
        if current and _weight(value) <= self._entries.maxsize:
            self._entries[key] = value
        elif current:
            self._oversized = {key: value}
        return value


def _weight(value: Weighed | None) -> int:
    return ENTRY_BYTES + (value.weight if value else 0)
