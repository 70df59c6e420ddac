"""Works through the inbox. Each author has a task of their own, so one slow host delays no other."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import NoReturn

from sqlalchemy.orm import Session

from worker.ingest.fetch import Fetcher
from worker.ingest.hint_results import HintResults
from worker.ingest.outcomes import Checked, Failed, Outcome
from worker.ingest.reconcile import Reconciler
from worker.ingest.rounds import Rounds
from worker.network.rationing import Urgency
from worker.puzzles.names import RecordUri
from worker.runtime.clock import now
from worker.runtime.errors import RemoteError, StoreBug
from worker.runtime.scheduler import Scheduler
from worker.runtime.tasks import KeyedTasks, Wakeup
from worker.state.transitions import PuzzleTransaction, Transitions
from worker.store import inbox
from worker.store.database import Database
from worker.store.deliveries import load_deliveries, requeue
from worker.store.inbox import Hint, Queue

_TASKS = {Queue.CHANGES: 64, Queue.RECONCILING: 32, Queue.UNKNOWN_AUTHORS: 24, Queue.GONE: 4}
# Choosing the next tasks reads their whole queue. That of reconciling can be long, so its tasks start in groups.
_FEWEST_STARTED = {Queue.CHANGES: 1, Queue.RECONCILING: 16, Queue.UNKNOWN_AUTHORS: 1, Queue.GONE: 1}
# In a rush, the tasks that end in this time share the next query.
_GATHER_SECONDS = 0.02

_TaskKey = tuple[str, bool]  # the author, and whether the task is for their whole repo
_Ready = dict[_TaskKey, list[Hint]]


class InboxWorker:
    def __init__(
        self,
        *,
        database: Database,
        transitions: Transitions,
        fetcher: Fetcher,
        reconciler: Reconciler,
        rounds: Rounds,
        results: HintResults,
        scheduler: Scheduler,
        wakeup: Wakeup,
        collection: str,
    ) -> None:
        self._database, self._transitions, self._fetcher = database, transitions, fetcher
        self._reconciler, self._rounds, self._results = reconciler, rounds, results
        self._scheduler, self._wakeup, self._collection = scheduler, wakeup, collection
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
        for key, hints in ready.items():
            self._queue_of[key] = hints[0].queue
            tasks.start(key, partial(self._serve, hints))
        if len(tasks.running) > 4:
            await asyncio.sleep(_GATHER_SECONDS)
        return retry_at

    async def _serve(self, hints: Sequence[Hint]) -> None:
        first = hints[0]
        announced = first.queue is Queue.CHANGES or (first.queue is Queue.UNKNOWN_AUTHORS and first.rkey)
        urgency = Urgency.CHANGE if announced else Urgency.RECONCILE
        results: list[tuple[Hint, Outcome | Checked]]
        try:
            if first.rkey:
                results = await self._fetch_records(hints, urgency)
            else:
                await (self._rounds.sync_all() if inbox.is_full_sync(first) else self._reconciler.check(first, urgency))
                results = [(first, Checked())]
        except (RemoteError, StoreBug) as error:
            results = [(hint, Failed(error)) for hint in hints]
        await self._results.save(results)

    async def _fetch_records(self, hints: Sequence[Hint], urgency: Urgency) -> list[tuple[Hint, Outcome | Checked]]:
        by_uri = {RecordUri(hint.author, self._collection, hint.rkey): hint for hint in hints if hint.rkey}
        # Only once, and first: `retry` sends a delivery again even if the author's PDS is down.
        if again := [uri.id for uri, hint in by_uri.items() if hint.forced and hint.attempts == 0]:
            await self._transitions.apply(again, _deliver_again)
        forced = {uri for uri, hint in by_uri.items() if hint.forced}
        outcomes = await self._fetcher.fetch(hints[0].author, list(by_uri), urgency, forced)
        return [(by_uri[uri], outcome) for uri, outcome in outcomes.items()]


def _find_ready(session: Session, running: dict[_TaskKey, Queue], moment: datetime) -> tuple[_Ready, datetime | None]:
    ready: _Ready = {}
    busy, retries = Counter(running.values()), []
    for queue, (is_ready, retry_at) in inbox.queue_states(session, moment).items():
        retries += [retry_at] if retry_at else []
        free = _TASKS[queue] - busy[queue]
        if is_ready and free >= _FEWEST_STARTED[queue]:
            ready |= inbox.ready_hints(session, queue, moment, {*running, *ready}, free)
    return ready, min(retries, default=None)


def _deliver_again(transaction: PuzzleTransaction) -> None:
    for delivery in load_deliveries(transaction.session, transaction.puzzles):
        delivery.attempts = 1
        requeue(delivery, transaction.now)
        transaction.changes.deliveries = True
