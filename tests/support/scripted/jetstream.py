"""Serves `/subscribe` as Jetstream's second version does. tests/interop holds the worker to the real one."""

import asyncio
import json
import time
from contextlib import suppress

from aiohttp import web

from tests.support.front import jetstream_events
from tests.support.puzzles import COLLECTION

FIRST_TIME = 10**15  # a smaller cursor is a sequence number


class ScriptedJetstream:
    """One server's archive of a scripted firehose. Its `subscribe` is a rule for the front."""

    def __init__(self, firehose, first_sequence=1, numbered=True):
        """A server that is not `numbered` is of the first version."""
        self._firehose, self._first_sequence, self._numbered = firehose, first_sequence, numbered
        self._sockets = set()
        self.cursors = []  # that each subscriber asked for
        self.sent = []
        self.forgotten = 0  # how many events are too old to be replayed

    @property
    def events(self):
        events = [event for data in self._firehose.frames for event in jetstream_events(data, [COLLECTION])]
        numbered = [event | {"cursor": number} for number, event in enumerate(events, self._first_sequence)]
        return numbered if self._numbered else events

    async def close(self):
        for socket in list(self._sockets):
            await socket.close()

    async def subscribe(self, request, forward):
        cursor = int(request.query["cursor"]) if "cursor" in request.query else None
        position = max(self._position(cursor), self.forgotten)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._sockets.add(socket)
        self.cursors.append(cursor)
        sending = asyncio.create_task(self._send_from(position, socket))
        try:
            async for _ in socket:
                pass
        finally:
            self._sockets.remove(socket)
            sending.cancel()
        return socket

    def _position(self, cursor):
        if cursor is None or cursor > time.time() * 1e6:
            return len(self.events)
        if not self._numbered:
            return sum(event["time_us"] < cursor for event in self.events)
        # Any time replays the open segment, which here is the whole archive.
        return 0 if cursor >= FIRST_TIME else sum(event["cursor"] < cursor for event in self.events)

    async def _send_from(self, position, socket):
        with suppress(ConnectionError):
            while True:
                while unsent := self.events[position:]:
                    position += 1
                    self.sent.append(unsent[0])
                    await socket.send_str(json.dumps(unsent[0]))
                await self._firehose.next_frame()
