"""The time of day, and a clock that counts pauses.

If the time of day jumps backwards, nothing is taken down, but the waits for retries and request limits that are under
way get longer. A restart ends them.
"""

import sys
import time
from datetime import UTC, datetime, timedelta

from worker.puzzles.times import Moment

# Linux's monotonic clock stops while the machine is suspended. That of macOS does not.
_COUNTS_PAUSES = time.CLOCK_BOOTTIME if sys.platform == "linux" else time.CLOCK_MONOTONIC


def now() -> datetime:
    return datetime.now(UTC)


def after(seconds: float) -> datetime:
    return now() + timedelta(seconds=seconds)


def seconds_until(later: datetime) -> float:
    """Returns 0 for a time that has passed."""
    return max((later - now()).total_seconds(), 0)


def uptime() -> float:
    """Returns seconds on a clock that never jumps, and that runs on while the process or the machine is paused."""
    return time.clock_gettime(_COUNTS_PAUSES)


def this_moment() -> Moment:
    return Moment(now(), uptime())


def seconds_since(moment: Moment) -> float:
    return moment.seconds_until(this_moment())
