"""A loopback TCP proxy that can stop forwarding, without telling either end."""

import asyncio
from contextlib import suppress


class TcpProxy:
    def __init__(self, target_port):
        self.target_port = target_port
        self._forwarding = asyncio.Event()
        self._forwarding.set()
        self._ends = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self.resume()
        self._server.close()
        for end in self._ends:
            end.close()

    def stall(self):
        self._forwarding.clear()

    def resume(self):
        self._forwarding.set()

    async def _join(self, near_reader, near_writer):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
        except ConnectionError:
            near_writer.close()
            return
        self._ends += [near_writer, far_writer]
        await asyncio.gather(self._forward(near_reader, far_writer), self._forward(far_reader, near_writer))

    async def _forward(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                await self._forwarding.wait()
                writer.write(data)
        await self._forwarding.wait()
        writer.close()
