"""Takedowns by the site."""

import shutil

import pytest

from tests.support import sqlite
from tests.support.events import approve, take_down
from tests.support.puzzles import record
from tests.support.site import NO_PDS_OUTPUT
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


async def poison(site, rkey):
    await sqlite.execute(
        site,
        f"CREATE TRIGGER poison BEFORE UPDATE ON puzzles WHEN NEW.uri LIKE '%/{rkey}'"
        " BEGIN SELECT RAISE(ABORT, 'CHECK constraint failed'); END",
    )


@pytest.mark.parametrize("by", ["uri", "did"])
async def test_a_takedown_survives_edits_and_restarts_until_it_is_undone(site, by):
    worker = await site.start()
    uri = await site.publish()
    subject = uri if by == "uri" else site.author.did
    assert await worker.guess(uri, "Thimphu") == "correct"
    assert (await take_down(worker, subject, note="Copied"))["puzzles"] == 1
    assert await worker.guess(uri, "Thimphu") == "PuzzleNotFound"
    await site.shows(uri, None)

    worker = await site.restart()
    await site.author.put("p", record("Edited"))
    await eventually(lambda: site.story(uri).count("withdrawn"), 2)
    status = await worker.status(uri)
    assert (status["reason"], status["takedowns"][0]["note"]) == ("taken-down", "Copied")
    assert await site.shown(uri) == [None, None]
    await take_down(worker, subject, down=False)
    await site.shows(uri, "Edited")


async def test_an_undo_lifts_neither_deny_nor_another_takedown(site):
    worker = await site.start({"authors.deny": [site.uri("denied")]})
    uris = [await site.author.put(rkey, record()) for rkey in ("denied", "own", "other")]
    await site.shows(uris[2], "Capitals")
    for subject in (site.author.did, uris[0], uris[1]):
        await take_down(worker, subject)
    await site.shows(uris[2], None)
    for subject in (uris[0], site.author.did):
        await take_down(worker, subject, down=False)
    await site.shows(uris[2], "Capitals")
    assert [(await worker.status(uri)).get("reason") for uri in uris] == ["denied", "taken-down", None]


async def test_a_takedown_of_something_unknown_holds_when_it_appears(site):
    worker = await site.start()
    assert (await take_down(worker, site.uri("p")))["puzzles"] == 0
    await worker.reaches(uri := await site.author.put("p", record()), "withdrawn")
    assert site.story(uri) == ["withdrawn"]


async def test_a_takedown_leaves_every_api_with_no_leader_and_the_outputs_when_one_runs(site, postgres):
    leader = await site.start({"database.url": await postgres.new_database()})
    uri = await site.publish()
    await leader.stop()
    one, other = [await site.start({"role": "api"}, wait_for="store") for _ in range(2)]
    assert await other.guess(uri, "Thimphu") == "correct"

    async def is_served():
        return (await other.get("getPuzzle", None, uri=uri)).is_success

    assert await is_served()
    await take_down(one, uri)
    await eventually(lambda: other.guess(uri, "Thimphu"), "PuzzleNotFound")
    await eventually(is_served, False)
    assert (await other.get("listPuzzles", None)).json()["puzzles"] == []
    assert await site.shown(uri) == ["Capitals", "Capitals"]
    await site.start({"role": "all"})
    await site.shows(uri, None)
    await take_down(other, uri, down=False)
    await eventually(lambda: one.guess(uri, "Thimphu"), "correct")


async def test_a_takedown_removes_a_file_that_a_rebuilt_database_does_not_know(site):
    worker = await site.start(NO_PDS_OUTPUT | {"publish.directory": "public"})
    uri = await site.author.put("p", record())
    file = site.folder / "public" / site.file(uri).name
    await eventually(lambda: worker.delivery_state(uri, "directory"), "delivered")
    await worker.stop()
    await site.author.delete("p")
    shutil.rmtree(site.folder / "data")
    shutil.rmtree(site.folder / "public/days")  # so that nothing says which record the file came from
    worker = await site.start(wait_for="directory-audit")
    assert file.exists()
    await take_down(worker, uri)
    await eventually(file.exists, False)


async def test_a_puzzle_that_meets_a_store_bug_holds_up_no_other_approval_or_takedown(site):
    site.provoked.add("store.bug")
    worker = await site.start({"authors.review": [site.author.did]})
    bad, good = await site.author.create_many({rkey: record() for rkey in ("bad", "good")})
    for uri in (bad, good):
        await worker.reaches(uri, "pending")
    await poison(site, "bad")
    await approve(worker, bad)
    await eventually(lambda: site.events("store.bug"))
    await approve(worker, good)
    await site.shows(good, "Capitals")
    await take_down(worker, site.author.did)
    await site.shows(good, None)


async def test_a_takedown_that_meets_a_store_bug_is_applied_once_the_bug_is_gone(site):
    site.provoked.add("store.bug")
    worker = await site.start()
    bad, good = await site.publish("bad"), await site.publish("good")
    await poison(site, "bad")
    await take_down(worker, site.author.did)
    await site.shows(good, None)
    await eventually(lambda: len(site.events("store.bug")) > 2)
    assert not site.events("takedown.applied")
    await sqlite.execute(site, "DROP TRIGGER poison")
    await site.shows(bad, None)


async def test_a_full_batch_of_requests_that_meet_a_store_bug_holds_up_no_later_one(site, monkeypatch):
    monkeypatch.setattr("worker.state.takedowns._AT_ONCE", 1)
    monkeypatch.setattr("worker.state.approvals._AT_ONCE", 1)
    site.provoked.add("store.bug")
    worker = await site.start(longest_retry=600)
    bad, good = await site.publish("bad"), await site.publish("good")
    await poison(site, "bad")
    await take_down(worker, bad)
    await eventually(lambda: site.events("store.bug"))
    for down, title in 3 * [(True, None), (False, "Capitals")]:
        await take_down(worker, good, down=down)
        await site.shows(good, title)
    assert len(site.events("store.bug")) == 1
