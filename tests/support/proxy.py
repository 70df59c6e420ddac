"""A loopback HTTP proxy. It connects to loopback only, whatever host it is asked for."""

import asyncio
import base64
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, login=None):
        self._login, self._ends = login, []
        self.asked = []  # the verb and target of each connection's first request
        self.silent_for = set()  # hosts

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for end in self._ends:
            end.close()

    async def _serve(self, reader, writer):
        self._ends.append(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            verb, target, _ = head.decode().split(" ", 2)
            self.asked.append((verb, target))
            place = urlsplit(f"//{target}" if verb == "CONNECT" else target)
            if place.hostname in self.silent_for:
                return
            if self._login and base64.b64encode(self._login.encode()) not in head:
                writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            else:
                await self._join(reader, writer, place.port, None if verb == "CONNECT" else head)
        writer.close()

    async def _join(self, reader, writer, port, head):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        except OSError:
            writer.write(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n")
            return
        self._ends.append(far_writer)
        if head:
            far_writer.write(head)
        else:
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(_carry(reader, far_writer), _carry(far_reader, writer))


async def _carry(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
