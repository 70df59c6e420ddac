"""The relay of a simulation, which is also its Jetstream. Its frames can be lost, repeated, late or out of order."""

import asyncio
import json
from contextlib import suppress

import libipld
from aiohttp import web

from tests.simulation.evidence import Connection, Gap, SeenAnnouncement
from tests.simulation.hosts import Host, method_of, now
from tests.simulation.virtual_time import START
from tests.support.front import jetstream_events
from tests.support.puzzles import COLLECTION
from tests.support.scripted.firehose import ScriptedFirehose


class Stream(ScriptedFirehose):
    def __init__(self, evidence, fault, jetstream):
        super().__init__()
        self._evidence, self._fault, self._jetstream = evidence, fault, jetstream
        self._emitted_at, self._stragglers = [], set()

    def emit(self, kind, body):
        self._emitted_at.append(now())
        super().emit(kind, body)
        if self._fault("forget"):
            self.forgotten = len(self.frames)

    def position(self, request):
        if not self._jetstream or "cursor" not in request.query:
            position = super().position(request)
            if position < self.forgotten or "cursor" not in request.query:
                self._evidence.gaps.append(Gap(now(), None))
            return position
        # Jetstream's cursor is a time, and one that is too old is moved up without a word.
        return max(sum((START + at) * 1e6 < int(request.query["cursor"]) for at in self._emitted_at), self.forgotten)

    async def send(self, socket, seq):
        if fault := self._fault("late"):
            await asyncio.sleep(self._emitted_at[seq - 1] + fault.delay - now())
        if self._fault("lose"):
            return
        if self._fault("garble"):
            await (socket.send_str("{") if self._jetstream else socket.send_bytes(self.frames[seq - 1][:-9]))
            self._evidence.gaps.append(Gap(now(), None))
        elif (fault := self._fault("reorder")) and seq % 2:
            self._stragglers.add(asyncio.create_task(self._deliver_later(socket, seq, fault.delay)))
        else:
            await self._deliver(socket, seq)
            if fault := self._fault("repeat"):
                self._stragglers.add(asyncio.create_task(self._deliver_later(socket, seq, fault.delay)))

    async def _deliver_later(self, socket, seq, delay):
        await asyncio.sleep(delay)
        with suppress(ConnectionError):
            await self._deliver(socket, seq)

    async def _deliver(self, socket, seq):
        data = self.frames[seq - 1]
        _, body = libipld.decode_dag_cbor_multi(data)
        if self._jetstream:
            for event in jetstream_events(data, [COLLECTION]):
                await socket.send_str(json.dumps(event))
        else:
            await socket.send_bytes(data)
        for op in body.get("ops", ()):
            self._evidence.announcements.append(
                SeenAnnouncement(now(), f"at://{body['repo']}/{op['path']}", body["rev"])
            )


class SimulatedRelay(Host):
    def __init__(self, evidence, jetstream):
        super().__init__(evidence)
        self.stream, self._subscribers = Stream(evidence, self.fault, jetstream), {}

    def add_fault(self, kind, seconds, delay=0):
        super().add_fault(kind, seconds, delay)
        if kind == "forget":
            super().add_fault("down", seconds)
        if kind in ("down", "forget"):
            for transport, connection in self._subscribers.items():
                transport.close()
                connection.closed = min(connection.closed, now())

    async def handle(self, request):
        if method_of(request) == "sync.getRepoStatus":
            return await self._repo_status(request)
        if (failure := await self.failure(request)) is not None:
            return failure
        transport, connection = request.transport, Connection(now())
        self._subscribers[transport] = connection
        self._evidence.connections.append(connection)
        try:
            return await self.stream.subscribe(request)
        except ConnectionError:
            return web.Response()
        finally:
            self._subscribers.pop(transport)
            connection.closed = min(connection.closed, now())

    async def _repo_status(self, request):
        author = self._evidence.authors[request.query["did"]]
        with self.noting("relay", "sync.getRepoStatus", author.did) as exchange:
            if (failure := await self.failure(request)) is not None:
                return failure
            status = "takendown" if author.moderated else None if author.active else "deactivated"
            exchange.outcome = "inactive" if status == "deactivated" else status or "answered"
            return web.json_response({"did": author.did, "active": not status} | ({"status": status} if status else {}))
