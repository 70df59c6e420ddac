"""One host's clock or backlog is not the worker's lag, and a few fresh frames do not end a replay."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from tests.support.front import answering
from tests.support.puzzles import record
from tests.support.releases import held_for, scheduled, started
from tests.support.repo import commit_frame, random_did
from tests.support.waiting import eventually
from worker.ingest.frames import Firehose
from worker.ingest.lag import FEWEST_AGES, Lag

pytestmark = pytest.mark.scripted

NOW = 1_800_000_000
OLD, FUTURE = 7200, -86400
STRANGER = random_did()


def stamp(age, now=NOW):
    return datetime.fromtimestamp(now - age, UTC).isoformat()


def lags(ages, *, batch, every):
    """Returns the lag after each of 200 batches of frames, whose ages repeat."""
    lag, ages, found = Lag(5, Firehose.sent_at), itertools.cycle(ages), []
    for look in range(200):
        lag.add([stamp(age) for age in itertools.islice(ages, batch)], NOW, look * every)
        found.append(lag.seconds)
    return found


paces = pytest.mark.parametrize(("batch", "every"), [(1, 4), (5, 1), (16, 0.1), (64, 0.1), (400, 0.1)])


@paces
@pytest.mark.parametrize("ages", [[OLD, 1, 1, 1], [1, 1, 1, OLD], [OLD] * 3 + [1] * 9, [1, 1, 1, FUTURE]])
def test_a_quarter_of_frames_with_a_wrong_time_do_not_move_the_lag(ages, batch, every):
    assert set(lags(ages, batch=batch, every=every)[FEWEST_AGES:]) == {1}


@paces
@pytest.mark.parametrize("wrong", [0, FUTURE])
def test_a_replay_is_not_ended_by_a_quarter_of_frames_that_look_fresh(wrong, batch, every):
    assert set(lags([wrong, 600, 600, 600], batch=batch, every=every)[FEWEST_AGES:]) == {600}


def test_the_first_few_frames_of_a_connection_do_not_show_that_it_has_caught_up():
    lag = Lag(5, Firehose.sent_at)
    lag.add([stamp(0)] * 4 + [None, "yesterday", 7] * 4, NOW, 0)
    assert (lag.seconds, lag.caught_up) == (None, False)
    lag.add([stamp(600)] * 5, NOW, 1)
    assert (lag.seconds, lag.caught_up) == (600, False)


def test_after_a_quiet_spell_one_old_frame_is_no_lag_but_a_backlog_is():
    lag = Lag(5, Firehose.sent_at)
    lag.clear()
    lag.add([stamp(OLD)], NOW, 100)
    assert lag.caught_up
    lag.add([stamp(OLD)] * 4, NOW, 101)
    assert lag.seconds == OLD


def test_the_lag_follows_the_start_and_the_end_of_a_replay_within_its_window():
    found = lags([1] * 1000 + [600] * 500 + [1] * 500, batch=10, every=0.1)
    assert (found[99], found[130], found[180]) == (1, 600, 1)


@asynccontextmanager
async def streaming(site, ages):
    """Sends other people's frames, whose ages repeat."""

    async def stream():
        for age in itertools.cycle(ages):
            await site.front.send(commit_frame(STRANGER, "app.example.like/x", time=stamp(age, time.time())))
            await asyncio.sleep(0.005)

    task = asyncio.create_task(stream())
    try:
        yield
    finally:
        task.cancel()


async def resume(site):
    await site.front.close()
    await eventually(lambda: len(site.front.cursors) == 2 and site.front.sockets)
    assert site.front.cursors[1]


async def lags_over(worker, frames):
    """Returns each value that the metric shows while the worker reads this many frames."""
    end, seen = await worker.metric("source_frames_total") + frames, []

    async def read():
        seen.append(await worker.metric("source_lag_seconds"))
        return await worker.metric("source_frames_total") >= end

    await eventually(read)
    return seen


async def test_live_frames_of_which_a_quarter_are_old_cost_no_cursor_and_hold_no_puzzle(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(503)
    clock.move_to(due.timestamp() - 60)
    async with streaming(site, [OLD, 0, 0, 0]):
        await resume(site)
        assert max(await lags_over(worker, 600)) < 60
        clock.move_to(due.timestamp())
        await site.shows(uri, "Capitals")
    assert (len(site.front.cursors), site.events("source.gap")) == (2, [])


@pytest.mark.parametrize("wrong", [0, FUTURE])
async def test_a_replay_holds_an_unconfirmed_puzzle_though_a_quarter_of_its_frames_look_fresh(site, clock, wrong):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"], site.front.silent = answering(503), True
    async with streaming(site, [wrong, 600, 600, 600]):
        await resume(site)
        await lags_over(worker, 50)
        clock.move_to(due.timestamp())
        assert await held_for(site, worker, uri) == ["source-replaying"]
        assert min(await lags_over(worker, 200)) >= 599


async def test_a_flood_of_one_hosts_old_frames_costs_a_worker_that_had_caught_up_no_cursor(site):
    worker = await started(site)
    async with streaming(site, [0]):
        await resume(site)
        await lags_over(worker, 100)
    async with streaming(site, [OLD]):
        assert (await lags_over(worker, 600))[-1] >= OLD
    await eventually(lambda: worker.metric("source_lag_seconds"), 0)
    assert (len(site.front.cursors), site.events("source.gap")) == (2, [])


async def test_a_backlog_of_over_an_hour_is_skipped_though_a_quarter_of_its_frames_look_fresh(site):
    await started(site)
    site.front.silent = True
    uri = await site.author.put("p", record())
    async with streaming(site, [0, OLD, OLD, OLD]):
        await resume(site)
        await eventually(lambda: site.front.cursors[2:], [None])
    assert [line["reason"] for line in site.events("source.gap")] == ["the backlog is too long to replay"]
    await site.shows(uri, "Capitals")
