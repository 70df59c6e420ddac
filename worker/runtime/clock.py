"""The time of day, and a clock that counts pauses."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

# Linux's ordinary monotonic clock stops while the machine is suspended. Elsewhere it does not.
_COUNTS_PAUSES = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def now() -> datetime:
    return datetime.now(UTC)


def after(seconds: float) -> datetime:
    return now() + timedelta(seconds=seconds)


def uptime() -> float:
    """Returns seconds on a clock that never jumps, and that runs on while the process or the machine is paused."""
    return time.clock_gettime(_COUNTS_PAUSES)


@dataclass(frozen=True, slots=True)
class Moment:
    """An instant, as both clocks read it. `Moment()` is now."""

    wall: datetime = field(default_factory=now)
    uptime: float = field(default_factory=uptime)

    def age(self) -> float:
        """Returns the seconds since, by whichever clock has run further, so that no jump makes it look recent."""
        return max((now() - self.wall).total_seconds(), uptime() - self.uptime)

    def as_of(self, later: "Moment") -> datetime:
        """Returns its time of day, moved back if the clock has been set back since."""
        return min(self.wall, later.wall - timedelta(seconds=later.uptime - self.uptime))
