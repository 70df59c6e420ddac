"""A read that an event prompts finds what the event told: on the leader, on another worker, and in the directory."""

import asyncio
import json
import threading

import pytest

from tests.support.events import read_feed, receiving_webhooks, take_down
from tests.support.puzzles import LONG_AGO, ahead, record
from tests.support.waiting import eventually
from worker.publish.directory import Directory
from worker.puzzles.times import parse_datetime
from worker.reports import visibility

pytestmark = pytest.mark.scripted


@pytest.fixture
def slow_disk(monkeypatch):
    """The directory writes only while this is set."""
    may_write = threading.Event()
    for name in ("_write_files", "_remove"):
        real = getattr(Directory, name)
        monkeypatch.setattr(Directory, name, lambda *given, real=real: may_write.wait(60) and real(*given))
    yield may_write
    may_write.set()


async def everywhere(site, uri):
    """Returns the titles that the directory, its index, and each worker's page and list give for a puzzle."""
    index, file = site.folder / "data/public/index.json", site.file(uri)
    found = [json.loads(file.read_text())["title"] if file.exists() else None]
    lists = [json.loads(index.read_text())] if index.exists() else []
    for worker in site.workers:
        page = (await worker.get("getPuzzle", None, uri=uri)).json()
        found.append(json.loads(page["ipuz"])["title"] if "ipuz" in page else None)
        lists.append((await worker.get("listPuzzles", None)).json())
    return {*found, *(next((puzzle["title"] for puzzle in each["puzzles"]), None) for each in lists)}


@pytest.mark.parametrize("channel", ["webhook", "feed"])
async def test_a_read_that_an_event_prompts_is_fresh_everywhere(site, database_url, monkeypatch, channel):
    monkeypatch.setattr(visibility, "PATIENCE", 60)
    uri, heard = site.uri("p"), []

    async def on_event(event):
        if event["type"] in ("puzzle.published", "puzzle.updated", "puzzle.withdrawn"):
            heard.append(await everywhere(site, uri))

    async def follow(worker):
        more = {}
        while True:
            page = (await worker.get("listEvents", wait=30, **more)).json()
            more = {"cursor": page["cursor"]}
            for event in page["events"] if channel == "feed" else ():
                await on_event(event)

    async def keep_caches_full():
        while True:
            for worker in site.workers:
                await worker.get("getPuzzle", None, uri=uri)
                await worker.get("listPuzzles", None)
            await asyncio.sleep(0.02)

    async with receiving_webhooks(site) as receiver, asyncio.TaskGroup() as group:
        if channel == "webhook":
            receiver.on_event = on_event
        leader = await site.start({"database.url": database_url})
        if database_url.startswith("postgresql"):
            await site.start({"role": "api"}, wait_for="store")
        tasks = [group.create_task(work) for work in (follow(site.workers[-1]), keep_caches_full())]
        for count, change in enumerate(
            (
                lambda: site.author.put("p", record("First")),
                lambda: site.author.put("p", record("Edited")),
                lambda: take_down(leader, uri),
            ),
            1,
        ):
            await change()
            await eventually(lambda: len(heard), count)
        for task in tasks:
            task.cancel()
    assert heard == [{"First"}, {"Edited"}, {None}]


async def test_an_event_waits_for_a_slow_directory_but_not_for_a_stuck_one(site, slow_disk, monkeypatch):
    monkeypatch.setattr(visibility, "PATIENCE", 60)
    async with receiving_webhooks(site) as receiver:
        worker = await site.start()
        slow = await site.author.put("slow", record())
        await eventually(lambda: worker.delivery_state(slow, "pds"), "delivered")
        reading = asyncio.create_task(read_feed(worker))
        await eventually(lambda: worker.metric("webhook_backlog"), 1)
        assert (receiver.requests, reading.done()) == ([], False)
        slow_disk.set()
        await eventually(lambda: receiver.taken, (await reading)[0])

        slow_disk.clear()
        monkeypatch.setattr(visibility, "PATIENCE", 0.2)
        stuck = await site.author.put("stuck", record())
        await eventually(lambda: receiver.taken[-1]["uri"], stuck)
        assert not site.file(stuck).exists()
        slow_disk.set()


@pytest.mark.parametrize("asked", [{"cursor": "now"}, {}], ids=["the cursor now", "an event that looks old"])
async def test_a_list_on_any_worker_has_all_that_came_before_a_cursor(site, postgres, monkeypatch, asked):
    monkeypatch.setattr(visibility, "PATIENCE", 0)
    leader = await site.start({"database.url": await postgres.new_database()}, cache_lease=2)
    api = await site.start({"role": "api"}, wait_for="store", cache_lease=2)
    assert (await api.get("listPuzzles", None)).json()["puzzles"] == []
    await leader.reaches(uri := await site.author.put("p", record()), "published")
    await leader.get("listEvents", **asked)
    assert [puzzle["uri"] for puzzle in (await api.get("listPuzzles", None)).json()["puzzles"]] == [uri]


async def test_an_event_gives_the_release_time_of_what_is_live_or_else_of_the_latest(site):
    worker, later = await site.start(), ahead(days=1).replace(microsecond=0)
    uri = await site.publish()
    await site.author.put("p", record(at=later, clues=[]) | {"publishAt": "soon"})
    await eventually(lambda: site.events("puzzle.edit_rejected"))
    await site.author.put("p", record(at=later))
    await worker.reaches(uri, "scheduled")
    await site.author.delete("p")
    await worker.reaches(uri, "withdrawn")
    events, _ = await read_feed(worker)
    assert [(event["type"], "publishAt" in event and parse_datetime(event["publishAt"])) for event in events] == [
        ("puzzle.published", LONG_AGO),
        ("puzzle.edit_rejected", LONG_AGO),
        ("puzzle.scheduled", later),
        ("puzzle.withdrawn", False),
    ]
