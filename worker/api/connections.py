"""Limits the number of open connections, so that clients cannot use up the descriptors that publishing needs."""

import asyncio
import resource
from time import monotonic
from typing import cast

from aiohttp import web
from pydantic_core import to_json

MAX_CONNECTIONS = 1000
_IDLE_AFTER = 1


class Connections:
    """A protocol factory. At the limit, a newcomer replaces the longest idle connection, or gets 503 if none is."""

    def __init__(self, server: web.Server) -> None:
        self._server = server
        self._limit = min(MAX_CONNECTIONS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2)
        self._open: set[_Connection] = set()

    def __call__(self) -> asyncio.Protocol:
        if len(self._open) >= self._limit:
            quietest = min(self._open, key=lambda connection: connection.heard_at)
            if monotonic() - quietest.heard_at < _IDLE_AFTER:
                return _Refusal(self._limit)
            quietest.abort()
        return _Connection(self._server(), self._open)


class _Connection(asyncio.Protocol):
    """Passes asyncio's calls on to aiohttp, and notes when the client was last heard."""

    def __init__(self, http: web.RequestHandler, open_connections: set["_Connection"]) -> None:
        self._http, self._open = http, open_connections
        self._transport: asyncio.Transport | None = None
        self._closing: asyncio.Task[None] | None = None
        self.heard_at = monotonic()
        self._open.add(self)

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
