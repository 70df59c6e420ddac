"""A loopback TCP proxy that can be cut as a cable is: neither end is told."""

import asyncio
from contextlib import suppress


class Cable:
    def __init__(self, target_port):
        self._target_port = target_port
        self._whole = asyncio.Event()
        self._whole.set()
        self._ends = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self.mend()
        self._server.close()
        for end in self._ends:
            end.close()

    def cut(self):
        self._whole.clear()

    def mend(self):
        self._whole.set()

    async def _join(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
        self._ends += [near_writer, far_writer]
        await asyncio.gather(self._carry(near_reader, far_writer), self._carry(far_reader, near_writer))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                await self._whole.wait()
                writer.write(data)
        await self._whole.wait()
        writer.close()
