"""Waits until a site has judged a record that was just written."""

import asyncio
from dataclasses import dataclass
from typing import Literal

from worker.authoring.own_repo import OwnRecord
from worker.authoring.site_view import AuthorNotAllowed, AuthorUnlisted, SiteStatus, SiteView
from worker.ipuz import Problem
from worker.puzzles.lifecycle import State
from worker.runtime.clock import uptime
from worker.runtime.errors import RemoteError

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0
# A puzzle that is accepted and due gets this long to go out, so that the author is told that it is live.
_RELEASE_SECONDS = 3
# A site whose lookup of a listed author failed gets this long to look them up again for their record.
_LOOKUP_SECONDS = 3
_NOT_ALLOWED = "Your account is not allowed to publish there."
_UNLISTED = "It takes only the authors that it lists, and does not know your account; ask whether you are allowed."


@dataclass(frozen=True, slots=True)
class SiteVerdict:
    outcome: Literal["accepted", "refused", "unknown"]
    why: str
    state: str | None = None
    problems: tuple[Problem, ...] = ()


async def wait_for_verdict(view: SiteView, record: OwnRecord, seconds: float) -> SiteVerdict:
    started = uptime()
    deadline, pause = started + seconds, _FIRST_PAUSE
    verdict, cause = None, "the site has not fetched this version"
    while True:
        try:
            status = await view.status(record.uri)
        except AuthorNotAllowed:
            return SiteVerdict("refused", _NOT_ALLOWED)
        except RemoteError as error:
            if isinstance(error, AuthorUnlisted) and uptime() >= started + _LOOKUP_SECONDS:
                return verdict or SiteVerdict("unknown", _UNLISTED)
            # An open site knows neither a new author nor their puzzle until it has fetched the record.
            cause = str(error)
        else:
            if not status.author_allowed:
                return SiteVerdict("refused", _NOT_ALLOWED, status.state)
            if status.latest_cid == record.cid:
                verdict, deadline = _verdict(status), min(deadline, uptime() + _RELEASE_SECONDS)
                if verdict.outcome == "refused" or not _is_going_out(status):
                    return verdict
            else:
                cause = f"the site has not fetched this version, and says of the last one: {status.why.rstrip('.')}"
        if uptime() >= deadline:
            return verdict or SiteVerdict("unknown", f"After {seconds:g} s, {cause}.")
        await asyncio.sleep(min(pause, deadline - uptime()))
        pause = min(pause * 1.5, _LONGEST_PAUSE)


def _verdict(status: SiteStatus) -> SiteVerdict:
    # A live puzzle and a draft keep their state when their latest record has errors.
    has_errors = any(problem.severity == "error" for problem in status.problems)
    refused = has_errors or status.state in (State.REJECTED, State.WITHDRAWN)
    return SiteVerdict("refused" if refused else "accepted", status.why, status.state, tuple(status.problems))


def _is_going_out(status: SiteStatus) -> bool:
    is_edit_waiting = status.diagnosis == "live" and status.live_cid != status.latest_cid
    return is_edit_waiting or status.diagnosis in ("waiting-for-confirmation", "delivering")
