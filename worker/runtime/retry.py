"""What is retried and what is not. Each kind of call has one function, which returns a wait in seconds.

Where a function returns None, the call is given up.
"""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

from worker.runtime.clock import now
from worker.runtime.errors import (
    OlderProof,
    RecordHidden,
    Refused,
    RemoteError,
    StoreBug,
    StoreError,
    Throttled,
    UnknownDid,
    WrongLogin,
)
from worker.runtime.timing import Timing

T = TypeVar("T")
_LONGEST_FETCH_WAIT = 300
_LONGEST_CONFIRM_WAIT = 10
_BRISK_CONFIRM_TRIES = 30
_LONGEST_SOURCE_WAIT = 600
_LONGEST_WEBHOOK_WAIT = 600
_LONGEST_UNKNOWN_AUTHOR_WAIT = 3600
_SHORTEST_UNPROVABLE_WAIT = 60
_LONGEST_UNPROVABLE_WAIT = 86_400
_TRIES_FOR_AN_UNKNOWN_AUTHOR = 40  # about a day's worth
_TRIES_FOR_AN_UNKNOWN_DID = 4
_TRIES_FOR_A_NEWER_PROOF = 5


def retry_fetch(
    error: Exception, failures: int, timing: Timing, *, known_author: bool, announced: bool
) -> float | None:
    """Decides for a hint in the inbox. An author is known if they are listed by DID, or have stored puzzles."""
    # An announced change is asked for until it is proved, since it holds its puzzle back until then.
    if isinstance(error, OlderProof) and not announced and failures > _TRIES_FOR_A_NEWER_PROOF:
        return None
    if not known_author:
        tries = _TRIES_FOR_AN_UNKNOWN_DID if isinstance(error, UnknownDid) else _TRIES_FOR_AN_UNKNOWN_AUTHOR
        if failures >= tries:
            return None
    if isinstance(error, Throttled):
        return _wait_for(error)
    return timing.backoff(failures, longest=_LONGEST_FETCH_WAIT if known_author else _LONGEST_UNKNOWN_AUTHOR_WAIT)


def retry_unprovable(age: float) -> float:
    """Decides for a change, announced `age` seconds ago, to a record or an account that its PDS says is gone.

    Most never come back, so the wait grows with the age.
    """
    return min(max(age / 4, _SHORTEST_UNPROVABLE_WAIT), _LONGEST_UNPROVABLE_WAIT)


def retry_confirmation(error: Exception | None, failures: int, timing: Timing, *, held: bool) -> float:
    """Decides for a due puzzle that has not gone out. It is never given up, so a long outage slows its retries."""
    longest = (timing.longest_retry if held else _LONGEST_CONFIRM_WAIT) * max(failures / _BRISK_CONFIRM_TRIES, 1)
    wait = timing.backoff(failures, longest=min(longest, _LONGEST_FETCH_WAIT))
    # Before its reset, a try at a throttled host makes no request, but it does notice if the puzzle is held by now.
    return min(wait, _wait_for(error)) if isinstance(error, Throttled) else wait


def retry_delivery(error: Exception, failures: int, timing: Timing, *, takedown: bool) -> float | None:
    """Decides for a write to an output. Only a refusal of its content is final, and a takedown never is."""
    if isinstance(error, Throttled | WrongLogin):
        return _wait_for(error)
    final = isinstance(error, RecordHidden) or is_about_content(error)
    return None if final and not takedown else timing.backoff(failures)


def retry_source(error: RemoteError, failures: int, timing: Timing) -> float:
    """Decides for the connection to the source. It is never given up."""
    asked_for = min(_wait_for(error), _LONGEST_SOURCE_WAIT) if isinstance(error, Throttled) else 0
    return asked_for + timing.backoff(failures)


def retry_webhook(error: RemoteError, failures: int, timing: Timing) -> float:
    """Decides for an event that the site has not taken. It is never given up, since the rest wait behind it."""
    asked_for = min(_wait_for(error), _LONGEST_WEBHOOK_WAIT) if isinstance(error, Throttled) else 0
    return max(asked_for, timing.backoff(failures))


async def retry_store(work: Callable[[], Awaitable[T]], timing: Timing) -> T:
    """Repeats `work` until the store takes it. The store logs its own failures."""
    bugs = 0
    while True:
        try:
            return await work()
        except StoreError:
            await asyncio.sleep(timing.backoff(1))
        except StoreBug:
            bugs += 1
            await asyncio.sleep(timing.backoff(bugs))


def is_about_login(error: Exception) -> bool:
    # An expired or revoked token is a 400, not a 401.
    return isinstance(error, Refused) and (
        error.status == HTTPStatus.UNAUTHORIZED or error.name in ("ExpiredToken", "InvalidToken")
    )


def is_about_content(error: Exception) -> bool:
    """Says whether the same write would be refused again, whatever became of the login, the account or a proxy."""
    if not isinstance(error, Refused) or is_about_login(error):
        return False
    return error.status in (400, 413, 422) and not error.name.startswith(("Repo", "Account"))


def _wait_for(error: Throttled | WrongLogin) -> float:
    return max((error.until - now()).total_seconds(), 0)
