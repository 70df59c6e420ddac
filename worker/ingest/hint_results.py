"""Closes each hint that has been looked at, or sets its retry. Dropping one marks its author to be compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from worker.ingest.followed import FollowedAuthors
from worker.ingest.outcomes import Checked, Failed, Fetched, Gone, Outcome
from worker.network.identity import Resolver
from worker.puzzles.release_rule import Confirmation
from worker.runtime.batching import Batcher
from worker.runtime.clock import Moment, after, now
from worker.runtime.errors import BudgetSpent, HostBusy, OlderProof, OverQuota, RelayFailed, StoreBug, UnknownDid
from worker.runtime.logs import LineLimit, log
from worker.runtime.retry import retry_fetch, retry_unprovable
from worker.runtime.timing import Timing
from worker.store import authors, inbox
from worker.store.database import Database
from worker.store.inbox import Deferral, Hint, Queue


@dataclass(frozen=True, slots=True)
class _Done:
    hint: Hint


@dataclass(frozen=True, slots=True)
class _Dropped:
    """The hint is given up, and its author is to be compared in full."""

    hint: Hint
    error: str | None = None  # None if nothing went wrong: the account or the record is gone
    keep_author: bool = False  # even if nothing of theirs is stored


_Step = _Done | _Dropped | Deferral


class HintResults:
    def __init__(self, database: Database, followed: FollowedAuthors, resolver: Resolver, timing: Timing) -> None:
        self._database, self._followed = database, followed
        self._resolver, self._timing = resolver, timing
        self._steps = Batcher.without_results(self._store, 500)
        self._unknown_authors_lines = LineLimit(10, 60)

    async def save(self, results: Sequence[tuple[Hint, Outcome | Checked]]) -> None:
        """Closes, defers or drops each of one author's hints, according to its outcome."""
        steps = [self._next_step(hint, outcome) for hint, outcome in results]
        for result in await self._steps.submit_all(steps):
            if result:
                raise result
        self._log(steps)

    def _next_step(self, hint: Hint, outcome: Outcome | Checked) -> _Step:
        match outcome:
            case Fetched(cid, rev, asked) if hint.announcement:
                if hint.announcement.is_proved_by(Confirmation(cid, rev, asked.as_of(Moment()))):
                    return _Done(hint)
                return self._after_failure(hint, OlderProof())
            case Failed(error):
                return self._after_failure(hint, error)
            case Gone() if hint.announcement and hint.author in self._followed.dids:
                # If the account or the record comes back, the announcement must still win over an older proof.
                age = (now() - hint.announcement.first_at).total_seconds()
                return Deferral(hint, after(retry_unprovable(age)), gone=True)
            case Gone():
                return _Dropped(hint)
        return _Done(hint)

    def _after_failure(self, hint: Hint, error: Exception) -> _Step:
        if isinstance(error, OlderProof):
            # The author may have moved, and left their old PDS serving its last state.
            self._resolver.forget(hint.author)
        if isinstance(error, HostBusy) or (isinstance(error, BudgetSpent) and hint.queue is not Queue.CHANGES):
            return Deferral(hint, error.until, failing_since=hint.failing_since, gone=hint.queue is Queue.GONE)
        known, announced = hint.author in self._followed.dids, hint.announcement is not None
        wait = retry_fetch(error, hint.attempts + 1, self._timing, known_author=known, announced=announced)
        if wait is None:
            return _Dropped(hint, str(error), keep_author=bool(hint.rkey) and not isinstance(error, UnknownDid))
        pds_failed = not isinstance(error, RelayFailed | OverQuota | StoreBug)
        return Deferral(hint, after(wait), str(error), (hint.failing_since or now()) if pds_failed else None)

    async def _store(self, steps: list[_Step]) -> None:
        await self._database.write(self._apply, steps)

    def _apply(self, session: Session, steps: Sequence[_Step]) -> None:
        moment, dropped = now(), [step for step in steps if isinstance(step, _Dropped)]
        deferrals = [step for step in steps if isinstance(step, Deferral)]
        inbox.close_hints(session, [step.hint for step in steps if not isinstance(step, Deferral)])
        inbox.defer_hints(session, deferrals)
        authors.add_authors(session, {step.hint.author for step in dropped if step.keep_author}, moment)
        authors.mark_gap(session, {step.hint.author for step in dropped}, in_full=True)
        for hint in (step.hint for step in deferrals if _lies_ahead(step.hint, moment)):
            inbox.restart_announcement(session, hint, moment)

    def _log(self, steps: Sequence[_Step]) -> None:
        failed = [step for step in steps if isinstance(step, Deferral) and step.error and step.hint.attempts == 0]
        dropped = [step for step in steps if isinstance(step, _Dropped) and step.error]
        if failed and self._may_log(failed[0].hint):
            log.warning("fetch.failed", author=failed[0].hint.author, error=failed[0].error, hints=len(failed))
        if dropped and self._may_log(dropped[0].hint):
            log.warning("fetch.abandoned", author=dropped[0].hint.author, error=dropped[0].error, hints=len(dropped))

    def _may_log(self, hint: Hint) -> bool:
        return hint.author in self._followed.dids or self._unknown_authors_lines.allows()


def _lies_ahead(hint: Hint, moment: datetime) -> bool:
    """Says whether the clock has been set back since the announcement, so that no proof could count as later."""
    announced = hint.announcement
    return announced is not None and max(announced.first_at, announced.unversioned_at or moment) > moment
