"""An account's status: tombstones, the relay's moderation, and answers that arrive out of order."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import pytest
from aiohttp import web

from tests.support import sqlite
from tests.support.front import Front, answering, in_turn, reporting
from tests.support.puzzles import COLLECTION, clue, record
from tests.support.releases import diagnosis, for_the_author, scheduled, started
from tests.support.repo import commit_frame, frame
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


def plc_saying(status, message):
    async def rule(request, forward):
        return web.json_response({"message": f"{message}: {request.path[1:]}"}, status=status)

    return rule


def account_frame(site, status):
    return frame("#account", {"seq": 1, "did": site.author.did, "active": not status, "status": status})


async def tell(site, relay, status):
    """Sends the relay's frame about the author, and waits until the worker has asked the relay."""
    asked = relay.calls["sync.getRepoStatus"]
    await relay.send(account_frame(site, status))
    await eventually(lambda: relay.calls["sync.getRepoStatus"] > asked)


@pytest.mark.parametrize("status", [410, 404])
async def test_a_tombstoned_dids_puzzles_are_erased(site, status):
    worker, live = await started(site), await site.publish("live")
    waiting, _ = await scheduled(site, worker)
    site.front.rules["plc"] = plc_saying(status, "DID not available")
    await site.front.send(frame("#identity", {"seq": 1, "did": site.author.did}))
    await site.shows(live, None)
    for uri in (live, waiting):
        told = await worker.status(uri)
        assert (told["state"], told["reason"]) == ("withdrawn", "deleted")
    await worker.stop()
    assert not [file for file in site.folder.glob("data/worker.db*") if b"Thimphu" in file.read_bytes()]


@pytest.mark.parametrize("rkey", ["live", "new"])
async def test_a_proof_that_arrives_after_its_account_is_deleted_stores_no_content_until_it_is_back(site, rkey):
    async def deleting_the_account_meanwhile(request, forward):
        reply = await forward()
        site.network.tombstoned.add(site.author.did)
        await site.front.send(frame("#identity", {"seq": 1, "did": site.author.did}))
        await site.shows(live, None)
        await eventually(worker.inbox, 1)
        # From now on, no check can find the account deleted and erase it again.
        site.front.rules["plc"] = answering(503)
        return reply

    worker, live = await started(site, request_timeout=60), await site.publish("live")
    site.front.rules["sync.getRecord"] = in_turn(deleting_the_account_meanwhile)
    uri = await site.author.put(rkey, record("Late"))
    await eventually(lambda: site.events("fetch.failed"))
    assert (await worker.status(uri))["reason"] == "deleted"
    assert await sqlite.execute(site, "SELECT cid FROM revisions") == []

    site.network.tombstoned.clear()
    site.front.rules.clear()
    await site.shows(uri, "Late")


async def test_a_pds_that_loses_a_repo_for_a_moment_costs_no_revision_and_no_clue_id(site):
    worker, uri = await started(site), await site.publish()
    await site.author.put("p", record("Refused", clues=[clue("a", "Of Peru", "Lima")]))
    await eventually(lambda: worker.codes(uri), {"clue-id-reused"})
    for_the_author(site, answering(400, "RepoNotFound"))
    await site.front.send(account_frame(site, "deleted"))
    await site.shows(uri, None)
    assert (await worker.status(uri))["reason"] == "deleted"
    assert "kept for 30 days" in (await diagnosis(site, uri))["advice"]

    site.front.rules.clear()
    await site.front.send(account_frame(site, None))
    await worker.reaches(uri, "published")
    await site.shows(uri, "Capitals")
    assert (await worker.codes(uri), await worker.guess(uri, "Thimphu")) == ({"clue-id-reused"}, "correct")


async def test_a_change_announced_to_an_account_that_is_gone_is_no_backlog_and_is_forgotten_in_time(site, clock):
    worker, uri = await started(site, audit_interval=0.2), await site.publish()
    for_the_author(site, answering(400, "RepoNotFound"))
    await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p"))
    await site.shows(uri, None)
    await worker.drained()
    announced = "SELECT rkey FROM inbox WHERE announced_at IS NOT NULL"
    assert await sqlite.execute(site, announced) == [("p",)]
    clock.shift(timedelta(days=30, minutes=1))
    await eventually(lambda: sqlite.execute(site, announced), [])


