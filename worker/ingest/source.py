"""Stays connected to the source, and tells the release rule whether it is connected and current."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from time import time
from typing import NoReturn, get_args

from picows import WSFrame, WSHandshakeError, WSListener, WSMsgType, WSProtocolError, WSTransport, ws_connect

from worker.ingest.frames import READERS, Reader, Skip, SourceError
from worker.ingest.intake import Intake
from worker.ingest.lag import Lag
from worker.network.client import NEXT_ADDRESS_DELAY, USER_AGENT, connection_failure, tls_context
from worker.network.rationing import Budget
from worker.puzzles.release_rule import Objection
from worker.runtime.clock import now, seconds_until, uptime
from worker.runtime.errors import RateLimited, RemoteError, Throttled
from worker.runtime.logs import log
from worker.runtime.rate_limit import RateLimit
from worker.runtime.tasks import Activity
from worker.runtime.timing import Timing
from worker.services import Services
from worker.settings.model import Source
from worker.state.evidence import Evidence

MAX_MESSAGE_BYTES = 5 * 1024 * 1024
# Up to this size a frame is read and thrown away. Past it, picows ends the connection.
_MAX_FRAME_BYTES = 16 * 1024 * 1024
_READ_BUFFER_BYTES = 256 * 1024
# A backlog keeps the loop busy, and the store's threads then crawl. So while they work, it is read in parts.
MESSAGES_BETWEEN_BREAKS = 100
BREAK_SECONDS = 0.01
_FAILURES_TO_FAIL = 3
# A busy source is read in batches. It is then looked at often, so that the last batch of a burst does not wait.
_BUSY_FRAMES_PER_SECOND = 100
_BATCH_BYTES = 64_000
_BUSY_LOOK = 0.1
_LONGEST_SOURCE_WAIT = 600


class Subscription:
    def __init__(
        self, services: Services, *, source: Source, proxy: str | None, intake: Intake, evidence: Evidence
    ) -> None:
        self._source = source
        self._proxy = proxy
        self._intake = intake
        self._evidence = evidence
        self._store = services.database.activity
        self._health = services.health
        self._metrics = services.metrics
        self._timing = services.timing
        self._skipped = {reason: services.metrics.skipped_frames.labels(reason) for reason in get_args(Skip)}
        self._gap_lines = RateLimit(1, 10)
        self._broke_at: int | None = None
        self._disconnected_at = uptime()
        self._was_quiet = False  # whether the latest connection has lasted through a quiet spell
        services.health.report("source", "starting")
        services.metrics.last_frame.set_to_current_time()

    async def run(self) -> NoReturn:
        failures = 0
        while True:
            self._drop_unused_cursor()
            cursor = self._intake.cursor
            self._was_quiet = False
            try:
                await self._listen()
            except RemoteError as error:
                progressed = self._intake.cursor not in (None, cursor)
                failures = 1 if progressed or self._was_quiet else failures + 1
                wait = retry_source(error, failures, self._timing)
                self._health.report("source", "failing" if failures >= _FAILURES_TO_FAIL else "warning", str(error))
                log.warning("source.disconnected", error=str(error), retry_in=round(wait, 1))
                await asyncio.sleep(wait)
            else:
                failures = 0

    def _drop_unused_cursor(self) -> None:
        """Gives up a cursor after an hour with no connection, since it may be what the source refuses."""
        if self._intake.cursor is not None and uptime() - self._disconnected_at > self._timing.cursor_life:
            self._intake.cursor = None
            self._gap("the cursor is too old to replay from")

    async def _listen(self) -> None:
        """Reads one connection. Returns if the source should be connected afresh, with no fault of its own."""
        reader = READERS[self._source.kind](self._intake, self._source.collection, self._skip, self._gap)
        cursor = reader.start()
        url = reader.address(self._source.url, self._source.collection, cursor)
        listener = Listener(reader, self._skip, self._store)
        transport = await connect(listener, url, self._timing.request_timeout, self._proxy)
        try:
            # A source that has been failing may accept each connection and then drop it, so it must first show more.
            if self._health.state_of("source") != "failing":
                self._connected(cursor)
            self._intake.on_pressure = listener.pause
            listener.pause(self._intake.full)
            self._report(replaying=cursor is not None)
            if cursor is None:
                self._intake.frames_missed()
            self._intake.reconnected()
            await self._watch(transport, listener, reader, cursor)
        finally:
            self._disconnected_at = uptime()
            self._evidence.report_source(Objection.SOURCE_DISCONNECTED)
            transport.disconnect(graceful=False)

    async def _watch(self, transport: WSTransport, listener: Listener, reader: Reader, cursor: int | None) -> None:
        """Looks in on a connection until it ends, falls silent, or proves to be in the wrong place or too far behind.

        Frames are read in picows's callback, which runs thousands of times a second and so must do no more than that.
        Everything else is judged here, from the count of frames and their lag. The source counts as current once the
        lag is small, or once it has been quiet for a while, since a source with nothing to replay sends nothing. It
        never does while the worker itself has paused the reading.
        """
        resumed, began_at = cursor is not None, self._intake.cursor
        counted = 0
        active_at = uptime()
        busy = False
        timing = self._timing
        lag = Lag(timing.source_quiet, reader.sent_at)
        if not resumed:
            lag.clear()
        keep_until = uptime() + timing.source_quiet
        while uptime() - active_at < timing.source_idle:
            wait = _BUSY_LOOK if busy else timing.sweep / 2
            wait = min(wait, timing.source_quiet / 5) if self._evidence.source_fault else wait
            ended = await self._has_ended(transport, wait)
            frames = listener.messages - reader.repeats - counted
            counted += frames
            if frames:
                self._measure(listener, reader, lag, frames)
            if frames or listener.paused:
                active_at = uptime()
            quiet = uptime() - active_at >= timing.source_quiet
            if reader.misplaced or (reader.awaits_place and quiet):
                self._intake.sequence = None
                self._gap("the source did not resume at the last event, so it is resumed by time")
                return
            if quiet:
                self._was_quiet = True
                lag.clear()
            if quiet or self._intake.cursor not in (None, began_at):
                self._connected(cursor)
            self._report(replaying=listener.paused or not lag.caught_up)
            if lag.seconds is not None:
                self._metrics.source_lag.set(lag.seconds)
            if ended:
                raise RemoteError(listener.close_reason)
            # One host's backlog can outnumber all other frames for a while, but falling an hour behind takes an hour.
            if lag.caught_up:
                keep_until = uptime() + timing.cursor_life
            elif resumed and frames and uptime() > keep_until and (lag.seconds or 0) > timing.cursor_life:
                self._intake.cursor = None
                self._gap("the backlog is too long to replay")
                return
            busy = frames >= _BUSY_FRAMES_PER_SECOND * wait
            listener.gather(_BATCH_BYTES if busy else 1)
        log.debug("source.idle")

    def _connected(self, cursor: int | None) -> None:
        if self._health.report("source", "ok"):
            log.info("source.connected", kind=self._source.kind, url=self._source.url, cursor=cursor)

    def _report(self, *, replaying: bool) -> None:
        self._evidence.report_source(Objection.SOURCE_REPLAYING if replaying else None)

    async def _has_ended(self, transport: WSTransport, wait: float) -> bool:
        try:
            async with asyncio.timeout(wait):
                await transport.wait_disconnected()
        except TimeoutError:
            return transport.is_disconnected
        except WSProtocolError:
            self._skip("unreadable")
            # The same frame would come again for ever. Reconciling makes up for what going live skips.
            if self._intake.cursor == self._broke_at:
                self._intake.cursor = None
            self._broke_at = self._intake.cursor
        except OSError:
            pass
        return True

    def _measure(self, listener: Listener, reader: Reader, lag: Lag, frames: int) -> None:
        """Updates the metrics and the lag for many frames at once, which is far cheaper than for each."""
        self._metrics.frames.inc(frames)
        self._metrics.last_frame.set_to_current_time()
        if listener.heard_at:
            lag.add(reader.stamps, listener.heard_at, uptime())
        reader.stamps.clear()

    def _skip(self, reason: Skip) -> None:
        self._skipped[reason].inc()
        if reason in ("unreadable", "too-large"):
            self._gap(f"a frame was {reason}")

    def _gap(self, reason: str) -> None:
        self._intake.frames_missed()
        if self._gap_lines.allows():
            log.warning("source.gap", reason=reason)


def retry_source(error: RemoteError, failures: int, timing: Timing) -> float:
    """Returns the seconds until the next try at connecting."""
    asked_for = min(seconds_until(error.until), _LONGEST_SOURCE_WAIT) if isinstance(error, Throttled) else 0
    return asked_for + timing.backoff(failures)


async def connect(listener: WSListener, url: str, timeout: float, proxy: str | None) -> WSTransport:
    try:
        async with asyncio.timeout(timeout):
            transport, _ = await ws_connect(
                lambda: listener,
                url,
                websocket_handshake_timeout=None,
                max_frame_size=_MAX_FRAME_BYTES,
                read_buffer_init_size=_READ_BUFFER_BYTES,
                max_redirects=0,
                ssl_context=tls_context(),
                proxy=proxy,
                happy_eyeballs_delay=NEXT_ADDRESS_DELAY,
                extra_headers={"User-Agent": USER_AGENT},
            )
    except WSHandshakeError as error:
        if error.response is None:
            raise RemoteError("the source does not speak WebSocket") from None
        message = f"the source answered {int(error.response.status)}"
        budget = Budget.of(error.response.status, error.response.headers, now())
        raise (
            RateLimited(message, budget.reset_at) if budget and not budget.remaining else RemoteError(message)
        ) from None
    except Exception as error:
        raise connection_failure("cannot connect to the source", error, proxied=bool(proxy)) from None
    return transport


class Listener(WSListener):
    def __init__(self, reader: Reader, skip: Callable[[Skip], None], store: Activity) -> None:
        self._read = reader.read
        self._type = reader.message_type
        self._skip = skip
        self._store = store
        self._fragments: bytearray | None = None
        self._fault: Skip | None = None
        self._transport: WSTransport | None = None
        self._gathering = 1
        self._next_break_at = MESSAGES_BETWEEN_BREAKS
        self.messages = 0
        self.heard_at = 0.0
        self.paused = False
        self.close_reason = "the source closed the connection"

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.fin and frame.msg_type == self._type and frame.payload_size <= MAX_MESSAGE_BYTES:
            message = frame.get_payload_as_bytes()
        elif (whole := self._assemble(transport, frame)) is not None:
            message = whole
        else:
            return
        self.messages += 1
        if frame.last_in_buffer:
            self.heard_at = time()
            self._give_way()
        try:
            self._read(message)
        except SourceError as error:
            self.close_reason = str(error)
            transport.disconnect(graceful=False)
        except Exception:
            self._skip("unreadable")

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._set_reading(not paused)

    def gather(self, size: int) -> None:
        """Has the kernel wait for this many bytes. Waking for a frame costs many times more than reading it."""
        if self._transport and not self._transport.is_disconnected and size != self._gathering:
            self._gathering = size
            stream = self._transport.underlying_transport
            # Under TLS, the socket closes a turn of the loop before picows hears of it.
            if connection := stream.get_extra_info("socket"):
                with suppress(OSError):
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, size)

    def _give_way(self) -> None:
        if self.messages >= self._next_break_at and self._store.within(BREAK_SECONDS):
            self._next_break_at = self.messages + MESSAGES_BETWEEN_BREAKS
            self._set_reading(False)
            asyncio.get_running_loop().call_later(BREAK_SECONDS, lambda: self._set_reading(not self.paused))

    def _set_reading(self, reading: bool) -> None:
        if self._transport and not self._transport.is_disconnected:
            stream = self._transport.underlying_transport
            (stream.resume_reading if reading else stream.pause_reading)()

    def _assemble(self, transport: WSTransport, frame: WSFrame) -> bytes | None:
        if frame.msg_type == WSMsgType.CLOSE:
            transport.send_close(frame.get_close_code())
            transport.disconnect()
        if frame.msg_type in (WSMsgType.CLOSE, WSMsgType.PING, WSMsgType.PONG):
            return None
        if frame.msg_type != WSMsgType.CONTINUATION or self._fragments is None:
            self._fragments = bytearray()
            self._fault = None if frame.msg_type == self._type else "unreadable"
        if len(self._fragments) + frame.payload_size > MAX_MESSAGE_BYTES:
            self._fault = "too-large"
        if self._fault is None:
            self._fragments += frame.get_payload_as_memoryview()
        if not frame.fin:
            return None
        message, self._fragments = self._fragments, None
        if self._fault:
            self.messages += 1
            self._skip(self._fault)
            return None
        return bytes(message)
