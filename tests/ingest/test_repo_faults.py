"""Whatever a PDS or a PLC directory answers, only a proof changes a puzzle."""

import asyncio
from datetime import timedelta

import pytest
from aiohttp import web

from tests.support import sqlite
from tests.support.front import Front, answering, error, hanging, in_turn, only_for, serving
from tests.support.puzzles import COLLECTION, record, sealed_record
from tests.support.releases import proof_of
from tests.support.repo import Repo, commit_frame, frame
from tests.support.site import NO_PDS_OUTPUT
from tests.support.waiting import eventually
from worker.puzzles.names import puzzle_id

pytestmark = pytest.mark.scripted


def hosted(site, did=None, **records):
    repo = Repo(did)
    for rkey, value in records.items():
        repo.put(f"{COLLECTION}/{rkey}", value)
    site.front.hosted[repo.did] = repo
    site.settings["authors.allow"] = [*site.settings["authors.allow"], repo.did]
    return repo


def forged_proof(kind, repo):
    forger = Repo(repo.did)
    forger.put(f"{COLLECTION}/p", record("Forgery!"))
    return {
        "altered block": lambda: repo.car().replace(b"Capitals", b"Forgery!"),
        "wrong signature": forger.car,
        "another repo's commit": lambda: repo.car(did=forger.did[:-4] + "aaaa"),
        "rev from the future": repo.car_from_the_future,
        "absence, wrongly signed": Repo(repo.did).car,
    }[kind]()


@pytest.mark.parametrize(
    "kind",
    ["altered block", "wrong signature", "another repo's commit", "rev from the future", "absence, wrongly signed"],
)
async def test_a_forged_proof_is_never_stored_and_later_true_ones_are(site, kind):
    repo = hosted(site, p=record())
    await site.start()
    uri = site.uri("p", repo.did)
    await site.shows(uri, "Capitals")
    repo.put(f"{COLLECTION}/p", record(notes="An edit"))
    site.front.rules["sync.getRecord"] = serving(forged_proof(kind, repo))
    await site.front.send(commit_frame(repo.did, f"{COLLECTION}/p", rev=repo.rev))
    assert "proof" in (await eventually(lambda: site.events("fetch.failed")))[0]["error"]
    assert site.story(uri) == ["published"]
    del site.front.rules["sync.getRecord"]
    await site.shows(uri, "An edit", "notes")


@pytest.mark.scripted(False)
async def test_a_reference_proof_with_an_altered_record_changes_nothing(site):
    async def altering(request, forward):
        reply = await forward()
        return web.Response(body=reply.body.replace(b"Capitals", b"Forgery!"))

    worker = await site.start()
    site.front.rules["sync.getRecord"] = altering
    uri = await site.author.put("p", record())
    await eventually(lambda: site.events("fetch.failed"))
    assert await worker.state(uri) is None
    site.front.rules.clear()
    await site.shows(uri, "Capitals")


async def test_an_older_proof_never_replaces_a_newer_one(site):
    worker, uri = await site.start(), await site.publish()
    old = await proof_of(site)
    await site.author.delete("p")
    await site.shows(uri, None)
    site.front.rules["sync.getRecord"] = serving(old)
    await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p"))
    await eventually(lambda: site.events("fetch.failed"))
    assert site.story(uri) == ["published", "withdrawn"]
    site.front.rules.clear()
    await site.caught_up()
    await worker.drained()
    assert site.story(uri) == ["published", "withdrawn"]


@pytest.mark.parametrize("hint_from", ["the source", "reconciling"])
async def test_a_proof_older_than_its_hint_is_tried_again(site, hint_from):
    await site.start(reconcile_interval=1)
    uri = await site.publish()
    old = await proof_of(site)
    site.front.rules = {"sync.getRecord": in_turn(*[serving(old)] * 3)}
    if hint_from == "reconciling":
        site.front.silent = True
    else:
        site.front.rules["sync.getRepoStatus"] = answering(500)
    await site.author.put("p", record("Edited"))
    await site.shows(uri, "Edited")


@pytest.mark.scripted(False)
async def test_the_final_value_is_stored_when_one_commit_writes_a_key_twice(site):
    await site.start()
    writes = [
        {
            "$type": f"com.atproto.repo.applyWrites#{action}",
            "collection": COLLECTION,
            "rkey": "p",
            "value": record(title),
        }
        for action, title in (("create", "First"), ("update", "Final"))
    ]
    await site.author.call("repo.applyWrites", repo=site.author.did, writes=writes)
    await site.shows(site.uri("p"), "Final")
    assert site.story(site.uri("p")) == ["published"]


