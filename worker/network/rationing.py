"""Shares each host's request limit among authors and kinds of request, and counts the fetch quota.

A PDS allows one address only so many requests, and a release that finds them spent is late. So each kind of request
stops while some are left for the more urgent kinds, and an author who is allowed only by "*" gets only a share.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from enum import Enum, IntEnum, auto
from http import HTTPStatus

from cachetools import LRUCache

from worker.runtime.clock import after, now, uptime
from worker.runtime.errors import BudgetSpent, HostBusy, OverQuota, RateLimited
from worker.runtime.rate_limit import RateLimit

_LONGEST_WINDOW = timedelta(days=1)
_UNSTATED_WAIT = timedelta(seconds=5)
_PATIENCE = 1
_SAME_WINDOW = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class Budget:
    """One reply's account of a limit. A PDS reports whichever of its limits has the least left."""

    limit: int
    remaining: int
    reset_at: datetime
    seen_at: datetime

    @classmethod
    def of(cls, status: int, headers: Mapping[str, str], now: datetime) -> "Budget | None":
        limit, remaining, reset = (
            _number(headers.get(f"ratelimit-{name}", "")) for name in ("limit", "remaining", "reset")
        )
        refused = status == HTTPStatus.TOO_MANY_REQUESTS
        if refused and (asked_for := retry_time(headers, now)):
            reset_at = asked_for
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


def retry_time(headers: Mapping[str, str], now: datetime) -> datetime | None:
    """Reads `Retry-After`, which is a number of seconds or a date."""
    header = headers.get("retry-after", "")
    seconds = _number(header)
    return http_date(header) if seconds is None else now + timedelta(seconds=seconds)


def http_date(header: str) -> datetime | None:
    try:
        return parsedate_to_datetime(header).replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _number(header: str) -> int | None:
    return int(header) if header.isdecimal() and len(header) <= 10 else None


class Urgency(IntEnum):
    CONFIRM = 0
    CHANGE = 1
    RECONCILE = 2


class Pool(Enum):
    """A host limits some calls apart from the rest."""

    READS = auto()
    DOWNLOADS = auto()  # some hosts count them as reads too, and give no sign of that until they refuse one
    WRITES = auto()  # and logins. `WriteBudget` keeps to their own limit, but hosts count them as reads too


@dataclass(frozen=True, slots=True)
class Purpose:
    """Why a request is made, and which author it is charged to, if any."""

    urgency: Urgency = Urgency.CHANGE
    author: str | None = None


# Each kind of request leaves room for the more urgent ones, in requests at once and in the host's budget.
_AT_ONCE = {Urgency.CONFIRM: 16, Urgency.CHANGE: 12, Urgency.RECONCILE: 8}
_RESERVE = {Urgency.CONFIRM: 0.0, Urgency.CHANGE: 0.2, Urgency.RECONCILE: 0.5}
# These two apply to authors who are allowed only by "*".
_RESERVE_FOR_LISTED = {Urgency.CONFIRM: 0.2, Urgency.CHANGE: 0.4, Urgency.RECONCILE: 0.6}
_AUTHORS_SHARE = {Urgency.CONFIRM: 0.1, Urgency.CHANGE: 0.08, Urgency.RECONCILE: 0.06}


class _Slots:
    """Limits the requests in flight to one host. A slot that comes free goes to the most urgent request."""

    def __init__(self) -> None:
        self._taken = 0
        self._waiting: dict[Urgency, deque[asyncio.Future[None]]] = {urgency: deque() for urgency in Urgency}
        self._served_at = dict.fromkeys(Urgency, uptime())

    async def take(self, urgency: Urgency, host: str) -> None:
        granted = asyncio.get_running_loop().create_future()
        self._waiting[urgency].append(granted)
        self._hand_out()
        try:
            while not granted.done():
                await asyncio.wait([granted], timeout=None if urgency is Urgency.CONFIRM else _PATIENCE)
                # Waiting behind a host that hangs would use up the tasks that other hosts' authors need.
                if not granted.done() and uptime() - self._served_at[urgency] >= _PATIENCE:
                    raise HostBusy(f"{host} is busy with earlier requests", after(2 * _PATIENCE))
        except BaseException:
            if granted.done():
                self.release()
            else:
                with suppress(ValueError):
                    self._waiting[urgency].remove(granted)
            raise

    def release(self) -> None:
        self._taken -= 1
        self._hand_out()

    def _hand_out(self) -> None:
        for urgency, waiting in self._waiting.items():
            while waiting and self._taken < _AT_ONCE[urgency]:
                self._taken += 1
                self._served_at[urgency] = uptime()
                waiting.popleft().set_result(None)


