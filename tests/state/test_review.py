"""A revision that needs approval never goes out without it."""

import shutil

import pytest

from tests.support.events import approve, pending_cids, read_feed, take_down
from tests.support.front import answering
from tests.support.puzzles import ahead, invalid_record, record
from tests.support.waiting import eventually
from worker.puzzles.record import DRAFT_TIME

pytestmark = pytest.mark.scripted


async def reviewing(site, changes=None):
    return await site.start({"authors.review": [site.author.did]} | (changes or {}))


async def live_with_a_pending_edit(site, worker):
    uri = await site.author.put("p", record("Approved"))
    await approve(worker, uri)
    await site.shows(uri, "Approved")
    await site.author.put("p", record("Edited"))
    await eventually(lambda: pending_cids(worker))
    return uri


async def versions_that_went_out(worker):
    events, _ = await read_feed(worker)
    return {event["cid"] for event in events if event["type"] in ("puzzle.published", "puzzle.updated")}


async def test_a_puzzle_waits_for_the_approval_of_its_latest_revision(site, database_url):
    worker = await reviewing(site, {"database.url": database_url})
    uri = await site.author.put("p", record("First"))
    first = (await eventually(lambda: pending_cids(worker)))[uri]
    await site.author.put("p", record("Second"))
    await eventually(lambda: site.story(uri), ["pending", "pending"])
    assert (await worker.post("approvePuzzle", uri=uri, cid=first)).json()["error"] == "RevisionChanged"
    status = await worker.status(uri)
    assert (status["state"], status["diagnosis"], await site.shown(uri)) == ("pending", "pending", [None, None])
    assert await worker.guess(uri, "Thimphu") == "PuzzleNotFound"

    await approve(worker, uri)
    await site.shows(uri, "Second")
    assert await pending_cids(worker) == {}


async def test_an_edit_waits_while_the_approved_revision_stays_up(site):
    worker = await reviewing(site)
    uri = await live_with_a_pending_edit(site, worker)
    (listed,) = (await worker.get("listPuzzles", state="pending")).json()["puzzles"]
    (public,) = (await worker.get("listPuzzles", None)).json()["puzzles"]
    assert (listed["title"], listed["state"], public["title"]) == ("Edited", "published", "Approved")
    assert await site.shown(uri) == ["Approved", "Approved"]
    await approve(worker, uri)
    await site.shows(uri, "Edited")


async def test_a_postponement_takes_a_puzzle_down_unapproved_and_needs_approval_to_go_out(site, clock):
    worker = await reviewing(site)
    uri, later = await live_with_a_pending_edit(site, worker), ahead(minutes=3)
    await site.author.put("p", record("Postponed", later))
    await site.shows(uri, None)
    clock.move_to(later)
    assert (await site.command("retry", uri))[0] == 0
    assert (await worker.state(uri), await site.shown(uri)) == ("pending", [None, None])
    await approve(worker, uri)
    await site.shows(uri, "Postponed")


async def test_drafts_and_broken_records_are_not_pending_and_a_broken_one_cannot_be_approved(site):
    worker = await reviewing(site)
    await worker.reaches(await site.author.put("draft", record(at=DRAFT_TIME)), "draft")
    await worker.reaches(broken := await site.author.put("broken", invalid_record()), "rejected")
    assert await pending_cids(worker) == {}
    cid = (await worker.status(broken))["latestCid"]
    errors = [(await worker.post("approvePuzzle", uri=uri, cid=cid)).json()["error"] for uri in (broken, site.uri("x"))]
    assert errors == ["PuzzleInvalid", "PuzzleNotFound"]


async def test_only_what_is_live_when_review_is_turned_on_counts_as_approved(site):
    worker = await site.start()
    live, down = await site.publish("live"), await site.publish("down")
    await worker.reaches(scheduled := await site.author.put("later", record(at=ahead(days=1))), "scheduled")
    await take_down(worker, down)
    await site.shows(down, None)

    worker = await site.restart({"authors.review": [site.author.did]})
    await take_down(worker, live)
    await site.shows(live, None)
    for uri in (down, live):
        await take_down(worker, uri, down=False)
    await site.shows(live, "Capitals")
    assert (await pending_cids(worker)).keys() == {down, scheduled}

    worker = await site.restart({"authors.review": []})
    await site.shows(down, "Capitals")
    assert await worker.state(scheduled) == "scheduled"


async def test_a_star_reviews_only_authors_who_are_not_listed(site):
    worker = await site.start({"authors.allow": [site.author.did, "*"], "authors.review": ["*"]})
    guest = await site.network.account()
    await worker.reaches(await guest.put("p", record()), "pending")
    await site.publish()


async def test_a_returning_account_gets_back_only_its_approved_revision(site):
    worker = await reviewing(site)
    uri = await live_with_a_pending_edit(site, worker)
    await site.author.call("server.deactivateAccount")
    await site.shows(uri, None)
    await site.author.call("server.activateAccount")
    await site.shows(uri, "Approved")
    assert await versions_that_went_out(worker) == {(await worker.status(uri))["liveCid"]}
    assert uri in await pending_cids(worker)


async def test_an_unconfirmed_release_and_a_revalidation_send_only_the_approved_revision(site):
    worker = await reviewing(site, {"publish.unconfirmed_wait": 0})
    uri = await live_with_a_pending_edit(site, worker)
    await site.restart({"timezone": "America/Los_Angeles"})
    await site.shows(uri, "03/04/2020", "date")
    worker = site.workers[-1]
    await take_down(worker, uri)
    await site.shows(uri, None)
    await worker.drained()

    site.front.rules["sync.getRecord"] = site.front.rules["sync.getRepo"] = answering(503)
    await take_down(worker, uri, down=False)
    await site.shows(uri, "Approved")
    assert "unconfirmed" in site.story(uri)
    assert len(await versions_that_went_out(worker)) == 1


async def test_a_rebuilt_database_counts_only_the_adopted_revision_as_approved(site):
    worker = await reviewing(site)
    uri = await live_with_a_pending_edit(site, worker)
    await worker.stop()
    shutil.rmtree(site.folder / "data")
    worker = await site.start()
    await eventually(lambda: worker.state(uri), "published")
    await eventually(lambda: pending_cids(worker))
    await site.shows(uri, "Approved")
    events, _ = await read_feed(worker)
    assert [event for event in events if event.get("first")] == []
