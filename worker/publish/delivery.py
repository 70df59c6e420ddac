"""The delivery loop, which makes the writes and deletes that one output is waiting for, and what an output must do."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NoReturn, Protocol

from worker.network.session import is_about_login
from worker.puzzles.verdict import Rules
from worker.runtime.batching import Batcher
from worker.runtime.clock import after, now, seconds_until
from worker.runtime.errors import LoginRefused, RecordHidden, Refused, RemoteError, Throttled, WorkerError
from worker.runtime.logs import log
from worker.runtime.tasks import Wakeup, retry_store
from worker.runtime.timing import Timing
from worker.services import Services
from worker.store import deliveries
from worker.store.deliveries import FORMER, Copy, FailedWrite, Write
from worker.store.outputs import Place

_LONGEST_PAUSE = 5


@dataclass(frozen=True, slots=True)
class WriteResult:
    write: Write
    error: WorkerError | None = None


class Writable(Protocol):
    """All that a former output must do."""

    name: str

    async def write(self, writes: Sequence[Write]) -> list[WriteResult]:
        """Makes as many of the writes as suits it, the first ones first. Each is safe to repeat.

        Raises RemoteError if it could not begin.
        """


class Output(Writable, Protocol):
    """Each of these methods raises RemoteError or OSError if it fails."""

    async def locate(self) -> Place: ...

    async def survives(self, *, was_used: bool) -> bool:
        """Says whether it has kept what it was given, so that a puzzle which it lacks was removed.

        `was_used` says that the site is known to have published to this very place.
        """

    def copies(self) -> AsyncIterator[list[Copy]]:
        """Lists all that it holds."""

    async def repair(self) -> None:
        """Mends whatever it keeps beside the copies, once those have been listed and compared with the store."""


class Deliverer:
    def __init__(self, services: Services, output: Writable, rules: Rules, *, read: bool) -> None:
        """`read` says whether an audit has listed the output since it, or the database, was new or restored."""
        self.read = read
        self._rules = rules
        self._output = output
        self._name = output.name
        self._database = services.database
        self._scheduler = services.scheduler
        self._health = services.health
        self._timing = services.timing
        self._lateness = services.metrics.lateness.labels(output.name)
        self._failure_count = services.metrics.delivery_failures.labels(output.name)
        self._results = Batcher.without_results(self._save_results)
        self._audited = asyncio.Event()
        self._repairs: set[str] = set()
        self._failures = 0  # batches in a row of which nothing was written
        self._troubled = True  # until the store says otherwise
        self.wakeup = Wakeup()
        services.health.report(output.name, "starting")

    def audit_ended(self) -> None:
        self._audited.set()
        self.wakeup.set()

    def expect_repairs(self, ids: Collection[str]) -> None:
        """Takes note of writes that the audit has queued. They are logged as repairs once they have been made."""
        self._repairs.update(ids)

    async def run(self) -> NoReturn:
        await retry_store(partial(self._database.write, deliveries.end_waits, self._name), self._timing)
        if not self.read:
            await self._audited.wait()
        await self._scheduler.repeat(self._deliver_batch, self.wakeup)

    async def _deliver_batch(self) -> datetime | None:
        asked_at = now()
        writes = await self._database.read_as_leader(
            deliveries.ready_writes, self._name, self._rules.fingerprint, asked_at, read=self.read
        )
        if not writes:
            retry_at = await self._report_rest()
            return retry_at if retry_at and retry_at > asked_at else None
        rationed = False
        try:
            results = self._refusals(writes) or [self._result(result) for result in await self._output.write(writes)]
        except RemoteError as error:
            rationed = isinstance(error, Throttled)
            # The output could not begin, so no write is at fault, and none is given up.
            retry_at = after(retry_delivery(error, self._failures + 1, self._timing, takedown=True) or 0)
            results = [FailedWrite(write, str(error), retry_at, attempted=False) for write in writes]
        finished = now()
        unsaved = [bug for bug in await self._results.submit_all(results) if bug]
        done = [result for result in results if isinstance(result, Write)]
        failed = [result for result in results if isinstance(result, FailedWrite)]
        self._report(done, failed, finished)

        errors = [str(bug) for bug in unsaved] or [f.error for f in failed if f.retry_at and not done and not rationed]
        self._failures = self._failures + 1 if errors else 0
        if errors:
            self._health.report(self._name, "warning" if self._name.startswith(FORMER) else "failing", errors[0])
            await self.wakeup.wait(self._timing.backoff(self._failures, longest=_LONGEST_PAUSE))
        elif done:
            self._health.report(self._name, "ok")
        return finished

    def _refusals(self, writes: Sequence[Write]) -> list[Write | FailedWrite]:
        """Refuses each form that was kept from other settings, and that shows what today's do not."""
        kept = (write for write in writes if write.publication and not write.remade)
        error = (
            "its public form was made under other settings, and its record cannot be read; the author saves it again"
        )
        return [FailedWrite(w, error, None) for w in kept if w.publication and not w.publication.fits(self._rules)]

    def _result(self, result: WriteResult) -> Write | FailedWrite:
        write, error = result.write, result.error
        if error is None:
            return write
        wait = retry_delivery(error, write.attempts + 1, self._timing, takedown=write.publication is None)
        return FailedWrite(write, str(error), None if wait is None else after(wait))

    async def _save_results(self, results: list[Write | FailedWrite]) -> None:
        done = [result for result in results if isinstance(result, Write)]
        failed = [result for result in results if isinstance(result, FailedWrite)]
        await self._database.write(deliveries.save_results, self._name, done, failed, now())

    def _report(self, done: Sequence[Write], failed: Sequence[FailedWrite], finished: datetime) -> None:
        for write in done:
            if write.publication and write.actual is None:
                self._lateness.observe(max((finished - write.wanted_since).total_seconds(), 0))
            if write.error:
                log.info("delivery.recovered", output=self._name, id=write.puzzle_id)
        if repaired := self._repairs.intersection(write.puzzle_id for write in done):
            self._repairs -= repaired
            log.warning("audit.repaired", output=self._name, puzzles=len(repaired))
        for failure in failed:
            if failure.error != failure.write.error:
                event = "delivery.failed" if failure.retry_at else "delivery.refused"
                log.warning(event, output=self._name, id=failure.write.puzzle_id, error=failure.error)
        self._failure_count.inc(len(failed))
        self._troubled |= bool(failed)

    async def _report_rest(self) -> datetime | None:
        """Reports the output's health while nothing is ready, and returns the time of its next retry."""
        if not self._troubled:
            return None
        error, retry_at = await self._database.read(deliveries.trouble, self._name)
        if error is None:
            self._troubled = False
            self._failures = 0
            self._health.report(self._name, "ok")
        elif not self._failures:
            self._health.report(self._name, "warning", error)
        return retry_at


def retry_delivery(error: Exception, failures: int, timing: Timing, *, takedown: bool) -> float | None:
    """Returns the seconds until the next try, or None if the content is refused. A takedown is never given up."""
    if isinstance(error, Throttled | LoginRefused):
        return seconds_until(error.until)
    final = isinstance(error, RecordHidden) or is_about_content(error)
    return None if final and not takedown else timing.backoff(failures)


def is_about_content(error: Exception) -> bool:
    """Says whether the same write would be refused again, whatever became of the login, the account or a proxy."""
    if not isinstance(error, Refused) or is_about_login(error):
        return False
    return error.status in (400, 413, 422) and not error.name.startswith(("Repo", "Account"))
