"""Works through the inbox: looks at each item, and then closes it, defers it or drops it.

An item only says "look at this record" or "compare this repo". It lives in the database until that has been done, so
a crash loses none, and many changes to one record cost one fetch. `InboxWorker` gives each author a task of their
own, so one slow host delays no other. Each queue has its own share of tasks, so strangers cannot crowd out known
authors. `ItemResults` decides what follows. A known author's item is tried for as long as it takes, because its
announcement holds their puzzle back. An item that is dropped marks its author to be compared in full.
"""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NoReturn

from sqlalchemy.orm import Session

from worker.ingest.fetch import Failed, Fetcher, Gone, Outcome, objection_from
from worker.ingest.intake import KnownAuthors
from worker.ingest.reconcile import Reconciler, Rounds
from worker.network.identity import Resolver
from worker.network.rationing import Urgency
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import ProvedRecord
from worker.runtime.batching import Batcher
from worker.runtime.clock import after, now, seconds_until, this_moment
from worker.runtime.errors import (
    BudgetSpent,
    HostBusy,
    OlderProof,
    OverQuota,
    RelayFailed,
    RemoteError,
    StoreBug,
    Throttled,
    UnknownDid,
    Unresolved,
)
from worker.runtime.logs import log
from worker.runtime.rate_limit import RateLimit
from worker.runtime.tasks import KeyedTasks, Wakeup
from worker.runtime.timing import Timing
from worker.services import Services
from worker.state.deliveries import deliver_again
from worker.state.revisions import store_objections
from worker.state.transitions import Transitions
from worker.store import authors, inbox
from worker.store.inbox import Deferral, InboxItem, Queue

_LONGEST_FETCH_WAIT = 300
_LONGEST_UNKNOWN_AUTHOR_WAIT = 3600
_SHORTEST_UNPROVABLE_WAIT = 60
_LONGEST_UNPROVABLE_WAIT = 86_400
_TRIES_FOR_AN_UNKNOWN_AUTHOR = 40  # about a day's worth
_TRIES_FOR_AN_UNKNOWN_DID = 4
_TRIES_FOR_A_NEWER_PROOF = 5
_TASKS = {Queue.CHANGES: 64, Queue.RECONCILING: 32, Queue.UNKNOWN_AUTHORS: 24, Queue.GONE: 4}
# Choosing the next tasks reads their whole queue. That of reconciling can be long, so its tasks start in groups.
_FEWEST_STARTED = {Queue.CHANGES: 1, Queue.RECONCILING: 16, Queue.UNKNOWN_AUTHORS: 1, Queue.GONE: 1}
# In a rush, the tasks that end in this time share the next query.
_GATHER_SECONDS = 0.02
_TaskKey = tuple[str, bool]  # the author, and whether the task is for their whole repo
_Ready = dict[_TaskKey, list[InboxItem]]


