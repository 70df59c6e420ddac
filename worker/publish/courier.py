"""Brings one output into line with the store, and keeps it there."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import NoReturn

from worker.network.session import WrongLogin
from worker.parts import Parts
from worker.publish.output import Outcome, Output
from worker.runtime.clock import after, now
from worker.runtime.errors import RemoteError, StoreError, Throttled, describe
from worker.runtime.logs import log
from worker.runtime.tasks import Bell, persistently
from worker.store.audit import has_deliveries, missing_from, square
from worker.store.deliveries import Change, Deliveries, Failure

_LONGEST_PAUSE = 5


class Courier:
    def __init__(self, parts: Parts, output: Output) -> None:
        self._parts, self._output, self._timing = parts, output, parts.timing
        self._deliveries = Deliveries(parts.ledger.database, output.name)
        self._bell = parts.bell_for(lambda news: news.to_deliver)
        self._audited = asyncio.Event()
        self._failures = 0
        self._troubled = True  # until the store says otherwise
        self._lateness = parts.metrics.lateness.labels(output.name)
        self._failure_count = parts.metrics.delivery_failures.labels(output.name)
        parts.health.report(output.name, "starting")

    async def deliver(self) -> NoReturn:
        await persistently(self._deliveries.hasten, self._timing)
        # An empty store first learns what is published already.
        if not await persistently(partial(has_deliveries, self._parts.ledger, self._output.name), self._timing):
            await self._audited.wait()
        await self._parts.clockwork.repeat(self._step, self._bell)

    async def audit(self) -> NoReturn:
        bell, failures = Bell(), 0
        self._parts.clockwork.every(self._timing.audit_interval, bell)
        while True:
            try:
                await self._audit_once()
                failures = 0
            except (RemoteError, StoreError, OSError) as error:
                failures += 1
                if failures == 1:
                    log.warning("audit.failed", output=self._output.name, error=describe(error))
            self._parts.health.report(f"{self._output.name}-audit", "warning" if failures else "ok")
            self._audited.set()
            await bell.wait(self._timing.backoff(failures, longest=self._timing.audit_interval) if failures else None)

    async def _audit_once(self) -> None:
        ledger, name, started = self._parts.ledger, self._output.name, now()
        seen, repairs = set[str](), 0
        async for holdings in self._output.holdings():
            seen.update(holding.puzzle_id for holding in holdings)
            repairs += await square(ledger, name, holdings, started)
        repairs += await square(ledger, name, await missing_from(ledger, name, seen), started)
        if repairs:
            log.warning("audit.repaired", output=name, puzzles=repairs)

    async def _step(self) -> datetime | None:
        changes = await self._deliveries.ready(now())
        if not changes:
            await self._report_rest()
            return None
        rationed = False
        try:
            outcomes = await self._output.write(changes)
        except RemoteError as error:
            rationed = isinstance(error, Throttled) and not isinstance(error, WrongLogin)
            done: list[Change] = []
            retry_at = error.until if isinstance(error, Throttled) else after(self._timing.backoff(self._failures + 1))
            failed = [Failure(change, str(error), retry_at, attempted=False) for change in changes]
        else:
            done = [outcome.change for outcome in outcomes if outcome.error is None]
            failed = [self._failure(outcome) for outcome in outcomes if outcome.error]
        finished = now()
        await self._deliveries.record(done, failed, finished)
        self._report(done, failed, finished)
        passing = [failure for failure in failed if failure.retry_at]
        self._failures = self._failures + 1 if passing and not done and not rationed else 0
        if done:
            self._parts.health.report(self._output.name, "ok")
        if self._failures:
            self._parts.health.report(self._output.name, "failing", passing[0].error)
            await self._bell.wait(self._timing.backoff(self._failures, longest=_LONGEST_PAUSE))
        return finished

    def _failure(self, outcome: Outcome) -> Failure:
        retry_at = None if outcome.permanent else after(self._timing.backoff(outcome.change.attempts + 1))
        return Failure(outcome.change, outcome.error or "", retry_at)

    def _report(self, done: Sequence[Change], failed: Sequence[Failure], finished: datetime) -> None:
        name = self._output.name
        for change in done:
            if change.publication and change.held is None:
                self._lateness.observe(max((finished - change.wanted_since).total_seconds(), 0))
            if change.error:
                log.info("delivery.recovered", output=name, id=change.puzzle_id)
        for failure in failed:
            if failure.error != failure.change.error:
                event = "delivery.failed" if failure.retry_at else "delivery.refused"
                log.warning(event, output=name, id=failure.change.puzzle_id, error=failure.error)
        self._failure_count.inc(len(failed))
        self._troubled |= bool(failed)

    async def _report_rest(self) -> None:
        if not self._troubled:
            return
        error = await self._deliveries.any_failing()
        if error is None:
            self._troubled, self._failures = False, 0
            self._parts.health.report(self._output.name, "ok")
        elif not self._failures:
            self._parts.health.report(self._output.name, "warning", error)
