"""`kill -9` at random moments, under steady edits. KILLS says how often."""

import asyncio
import json
import os
import random
import time
from collections import defaultdict
from datetime import datetime
from itertools import pairwise

import aiohttp
import libipld
import pytest

from tests.support.puzzles import LONG_AGO, PUBLICATIONS, ahead, record
from tests.support.waiting import eventually
from worker.puzzles.names import puzzle_id

KILLS = int(os.environ.get("KILLS", "4"))
KEYS = [f"p{n}" for n in range(12)]


async def edit_steadily(author, chance, stopping):
    """Each title is its record's publishAt, so that any public form shows whether it is early."""
    edits = 0
    while not stopping.is_set():
        key = chance.choice(KEYS)
        due = chance.choice([None, LONG_AGO, LONG_AGO, ahead(seconds=chance.randint(1, 4)), ahead(days=1)])
        await (author.put(key, record(due.isoformat(), due, notes=str(edits))) if due else author.delete(key))
        edits += 1
        await asyncio.sleep(chance.uniform(0, 0.3))
    return edits


def due_of(form):
    return datetime.fromisoformat(json.loads(form)["title"])


async def watch_files(site, early):
    while True:
        early += [form for form in site.files().values() if due_of(form).timestamp() > time.time()]
        await asyncio.sleep(0.02)


async def watch_repo(site, firehose, early, history):
    async for message in firehose:
        _, commit = libipld.decode_dag_cbor_multi(message.data)
        for op in commit["ops"] if commit.get("repo") == site.account.did else ():
            assert op["path"].startswith(PUBLICATIONS)
            history[op["path"]].append(op["cid"])
            if op["cid"]:
                form = libipld.decode_car(commit["blocks"])[1][op["cid"]]["ipuz"]
                early += [form] if due_of(form) > datetime.fromisoformat(commit["time"]) else []


@pytest.mark.installed
async def test_after_any_number_of_kills_the_outputs_equal_the_repo_and_nothing_was_early_or_doubled(
    site, database_url
):
    site.settings["database.url"] = database_url
    chance, stopping, early, history = random.Random(KILLS), asyncio.Event(), [], defaultdict(list)
    url = f"{site.network.firehose}/xrpc/com.atproto.sync.subscribeRepos"
    async with aiohttp.ClientSession() as session, session.ws_connect(url) as firehose, asyncio.TaskGroup() as group:
        editing = group.create_task(edit_steadily(site.author, chance, stopping))
        watchers = [
            group.create_task(w) for w in (watch_files(site, early), watch_repo(site, firehose, early, history))
        ]
        for _ in range(KILLS):
            # Most kills fall on a worker at work, and the rest on one that is starting.
            worker = await site.launch(wait_for="leader" if chance.random() < 0.8 else None)
            await asyncio.sleep(chance.uniform(0, 2))
            assert await worker.stop(kill=True) == -9
        stopping.set()
        edits = await editing
        # A short run can end with nothing due, and would then have compared nothing.
        await site.author.put("last", record(LONG_AGO.isoformat(), notes="last"))
        records = await site.author.records("us.puzzling.puzzle")
        expected = {
            puzzle_id(site.uri(key)): json.loads(value["ipuz"])["notes"]
            for key, value in records.items()
            if due_of(value["ipuz"]) < ahead(hours=1)
        }

        async def outputs():
            in_repo = {rkey: value["ipuz"] for rkey, value in (await site.publications()).items()}
            return [{i: json.loads(form)["notes"] for i, form in forms.items()} for forms in (site.files(), in_repo)]

        await site.launch()
        await eventually(outputs, [expected, expected])
        # A frame can follow its write by a second.
        await eventually(lambda: f"{PUBLICATIONS}/{puzzle_id(site.uri('last'))}" in history)
        for watcher in watchers:
            watcher.cancel()
    assert early == []
    assert history
    assert [cids for cids in history.values() if any(a == b for a, b in pairwise(cids))] == []
    store = database_url.partition(":")[0]
    print(f"\n{store}: {KILLS} kills, {edits} edits, {sum(map(len, history.values()))} writes to the site's repo")