class InboxWorker:
    def __init__(
        self,
        services: Services,
        *,
        transitions: Transitions,
        fetcher: Fetcher,
        reconciler: Reconciler,
        rounds: Rounds,
        results: ItemResults,
        wakeup: Wakeup,
        collection: str,
    ) -> None:
        self._database = services.database
        self._transitions = transitions
        self._fetcher = fetcher
        self._reconciler = reconciler
        self._rounds = rounds
        self._results = results
        self._scheduler = services.scheduler
        self._wakeup = wakeup
        self._collection = collection
        self._queue_of: dict[_TaskKey, Queue] = {}  # of each running task

    async def run(self) -> NoReturn:
        async with asyncio.TaskGroup() as group:
            tasks = KeyedTasks(group, self._finished)
            await self._scheduler.repeat(partial(self._start_tasks, tasks), self._wakeup)

    def _finished(self, key: _TaskKey) -> None:
        del self._queue_of[key]
        self._wakeup.set()

    async def _start_tasks(self, tasks: KeyedTasks[_TaskKey]) -> datetime | None:
        ready, retry_at = await self._database.read(_find_ready, dict(self._queue_of), now())
        for key, items in ready.items():
            self._queue_of[key] = items[0].queue
            tasks.start(key, partial(self._serve, items))
        if len(tasks.running) > 4:
            await asyncio.sleep(_GATHER_SECONDS)
        return retry_at

    async def _serve(self, items: Sequence[InboxItem]) -> None:
        first = items[0]
        announced = first.queue is Queue.CHANGES or (first.queue is Queue.UNKNOWN_AUTHORS and first.rkey)
        urgency = Urgency.CHANGE if announced else Urgency.RECONCILE
        results: list[tuple[InboxItem, Outcome | _Checked]]
        try:
            if first.rkey:
                results = await self._fetch_records(items, urgency)
            else:
                await (self._rounds.sync_all() if inbox.is_full_sync(first) else self._reconciler.check(first, urgency))
                results = [(first, _Checked())]
        except (RemoteError, StoreBug) as error:
            results = [(item, Failed(error)) for item in items]
        await self._results.save(results)

    async def _fetch_records(
        self, items: Sequence[InboxItem], urgency: Urgency
    ) -> list[tuple[InboxItem, Outcome | _Checked]]:
        by_uri = {RecordUri(item.author, self._collection, item.rkey): item for item in items if item.rkey}
        # Only once, and first: `retry` sends a delivery again even if the author's PDS is down.
        if again := [uri.id for uri, item in by_uri.items() if item.forced and item.attempts == 0]:
            await self._transitions.apply(again, deliver_again)
        forced = {uri for uri, item in by_uri.items() if item.forced}
        outcomes = await self._fetcher.fetch(items[0].author, list(by_uri), urgency, forced)
        doubts = {
            uri.id: (by_uri[uri], objection)
            for uri, outcome in outcomes.items()
            if isinstance(outcome, Failed) and (objection := objection_from(outcome.error))
        }
        if doubts:
            await self._transitions.apply(doubts, partial(store_objections, doubts=doubts))
        return [(by_uri[uri], outcome) for uri, outcome in outcomes.items()]


def _find_ready(session: Session, running: dict[_TaskKey, Queue], moment: datetime) -> tuple[_Ready, datetime | None]:
    ready: _Ready = {}
    busy, retries = Counter(running.values()), []
    for queue, (is_ready, retry_at) in inbox.queue_states(session, moment).items():
        retries += [retry_at] if retry_at else []
        free = _TASKS[queue] - busy[queue]
        if is_ready and free >= _FEWEST_STARTED[queue]:
            ready |= inbox.ready_items(session, queue, moment, {*running, *ready}, free)
    return ready, min(retries, default=None)


@dataclass(frozen=True, slots=True)
class _Checked:
    """A check of an author's whole repo went well."""


@dataclass(frozen=True, slots=True)
class _Done:
    item: InboxItem


@dataclass(frozen=True, slots=True)
class _Dropped:
    """The item is given up, and its author is to be compared in full."""

    item: InboxItem
    error: str | None = None  # None if nothing went wrong: the account or the record is gone
    keep_author: bool = False  # even if nothing of theirs is stored


_Step = _Done | _Dropped | Deferral


