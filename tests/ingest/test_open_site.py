"""With `authors.allow = ["*"]`."""

import asyncio

import pytest
from aiohttp import web

from tests.support import sqlite
from tests.support.front import hanging
from tests.support.puzzles import COLLECTION, ahead, record
from tests.support.repo import Repo, commit_frame
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


@pytest.fixture
def site(site):
    site.settings["authors.allow"] = ["*"]
    return site


async def test_authors_are_found_through_the_relay(site):
    async def listing(request, forward):
        assert request.query["collection"] == COLLECTION
        page = (
            {"repos": [{"did": site.author.did}]}
            if "cursor" in request.query
            else {"repos": [{"did": "did:x:y"}], "cursor": "2"}
        )
        return web.json_response(page)

    uri = await site.author.put("p", record())
    site.front.rules["sync.listReposByCollection"], site.front.silent = listing, True
    worker = await site.start()
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.part("discovery"), "ok")


@pytest.mark.scripted(False)
async def test_a_source_that_cannot_list_authors_is_a_warning_and_writers_are_still_found(site, source):
    denied = await site.network.account()
    worker = await site.start({"authors.deny": [denied.did]})
    await eventually(lambda: worker.part("discovery"), "warning")
    unwelcome = await denied.put("p", record())
    await site.publish()
    assert (await worker.http.get("/readyz")).status_code == 200
    assert len(site.events("source.cannot_list")) == 1
    assert await worker.state(unwelcome) is None


async def test_max_puzzles_holds_further_records_back_with_the_reason(site, clock):
    worker = await site.start({"authors.max_puzzles": 2})
    first, _ = await site.publish("a"), await site.publish("b")
    third = await site.author.put("c", record())
    assert "max_puzzles" in (await eventually(lambda: site.events("fetch.failed")))[0]["error"]
    assert await worker.state(third) is None
    await site.author.delete("a")
    await site.shows(first, None)
    clock.shift(6 * 3600)
    await site.shows(third, "Capitals")


async def test_max_bytes_rejects_a_record_without_keeping_it_but_heeds_its_postponement(site):
    worker, uri = await site.start({"authors.max_bytes": 20_000}), await site.publish()
    await site.author.put("p", record(at=ahead(hours=1), notes="x" * 30_000))
    await site.shows(uri, None)
    assert await worker.codes(uri) == {"record-over-quota"}
    assert (await sqlite.execute(site, "SELECT max(length(record)) FROM revisions"))[0][0] < 20_000


async def test_max_fetches_bounds_what_one_account_can_cause_and_spares_listed_authors(site):
    flooder = Repo()
    site.front.hosted[flooder.did] = flooder
    await site.start({"authors.allow": ["*", site.author.did], "authors.max_fetches_per_hour": 3})
    for n in range(20):
        await site.front.send(commit_frame(flooder.did, f"{COLLECTION}/p{n}", rev=flooder.rev))
    assert "max_fetches_per_hour" in (await eventually(lambda: site.events("fetch.failed")))[0]["error"]
    assert site.front.calls["sync.getRecord"] == 2  # the third request was the lookup of the DID
    for n in range(4):
        await site.publish(f"p{n}")


async def test_one_account_cannot_fill_the_inbox(site):
    flooder = Repo()
    site.front.rules["plc"], site.front.silent = hanging, True
    worker = await site.start({"authors.max_puzzles": 5})
    await site.front.send_all(commit_frame(flooder.did, f"{COLLECTION}/p{n}", 10**9 + n) for n in range(100))
    await eventually(lambda: sqlite.execute(site, "SELECT 1 FROM notes WHERE value LIKE '%1000000099%'"))
    assert await worker.inbox() == 11


@pytest.mark.parametrize("way", ["directly", "through DNS", "over plain HTTP", "by redirect", "as its did:web"])
async def test_a_private_address_is_never_contacted(site, way):
    contacts = []
    async with await asyncio.start_server(lambda _, writer: contacts.append(writer), "127.0.0.1") as private:
        port = private.sockets[0].getsockname()[1]

        async def redirecting(request, forward):
            raise web.HTTPFound(f"https://127.0.0.1:{port}/")

        did = f"did:web:localhost%3A{port}" if way == "as its did:web" else site.author.did
        origins = {"through DNS": "https://localhost", "over plain HTTP": "http://127.0.0.1"}
        site.front.pds_of[did] = f"{origins.get(way, 'https://127.0.0.1')}:{port}"
        site.front.rules = {"plc": redirecting} if way == "by redirect" else {}
        await site.start({"source.allow_private_hosts": False})
        await site.front.send(commit_frame(did, f"{COLLECTION}/p"))
        assert "allow_private_hosts" in (await eventually(lambda: site.events("fetch.failed")))[0]["error"]
    assert contacts == []
