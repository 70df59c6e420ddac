"""A record that its host cannot prove by itself is proved from the whole repo."""

import pytest

from tests.support import sqlite
from tests.support.front import Front, answering, serving
from tests.support.puzzles import COLLECTION, clue, record
from tests.support.releases import heard, held_for, scheduled, started, without_proofs_of_absence
from tests.support.repo import Repo, commit_frame
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted
NO_PROOF = [(400, "RecordNotFound"), (500, "InternalServerError"), (501, "MethodNotImplemented")]


def answers_in_store(site):
    return sqlite.execute(site, "SELECT count(*) FROM revisions WHERE instr(record, CAST('Doomed' AS BLOB))")


@pytest.mark.parametrize("reply", NO_PROOF, ids=str)
async def test_a_live_puzzle_deleted_on_a_pds_without_proofs_of_absence_is_withdrawn_and_erased(site, reply):
    without_proofs_of_absence(site, *reply)
    worker, uri = await site.start(), await site.publish(title="Doomed")
    assert await answers_in_store(site) == [(1,)]
    await site.author.delete("p")
    await site.shows(uri, None)
    assert (await worker.status(uri))["reason"] == "deleted"
    assert await answers_in_store(site) == [(0,)]


@pytest.mark.parametrize("reply", NO_PROOF, ids=str)
async def test_a_scheduled_puzzle_deleted_unheard_on_such_a_pds_is_never_published(site, clock, reply):
    without_proofs_of_absence(site, *reply)
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    site.front.silent, site.front.rules["repo.listRecords"] = True, answering(503)
    await site.author.delete("p")
    clock.move_to(due.timestamp())
    await eventually(lambda: {"published", "withdrawn"} & set(site.story(uri)))
    assert "published" not in site.story(uri)


@pytest.mark.parametrize("missing", [0, 1, -1], ids=["commit", "tree node", "record"])
async def test_a_record_whose_proof_lacks_a_block_is_proved_from_the_whole_repo(site, clock, missing):
    async def lacking(request, forward):
        head = site.network.host.accounts[site.author.did].head
        return await serving(head.proof(f"{COLLECTION}/{request.query['rkey']}", without=[missing]))(request, forward)

    site.front.rules["sync.getRecord"] = lacking
    worker = await site.start()
    uri, due = await scheduled(site, worker)
    clock.move_to(due.timestamp())
    await site.shows(uri, "Capitals")
    assert site.story(uri) == ["scheduled", "published"]


async def test_record_not_found_counts_for_nothing_when_the_whole_repo_holds_the_record(site):
    await site.start()
    uri = await site.publish()
    site.front.rules["sync.getRecord"] = answering(400, "RecordNotFound")
    await site.author.put("p", record("Edited"))
    await site.shows(uri, "Edited")
    assert site.story(uri) == ["published", "updated"]


@pytest.mark.parametrize("whole_repo", ["is turned off", "is forged"])
async def test_record_not_found_alone_withdraws_a_puzzle_but_keeps_its_content(site, whole_repo):
    without_proofs_of_absence(site, 400, "RecordNotFound")
    forged = serving(Repo(site.author.did).car())
    site.front.rules["sync.getRepo"] = answering(501) if whole_repo == "is turned off" else forged
    worker, uri = await site.start(), await site.publish(title="Doomed")
    await site.author.delete("p")
    await site.shows(uri, None)
    assert (await worker.status(uri))["reason"] == "deleted"
    assert await answers_in_store(site) == [(1,)]


async def test_record_not_found_for_a_record_that_was_never_stored_leaves_no_puzzle(site):
    without_proofs_of_absence(site, 400, "RecordNotFound")
    site.front.rules["sync.getRepo"] = answering(501)
    worker = await started(site)
    downloads = site.front.calls["sync.getRepo"]
    await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p", rev=None))
    await eventually(lambda: site.front.calls["sync.getRepo"] > downloads)
    await site.caught_up()
    assert (await worker.state(site.uri("p")), site.story(site.uri("p"))) == (None, [])


async def test_a_puzzle_withdrawn_on_record_not_found_alone_keeps_its_clue_ids(site):
    without_proofs_of_absence(site, 400, "RecordNotFound")
    site.front.rules["sync.getRepo"] = answering(501)
    worker, uri = await site.start(), await site.publish()
    await site.author.delete("p")
    await site.shows(uri, None)
    await site.author.put("p", record(clues=[clue("a", "Of Peru", "Lima")]))
    await eventually(lambda: worker.codes(uri), {"clue-id-reused"})


async def test_a_puzzle_withdrawn_on_a_false_record_not_found_comes_back(site):
    await site.start(reconcile_interval=1)
    uri = await site.publish()
    site.front.rules = {"sync.getRecord": answering(400, "RecordNotFound"), "sync.getRepo": answering(501)}
    await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p", rev=None))
    await site.shows(uri, None)
    site.front.rules.clear()
    await site.shows(uri, "Capitals")


async def test_record_not_found_from_a_pds_that_the_author_has_left_withdraws_nothing(site):
    async with Front(site.network) as old_home:
        site.front.pds_of[site.author.did] = old_home.url
        await started(site)
        uri = await site.publish()
        old_home.rules = {"sync.getRecord": answering(400, "RecordNotFound"), "sync.getRepo": answering(501)}
        site.front.pds_of.clear()
        await site.author.put("p", record("Moved"))
        await site.shows(uri, "Moved")
    assert site.story(uri) == ["published", "updated"]


async def test_a_500_with_no_whole_repo_takes_nothing_down_and_lets_nothing_deleted_out(site, clock):
    worker, live = await started(site), await site.publish("live")
    uri, due = await scheduled(site, worker)
    site.front.rules = {"sync.getRecord": answering(500), "sync.getRepo": answering(500)}
    for rkey in ("live", "p"):
        await heard(site, worker, site.author.delete(rkey))
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) in (["announced-change"], ["repo-changed"])
    assert await site.shown(live) == ["Capitals"] * 2


@pytest.mark.parametrize("status", [502, 503, 504])
async def test_a_host_that_is_overloaded_is_not_asked_for_the_whole_repo(site, status):
    await started(site)
    site.front.calls.clear()
    site.front.rules["sync.getRecord"] = answering(status)
    await site.author.put("p", record())
    await eventually(lambda: site.front.calls["sync.getRecord"] >= 3)
    assert site.front.calls["sync.getRepo"] == 0