async def test_an_edit_that_arrives_during_a_fetch_is_not_lost(site):
    async def editing_meanwhile(request, forward):
        reply = await forward()
        await site.author.put("p", record("Final"))
        await eventually(lambda: any(b"Final" in data for data in site.front.sent))
        await eventually(lambda: worker.metric("source_frames_total"), len(site.front.sent))
        return reply

    worker = await site.start()
    site.front.rules = {"sync.getRecord": in_turn(editing_meanwhile), "sync.getRepoStatus": answering(500)}
    await site.shows(await site.author.put("p", record("First")), "Final")


@pytest.mark.parametrize("old_pds_says", ["RepoNotFound", "RepoDeactivated"])
async def test_a_move_withdraws_nothing_whatever_the_old_pds_says_and_the_next_edit_is_taken(site, old_pds_says):
    worker, uri = await site.start(), await site.publish()
    await worker.drained()
    async with Front(site.network) as new_home:
        site.front.pds_of[site.author.did] = new_home.url
        site.front.rules["pds"] = only_for(site.author.did, answering(400, old_pds_says))
        await site.author.put("p", record("Moved"))
        await site.shows(uri, "Moved")
        await site.front.send(
            frame("#account", {"seq": 1, "did": site.author.did, "active": False, "status": "deleted"})
        )
        await eventually(lambda: new_home.calls["sync.getRepoStatus"])
        await worker.drained()
    assert site.story(uri) == ["published", "updated"]


@pytest.mark.scripted(False)
async def test_an_edit_after_a_key_rotation_is_taken_even_if_the_rotation_went_unheard(site):
    worker, uri = await site.start(), await site.publish()
    await worker.drained()
    site.front.silent = True
    await asyncio.to_thread(site.network.rotate_key, site.author.did)
    await site.author.put("p", record("Edited"))
    await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p", rev="2222222222222"))
    await site.shows(uri, "Edited")


async def test_a_did_web_author_is_published(site):
    repo = hosted(site, f"did:web:localhost%3A{site.front.port}", p=record())
    await site.start()
    await site.shows(site.uri("p", repo.did), "Capitals")


@pytest.mark.parametrize("how", ["deactivated", "taken down"])
@pytest.mark.scripted(False)
async def test_an_inactive_account_is_withdrawn_until_it_is_back(site, source, how):
    async def set_active(active):
        if how == "deactivated":
            await (
                site.author.call("server.activateAccount")
                if active
                else site.author.call("server.deactivateAccount", deleteAfter="2999-01-01T00:00:00Z")
            )
        else:
            subject = {"$type": "com.atproto.admin.defs#repoRef", "did": site.author.did}
            await site.network.admin("updateSubjectStatus", subject=subject, takedown={"applied": not active})

    worker, uri = await site.start(), await site.publish()
    await set_active(False)
    await site.shows(uri, None)
    assert (await worker.status(uri))["reason"] == "account-inactive"
    assert await worker.guess(uri, "Thimphu") == "PuzzleNotFound"
    await set_active(True)
    await site.shows(uri, "Capitals")


@pytest.mark.scripted(False)
async def test_a_deleted_accounts_content_is_erased_after_30_days(site, clock):
    worker, uri = await site.start(audit_interval=0.2), await site.publish()
    await site.network.admin("deleteAccount", did=site.author.did)
    await site.shows(uri, None)
    assert (await worker.status(uri))["reason"] == "deleted"
    assert await sqlite.execute(site, "SELECT count(*) FROM revisions") == [(1,)]
    clock.shift(timedelta(days=30, minutes=1))
    await eventually(lambda: worker.state(uri), None)
    await worker.stop()
    assert not [file for file in site.folder.glob("data/worker.db*") if b"Thimphu" in file.read_bytes()]


@pytest.mark.parametrize("part", ["plc", "pds"])
async def test_an_author_whose_did_or_pds_hangs_delays_no_other(site, part):
    stuck = [hosted(site, p=record()) for _ in range(3)]
    site.front.rules[part] = lambda request, forward: (
        hanging(request, forward) if any(repo.did in request.path + str(request.query) for repo in stuck) else forward()
    )
    worker = await site.start(request_timeout=250)
    await site.publish()
    assert [await worker.state(site.uri("p", repo.did)) for repo in stuck] == [None] * 3


