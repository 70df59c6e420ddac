"""The core of a connection pooler in transaction mode: all clients take turns on one connection to PostgreSQL."""

import asyncio
from contextlib import suppress


async def _message(reader):
    head = await reader.readexactly(5)
    return head + await reader.readexactly(int.from_bytes(head[1:]) - 4)


class TransactionPooler:
    """Its clients must turn off TLS and GSSAPI, and log in without a password."""

    def __init__(self, target_port):
        self._target_port, self._turn = target_port, asyncio.Lock()
        self._greeting, self._owner, self._tasks = b"", None, []

    async def __aenter__(self):
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._target_port)
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self._writer.close()
        for task in self._tasks:
            task.cancel()

    async def _serve(self, reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            size = await reader.readexactly(4)
            await self._log_in(size + await reader.readexactly(int.from_bytes(size) - 4))
            writer.write(self._greeting)
            while not (message := await _message(reader)).startswith(b"X"):
                if self._owner is not writer:
                    await self._turn.acquire()
                    self._owner = writer
                self._writer.write(message)
        writer.close()

    async def _log_in(self, startup):
        if self._greeting:
            return
        self._writer.write(startup)
        while not self._greeting.endswith(b"Z\0\0\0\5I"):
            self._greeting += await _message(self._reader)
        self._tasks.append(asyncio.create_task(self._answer()))

    async def _answer(self):
        while True:
            message = await _message(self._reader)
            self._owner.write(message)
            if message == b"Z\0\0\0\5I":  # ready, and outside a transaction
                self._owner = None
                self._turn.release()
