"""Stays connected to the source, whatever it does."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import NoReturn, get_args

from picows import WSProtocolError, WSTransport

from worker.ingest.collector import Collector
from worker.ingest.sources import READERS
from worker.ingest.sources.reader import Skip
from worker.ingest.sources.websocket import Listener, connect
from worker.parts import Parts
from worker.runtime.clock import now
from worker.runtime.errors import RemoteError, Throttled
from worker.runtime.logs import log

_FAILURES_TO_FAIL = 3
_LONGEST_WAIT = 600
_QUIET_BETWEEN_WARNINGS = 10
# A busy source is read in batches. It is then looked at often, so that the last batch of a burst does not wait.
_BUSY_FRAMES_A_SECOND = 100
_BATCH_BYTES = 64_000
_BUSY_LOOK = 0.1


class Subscription:
    def __init__(self, parts: Parts, collector: Collector, reconcile: Callable[[], None]) -> None:
        self._source, self._timing = parts.settings.source, parts.timing
        self._health, self._metrics, self._database = parts.health, parts.metrics, parts.ledger.database
        self._collector, self._reconcile = collector, reconcile
        self._reader = READERS[self._source.kind](collector, self._source.collection, self._skip, self._gap)
        self._skipped = {reason: parts.metrics.skipped_frames.labels(reason) for reason in get_args(Skip)}
        self._warned_at: float | None = None
        self._broke_at: int | None = None
        self._health.report("source", "starting")
        self._metrics.last_frame.set_to_current_time()

    async def run(self) -> NoReturn:
        failures = 0
        while True:
            started, cursor = monotonic(), self._collector.cursor
            try:
                await self._listen()
            except RemoteError as error:
                progressed = self._collector.cursor not in (None, cursor)
                failures = 1 if progressed or monotonic() - started > self._timing.source_idle else failures + 1
                wait = self._timing.backoff(failures)
                if isinstance(error, Throttled):
                    wait += min((error.until - now()).total_seconds(), _LONGEST_WAIT)
                self._health.report("source", "failing" if failures >= _FAILURES_TO_FAIL else "warning", str(error))
                log.warning("source.disconnected", error=str(error), retry_in=round(wait, 1))
                await asyncio.sleep(wait)
            else:
                failures = 0
                log.debug("source.idle")

    async def _listen(self) -> None:
        """Returns when the source has been silent for too long."""
        cursor = self._collector.cursor
        url = self._reader.address(self._source.url, self._source.collection, cursor)
        listener = Listener(self._reader, self._skip, lambda: self._database.in_use > 0)
        transport = await connect(listener, url, self._timing.request_timeout)
        try:
            if self._health.report("source", "ok"):
                log.info("source.connected", kind=self._source.kind, url=self._source.url, cursor=cursor)
            self._collector.on_pressure = listener.pause
            listener.pause(self._collector.full)
            # A source may start past the cursor without a word.
            self._reconcile()
            await self._watch(transport, listener)
        finally:
            transport.disconnect(graceful=False)

    async def _watch(self, transport: WSTransport, listener: Listener) -> None:
        counted, active_at, busy = 0, monotonic(), False
        while monotonic() - active_at < self._timing.source_idle:
            wait = _BUSY_LOOK if busy else self._timing.sweep / 2
            ended = await self._has_ended(transport, wait)
            if frames := listener.messages - counted:
                self._measure(listener, frames)
            if frames or listener.paused:
                counted, active_at = listener.messages, monotonic()
            if ended:
                raise RemoteError(listener.farewell)
            busy = frames >= _BUSY_FRAMES_A_SECOND * wait
            listener.gather(_BATCH_BYTES if busy else 1)

    async def _has_ended(self, transport: WSTransport, wait: float) -> bool:
        try:
            async with asyncio.timeout(wait):
                await transport.wait_disconnected()
        except TimeoutError:
            return transport.is_disconnected
        except WSProtocolError:
            self._skip("unreadable")
            # The same frame would come again for ever. Reconciling makes up for what going live skips.
            if self._collector.cursor == self._broke_at:
                self._collector.cursor = None
            self._broke_at = self._collector.cursor
        except OSError:
            pass
        return True

    def _measure(self, listener: Listener, frames: int) -> None:
        """Done between frames, which therefore cost no metric each."""
        self._metrics.frames.inc(frames)
        self._metrics.last_frame.set_to_current_time()
        if listener.heard_at and (sent_at := self._reader.sent_at()):
            self._metrics.source_lag.set(max(listener.heard_at - sent_at.timestamp(), 0))

    def _skip(self, reason: Skip) -> None:
        self._skipped[reason].inc()
        if reason in ("unreadable", "too-large"):
            self._gap(f"a frame was {reason}")

    def _gap(self, reason: str) -> None:
        self._reconcile()
        if self._warned_at is None or monotonic() - self._warned_at > _QUIET_BETWEEN_WARNINGS:
            self._warned_at = monotonic()
            log.warning("source.gap", reason=reason)
