"""The HTTP server, and its limits on headers, time, connections and pace.

It is aiohttp's, which limits the size and number of headers, times a connection from its first moment, and leaves the
loop and the signals to the daemon. uvicorn on httptools limits neither a header nor the wait for one. Neither server
caps open connections, so `Connections` does that through asyncio's protocol interface.
"""

from __future__ import annotations

import asyncio
import logging
import resource
import socket
from collections import deque
from contextlib import closing
from time import monotonic
from typing import cast

from aiohttp import typedefs, web
from aiohttp.http import HttpProcessingError
from pydantic_core import to_json

from worker.runtime.tasks import Activity

MAX_CONNECTIONS = 1000
_IDLE_AFTER = 1
REQUESTS_PER_TURN = 16
PAUSE = 0.02  # seconds between two turns, while the publisher is at work
MAX_HEADERS = 64
MAX_HEADER_BYTES = 8190
IDLE_SECONDS = 10


async def serve(application: web.Application, listener: socket.socket) -> None:
    """Serves until it is cancelled."""
    logging.getLogger("aiohttp.server").addFilter(_is_not_a_malformed_request)
    application.middlewares.insert(0, _noting_requests)
    runner = web.AppRunner(
        application,
        shutdown_timeout=1,
        access_log=None,
        auto_decompress=False,
        max_headers=MAX_HEADERS,
        max_line_size=MAX_HEADER_BYTES,
        max_field_size=MAX_HEADER_BYTES,
        keepalive_timeout=IDLE_SECONDS,
        lingering_time=IDLE_SECONDS,
    )
    await runner.setup()
    assert runner.server
    # Connections inherit this option, with which the kernel drops a client that has stopped reading its reply.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(3000 * IDLE_SECONDS))
    loop = asyncio.get_running_loop()
    try:
        with closing(await loop.create_server(Connections(runner.server), sock=listener, backlog=2048)):
            await loop.create_future()
    finally:
        await runner.cleanup()


@web.middleware
async def _noting_requests(request: web.Request, handler: typedefs.Handler) -> web.StreamResponse:
    connection = request.transport and request.transport.get_protocol()
    if not isinstance(connection, _Connection):
        return await handler(request)
    connection.is_asking = True
    try:
        return await handler(request)
    finally:
        connection.end_request()


def _is_not_a_malformed_request(entry: logging.LogRecord) -> bool:
    """Filters malformed requests out of the log.

    The client gets an error for one. Logging it too would let anyone fill the log.
    """
    # aiohttp fails to quote an Expect header that is not UTF-8, on a path that has no route.
    malformed = HttpProcessingError | web.RequestPayloadError | UnicodeEncodeError
    return not (entry.exc_info and isinstance(entry.exc_info[1], malformed))


class Connections:
    """A protocol factory that keeps clients from using up the descriptors that publishing needs.

    At the limit, a newcomer replaces the longest idle connection, or gets 503 if none is idle.
    """

    def __init__(self, server: web.Server) -> None:
        self._server = server
        self._limit = min(MAX_CONNECTIONS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2)
        self._open: set[_Connection] = set()

    def __call__(self) -> asyncio.Protocol:
        if len(self._open) >= self._limit:
            quiet_since = monotonic() - _IDLE_AFTER
            idle = [each for each in self._open if not each.is_asking and each.heard_at <= quiet_since]
            if not idle:
                return _Refusal(self._limit)
            # A client that is slow to take its reply goes last, but cannot keep everyone else out.
            min(idle, key=lambda connection: (connection.is_sending, connection.heard_at)).abort()
        return _Connection(self._server(), self._open)


class _Connection(asyncio.Protocol):
    """Passes asyncio's calls on to aiohttp, and notes whether and when the client was last active."""

    def __init__(self, http: web.RequestHandler, open_connections: set[_Connection]) -> None:
        self._http = http
        self._open = open_connections
        self._transport: asyncio.Transport | None = None
        self._closing: asyncio.Task[None] | None = None
        self.heard_at = monotonic()
        self.is_asking = False  # whether a request of its is being handled
        self._open.add(self)

    @property
    def is_sending(self) -> bool:
        return bool(self._transport and self._transport.get_write_buffer_size())

    def end_request(self) -> None:
        self.is_asking = False
        self.heard_at = monotonic()
        if self._transport is None:
            self._open.discard(self)

    def abort(self) -> None:
        self._open.discard(self)
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self.heard_at = monotonic()
        self._http.data_received(data)

    def eof_received(self) -> bool:
        # A client that has only finished sending, as `nc` does, still gets the reply to what it asked.
        self._http.close()
        self._closing = asyncio.create_task(self._http.shutdown(), name="close connection")
        return True

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        # A request that its client has left still counts, or the queue of them would have no bound.
        if not self.is_asking:
            self._open.discard(self)
        self._http.connection_lost(exc)


class _Refusal(asyncio.Protocol):
    """Answers at once and closes, since waiting for the request would hold a descriptor."""

    def __init__(self, limit: int) -> None:
        message = f"The worker is at its limit of {limit:,} connections."
        self._body = to_json({"error": "TooManyConnections", "message": message})

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        cast(asyncio.Transport, transport).write(
            b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 1\r\n"
            b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%b" % (len(self._body), self._body)
        )
        transport.close()


class Turns:
    """Paces the start of requests, so that publishing gets its share of the loop and of the interpreter.

    A release takes dozens of turns of the loop. If every waiting client were served in each of them, it would be
    seconds late. Its transactions also run on a thread, which crawls while the loop is never idle.
    """

    def __init__(self) -> None:
        self.publisher = Activity()
        self._started = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def take(self) -> None:
        """Returns at once if this turn has room, and otherwise in a later turn, in order of arrival."""
        if self._started < REQUESTS_PER_TURN:
            self._count_start()
        else:
            self._waiting.append(turn := asyncio.get_running_loop().create_future())
            await turn

    def _count_start(self) -> None:
        if not self._started:
            asyncio.get_running_loop().call_soon(self._end_turn)
        self._started += 1

    def _end_turn(self) -> None:
        # The pause also bridges the gaps between the steps of one release.
        if self.publisher.within(PAUSE):
            asyncio.get_running_loop().call_later(PAUSE, self._next_turn)
        else:
            self._next_turn()

    def _next_turn(self) -> None:
        self._started = 0
        while self._waiting and self._started < REQUESTS_PER_TURN:
            if not (turn := self._waiting.popleft()).cancelled():
                turn.set_result(None)
                self._count_start()
