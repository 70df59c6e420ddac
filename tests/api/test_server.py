"""The server's limits, on an application of a few plain routes."""

import asyncio
import socket
import struct
from collections import Counter
from contextlib import suppress

import pytest
from aiohttp import web

from tests.support.site import capture_logs
from tests.support.waiting import eventually
from worker.api import inputs, server, xrpc
from worker.api.app import Api
from worker.api.server import REQUESTS_PER_TURN
from worker.api.xrpc import Access, Route, read_body, reply

REQUEST = b"GET /small HTTP/1.1\r\nHost: worker\r\n\r\n"
EXPECTING = b"POST /posted HTTP/1.1\r\nHost: worker\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"


class Served:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = self.listener.getsockname()
        self.writers, self.transports, self.task = [], [], None
        self.on_request = lambda: None
        self.may_end = asyncio.Event()

    def start(self):
        async def small(_):
            self.on_request()
            return reply({})

        async def large(request):
            self.transports.append(request.transport)
            return web.Response(body=bytes(20_000_000))

        async def slow(request):
            self.transports.append(request.transport)
            await self.may_end.wait()
            return reply({})

        async def posted(request):
            return reply((await read_body(request, inputs.Named, 1000)).uri)

        handlers = (("GET", small), ("GET", large), ("GET", slow), ("POST", posted))
        routes = [Route(method, f"/{handler.__name__}", handler, Access.MONITORING) for method, handler in handlers]
        self.task = asyncio.create_task(server.serve(Api(routes).application, self.listener))

    async def connect(self, sending=b""):
        reader, writer = await asyncio.open_connection(*self.address)
        self.writers.append(writer)
        writer.write(sending)
        return reader, writer


@pytest.fixture
async def served():
    logs, served = capture_logs(), Served()
    yield served
    for writer in served.writers:
        writer.transport.abort()
    served.task.cancel()
    await asyncio.wait([served.task])
    assert logs == []


async def until_closed(reader):
    received = b""
    with suppress(ConnectionError):
        while chunk := await asyncio.wait_for(reader.read(65536), 40):
            received += chunk
    return received


async def status(reader):
    return int((await reader.readuntil(b"}")).split()[1])