async def test_a_host_that_hangs_for_many_authors_delays_no_other_host(site):
    async with Front(site.network) as slow_host:
        slow_host.rules["pds"] = hanging
        stuck = [hosted(site) for _ in range(100)]
        site.front.pds_of = {repo.did: slow_host.url for repo in stuck}
        await site.start(request_timeout=250)
        for repo in stuck:
            await site.front.send(commit_frame(repo.did, f"{COLLECTION}/p"))
        await eventually(lambda: slow_host.calls["pds"] >= 12)
        await site.publish()
        # The other four of the host's sixteen slots are kept for confirmations.
        assert slow_host.calls["pds"] == 12


async def first_page_only(request, forward):
    return error(500) if "cursor" in request.query else await forward()


async def endless_pages(request, forward):
    return web.json_response({"records": [{"uri": "at://x/y/z", "cid": "x"}], "cursor": "again"})


@pytest.mark.parametrize(
    ("listing", "can_download"), [(first_page_only, False), (answering(500), True), (endless_pages, True)]
)
async def test_a_failing_listing_deletes_nothing_and_the_other_puzzles_still_arrive(site, listing, can_download):
    uris = await site.author.create_many({f"p{n:03}": record() for n in range(110)})
    worker = await site.start(NO_PDS_OUTPUT)
    await eventually(lambda: len(site.files()), 110)
    await worker.stop()
    new = await site.author.put("zzz", record())
    site.front.replays = False
    site.front.rules = {"repo.listRecords": listing} | ({} if can_download else {"sync.getRepo": answering(500)})
    await site.start()
    await eventually(lambda: set(site.files()), {puzzle_id(uri) for uri in (*uris, new)})
    assert not site.events("puzzle.withdrawn")


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"null", b'{"id": 1, "records": 1, "active": "no"}', b"[" * 5000, b"\xff"]
)
async def test_nonsense_from_every_host_removes_nothing_and_is_shown(site, body):
    async def nonsense(request, forward):
        return web.Response(body=body, content_type="application/json")

    worker, uri = await site.start(), await site.publish()
    for part in ("pds", "plc"):
        await worker.drained()
        failures = len(site.events("fetch.failed"))
        site.front.rules[part] = nonsense
        await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p", rev="2222222222222"))
        await site.front.send(frame("#identity", {"seq": 1, "did": site.author.did}))
        await eventually(lambda failures=failures: site.events("fetch.failed")[failures:])
        site.front.rules.clear()
        await worker.drained()
        assert site.story(uri) == ["published"]
    assert await site.shown(uri) == ["Capitals", "Capitals"]


@pytest.mark.parametrize("sign", ["since", "#sync", "OutdatedCursor", "time"])
async def test_each_sign_of_a_gap_starts_a_reconcile(site, sign):
    worker = await site.start(reconcile_interval=1 if sign == "time" else 900)
    await site.caught_up()
    await worker.drained()
    site.front.silent = True
    uri = await site.author.put("missed", record())
    rev = (await site.author.query("sync.getLatestCommit", did=site.author.did)).json()["rev"]
    signs = {
        "since": commit_frame(site.author.did, "app.example.like/x", since=rev),
        "#sync": frame("#sync", {"seq": 1, "did": site.author.did}),
        "OutdatedCursor": frame("#info", {"name": "OutdatedCursor"}),
    }
    if sign in signs:
        await site.front.send(signs[sign])
    await site.shows(uri, "Capitals")


async def test_a_sealed_record_copied_into_another_repo_is_rejected(site):
    copier = await site.network.account()
    worker = await site.start({"authors.allow": [site.author.did, copier.did]})
    copy = await copier.put("p", sealed_record(site.keys, site.author.did))
    await worker.reaches(copy, "rejected")
    assert await worker.codes(copy) == {"sealed-wrong-author"}
    assert (await worker.get("getFullForm", uri=copy)).json()["error"] == "FullFormUnavailable"


async def test_reads_wait_for_a_host_that_is_nearly_out_of_requests(site, clock):
    async def nearly_out(request, forward):
        reply = await forward()
        reply.headers.update({"ratelimit-limit": "3000", "ratelimit-remaining": "500", "ratelimit-reset": "300"})
        return reply

    worker = await site.start()
    await site.caught_up()
    await worker.drained()
    site.front.rules["sync.getRecord"] = nearly_out
    await site.publish("uses-the-last")
    fetches, uri = site.front.calls["sync.getRecord"], await site.author.put("waits", record())
    assert "request limit" in (await eventually(lambda: site.events("fetch.failed")))[0]["error"]
    assert site.front.calls["sync.getRecord"] == fetches
    clock.shift(302)
    await site.shows(uri, "Capitals")
