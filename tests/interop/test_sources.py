"""Nothing is lost when a real source restarts or forgets, and what it says of accounts is heeded."""

import asyncio

import pytest

from deploy.local_network import http_client
from tests.support import sqlite
from tests.support.puzzles import COLLECTION, ahead, many_clues, record
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("following")

# After its first round of reconciling, such a worker hears of changes from the source alone.
NO_MORE_ROUNDS = {"reconcile_spacing": 3600}


async def started_with_a_cursor(site, **timing):
    worker = await site.start(**timing)
    await site.caught_up()
    await site.caught_up()
    await worker.drained()
    return worker


async def test_creates_edits_and_deletes_come_through_the_stream_with_no_frame_skipped(site):
    worker = await started_with_a_cursor(site, **NO_MORE_ROUNDS)
    await site.author.put("post", {"text": "Hello"}, "com.example.post")
    uri = await site.publish()
    await site.author.put("p", record("Long", clues=many_clues(2000)))
    await site.shows(uri, "Long")
    await site.author.delete("p")
    await site.shows(uri, None)
    for uri in await site.author.create_many({f"batch{n}": record() for n in range(3)}):
        await site.shows(uri, "Capitals")
    assert await worker.metric("source_skipped_frames_total") == 0


async def test_what_happened_while_the_worker_was_down_counts_as_it_stands_now(site):
    worker, deleted = await started_with_a_cursor(site), await site.publish("deleted")
    await worker.stop()
    await site.author.delete("deleted")
    await site.author.put("postponed", record())
    postponed = await site.author.put("postponed", record(at=ahead(hours=1)))
    worker = await site.start()
    await site.shows(deleted, None)
    await site.caught_up()
    await worker.drained()
    assert site.events("source.connected")[-1]["cursor"]
    assert (site.story(postponed), await site.forms(postponed)) == (["scheduled"], (None, None))


async def test_a_restarted_source_replays_what_the_worker_missed(site, source):
    await started_with_a_cursor(site, **NO_MORE_ROUNDS)
    await source.stop()
    uri = await site.author.put("p", record())
    await source.start()
    await site.shows(uri, "Capitals")
    assert site.events("source.disconnected")


async def test_a_restart_of_the_pds_loses_nothing(site):
    await started_with_a_cursor(site, **NO_MORE_ROUNDS)
    await asyncio.to_thread(site.network.restart_pds)
    await site.publish()


async def test_a_cursor_older_than_all_that_the_source_keeps_is_made_up_for(site, source):
    worker, deleted = await started_with_a_cursor(site), await site.publish("deleted")
    await worker.stop()
    await source.stop()
    await site.author.delete("deleted")
    created = await site.author.put("created", record())
    source.erase()
    await source.start()
    await site.start()
    await site.shows(created, "Capitals")
    await site.shows(deleted, None)


async def test_a_cursor_ahead_of_the_source_does_not_stop_the_stream(site):
    """Unlike a PDS, these programs send no `FutureCursor`."""
    worker = await started_with_a_cursor(site)
    await worker.stop()
    await sqlite.execute(
        site,
        "UPDATE notes SET value = json_set(value, '$.cursor', 9000000000000000, '$.sequence', 9000000) "
        "WHERE name = 'cursor'",
    )
    missed = await site.author.put("missed", record())
    await site.start(**NO_MORE_ROUNDS)
    assert site.events("source.connected")[1]["cursor"] in (9000000000000000, 9000000)
    await site.shows(missed, "Capitals")
    await site.publish()


async def test_a_takedown_withdraws_until_it_is_lifted(site):
    await started_with_a_cursor(site, **NO_MORE_ROUNDS)
    uri, account = await site.publish(), {"$type": "com.atproto.admin.defs#repoRef", "did": site.author.did}
    await site.network.admin("updateSubjectStatus", subject=account, takedown={"applied": True})
    await site.shows(uri, None)
    await site.network.admin("updateSubjectStatus", subject=account, takedown={"applied": False})
    await site.shows(uri, "Capitals")


async def test_a_deleted_account_loses_its_puzzles(site):
    await started_with_a_cursor(site, **NO_MORE_ROUNDS)
    uri = await site.publish()
    await site.network.admin("deleteAccount", did=site.author.did)
    await site.shows(uri, None)


async def test_an_open_site_finds_an_author_who_wrote_before_it_started(site, rainbow):
    async def listed():
        async with http_client(base_url=rainbow.url) as http:
            reply = await http.get("/xrpc/com.atproto.sync.listReposByCollection", params={"collection": COLLECTION})
        return site.author.did in reply.text

    uri = await site.author.put("p", record())
    await eventually(listed)
    worker = await site.start({"authors.allow": ["*"]})
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.part("discovery"), "ok")


async def test_doctor_accepts_the_source(site):
    await site.start()
    status, out, _ = await site.command("doctor")
    assert status == 0, out
