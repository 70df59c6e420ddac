"""Judges how far behind a connection to the source is, from the times in its frames."""

import math
import random
from collections import deque
from collections.abc import Callable, Sequence
from datetime import datetime
from statistics import median_high

CAUGHT_UP_SECONDS = 10
FEWEST_AGES = 9
_SAMPLE = 16  # of each batch, since parsing every frame's time would cost as much as reading the frame


class Lag:
    """The median age of the frames of the last `window` seconds, or of the last few frames if there were fewer.

    Each PDS writes the time in its own frames. So some live frames are hours old, and some replayed ones look fresh.
    """

    def __init__(self, window: float, sent_at: Callable[[object], datetime | None]) -> None:
        self._window = window
        self._sent_at = sent_at
        self._ages: deque[tuple[float, float]] = deque()  # each after the uptime at which it was measured
        self.seconds: float | None = None  # None until there are enough frames to tell

    @property
    def caught_up(self) -> bool:
        return self.seconds is not None and self.seconds <= CAUGHT_UP_SECONDS

    def add(self, stamps: Sequence[object], heard_at: float, uptime: float) -> None:
        """Takes in the times, as they were sent, of a batch of frames that was read at the Unix time `heard_at`."""
        # A fixed stride could fall in step with one host's frames.
        for stamp in random.sample(stamps, _SAMPLE) if len(stamps) > _SAMPLE else stamps:
            if sent_at := self._sent_at(stamp):
                self._ages.append((uptime, max(heard_at - sent_at.timestamp(), 0)))
        while len(self._ages) > FEWEST_AGES and self._ages[0][0] < uptime - self._window:
            self._ages.popleft()
        if len(self._ages) >= FEWEST_AGES:
            self.seconds = median_high(age for _, age in self._ages)

    def clear(self) -> None:
        """Takes note that the source has nothing to replay. That counts as a few frames that came on time."""
        self._ages = deque([(-math.inf, 0.0)] * FEWEST_AGES)
        self.seconds = 0
