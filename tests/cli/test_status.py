"""`status`, `retry` and `sync`."""

import json
import os

import pytest

from tests.support.front import answering
from tests.support.puzzles import LONG_AGO, ahead, invalid_record, record
from tests.support.releases import diagnosis
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


async def test_each_way_of_not_being_live_has_its_reason_and_advice(site):
    worker = await site.start({"authors.deny": [site.uri("denied")]})
    await site.publish("deleted")
    await site.author.delete("deleted")
    records = {
        "draft": record(at=LONG_AGO.replace(year=3000)),
        "scheduled": record(at=ahead(hours=1)),
        "rejected": invalid_record(),
    }
    for state, value in records.items():
        await worker.reaches(await site.author.put(state, value), state)
    await worker.reaches(site.uri("deleted"), "withdrawn")
    expected = {
        site.uri("never-written"): ("unknown", "retry"),
        site.uri("p", site.account.did): ("author-not-allowed", "authors.allow"),
        site.uri("draft"): ("draft", "3000"),
        site.uri("scheduled"): ("scheduled", "It goes out at"),
        site.uri("rejected"): ("rejected", "mends each error"),
        site.uri("deleted"): ("withdrawn", "deleted the record"),
        site.uri("denied"): ("withdrawn", "authors.deny"),
    }
    for uri, (code, words) in expected.items():
        told = await diagnosis(site, uri)
        assert told["diagnosis"] == code
        assert words in told["why"] + told["advice"]


async def test_a_puzzle_that_its_repo_cannot_confirm_is_waiting_for_confirmation(site, clock):
    worker, due = await site.start(), ahead(seconds=10)
    uri = await site.author.put("p", record(at=due))
    await worker.reaches(uri, "scheduled")
    site.front.rules["sync.getRecord"] = answering(502)
    clock.move_to(due.timestamp() + 1)  # `status` counts whole seconds
    await eventually(lambda: worker.metric("overdue_seconds"))
    await eventually(lambda: "waiting" in site.story(uri))
    told = await diagnosis(site, uri)
    assert (told["diagnosis"], told["running"]) == ("waiting-for-confirmation", True)
    assert "502" in told["events"][-1]["error"]
    assert f"`puzzling-worker release {uri}`" in told["advice"]
    assert "overdue" in (await site.command("status"))[1]


async def test_a_refused_delivery_is_named_and_retry_sends_it(site):
    worker = await site.start()
    site.front.rules["repo.putRecord"] = answering(400, "InvalidRecord")
    uri = await site.author.put("p", record())
    await eventually(lambda: worker.delivery_state(uri, "pds"), "failed")
    told = await diagnosis(site, uri)
    assert told["diagnosis"] == "delivery-failing"
    assert "pds output" in told["why"]
    assert "InvalidRecord" in (await site.command("status"))[1]

    site.front.rules.clear()
    assert (await site.command("retry", uri))[0] == 0
    assert await worker.delivery_state(uri, "pds") == "delivered"
    assert (await diagnosis(site, uri))["diagnosis"] == "live"


async def test_a_record_that_cannot_be_fetched_says_so(site):
    await site.start()
    site.front.rules["sync.getRecord"] = answering(502)
    uri = await site.author.put("p", record())
    await eventually(lambda: site.events("fetch.failed"))
    told = await diagnosis(site, uri)
    assert (told["diagnosis"], "502" in told["why"]) == ("fetch-failing", True)


async def test_status_works_with_the_worker_stopped_and_keeps_codes_whole_and_text_inert(site, database_url):
    worker = await site.start({"database.url": database_url})
    coming = await site.author.put("coming", record("\x1b[2JSoon\u202e", ahead(hours=1)))
    rejected = await site.author.put("bad", invalid_record())
    await worker.reaches(coming, "scheduled")
    await worker.reaches(rejected, "rejected")
    codes = await worker.codes(rejected)
    assert "The worker is running" in (await site.command("status"))[1]
    await worker.stop()

    _, overview, _ = await site.command("status", COLUMNS="20")
    assert overview.startswith("No worker is running")
    assert all(words in overview for words in (coming, "Soon", rejected, "1 scheduled"))
    assert overview.replace("\n", "").isprintable()
    _, told, _ = await site.command("status", rejected, COLUMNS="20")
    assert codes <= set(told.split())
    assert "puzzling-worker run" in (await diagnosis(site, coming))["advice"]


@pytest.mark.scripted(False)
async def test_sync_finds_what_no_frame_announced_now_or_at_the_next_start(site):
    worker = await site.start()
    await site.caught_up()
    await worker.drained()
    site.front.silent = True
    uri = await site.author.put("p", record())
    assert (await site.command("sync", site.author.did))[:2] == (0, "Done.\n")
    assert await worker.state(uri) in ("scheduled", "published")
    assert (await site.command("sync", site.account.did))[0] == 1
    await worker.stop()
    assert "No worker is running" in (await site.command("sync"))[1]
    assert await worker.inbox() >= 1


async def test_a_puzzle_is_found_by_record_key_or_id_and_a_shared_key_lists_its_puzzles(site, hosts):
    guest = await hosts.account()
    await site.start({"authors.allow": [site.author.did, guest.did]})
    uri, _, _, shared = [await site.publish(rkey) for rkey in ("a_b", "axb", "A_B", "monday")]
    await site.shows(theirs := await guest.put("monday", record()), "Capitals")
    assert (await diagnosis(site, "a_b"))["uri"] == (await diagnosis(site, site.file(uri).stem))["uri"] == uri
    status, out, err = await site.command("status", "monday")
    assert (status, set(out.split())) == (2, {shared, theirs})
    assert "2 puzzles have the record key monday" in err
    assert "no puzzle has the record key or id day" in (await site.command("status", "day"))[2]


async def test_status_names_the_workers_the_leader_and_the_settings_that_differ_from_the_files(site, postgres):
    async def workers():
        report = json.loads((await site.command("status", "--json"))[1])
        return [(worker["pid"], worker["leader"], worker["otherSettings"]) for worker in report["workers"]]

    leader = await site.launch({"database.url": await postgres.new_database()})
    standby = await site.start({"authors.deny": [site.uri("p")], "api.token": "hunter2" * 4}, wait_for=None)
    expected = [(leader.process.pid, True, ["api.listen", "api.token", "authors.deny"]), (os.getpid(), False, [])]
    await eventually(workers, expected)
    assert "leader  differs from the settings here in api.listen" in (await site.command("status"))[1]
    await leader.stop()
    await eventually(workers, [(os.getpid(), True, [])])
    await standby.stop()
    assert await workers() == []