class ItemResults:
    def __init__(self, services: Services, known_authors: KnownAuthors, resolver: Resolver) -> None:
        self._database = services.database
        self._known_authors = known_authors
        self._resolver = resolver
        self._timing = services.timing
        self._steps = Batcher.without_results(self._store, 500)
        self._unknown_authors_lines = RateLimit(10, 60)

    async def save(self, results: Sequence[tuple[InboxItem, Outcome | _Checked]]) -> None:
        """Closes, defers or drops each of one author's items, according to its outcome."""
        steps = [self._next_step(item, outcome) for item, outcome in results]
        for result in await self._steps.submit_all(steps):
            if result:
                raise result
        self._log(steps)

    def _next_step(self, item: InboxItem, outcome: Outcome | _Checked) -> _Step:
        match outcome:
            case ProvedRecord() if item.announcement:
                if item.announcement.is_proved_by(outcome.as_of(this_moment())):
                    return _Done(item)
                return self._after_failure(item, OlderProof())
            case Failed(error):
                return self._after_failure(item, error)
            case Gone() if item.announcement and item.author in self._known_authors.dids:
                # If the account or the record comes back, the announcement must still win over an older proof.
                age = (now() - item.announcement.first_at).total_seconds()
                return Deferral(item, after(retry_unprovable(age)), gone=True)
            case Gone():
                return _Dropped(item)
        return _Done(item)

    def _after_failure(self, item: InboxItem, error: Exception) -> _Step:
        if isinstance(error, OlderProof):
            # The author may have moved, and left their old PDS serving its last state.
            self._resolver.forget(item.author)
        if isinstance(error, HostBusy) or (isinstance(error, BudgetSpent) and item.queue is not Queue.CHANGES):
            return Deferral(item, error.until, failing_since=item.failing_since, gone=item.queue is Queue.GONE)
        known, announced = item.author in self._known_authors.dids, item.announcement is not None
        wait = retry_fetch(error, item.attempts + 1, self._timing, known_author=known, announced=announced)
        if wait is None:
            return _Dropped(item, str(error), keep_author=bool(item.rkey) and not isinstance(error, UnknownDid))
        pds_failed = not isinstance(error, RelayFailed | OverQuota | StoreBug)
        failing_since = (item.failing_since or now()) if pds_failed else None
        return Deferral(item, after(wait), str(error), failing_since, unresolved=isinstance(error, Unresolved))

    async def _store(self, steps: list[_Step]) -> None:
        await self._database.write(self._apply, steps)

    def _apply(self, session: Session, steps: Sequence[_Step]) -> None:
        moment, dropped = now(), [step for step in steps if isinstance(step, _Dropped)]
        deferrals = [step for step in steps if isinstance(step, Deferral)]
        inbox.close_items(session, [step.item for step in steps if not isinstance(step, Deferral)])
        inbox.defer_items(session, deferrals)
        authors.add_authors(session, {step.item.author for step in dropped if step.keep_author}, moment)
        authors.mark_gap(session, {step.item.author for step in dropped}, in_full=True)
        for item in (step.item for step in deferrals if _lies_ahead(step.item, moment)):
            inbox.restart_announcement(session, item, moment)

    def _log(self, steps: Sequence[_Step]) -> None:
        failed = [step for step in steps if isinstance(step, Deferral) and step.error and step.item.attempts == 0]
        dropped = [step for step in steps if isinstance(step, _Dropped) and step.error]
        if failed and self._may_log(failed[0].item):
            log.warning("fetch.failed", author=failed[0].item.author, error=failed[0].error, hints=len(failed))
        if dropped and self._may_log(dropped[0].item):
            log.warning("fetch.abandoned", author=dropped[0].item.author, error=dropped[0].error, hints=len(dropped))

    def _may_log(self, item: InboxItem) -> bool:
        return item.author in self._known_authors.dids or self._unknown_authors_lines.allows()


def _lies_ahead(item: InboxItem, moment: datetime) -> bool:
    """Says whether the clock has been set back since the announcement, so that no proof could count as later."""
    announced = item.announcement
    return announced is not None and max(announced.first_at, announced.unversioned_at or moment) > moment


def retry_fetch(
    error: Exception, failures: int, timing: Timing, *, known_author: bool, announced: bool
) -> float | None:
    """Returns the seconds until an item is tried again, or None if it is given up."""
    # An announced change is asked for until it is proved, since it holds its puzzle back until then.
    if isinstance(error, OlderProof) and not announced and failures > _TRIES_FOR_A_NEWER_PROOF:
        return None
    if not known_author:
        tries = _TRIES_FOR_AN_UNKNOWN_DID if isinstance(error, UnknownDid) else _TRIES_FOR_AN_UNKNOWN_AUTHOR
        if failures >= tries:
            return None
    if isinstance(error, Throttled):
        return seconds_until(error.until)
    return timing.backoff(failures, longest=_LONGEST_FETCH_WAIT if known_author else _LONGEST_UNKNOWN_AUTHOR_WAIT)


def retry_unprovable(age: float) -> float:
    """Returns the wait for a change, announced `age` seconds ago, to a record or account that its PDS says is gone.

    Most never come back, so the wait grows with the age.
    """
    return min(max(age / 4, _SHORTEST_UNPROVABLE_WAIT), _LONGEST_UNPROVABLE_WAIT)
