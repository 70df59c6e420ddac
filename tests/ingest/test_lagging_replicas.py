"""What the worker has learnt of a change still counts when a host later serves an older state, or nothing."""

import pytest
from aiohttp import web

from tests.support import sqlite
from tests.support.front import answering, only_for, serving
from tests.support.puzzles import COLLECTION, ahead, record
from tests.support.releases import (
    for_the_author,
    heard,
    held_for,
    proof_of,
    scheduled,
    started,
    without_proofs_of_absence,
)
from tests.support.repo import commit_frame
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


async def test_a_record_deleted_before_it_was_ever_fetched_is_not_published_from_an_older_proof(site):
    worker = await started(site)
    site.front.silent = True
    uri, old = await site.author.put("p", record()), await proof_of(site, "p")
    await site.author.delete("p")
    replayed = commit_frame(site.author.did, f"{COLLECTION}/p", rev="2222222222222")
    await site.front.send(replayed)
    await eventually(lambda: sqlite.execute(site, "SELECT 1 FROM authors WHERE absence_rev IS NOT NULL"))
    site.front.rules["sync.getRecord"] = serving(old)
    await site.front.send(replayed)
    assert "older state" in (await eventually(lambda: site.events("fetch.failed")))[0]["error"]
    assert await worker.state(uri) is None


async def test_an_announced_deletion_that_was_only_denied_still_holds_against_an_older_proof(site):
    worker = await started(site)
    uri, old = await site.publish(), await proof_of(site, "p")
    without_proofs_of_absence(site, 400, "RecordNotFound")
    site.front.rules["sync.getRepo"] = answering(501)
    await site.author.delete("p")
    await site.shows(uri, None)
    site.front.rules["sync.getRecord"] = serving(old)
    await heard(site, worker, site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p", rev="2222222222222")))
    await eventually(lambda: site.events("puzzle.held", uri))
    assert await site.forms(uri) == (None, None)


async def test_a_changed_repo_that_could_not_be_listed_speaks_against_an_unconfirmed_release(site, clock):
    worker = await started(site, reconcile_interval=0.5)
    uri, due = await scheduled(site, worker)
    site.front.silent = True
    # When a listing fails, the worker asks for each stored record, which would show it the change.
    site.front.rules = dict.fromkeys(("repo.listRecords", "sync.getRepo", "sync.getRecord"), answering(503))
    await site.author.put("p", record(at=ahead(days=9)))
    await eventually(lambda: site.events("fetch.failed"))
    for_the_author(site, answering(503))
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["source-gap"]


async def test_a_refusal_of_any_fetch_speaks_against_an_unconfirmed_release(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    for_the_author(site, answering(403))
    assert (await site.command("retry", uri))[0] == 1
    for_the_author(site, answering(503))
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["refused"]


async def test_a_deletion_that_the_source_and_an_outdated_list_hid_is_found_in_a_day(site, clock):
    async def outdated(request, forward):
        return web.json_response({"records": listed.json()["records"]})

    worker = await started(site, reconcile_interval=0.5)
    uri = await site.publish()
    listed = await site.author.query("repo.listRecords", repo=site.author.did, collection=COLLECTION)
    site.front.silent, site.front.rules["repo.listRecords"] = True, only_for(site.author.did, outdated)
    await site.author.delete("p")
    rev = (await site.author.query("sync.getRepoStatus", did=site.author.did)).json()["rev"]
    await eventually(lambda: sqlite.execute(site, f"SELECT 1 FROM authors WHERE reconciled_rev = '{rev}'"))
    site.front.rules.clear()
    await worker.drained()
    assert await worker.state(uri) == "published"
    clock.shift(20 * 3600)
    worker = await site.restart(reconcile_interval=0.5)
    await worker.drained()
    clock.shift(5 * 3600)
    await site.shows(uri, None)

    await worker.drained()
    # A round that listed the repo again would store a later time.
    listed_at, checks = (
        await sqlite.execute(site, "SELECT listed_at FROM authors"),
        site.front.calls["sync.getRepoStatus"],
    )
    await eventually(lambda: site.front.calls["sync.getRepoStatus"] > checks + 2)
    assert await sqlite.execute(site, "SELECT listed_at FROM authors") == listed_at


async def test_puzzles_that_are_stuck_do_not_hide_one_that_comes_due_after_them(site, clock, monkeypatch):
    async def refusing_the_stuck(request, forward):
        return await (answering(403)(request, forward) if request.query["rkey"] != "last" else forward())

    monkeypatch.setattr("worker.store.puzzles.MOST_AT_ONCE", 2)
    worker = await started(site)
    for rkey in "abc":
        await scheduled(site, worker, rkey)
    uri, due = await scheduled(site, worker, "last", ahead(hours=2))
    site.front.rules["sync.getRecord"] = refusing_the_stuck
    clock.move_to(due.timestamp())
    await site.shows(uri, "Capitals")
