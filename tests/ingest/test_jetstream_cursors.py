"""Jetstream is resumed from its own sequence numbers where it has them, and by time wherever they do not hold."""

import json

import pytest
from aiohttp import web

from tests.support import sqlite
from tests.support.front import answering
from tests.support.puzzles import record
from tests.support.scripted.jetstream import FIRST_TIME, ScriptedJetstream
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted

REWIND = 5_000_000
MISPLACED = "the source did not resume at the last event, so it is resumed by time"


def serve(site, **options):
    server = ScriptedJetstream(site.network.events, **options)
    site.front.rules["source"] = server.subscribe
    return server


async def saved(site):
    rows = await sqlite.execute(site, "SELECT value FROM notes WHERE name = 'cursor'")
    return json.loads(rows[0][0]) if rows else {}


async def started(site, server, **timing):
    """Starts a worker that has saved its place at the last event, and that only the stream can bring news to."""

    async def listing_nothing(request, forward):
        return web.json_response({"records": []}) if site.author.did in request.query_string else await forward()

    async def place():
        value = await saved(site)
        return value.get("cursor"), value.get("sequence")

    worker = await site.start({"source.kind": "jetstream", "source.relay_url": ""}, **timing)
    for _ in range(3):
        await site.caught_up()
    await worker.drained()
    await eventually(place, (server.events[-1]["time_us"], server.events[-1].get("cursor")))
    site.front.rules["repo.listRecords"] = listing_nothing
    return worker


async def cut_off(site, server):
    site.front.rules["source"] = answering(503)
    await server.close()


def gaps(site):
    return [line["reason"] for line in site.events("source.gap")]


async def test_an_idle_reconnection_replays_nothing_and_raises_no_lag(site, clock):
    server = serve(site)
    worker = await started(site, server, source_idle=2)
    connections, last = len(server.cursors), server.events[-1]
    await eventually(lambda: len(server.cursors) > connections)
    frames = await worker.metric("source_frames_total")
    clock.shift(600)
    await eventually(lambda: len(server.cursors) > connections + 2)
    assert set(server.cursors[connections:]) == {last["cursor"]}
    assert await worker.metric("source_frames_total") == frames
    assert await worker.metric("source_lag_seconds") == 0
    await site.publish()
    assert gaps(site) == []


async def test_a_restarted_worker_is_sent_its_last_event_and_what_it_missed(site):
    server = serve(site)
    worker = await started(site, server)
    await worker.stop()
    uri = await site.author.put("p", record())
    server.sent.clear()
    await site.start()
    await site.shows(uri, "Capitals")
    assert (server.sent, gaps(site)) == (server.events[-2:], [])


async def test_the_time_that_release_0_2_0_stored_is_used_once_and_then_the_sequence_number(site):
    server = serve(site)
    worker, last = await started(site, server), server.events[-1]
    await worker.stop()
    await sqlite.execute(site, "UPDATE notes SET value = json_remove(value, '$.sequence') WHERE name = 'cursor'")
    uri = await site.author.put("p", record())
    await site.start()
    await site.shows(uri, "Capitals")
    await server.close()
    await eventually(lambda: server.cursors, [None, last["time_us"] - REWIND, last["cursor"] + 1])
    assert gaps(site) == []


@pytest.mark.parametrize(
    "options",
    [{"numbered": False}, {"first_sequence": FIRST_TIME}, {"first_sequence": -100}],
    ids=["none", "too large", "negative"],
)
async def test_a_server_without_usable_sequence_numbers_is_resumed_by_time(site, options):
    server = serve(site, **options)
    await site.start({"source.kind": "jetstream", "source.relay_url": ""})
    await site.publish()
    await server.close()
    await eventually(lambda: server.cursors, [None, server.events[-1]["time_us"] - REWIND])
    await site.publish("second")
    assert gaps(site) == []


@pytest.mark.parametrize(
    "options",
    [{"first_sequence": n} for n in (1, 98, 99, 101, 5000)] + [{"numbered": False}],
    ids=["far behind", "two behind", "one behind", "one ahead", "far ahead", "first version"],
)
async def test_another_server_behind_the_same_name_is_resumed_by_time_and_nothing_is_lost(site, options):
    server = serve(site, first_sequence=100)
    await started(site, server)
    last = server.events[-1]
    await cut_off(site, server)
    uris = [await site.author.put(rkey, record()) for rkey in ("first", "second")]
    other = serve(site, **options)
    for uri in uris:
        await site.shows(uri, "Capitals")
    assert other.cursors == [last["cursor"], last["time_us"] - REWIND]
    assert gaps(site) == [MISPLACED]
    await other.close()
    newest = other.events[-1]
    await eventually(lambda: other.cursors[2:], [newest.get("cursor", newest["time_us"] - REWIND)])


async def test_what_a_server_no_longer_replays_is_a_gap_that_reconciling_fills(site):
    server = serve(site)
    await started(site, server)
    await cut_off(site, server)
    uri = await site.author.put("forgotten", record())
    server.forgotten = len(server.events)
    site.front.rules = {"source": server.subscribe}
    await site.shows(uri, "Capitals")
    await eventually(lambda: gaps(site), [MISPLACED])
    await site.publish()


@pytest.mark.parametrize("status", [400, 503])
async def test_a_cursor_that_the_server_keeps_refusing_is_given_up(site, status):
    def refusing(request, forward):
        return (answering(status) if "cursor" in request.query else server.subscribe)(request, forward)

    server = serve(site)
    await started(site, server, cursor_life=2)
    site.front.rules["source"] = refusing
    await server.close()
    await eventually(lambda: server.cursors, [None, None])
    await site.publish()
    assert gaps(site) == ["the cursor is too old to replay from"]
