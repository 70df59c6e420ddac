"""A change that the source announces holds its puzzle until a proof shows it, however long that takes."""

from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from tests.support.front import answering, hanging, in_turn
from tests.support.puzzles import COLLECTION, ahead, record
from tests.support.releases import DEFAULT_WAIT, for_the_author, heard, held_for, scheduled, started, stays_in
from tests.support.repo import commit_frame, frame, tid_at
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted
IMPLAUSIBLE_REVS = [None, "not a rev", tid_at(datetime(2200, 1, 1, tzinfo=UTC))]


async def announce(site, worker, **fields):
    await heard(site, worker, site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p", **fields)))


async def test_a_postponement_that_the_pds_hides_holds_a_puzzle_for_weeks_and_across_a_restart(site, source, clock):
    worker = await started(site, DEFAULT_WAIT)
    uri, due = await scheduled(site, worker)
    site.network.lag(site.author.did)
    await heard(site, worker, site.author.put("p", record(at=ahead(days=99))))
    await eventually(lambda: site.events("fetch.failed"))
    clock.move_to(due.timestamp() + 3600)
    assert await held_for(site, worker, uri) == ["announced-change"]

    clock.shift(timedelta(days=40))
    worker = await site.restart(audit_interval=0.2)
    await stays_in(site, worker, uri)
    site.network.catch_up(site.author.did)
    await eventually(lambda: site.story(uri), ["scheduled", "held", "scheduled"])


async def test_a_false_announcement_holds_a_puzzle_until_its_authors_next_commit(site, clock):
    worker = await started(site, DEFAULT_WAIT)
    uri, due = await scheduled(site, worker)
    await announce(site, worker)
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["announced-change"]
    await site.author.put("other", record())
    await site.shows(uri, "Capitals")
    assert "unconfirmed" not in site.story(uri)


async def test_an_announcement_outlasts_the_wait_for_a_host_that_gives_no_proof(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    for_the_author(site, answering(503))
    await heard(site, worker, site.author.put("p", record(at=ahead(days=9))))
    await eventually(lambda: site.events("fetch.failed"))
    clock.move_to(due.timestamp() + 3600)
    assert await held_for(site, worker, uri) == ["announced-change"]


@pytest.mark.parametrize("rev", IMPLAUSIBLE_REVS)
async def test_an_announcement_with_no_plausible_rev_holds_a_puzzle_until_any_later_proof(site, clock, rev):
    worker = await started(site)
    uri, due = await scheduled(site, worker, due=ahead(minutes=5))
    for_the_author(site, answering(503))
    await announce(site, worker, rev=rev)
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["announced-change"]
    site.front.rules.clear()
    await site.shows(uri, "Capitals")


async def test_an_announcement_with_no_rev_is_not_borne_out_by_a_proof_asked_for_before_it(site, clock):
    async def postponing_meanwhile(request, forward):
        reply = await forward()
        await site.author.put("p", record(at=ahead(days=9)))
        await announce(site, worker, rev=None)
        return reply

    worker = await started(site, {"publish.unconfirmed_wait": 600})
    uri, due = await scheduled(site, worker)
    site.front.silent, site.front.rules["sync.getRecord"] = True, in_turn(postponing_meanwhile)
    clock.move_to(due.timestamp())
    await eventually(lambda: site.story(uri).count("scheduled"), 2)
    assert "published" not in site.story(uri)


@pytest.mark.parametrize("lag", [timedelta(seconds=30), timedelta(minutes=30)], ids=["30 s", "30 min"])
@pytest.mark.parametrize("repo_status", ["lags too", "is current"])
async def test_a_delete_on_a_lagging_pds_is_not_lost_to_a_reconcile(site, clock, repo_status, lag):
    async def current_status(request, forward):
        head = site.network.host.accounts[site.author.did].head
        return web.json_response({"did": site.author.did, "active": True, "rev": head.rev})

    worker, uri = await started(site, reconcile_interval=1), await site.publish()
    site.network.lag(site.author.did)
    if repo_status == "is current":
        site.front.rules["sync.getRepoStatus"] = current_status
    await heard(site, worker, site.author.delete("p"))
    await site.front.send(frame("#sync", {"seq": 1, "did": site.author.did}))
    for _ in range(6):
        clock.shift(lag / 6)
        rounds = site.front.calls["sync.getRepoStatus"]
        await eventually(lambda rounds=rounds: site.front.calls["sync.getRepoStatus"] > rounds + 1)
    assert await site.shown(uri) == ["Capitals"] * 2

    site.network.catch_up(site.author.did)
    clock.shift(900)
    await site.shows(uri, None)


async def test_a_delete_whose_hint_found_no_room_in_the_inbox_is_still_carried_out(site, clock):
    worker = await started(site, {"authors.allow": ["*"], "authors.max_puzzles": 3}, request_timeout=2)
    uri = await site.publish()
    for_the_author(site, hanging)
    for n in range(30):
        await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/ghost{n}", rev=None))
    await heard(site, worker, site.author.delete("p"))
    await eventually(lambda: site.events("fetch.failed"))
    site.front.rules.clear()
    await site.shows(uri, None)
