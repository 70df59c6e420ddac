"""`listEvents`, and what the routes of review and takedown refuse."""

import asyncio
import shutil
from datetime import timedelta

import pytest

from tests.support.events import read_feed, take_down
from tests.support.puzzles import record
from tests.support.waiting import eventually
from worker.api import feed
from worker.puzzles.names import puzzle_id
from worker.runtime.clock import now
from worker.store.database import Database
from worker.store.feed import prune_feed

pytestmark = pytest.mark.scripted


async def refusal(worker, cursor):
    return (await worker.get("listEvents", cursor=cursor)).json().get("error")


async def test_the_feed_tells_a_puzzles_story_in_order_with_one_first_publication(site, database_url):
    worker = await site.start({"database.url": database_url})
    uri = await site.publish()
    await site.publish(title="Edited")
    await site.author.delete("p")
    await site.shows(uri, None)
    await site.publish()
    events, cursor = await read_feed(worker, limit=2)
    assert [event["type"] for event in events] == [line["event"] for line in site.events(uri=uri)]
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert {event["id"] for event in events} == {puzzle_id(uri)}
    steps = [e for e in events if e["type"] not in ("puzzle.scheduled", "puzzle.edit_waiting")]
    assert [(e["type"], e["live"], e.get("first"), e.get("reason")) for e in steps] == [
        ("puzzle.published", True, True, None),
        ("puzzle.updated", True, None, None),
        ("puzzle.withdrawn", False, None, "deleted"),
        ("puzzle.published", True, None, None),
    ]
    assert events[-1]["cid"] == (await worker.status(uri))["liveCid"]
    assert (await worker.get("listEvents", cursor="now")).json() == {"events": [], "cursor": cursor}


async def test_a_waiting_reader_on_a_standby_misses_nothing_across_a_failover(site, postgres):
    leader = await site.launch({"database.url": await postgres.new_database()})
    standby = await site.start(wait_for="store")
    cursor = (await leader.get("listEvents", cursor="now")).json()["cursor"]
    waiting = asyncio.create_task(standby.get("listEvents", cursor=cursor, wait=30, limit=1))
    gone, down = await site.publish("gone"), await site.publish("down")
    page = (await waiting).json()
    assert [event["uri"] for event in page["events"]] == [gone]

    await leader.stop(kill=True)
    await take_down(standby, down)
    await site.author.delete("gone")
    kept = await site.publish("kept")
    for uri in (gone, down):
        await site.shows(uri, None)
    events = page["events"] + (await read_feed(standby, cursor=page["cursor"]))[0]
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert {event["uri"]: event["live"] for event in events} == {gone: False, down: False, kept: True}


async def test_a_reader_past_the_limit_is_refused_and_those_who_wait_are_woken(site, monkeypatch):
    monkeypatch.setattr(feed, "MAX_WAITING", 2)
    worker = await site.start(poll_interval=3600)
    readers = asyncio.as_completed([asyncio.create_task(worker.get("listEvents", wait=30)) for _ in range(3)])
    assert (await next(readers)).status_code == 429
    uri = await site.publish()
    assert [(await reply).json()["events"][0]["uri"] for reply in readers] == [uri, uri]


async def test_the_feed_keeps_more_of_a_puzzle_than_the_fifty_events_of_its_status(site):
    worker = await site.start()
    uri = await site.author.put("p", record(at=now() + timedelta(days=1)))
    for state in ("scheduled", "withdrawn") * 27:
        await take_down(worker, uri, down=state == "withdrawn")
        await worker.reaches(uri, state)
    assert len((await read_feed(worker))[0]) == 54


async def test_a_cursor_is_too_old_only_once_events_after_it_are_gone(site, clock):
    worker = await site.start()
    _, start = await read_feed(worker)
    await site.publish("old")
    _, caught_up = await read_feed(worker)
    async with Database.at(worker.settings.database_url) as database:
        assert await database.write(prune_feed, now() - timedelta(days=30), most=10) == 0
    clock.shift(timedelta(days=30, minutes=1))
    await eventually(lambda: refusal(worker, start), "CursorTooOld")
    new = await site.author.put("new", record())
    await worker.reaches(new, "published")
    assert await read_feed(worker) == await read_feed(worker, cursor=caught_up)
    assert {event["uri"] for event in (await read_feed(worker))[0]} == {new}


@pytest.mark.parametrize("how", ["restore", "copy", "rebuild"])
async def test_a_cursor_from_a_database_that_was_replaced_is_too_old(site, how):
    worker, data = await site.start(), site.folder / "data"
    await site.publish("early")
    _, early = await read_feed(worker)
    await worker.stop()
    shutil.copytree(data, site.folder / "copy")
    archive = (await site.command("backup", "backups"))[1].strip() if how == "restore" else None
    worker = await site.start()
    await site.publish("late")
    _, late = await read_feed(worker)
    await worker.stop()

    shutil.rmtree(data)
    if how == "copy":
        shutil.copytree(site.folder / "copy", data)
    elif how == "restore":
        assert (await site.command("restore", archive))[0] == 0
    worker = await site.start()
    # The feed now has other events under the cursor's number.
    for rkey in ("a", "b", "c"):
        await site.publish(rkey)
    assert await refusal(worker, late) == "CursorTooOld"
    # A copy holds all that came before the early cursor, so its reader can go on.
    assert await refusal(worker, early) == (None if how == "copy" else "CursorTooOld")


async def test_a_malformed_request_is_refused_by_the_name_of_its_field(site):
    worker, uri = await site.start(), site.uri("p")
    requests = [
        *(("cursor", worker.get("listEvents", cursor=cursor)) for cursor in ("", "7", "9" * 30 + "-" + "a" * 16)),
        *(("wait", worker.get("listEvents", wait=wait)) for wait in (-1, 31, "soon")),
        *(("limit", worker.get("listEvents", limit=limit)) for limit in (0, 1001)),
        ("cid", worker.post("approvePuzzle", uri=uri)),
        ("uri", worker.post("approvePuzzle", uri="p", cid="b")),
        ("down", worker.post("setTakedown", subject=uri)),
        ("down", worker.post("setTakedown", subject=uri, down="false")),
        *(("note", worker.post("setTakedown", subject=uri, down=True, note=note)) for note in ("\0", "x" * 1001)),
        *(
            ("subject", worker.post("setTakedown", subject=subject, down=True))
            for subject in ("", "*", "ann.example.com", f"at://{site.author.did}", uri.replace(".puzzle/", ".other/"))
        ),
    ]
    for field, request in requests:
        reply = await request
        assert (reply.status_code, reply.json()["error"]) == (400, "InvalidRequest")
        assert reply.json()["message"].startswith(f"{field}: ")
        assert reply.json()["message"].count(field) == 1
