"""One WebSocket connection to a source: whole messages out, and reading paused on demand."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from time import time

from picows import WSFrame, WSHandshakeError, WSListener, WSMsgType, WSTransport, ws_connect

from worker import __version__
from worker.ingest.sources.reader import Reader, Skip, SourceError
from worker.network.client import NEXT_ADDRESS_DELAY, explain_failure, tls_context
from worker.network.rationing import Budget
from worker.runtime.activity import Activity
from worker.runtime.clock import now
from worker.runtime.errors import RateLimited, RemoteError

MAX_MESSAGE_BYTES = 5 * 1024 * 1024
# Up to this size a frame is read and thrown away. Past it, picows ends the connection.
_MAX_FRAME_BYTES = 16 * 1024 * 1024
_READ_BUFFER_BYTES = 256 * 1024
# A backlog keeps the loop busy, and the store's threads then crawl. So while they work, it is read in parts.
MESSAGES_BETWEEN_BREAKS = 100
BREAK_SECONDS = 0.01


class Listener(WSListener):
    def __init__(self, reader: Reader, skip: Callable[[Skip], None], store: Activity) -> None:
        self._read, self._type, self._skip, self._store = reader.read, reader.message_type, skip, store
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
        if self._transport and size != self._gathering:
            self._gathering = size
            connection = self._transport.underlying_transport.get_extra_info("socket")
            # It may have closed meanwhile.
            with suppress(OSError, AttributeError):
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
                extra_headers={"User-Agent": f"puzzling-worker/{__version__}"},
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
        raise RemoteError(f"cannot connect to the source: {explain_failure(error, proxied=bool(proxy))}") from None
    return transport
