"""Lets one part of the worker see that another is at work."""

from time import monotonic


class Activity:
    """A context manager around each piece of work."""

    def __init__(self) -> None:
        self._running, self._ended_at = 0, float("-inf")

    def __enter__(self) -> None:
        self._running += 1

    def __exit__(self, *_: object) -> None:
        self._running -= 1
        self._ended_at = monotonic()

    def within(self, seconds: float) -> bool:
        """Says whether any work is running, or ended in the last `seconds`."""
        return self._running > 0 or monotonic() - self._ended_at < seconds
