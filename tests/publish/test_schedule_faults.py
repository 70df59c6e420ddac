"""Never early, and never twice, whatever the clock, the store or the author's PDS does."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import sqlite
from tests.support.front import answering, in_turn
from tests.support.puzzles import ahead, record
from tests.support.releases import DEFAULT_WAIT, scheduled, started
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


def published_at(site, uri):
    (line,) = site.events("puzzle.published", uri)
    return datetime.fromisoformat(line["timestamp"])


async def test_a_puzzle_due_during_downtime_goes_out_at_start_once_with_its_own_date(site, clock):
    worker = await site.start()
    uri, due = await scheduled(site, worker)
    await worker.stop()
    clock.shift(timedelta(days=3))
    await site.start()
    await site.shows(uri, due.strftime("%m/%d/%Y"), "date")
    assert site.story(uri) == ["scheduled", "published"]


@pytest.mark.parametrize("while_the", ["worker is down", "relay is silent"])
@pytest.mark.parametrize("change", ["postponed", "deleted"])
async def test_a_change_that_no_frame_announced_is_found_before_release(site, clock, change, while_the):
    worker = await site.start()
    uri, due = await scheduled(site, worker)
    site.front.silent, site.front.rules["sync.getRepoStatus"] = True, answering(500)
    if while_the == "worker is down":
        await worker.stop()
    await (site.author.delete("p") if change == "deleted" else site.author.put("p", record(at=ahead(days=9))))
    clock.move_to(due.timestamp() + 600)
    if while_the == "worker is down":
        await site.start()
    await eventually(lambda: site.story(uri), ["scheduled", "withdrawn" if change == "deleted" else "scheduled"])
    assert await site.forms(uri) == (None, None)


async def test_with_the_pds_unreachable_a_puzzle_waits_from_the_first_attempt_then_goes_out_with_a_warning(site, clock):
    worker = await site.start({"publish.unconfirmed_wait": 600})
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(503)
    clock.move_to(due.timestamp() + 3600)
    await eventually(lambda: site.story(uri), ["scheduled", "waiting"])
    clock.shift(500)
    attempts = site.front.calls["sync.getRecord"]
    await eventually(lambda: site.front.calls["sync.getRecord"] > attempts + 1)
    assert await site.forms(uri) == (None, None)
    assert await worker.metric("overdue_seconds") > 4000
    clock.shift(100)
    await site.shows(uri, "Capitals")
    assert site.story(uri) == ["scheduled", "waiting", "unconfirmed", "published"]


async def test_moving_publish_at_away_and_back_gives_the_latest_text_once_and_on_time(site, clock):
    worker, ten = await site.start(), ahead(hours=1)
    for title, due in (("First", ten), ("Second", ten + timedelta(minutes=5)), ("Latest", ten)):
        uri, _ = await scheduled(site, worker, due=due, title=title)
    clock.move_to(ten.timestamp() - 2.5)
    await site.shows(uri, "Latest")
    clock.shift(360)
    await site.caught_up()
    assert ten <= published_at(site, uri) < ten + timedelta(minutes=5)
    assert site.story(uri) == ["scheduled"] * 3 + ["published"]


async def test_both_half_past_ones_of_a_daylight_saving_night_go_out_each_at_its_instant(site, clock):
    worker = await site.start({"timezone": "America/New_York"})
    nights = [datetime.fromisoformat(f"2099-11-01T01:30:00-0{hours}:00") for hours in (4, 5)]
    first, second = [(await scheduled(site, worker, f"p{n}", due))[0] for n, due in enumerate(nights)]
    clock.move_to(nights[0].timestamp())
    await site.shows(first, "11/01/2099", "date")
    await site.caught_up()
    assert await worker.state(second) == "scheduled"
    clock.move_to(nights[1].timestamp())
    await site.shows(second, "11/01/2099", "date")


@pytest.mark.parametrize("host_zone", ["Pacific/Kiritimati", "America/Los_Angeles"])
async def test_the_hosts_own_time_zone_changes_neither_date_nor_instant(site, host_zone):
    worker = await site.launch({"timezone": "Europe/Paris"}, TZ=host_zone)
    later, _ = await scheduled(site, worker, "later")
    uri = await site.author.put("p", record(at=datetime(2020, 3, 4, 23, 30, tzinfo=UTC)))
    await site.shows(uri, "03/05/2020", "date")
    assert await worker.state(later) == "scheduled"


async def test_a_proof_fetched_before_the_clock_jumps_ahead_confirms_nothing_after_it(site, clock):
    async def postponing_meanwhile(request, forward):
        reply = await forward()
        site.front.silent = True  # so that only the proof's age keeps the puzzle in
        await site.author.put("p", record(at=ahead(days=9)))
        clock.move_to(due.timestamp())
        return reply

    await started(site, DEFAULT_WAIT)
    due = ahead(hours=1)
    site.front.rules["sync.getRecord"] = in_turn(postponing_meanwhile)
    uri = await site.author.put("p", record(at=due))
    await eventually(lambda: site.story(uri), ["scheduled", "scheduled"])
    assert await site.forms(uri) == (None, None)


async def test_a_clock_that_jumps_back_releases_nothing_early_and_takes_nothing_down(site, clock):
    worker = await site.start()
    live, first_due = await scheduled(site, worker, "live")
    uri, due = await scheduled(site, worker, "p", first_due + timedelta(hours=1))
    clock.move_to(first_due.timestamp())
    await site.shows(live, "Capitals")
    fetches = site.front.calls["sync.getRecord"]

    async def confirming_then_jumping_back(request, forward):
        site.front.rules.clear()
        reply = await forward()
        clock.move_to(first_due.timestamp() - 600)
        return reply

    site.front.rules["sync.getRecord"] = confirming_then_jumping_back
    clock.move_to(due.timestamp() - 1.9)
    await eventually(lambda: site.front.calls["sync.getRecord"] > fetches)
    assert (await site.command("retry", live))[0] == 0
    assert [await worker.state(live), await worker.state(uri)] == ["published", "scheduled"]
    clock.move_to(due.timestamp())
    await site.shows(uri, "Capitals")
    assert published_at(site, uri) >= due


async def test_a_store_that_fails_as_a_puzzle_comes_due_only_delays_it(site, clock):
    worker = await site.start()
    uri, due = await scheduled(site, worker)
    async with sqlite.failing(site, "UPDATE ON puzzles WHEN NEW.state = 'published'"):
        clock.move_to(due.timestamp() - 1)
        await eventually(lambda: site.events("store.failing"))
        assert await site.forms(uri) == (None, None)
    await site.shows(uri, "Capitals")
    await site.publish("later")
    assert site.story(uri) == ["scheduled", "published"]
    await eventually(lambda: site.events("store.recovered"))


async def test_a_puzzle_that_goes_out_unconfirmed_follows_todays_settings(site, clock):
    worker = await site.start({"publish.keep_explanations": True, "publish.unconfirmed_wait": 0})
    uri, due = await scheduled(site, worker)
    await worker.stop()
    site.front.rules["sync.getRecord"] = answering(503)
    clock.move_to(due.timestamp())
    await site.start({"publish.keep_explanations": False})
    await site.shows(uri, "Capitals")
    assert "explanation" not in json.dumps(await site.forms(uri))
    assert "updated" not in site.story(uri)


async def test_downtime_does_not_count_as_waiting_for_an_unreachable_pds(site, clock):
    worker = await site.start({"publish.unconfirmed_wait": 600})
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(503)
    clock.move_to(due.timestamp())
    await eventually(lambda: site.story(uri), ["scheduled", "waiting"])
    await worker.stop()
    clock.shift(3600)
    await site.start()
    await eventually(lambda: site.story(uri), ["scheduled", "waiting", "waiting"])
    assert await site.forms(uri) == (None, None)


async def test_a_proof_that_was_slow_to_come_releases_nothing_by_itself(site):
    async def postponed_meanwhile(request, forward):
        proof = await forward()
        site.front.silent = True
        await site.author.put("p", record(at=ahead(hours=1)))
        await asyncio.sleep(1.5)
        return proof

    worker = await site.start(confirm_life=1, confirm_lead=0.5)
    await site.caught_up()
    await worker.drained()
    site.front.rules["sync.getRecord"] = in_turn(postponed_meanwhile)
    uri = await site.author.put("p", record())
    await eventually(lambda: site.story(uri), ["scheduled", "scheduled"])
