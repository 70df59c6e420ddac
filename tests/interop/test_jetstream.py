"""Jetstream's second version is resumed from its own sequence numbers."""

import json

import pytest

from tests.support import sqlite
from tests.support.puzzles import record
from tests.support.waiting import eventually

pytestmark = [pytest.mark.usefixtures("following"), pytest.mark.parametrize("source", ["jetstream"], indirect=True)]

REWIND = 5_000_000


async def place(site):
    rows = await sqlite.execute(site, "SELECT value FROM notes WHERE name = 'cursor'")
    return json.loads(rows[0][0]) if rows else {}


async def started(site, reconcile_spacing=3600, **timing):
    """Starts a worker that has read several events and saved its place. By default it reconciles no more."""

    async def publish_and_save():
        before = (await place(site)).get("sequence")
        await site.caught_up()

        async def moved():
            return (await place(site)).get("sequence") != before

        await eventually(moved)

    worker = await site.start(reconcile_spacing=reconcile_spacing, **timing)
    for _ in range(3):
        await publish_and_save()
    await worker.drained()
    return worker


def cursors(site):
    """The cursors that were logged. After three failed tries, a connection is logged only once it has worked."""
    return [line["cursor"] for line in site.events("source.connected")]


async def test_an_idle_reconnection_replays_nothing_and_raises_no_lag(site, clock):
    worker = await started(site, source_idle=2)
    idles = len(site.events("source.idle"))
    await eventually(lambda: len(site.events("source.idle")) > idles)
    frames = await worker.metric("source_frames_total")
    clock.shift(600)
    await eventually(lambda: len(site.events("source.idle")) >= idles + 4)
    assert await worker.metric("source_frames_total") == frames
    assert await worker.metric("source_lag_seconds") == 0
    await site.publish()
    assert site.events("source.gap") == []


async def test_a_restarted_worker_reads_only_what_it_missed(site):
    await (await started(site)).stop()
    saved, uri = await place(site), await site.author.put("p", record())
    worker = await site.start()
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.metric("source_frames_total"), 1)
    assert (cursors(site), site.events("source.gap")) == ([None, saved["sequence"]], [])


async def test_a_restarted_jetstream_sends_only_what_the_worker_missed(site, source):
    worker = await started(site)
    await source.stop()
    await eventually(lambda: site.events("source.disconnected"))
    saved, frames = await place(site), await worker.metric("source_frames_total")
    uri = await site.author.put("p", record())
    await source.start()
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.metric("source_frames_total"), frames + 1)
    await eventually(lambda: cursors(site), [None, saved["sequence"]])
    assert site.events("source.gap") == []


async def test_a_jetstream_that_was_killed_and_gives_out_its_numbers_again_loses_nothing(site, source):
    await started(site, reconcile_spacing=0.2)
    await source.stop(kill=True)
    uri = await site.author.put("p", record())
    await source.start()
    await eventually(lambda: site.events("source.gap"))
    await site.shows(uri, "Capitals")
    await site.publish("later")


async def test_the_time_that_release_0_2_0_stored_is_used_once_and_then_the_sequence_number(site, source):
    await (await started(site)).stop()
    await sqlite.execute(site, "UPDATE notes SET value = json_remove(value, '$.sequence') WHERE name = 'cursor'")
    saved = await place(site)
    assert set(saved) == {"stream", "cursor", "saved_at"}
    await site.start(reconcile_spacing=3600)
    await site.publish()
    await source.restart()
    await site.publish("later")
    await eventually(lambda: len(cursors(site)), 3)
    _, by_time, by_sequence = cursors(site)
    assert by_time == saved["cursor"] - REWIND
    assert by_sequence < 1000
    assert site.events("source.gap") == []


async def test_a_server_with_another_archive_is_noticed_and_resumed_by_time(site, source):
    await started(site)
    saved = await place(site)
    await source.stop()
    source.erase()
    await source.start()
    await eventually(lambda: site.events("source.gap"))
    await site.caught_up()
    await site.publish()
    # Only the connection that ends the outage is logged. After a slow restart, that is the second one.
    await eventually(lambda: cursors(site) in ([None, saved["sequence"]], [None, saved["cursor"] - REWIND]))
    (gap,) = site.events("source.gap")
    assert "did not resume at the last event" in gap["reason"]