@pytest.mark.parametrize(
    ("start", "filler"),
    [(b"GET /", b"a"), (b"GET / HTTP/1.1\r\nName: ", b"a"), (b"GET / HTTP/1.1\r\n", b"Name: value\r\n")],
    ids=["target", "header", "headers"],
)
async def test_an_endless_request_head_is_refused_by_its_size(served, start, filler):
    served.start()
    reader, _ = await served.connect(start + filler * (2 * server.MAX_HEADER_BYTES // len(filler)))
    assert (await until_closed(reader)).split()[1] == b"400"


@pytest.mark.parametrize("sent", [b"", REQUEST], ids=["before a request", "after one"])
async def test_a_silent_connection_is_closed(served, monkeypatch, sent):
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.5)
    served.start()
    reader, _ = await served.connect(sent)
    assert (await until_closed(reader)).count(b"200 OK") == bool(sent)


async def test_a_header_that_trickles_in_does_not_keep_its_connection(served, monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.3)
    served.start()
    reader, writer = await served.connect(b"GET /small HTTP/1.1\r\nName: ")
    closed = asyncio.create_task(until_closed(reader))
    await eventually(lambda: closed.done() or writer.write(b"a"))
    assert closed.result() == b""


async def test_a_body_that_never_ends_gets_a_408(served, monkeypatch):
    monkeypatch.setattr(xrpc, "BODY_SECONDS", 0.1)
    served.start()
    reader, _ = await served.connect(b"POST /posted HTTP/1.1\r\nHost: worker\r\nContent-Length: 9\r\n\r\n{")
    assert await status(reader) == 408


async def test_a_client_that_waits_for_leave_to_send_its_body_gets_it(served):
    served.start()
    body = b'{"uri": "at://did:web:example.com/us.puzzling.puzzle/p"}'
    reader, writer = await served.connect(EXPECTING % len(body))
    assert await reader.readuntil(b"\r\n\r\n") == b"HTTP/1.1 100 Continue\r\n\r\n"
    writer.write(body)
    assert await reader.readline() == b"HTTP/1.1 200 OK\r\n"


async def test_a_body_that_is_too_large_is_refused_before_it_is_sent(served):
    served.start()
    reader, _ = await served.connect(EXPECTING % 1001)
    assert await status(reader) == 413


async def test_head_gets_the_headers_of_get_and_no_body(served):
    served.start()
    reader, _ = await served.connect(b"HEAD /small HTTP/1.1\r\nHost: worker\r\nConnection: close\r\n\r\n")
    head, body = (await until_closed(reader)).split(b"\r\n\r\n")
    assert (head.split()[1], body) == (b"200", b"")
    assert b"Content-Length: 2" in head.splitlines()


@pytest.mark.parametrize(("asked", "allowed"), [(b"GET /posted", b"POST"), (b"DELETE /small", b"GET,HEAD")])
async def test_a_wrong_method_is_told_the_right_ones(served, asked, allowed):
    served.start()
    reader, _ = await served.connect(REQUEST.replace(b"GET /small", asked))
    refusal = await reader.readuntil(b"}")
    assert refusal.split()[1] == b"405"
    assert b"Allow: " + allowed in refusal.splitlines()


async def test_a_client_that_stops_reading_is_dropped(served, monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.3)
    served.start()
    await asyncio.sleep(0)
    await served.connect(REQUEST.replace(b"small", b"large"))
    (transport,) = await eventually(lambda: served.transports)
    await eventually(lambda: transport.is_closing() and not transport.get_write_buffer_size())


async def test_past_the_limit_a_connection_gets_a_503_that_names_it(served, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 3)
    monkeypatch.setattr(server, "_IDLE_AFTER", 1000)
    served.start()
    kept = [await served.connect() for _ in range(3)]
    for _ in range(20):
        refusal = await until_closed((await served.connect())[0])
        assert refusal.startswith(b"HTTP/1.1 503")
        assert b"Retry-After: 1" in refusal
        assert b"limit of 3 connections" in refusal
    for reader, writer in kept:
        writer.write(REQUEST)
        assert await status(reader) == 200

    kept[0][1].write_eof()
    await until_closed(kept[0][0])
    assert await status((await served.connect(REQUEST))[0]) == 200


async def test_idle_connections_cannot_keep_a_new_client_out(served, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 2)
    monkeypatch.setattr(server, "_IDLE_AFTER", 0)
    monkeypatch.setattr(server, "IDLE_SECONDS", 1000)
    served.start()
    (busy, asking), (idle, _) = await served.connect(), await served.connect(REQUEST)
    assert await status(idle) == 200
    asking.write(REQUEST)
    assert await status(busy) == 200

    assert await status((await served.connect(REQUEST))[0]) == 200
    assert await until_closed(idle) == b""
    asking.write(REQUEST)
    assert await status(busy) == 200


async def test_a_request_that_waits_is_not_cut_for_a_newcomer(served, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 2)
    monkeypatch.setattr(server, "_IDLE_AFTER", 0)
    served.start()
    body = b'{"uri": "at://did:web:ann.example/us.puzzling.puzzle/p"}'
    waiting, sending = await served.connect(EXPECTING % len(body))
    await waiting.readuntil(b"Continue\r\n\r\n")
    silent, _ = await served.connect(REQUEST)
    assert await status(silent) == 200

    second, _ = await served.connect(EXPECTING % len(body))
    await second.readuntil(b"Continue\r\n\r\n")
    assert await until_closed(silent) == b""
    assert await status((await served.connect())[0]) == 503
    sending.write(body)
    assert (await waiting.readline()).startswith(b"HTTP/1.1 200")


async def test_a_request_that_its_client_has_left_counts_until_it_ends(served, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 1)
    served.start()
    _, writer = await served.connect(b"GET /slow HTTP/1.1\r\nHost: worker\r\n\r\n")
    (transport,) = await eventually(lambda: served.transports)
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    writer.transport.abort()
    await eventually(transport.is_closing)
    assert await status((await served.connect())[0]) == 503
    served.may_end.set()

    async def next_status():
        with suppress(ConnectionError):
            return await status((await served.connect(REQUEST))[0])

    await eventually(next_status, 200)


async def test_however_many_clients_wait_a_turn_of_the_loop_serves_only_a_few(served):
    served.start()
    clients = [await served.connect() for _ in range(200)]
    turns, served_in = 0, Counter()
    served.on_request = lambda: served_in.update([turns])
    for _, writer in clients:
        writer.write(REQUEST)
    while served_in.total() < len(clients):
        turns += 1
        await asyncio.sleep(0)
    assert max(served_in.values()) <= 2 * REQUESTS_PER_TURN


async def test_an_unreadable_expect_header_on_an_unknown_path_is_refused_and_not_logged(served):
    served.start()
    reader, _ = await served.connect(b"GET /none HTTP/1.1\r\nHost: worker\r\nExpect: \xff\r\nConnection: close\r\n\r\n")
    assert int((await until_closed(reader)).split()[1]) >= 400
