"""Limits each solver's guesses at each puzzle, so that answers cannot be found by trying them all."""

from collections import OrderedDict
from collections.abc import Callable
from math import ceil
from time import monotonic

from worker.api.xrpc import XrpcError

_WINDOW = 60
_SOLVERS = 50_000


class RateLimit:
    def __init__(self, per_minute: int, what: str, clock: Callable[[], float] = monotonic) -> None:
        self._per_minute, self._what, self._clock = per_minute, what, clock
        # When each window ends, and the guesses in it. The least recently used comes first.
        # Every guess comes here, and an OrderedDict costs less than the LRU cache of cachetools.
        self._windows: OrderedDict[int, list[float]] = OrderedDict()

    def spend(self, solver: str | None, uri: str) -> None:
        """Counts one attempt, or raises a 429. An attempt that names no solver is not limited."""
        if solver is None:
            return
        key, now = hash((solver, uri)), self._clock()
        window = self._windows.get(key)
        if window is None or window[0] <= now:
            window = self._windows[key] = [now + _WINDOW, 0]
            if len(self._windows) > _SOLVERS:
                self._windows.popitem(last=False)
        self._windows.move_to_end(key)
        if window[1] >= self._per_minute:
            allowed = f"{self._per_minute} {self._what} a minute"
            message = f"A solver may make {allowed} at one puzzle (api.guesses_per_minute)."
            raise XrpcError(429, "RateLimitExceeded", message, {"Retry-After": str(ceil(window[0] - now))})
        window[1] += 1