async def test_a_tombstone_that_no_frame_told_of_keeps_a_puzzle_from_going_out_unconfirmed(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    site.network.tombstoned.add(site.author.did)
    for_the_author(site, answering(503))
    clock.move_to(due.timestamp())
    await eventually(lambda: {"published", "withdrawn"} & set(site.story(uri)))
    assert "published" not in site.story(uri)


@pytest.mark.parametrize("message", ["DID not registered", "Not Found"])
async def test_any_other_404_from_the_plc_directory_withdraws_nothing(site, message):
    await started(site)
    uri = await site.publish()
    site.front.rules["plc"] = plc_saying(404, message)
    await site.front.send(frame("#identity", {"seq": 1, "did": site.author.did}))
    await eventually(lambda: site.events("fetch.failed"))
    assert site.story(uri) == ["published"]


@pytest.mark.parametrize("status", ["takendown", "suspended"])
async def test_an_account_that_the_relay_took_down_is_withdrawn_until_the_relay_says_otherwise(site, relay, status):
    worker, uri = await started(site), await site.publish()
    relay.rules["sync.getRepoStatus"] = reporting(status)
    await relay.send(account_frame(site, status))
    await site.shows(uri, None)
    assert (await worker.status(uri))["reason"] == "account-inactive"

    # Neither good proofs from the author's PDS, nor a restart, nor a relay that fails lifts it.
    relay.rules["sync.getRepoStatus"] = answering(503)
    worker = await site.restart()
    await tell(site, relay, None)
    fetches, new = site.front.calls["sync.getRecord"], await site.author.put("new", record())
    await eventually(lambda: site.front.calls["sync.getRecord"] > fetches)
    await worker.reaches(new, "withdrawn")
    assert site.story(uri) == ["published", "withdrawn"]

    relay.rules.clear()
    await relay.send(account_frame(site, None))
    await site.shows(uri, "Capitals")
    await site.shows(new, "Capitals")


@pytest.mark.parametrize(
    "rule",
    [None, answering(503), answering(400, "RepoNotFound"), *map(reporting, ["deactivated", "deleted", "throttled"])],
    ids=["active", "failing", "unknown to it", "deactivated", "deleted", "throttled"],
)
async def test_a_takedown_frame_that_the_relay_does_not_stand_by_changes_nothing(site, relay, rule):
    await started(site)
    uri = await site.publish()
    relay.rules["sync.getRepoStatus"] = rule
    await tell(site, relay, "takendown")
    await site.publish(title="Edited")
    assert site.story(uri) == ["published", "updated"]


async def test_a_takedown_whose_frame_was_missed_is_found_by_the_next_round(site, relay):
    await started(site, reconcile_interval=1)
    uri = await site.publish()
    relay.rules["sync.getRepoStatus"] = reporting("takendown")
    await site.shows(uri, None)


async def test_with_jetstream_only_the_relay_named_in_the_settings_is_asked(site, relay):
    relay.rules["sync.getRepoStatus"] = reporting("takendown")
    await started(site, {"source.kind": "jetstream", "source.relay_url": ""})
    uri = await site.publish()
    assert relay.calls["pds"] == 0
    await site.restart({"source.relay_url": relay.url}, reconcile_interval=1)
    await site.shows(uri, None)


async def test_authors_are_listed_by_the_relay_named_in_the_settings(site, source):
    async def listing(request, forward):
        return web.json_response({"repos": [{"did": site.author.did}]})

    uri = await site.author.put("p", record())
    async with Front(site.network) as relay:
        relay.rules["sync.listReposByCollection"], site.front.silent = listing, True
        await site.start({"authors.allow": ["*"], "source.relay_url": relay.url})
        await site.shows(uri, "Capitals")
    assert site.front.calls["sync.listReposByCollection"] == 0


async def test_a_late_report_that_an_account_is_inactive_does_not_undo_its_reactivation(site):
    answered = asyncio.Event()

    async def reactivating_meanwhile(request, forward):
        reply, asked = await forward(), site.front.calls["sync.getRepoStatus"]
        site.front.silent = False
        await site.author.call("server.activateAccount")
        # A worker that asks one thing at a time about an author never asks meanwhile, and is right too.
        with suppress(AssertionError):
            await eventually(lambda: site.front.calls["sync.getRepoStatus"] > asked, timeout=3)
            await eventually(worker.inbox, 1, timeout=3)
        answered.set()
        return reply

    worker, uri = await started(site), await site.publish()
    site.front.silent, site.front.rules["sync.getRecord"] = True, in_turn(reactivating_meanwhile)
    await site.author.call("server.deactivateAccount")
    await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p", rev=None))
    await asyncio.wait_for(answered.wait(), 40)
    await worker.drained()
    await worker.reaches(uri, "published")
    await site.shows(uri, "Capitals")
