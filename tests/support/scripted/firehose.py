"""Serves `com.atproto.sync.subscribeRepos` from a list of events."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

from aiohttp import web

from tests.support.repo import frame


def timestamp():
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class ScriptedFirehose:
    def __init__(self):
        self.frames = []  # a frame's sequence number is its place here, counted from 1
        self.forgotten = 0  # how many of them are too old to be replayed
        self._grown = asyncio.Event()

    def emit(self, kind, body):
        self.frames.append(frame(kind, {"time": timestamp()} | body | {"seq": len(self.frames) + 1}))
        self._grown.set()
        self._grown = asyncio.Event()

    async def next_frame(self):
        await self._grown.wait()

    def position(self, request):
        """Returns how many frames a subscriber asks to skip."""
        return int(request.query.get("cursor", len(self.frames)))

    async def subscribe(self, request):
        position = self.position(request)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if position > len(self.frames):
            await socket.send_bytes(frame("#error", {"error": "FutureCursor"}, op=-1))
            return socket
        if position < self.forgotten:
            await socket.send_bytes(frame("#info", {"name": "OutdatedCursor"}))
            position = self.forgotten
        sending = asyncio.create_task(self._send_from(position, socket))
        try:
            async for _ in socket:
                pass
        finally:
            sending.cancel()
        return socket

    async def send(self, socket, seq):
        await socket.send_bytes(self.frames[seq - 1])

    async def _send_from(self, position, socket):
        with suppress(ConnectionError):
            while True:
                if position == len(self.frames):
                    await self.next_frame()
                position += 1
                await self.send(socket, position)
