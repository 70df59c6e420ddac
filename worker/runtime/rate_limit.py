"""Counts uses in fixed windows of time."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from worker.runtime.clock import uptime


@dataclass(slots=True)
class _Window:
    ends_at: float
    uses: int = 0


class RateLimit:
    """Allows each key `limit` uses in `seconds`. Past `keys` keys, it forgets the one that has been quiet longest."""

    def __init__(self, limit: int, seconds: float, *, keys: int = 1, clock: Callable[[], float] = uptime) -> None:
        self.limit = limit
        self._seconds = seconds
        self._most_keys = keys
        self._clock = clock
        # Every guess comes here, and an OrderedDict costs less than the LRU cache of cachetools.
        self._windows: OrderedDict[Hashable, _Window] = OrderedDict()

    def spend(self, key: Hashable = None) -> float:
        """Counts one use and returns 0 or, if none is left, returns the seconds until there are more."""
        window, now = self._windows.get(key), self._clock()
        if window is None or window.ends_at <= now:
            window = self._windows[key] = _Window(now + self._seconds)
            if len(self._windows) > self._most_keys:
                self._windows.popitem(last=False)
        self._windows.move_to_end(key)
        if window.uses >= self.limit:
            return window.ends_at - now
        window.uses += 1
        return 0

    def allows(self, key: Hashable = None) -> bool:
        return not self.spend(key)
