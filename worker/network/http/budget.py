"""Reads how many requests a host has left to give, from its `ratelimit-*` headers and its 429s."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http import HTTPStatus

_LONGEST_WINDOW = timedelta(days=1)
_UNSTATED_WAIT = timedelta(seconds=5)


@dataclass(frozen=True, slots=True)
class Budget:
    """One reply's account of a limit. A PDS reports whichever of its limits has the least left."""

    limit: int
    remaining: int
    reset_at: datetime
    seen_at: datetime

    @classmethod
    def of(cls, status: int, headers: Mapping[str, str], now: datetime) -> "Budget | None":
        limit, remaining, reset, retry_after = (
            _number(headers.get(name, ""))
            for name in ("ratelimit-limit", "ratelimit-remaining", "ratelimit-reset", "retry-after")
        )
        refused = status == HTTPStatus.TOO_MANY_REQUESTS
        if refused and retry_after is not None:
            reset_at = now + timedelta(seconds=retry_after)
        elif reset is not None and (refused or remaining is not None):
            # The header is rounded down. The IETF draft counts seconds from now; the PDS, from 1970.
            reset_at = (datetime.fromtimestamp(0, UTC) if reset > 10**9 else now) + timedelta(seconds=reset + 1)
        elif refused:
            reset_at = now + _UNSTATED_WAIT
        else:
            return None
        reset_at = min(max(reset_at, now + timedelta(seconds=1)), now + _LONGEST_WINDOW)
        return cls(limit or 0, 0 if refused else remaining or 0, reset_at, now)

    def spare(self, reserved_share: float) -> int:
        """Returns what may be spent if this share of the limit is to be left."""
        return self.remaining - int(self.limit * reserved_share)


def _number(header: str) -> int | None:
    return int(header) if header.isdecimal() and len(header) <= 10 else None
