"""Limits each solver's guesses at each puzzle, so that answers cannot be found by trying them all."""

from collections.abc import Callable
from math import ceil
from time import monotonic

from cachetools import LRUCache

from worker.api.xrpc import XrpcError

_WINDOW = 60
_SOLVERS = 50_000


class RateLimit:
    def __init__(self, per_minute: int, clock: Callable[[], float] = monotonic) -> None:
        self._per_minute, self._clock = per_minute, clock
        self._windows: LRUCache[int, list[float]] = LRUCache(_SOLVERS)  # when each ends, and the guesses in it

    def spend(self, solver: str, uri: str) -> None:
        key, now = hash((solver, uri)), self._clock()
        window = self._windows.get(key)
        if window is None or window[0] <= now:
            window = self._windows[key] = [now + _WINDOW, 0]
        if window[1] >= self._per_minute:
            message = f"A solver may make {self._per_minute} guesses a minute at one puzzle (api.guesses_per_minute)."
            raise XrpcError(429, "RateLimitExceeded", message, {"Retry-After": str(ceil(window[0] - now))})
        window[1] += 1
