"""On an open site, a stranger's work is bounded and holds up no one else's."""

import asyncio
from collections import Counter
from itertools import count

import pytest
from aiohttp import web

from tests.support import sqlite
from tests.support.crowd import LimitedPds, add_authors, write
from tests.support.front import answering, hanging, only_for
from tests.support.puzzles import COLLECTION, record
from tests.support.repo import commit_frame, random_did
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


@pytest.fixture(autouse=True)
def _open_site(site):
    site.settings["authors.allow"] = ["*"]


async def announce_unknown_dids(site, worker, number):
    before = await worker.metric("source_frames_total")
    await site.front.send_all([commit_frame(random_did(), f"{COLLECTION}/p") for _ in range(number)])

    async def all_read():
        return await worker.metric("source_frames_total") >= before + number

    await eventually(all_read)


async def test_two_strangers_who_edit_fast_each_get_a_tenth_of_their_hosts_budget(site):
    *noisy, quiet = authors = add_authors(site, 3, listed=False)
    async with LimitedPds(site, 200) as pds:
        pds.take_in(authors)
        await site.start()
        edits = count()

        def edit_until_refused():
            for author in noisy:
                write(author, {"p": record(f"Edit {next(edits)}")})
            return {line["author"] for line in site.events("fetch.failed") if "share" in line["error"]}

        await eventually(edit_until_refused, {author.did for author in noisy})
        write(quiet, {"p": record("Quiet")})
        await site.shows(site.uri("p", quiet.did), "Quiet")
        assert max(pds.reads.values()) <= 20


async def test_dids_that_do_not_resolve_get_a_bounded_share_of_the_inbox_and_the_log(site):
    worker = await site.start(first_retry=600, longest_retry=600)
    await site.publish("first")
    await announce_unknown_dids(site, worker, 3000)
    await site.publish("second")
    await eventually(lambda: site.front.calls["plc"] > 200)
    assert await worker.inbox() <= 2000 + 2
    lines = Counter(line["event"] for line in site.logs)
    assert (lines["fetch.failed"], lines["inbox.overflow"]) == (10, 1)


async def test_a_known_author_does_not_wait_behind_unknown_dids_whose_lookups_hang(site):
    site.front.pds_of[site.author.did] = site.network.pds
    worker = await site.start(request_timeout=3600)
    await site.publish("first")
    site.front.rules["plc"] = hanging
    await announce_unknown_dids(site, worker, 500)
    await eventually(lambda: site.front.calls["plc"] > 8)
    await site.publish("second")


async def test_a_did_that_does_not_resolve_is_given_up_after_four_lookups(site):
    worker = await site.start()
    await announce_unknown_dids(site, worker, 5)
    await eventually(lambda: site.front.calls["plc"] >= 20)
    await worker.drained()
    assert site.front.calls["plc"] == 20
    assert await sqlite.execute(site, "SELECT did FROM authors") == []


async def test_list_pages_without_end_are_charged_to_the_strangers_quota_like_any_request(site):
    (stranger,), pages = add_authors(site, 1, listed=False), count()

    async def another_page(request, forward):
        entry = {"uri": site.uri(f"p{next(pages)}", stranger.did), "cid": "made-up"}
        return web.json_response({"records": [entry], "cursor": entry["uri"]})

    site.front.rules |= {"repo.listRecords": only_for(stranger.did, another_page), "sync.getRepo": answering(500)}
    worker = await site.start({"authors.max_fetches_per_hour": 10})
    await worker.drained()
    site.front.calls.clear()
    await site.command("sync", stranger.did, "--no-wait")
    await eventually(lambda: [line for line in site.events("fetch.failed") if "max_fetches_per_hour" in line["error"]])
    asked = ("plc", "sync.getRepoStatus", "sync.getRepo", "sync.getRecord")
    assert next(pages) + sum(site.front.calls[method] for method in asked) == 10


@pytest.mark.parametrize("being_checked", [False, True])
async def test_an_author_with_nothing_stored_is_forgotten_after_a_week(site, clock, being_checked):
    (stranger,), asked, may_answer = add_authors(site, 1, listed=False), asyncio.Event(), asyncio.Event()

    async def slowly(request, forward):
        asked.set()
        await may_answer.wait()
        return await forward()

    async def rounds_pass():
        before = site.front.calls["sync.listReposByCollection"]
        await eventually(lambda: site.front.calls["sync.listReposByCollection"] >= before + 3)

    await site.start(reconcile_interval=1, request_timeout=3600)
    await site.publish()
    await site.command("sync", stranger.did)
    clock.shift(6 * 24 * 3600)
    await rounds_pass()
    assert set(await sqlite.execute(site, "SELECT did FROM authors")) == {(stranger.did,), (site.author.did,)}
    if being_checked:
        site.front.rules["sync.getRepoStatus"] = only_for(stranger.did, slowly)
        await eventually(asked.is_set)
    await rounds_pass()
    clock.shift(2 * 24 * 3600)
    await rounds_pass()
    may_answer.set()
    await rounds_pass()
    await eventually(lambda: sqlite.execute(site, "SELECT did FROM authors"), [(site.author.did,)])