@dataclass(slots=True)
class _Window:
    """What is left of one of a host's limits, and who has used it."""

    budget: Budget | None = None
    blocked_until: datetime | None = None  # by a 429, which no other reply lifts
    spent: Counter[str] = field(default_factory=Counter)
    spent_until: datetime | None = None

    def current(self) -> Budget | None:
        return self.budget if self.budget and self.budget.reset_at > now() else None

    def check(self, host: str, urgency: Urgency, limited: str | None) -> None:
        """Raises Throttled unless a request fits. `limited` is its author, if they get only a share."""
        moment = now()
        if self.blocked_until and self.blocked_until > moment:
            raise RateLimited(f"{host} answered 429", self.blocked_until)
        if self.spent_until and self.spent_until <= moment:
            self.spent = Counter()
            self.spent_until = None

        budget = self.current()
        if budget and budget.spare((_RESERVE_FOR_LISTED if limited else _RESERVE)[urgency]) <= 0:
            raise BudgetSpent(f"the request limit of {host} is used up for now", budget.reset_at)
        if budget and budget.limit and limited:
            share = max(int(budget.limit * _AUTHORS_SHARE[urgency]), 1)
            if self.spent[limited] >= share:
                message = f"the author has had their share of the request limit of {host}"
                raise BudgetSpent(message, self.spent_until or budget.reset_at)

    def charge(self, limited: str | None) -> None:
        if budget := self.current():
            self.budget = replace(budget, remaining=budget.remaining - 1)
        if limited and self.budget:
            self.spent[limited] += 1


@dataclass(slots=True)
class _Host:
    slots: _Slots = field(default_factory=_Slots)
    windows: dict[Pool, _Window] = field(default_factory=lambda: {pool: _Window() for pool in Pool})


class Rationer:
    def __init__(self, under_quota: Callable[[str], bool] = lambda _: False, requests_per_hour: int = 0) -> None:
        self._under_quota = under_quota
        self._hourly = RateLimit(requests_per_hour, 3600, keys=100_000, clock=lambda: now().timestamp())
        self._hosts: LRUCache[str, _Host] = LRUCache(4096)

    def set_quota(self, under_quota: Callable[[str], bool], requests_per_hour: int) -> None:
        """Sets the hourly quota of requests.

        `under_quota` says whether an author is allowed only by "*". Each of those gets `requests_per_hour`.
        """
        self._under_quota = under_quota
        self._hourly.limit = requests_per_hour

    @asynccontextmanager
    async def slot(self, host: str, pool: Pool, purpose: Purpose) -> AsyncIterator[None]:
        """Waits for a slot at the host, and charges one request. Raises Throttled if it may not be made now."""
        state = self._host(host)
        reads = state.windows[Pool.READS]
        if pool is Pool.WRITES:
            reads.charge(None)
            yield
            return
        await state.slots.take(purpose.urgency, host)
        try:
            self._charge(host, [reads] if pool is Pool.READS else [reads, state.windows[pool]], purpose)
            yield
        finally:
            state.slots.release()

    def heard(self, host: str, pool: Pool, budget: Budget | None, *, refused: bool) -> None:
        """Takes note of what a reply says is left."""
        if budget is None:
            return
        window = self._host(host).windows[pool]
        if refused:
            window.blocked_until = max(budget.reset_at, window.blocked_until or budget.reset_at)
            return
        # Replies come out of order, and know nothing of the requests that are still on their way.
        if (known := window.current()) and budget.reset_at < known.reset_at + _SAME_WINDOW:
            budget = replace(budget, remaining=min(budget.remaining, known.remaining))
        window.budget = budget
        window.spent_until = window.spent_until or budget.reset_at

    def is_running_low(self, host: str) -> bool:
        """Says whether a tenth or more of the host's stated budget for reads is gone."""
        budget = self._host(host).windows[Pool.READS].current()
        return budget is not None and budget.spare(0.9) <= 0

    def _host(self, host: str) -> _Host:
        if (state := self._hosts.get(host)) is None:
            state = self._hosts[host] = _Host()
        return state

    def _charge(self, host: str, windows: list[_Window], purpose: Purpose) -> None:
        limited = purpose.author if purpose.author and self._under_quota(purpose.author) else None
        for window in windows:
            window.check(host, purpose.urgency, limited)
        if limited and purpose.urgency is not Urgency.CONFIRM and (wait := self._hourly.spend(limited)):
            raise OverQuota("the author is at authors.max_fetches_per_hour", after(wait))
        for window in windows:
            window.charge(limited)
