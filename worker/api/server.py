"""The HTTP server, and its limits on headers, time and connections.

It is aiohttp's, which limits the size and number of headers, times a connection from its first moment, and leaves the
loop and the signals to the daemon. uvicorn on httptools limits neither a header nor the wait for one. Neither server
caps open connections, so `connections.py` does that through asyncio's protocol interface.
"""

import asyncio
import logging
import socket
from contextlib import closing

from aiohttp import web
from aiohttp.http import HttpProcessingError

from worker.api.connections import Connections
from worker.api.xrpc import Handler

MAX_HEADERS = 64
MAX_HEADER_BYTES = 8190
IDLE_SECONDS = 10


def _is_not_a_malformed_request(entry: logging.LogRecord) -> bool:
    """Filters malformed requests out of the log.

    The client gets a 400 for one. Logging it too would let anyone fill the log.
    """
    return not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError | web.RequestPayloadError))


async def serve(handler: Handler, listener: socket.socket) -> None:
    """Serves until it is cancelled."""
    logging.getLogger("aiohttp.server").addFilter(_is_not_a_malformed_request)
    server = web.Server(
        handler,
        access_log=None,
        auto_decompress=False,
        max_headers=MAX_HEADERS,
        max_line_size=MAX_HEADER_BYTES,
        max_field_size=MAX_HEADER_BYTES,
        keepalive_timeout=IDLE_SECONDS,
        lingering_time=IDLE_SECONDS,
    )
    runner = web.ServerRunner(server, shutdown_timeout=1)
    await runner.setup()
    # Connections inherit this option, with which the kernel drops a client that has stopped reading its reply.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(3000 * IDLE_SECONDS))
    loop = asyncio.get_running_loop()
    try:
        with closing(await loop.create_server(Connections(server), sock=listener, backlog=2048)):
            await loop.create_future()
    finally:
        await runner.cleanup()
