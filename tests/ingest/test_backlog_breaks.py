"""While the store works, a backlog is read in parts, so that releases are not held up."""

import asyncio
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from picows import WSMsgType

from tests.support.waiting import eventually
from worker.ingest import source
from worker.runtime.tasks import Activity

BACKLOG = 1000


@pytest.fixture
async def read_backlog():
    async def replay(request):
        stream = web.WebSocketResponse()
        await stream.prepare(request)
        for _ in range(BACKLOG):
            await stream.send_bytes(bytes(5000))
        await stream.receive()
        return stream

    async def read(store):
        reader = SimpleNamespace(read=len, message_type=WSMsgType.BINARY)
        listener = source.Listener(reader, pytest.fail, store)
        transports.append(await source.connect(listener, f"ws://127.0.0.1:{server.port}/", 10, None))
        return listener, transports[-1].underlying_transport

    transports = []
    async with RawTestServer(replay, host="127.0.0.1") as server:
        yield read
        for transport in transports:
            transport.disconnect(graceful=False)


@pytest.mark.parametrize("store_works", [True, False])
async def test_a_backlog_is_read_whole_with_breaks_only_while_the_store_works(read_backlog, store_works):
    store, stopped_at = Activity(), set()
    with store if store_works else nullcontext():
        listener, stream = await read_backlog(store)
        while listener.messages < BACKLOG:
            if not stream.is_reading():
                stopped_at.add(listener.messages)
            await asyncio.sleep(0)
    assert bool(stopped_at) == store_works
    assert len(stopped_at) <= BACKLOG / source.MESSAGES_BETWEEN_BREAKS


async def test_the_end_of_a_break_does_not_end_a_pause(read_backlog, monkeypatch):
    monkeypatch.setattr(source, "BREAK_SECONDS", 0.1)
    with (store := Activity()):
        listener, stream = await read_backlog(store)
        while stream.is_reading():
            await asyncio.sleep(0)
        listener.pause(True)
        await asyncio.sleep(2 * source.BREAK_SECONDS)
        assert not stream.is_reading()
        listener.pause(False)
        await eventually(lambda: listener.messages, BACKLOG)
