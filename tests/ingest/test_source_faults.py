"""Whatever the source does, nothing is lost. Each test runs with the firehose and with Jetstream."""

import json
from datetime import UTC, datetime

import libipld
import pytest
from aiohttp import web

from tests.support import sqlite
from tests.support.front import Front, answering, hanging, in_turn
from tests.support.puzzles import COLLECTION, ahead, record
from tests.support.repo import Repo, commit_frame, frame
from tests.support.waiting import eventually
from worker.ingest.intake import HIGH_WATER
from worker.puzzles.names import tid_at

pytestmark = [pytest.mark.scripted, pytest.mark.usefixtures("source")]


def hint_for(site, did, path, number=1, rev=None):
    rev = rev or tid_at(datetime.now(UTC))
    if site.settings["source.kind"] == "firehose":
        return commit_frame(did, path, number, rev=rev)
    collection, rkey = path.split("/")
    commit = {"collection": collection, "rkey": rkey, "rev": rev, "operation": "create"}
    return json.dumps({"did": did, "time_us": number, "kind": "commit", "commit": commit})


async def listing_nothing(request, forward):
    return web.json_response({"records": []})


async def with_a_saved_cursor(site):
    await site.caught_up()
    await eventually(
        lambda: sqlite.execute(site, "SELECT 1 FROM notes WHERE name = 'cursor' AND json_extract(value, '$.cursor')")
    )


def without_reconciling(site):
    """So that only the stream can bring the news."""
    site.front.rules["repo.listRecords"] = listing_nothing


async def test_a_silent_source_is_connected_afresh_from_its_cursor_while_due_puzzles_go_out(site, clock):
    worker, due = await site.start(source_idle=1), ahead(hours=1)
    scheduled = await site.author.put("due", record(at=due))
    await worker.reaches(scheduled, "scheduled")
    await with_a_saved_cursor(site)
    without_reconciling(site)
    site.front.silent = True
    missed = await site.author.put("missed", record())
    clock.move_to(due.timestamp())
    await site.shows(scheduled, "Capitals")

    def speaking_again(request, forward):
        site.front.silent = False
        return forward()

    site.front.rules["source"] = speaking_again
    await site.shows(missed, "Capitals")
    assert site.front.cursors[-1]


@pytest.mark.parametrize("fault", ["close", "abort", "429", "503", "ConsumerTooSlow", "extra keys"])
async def test_a_broken_connection_is_made_again_and_loses_nothing(site, fault):
    worker, front = await site.start(), site.front
    await with_a_saved_cursor(site)
    without_reconciling(site)
    front.silent = True
    uri = await site.author.put("during", record())
    if fault.isdigit():
        front.rules["source"] = in_turn(*[answering(int(fault), retry_after=0)] * 2)
    if fault == "abort":
        front.abort()
    elif fault in ("ConsumerTooSlow", "extra keys"):
        await front.send(
            libipld.encode_dag_cbor({"op": -1} | ({"t": "#x", "x": 1} if " " in fault else {}))
            + libipld.encode_dag_cbor({"error": "ConsumerTooSlow"})
        )
    if fault.isdigit() or fault == "close" or site.settings["source.kind"] == "jetstream":
        await front.close()
    await eventually(lambda: site.events("source.disconnected"))
    front.silent = False
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.part("source"), "ok")


async def test_retries_back_off_and_readiness_tells_of_a_lasting_outage(site):
    site.front.rules["source"] = answering(503)
    worker = await site.start(wait_for=None, first_retry=0.2, longest_retry=2)
    await eventually(lambda: len(site.events("source.disconnected")) >= 4)
    waits = [line["retry_in"] for line in site.events("source.disconnected")]
    assert waits[0] <= 0.2 < 0.8 <= waits[3]
    assert (await worker.http.get("/readyz")).status_code == 503
    assert (await worker.http.get("/healthz")).status_code == 200
    del site.front.rules["source"]
    await eventually(lambda: worker.part("source"), "ok")
    assert (await worker.http.get("/readyz")).status_code == 200


def bad_frames(site):
    path = f"{COLLECTION}/ghost"
    if site.settings["source.kind"] == "jetstream":
        good = hint_for(site, site.author.did, path)
        return [
            good[:-9],
            "[]",
            good.replace('"commit": {', '"commit": 1, "x": {'),
            good.replace('"time_us": 1', '"time_us": "1"'),
            "[" * 100_000,
            '{"time_us": 1, "kind": "novel"}',
            b"binary",
            " " * 6_000_000,
        ]
    good = commit_frame(site.author.did, path)
    return [
        good[:-9],
        b"",
        commit_frame(site.author.did, path, blocks=b""),
        good.replace(b"ghost", b"gh\xffst"),
        frame("#novel", {"seq": 1}),
        "text",
        bytes(6_000_000),
    ]


async def test_bad_frames_are_counted_and_skipped_and_an_unreadable_one_is_a_gap(site):
    worker, frames = await site.start(), bad_frames(site)
    await site.publish("first")
    site.front.silent = True
    unannounced = await site.author.put("unannounced", record())
    for bad in frames:
        await site.front.send(bad)
    await site.shows(unannounced, "Capitals")
    site.front.silent = False
    await site.publish("second")
    await eventually(lambda: worker.metric("source_skipped_frames_total"), len(frames))
    assert len(site.front.cursors) == 1


async def test_a_frame_too_large_to_read_is_not_asked_for_for_ever(site):
    worker = await site.start()
    await with_a_saved_cursor(site)
    oversized_header = b"\x82\x7f" + (2**30).to_bytes(8)

    async def replay_it(request, forward):
        if "cursor" in request.query:
            socket = await site.front.accept(request)
            request.transport.write(oversized_header)
            await socket.receive()
            return socket
        return await forward()

    site.front.rules["source"], site.front.silent = replay_it, True
    uri = await site.author.put("second", record())
    await site.front.close()
    await site.shows(uri, "Capitals")
    await eventually(lambda: site.front.cursors[1:], [None])
    assert await worker.metric("source_skipped_frames_total", reason="unreadable") == 2


async def test_fragments_are_reassembled(site):
    worker = await site.start()
    without_reconciling(site)
    site.front.fragment = True
    await site.publish()
    assert await worker.metric("source_skipped_frames_total") == 0


async def test_a_record_nested_100_000_deep_is_skipped_elsewhere_and_refused_in_our_collection(site):
    repo, deep = Repo(), b"\xa1\x64ipuz" + b"\x81" * 100_000 + b"\x01"
    site.front.hosted[repo.did] = repo
    worker = await site.start({"authors.allow": [repo.did, site.author.did]})
    for path, value in {
        "app.example.post/deep": deep,
        f"{COLLECTION}/deep": deep,
        f"{COLLECTION}/fine": record(),
    }.items():
        repo.put(path, value)
        firehose = site.settings["source.kind"] == "firehose"
        await site.front.send(
            commit_frame(repo.did, path, rev=repo.rev, blocks=repo.car())
            if firehose
            else hint_for(site, repo.did, path, rev=repo.rev)
        )
    await site.shows(site.uri("fine", repo.did), "Capitals")
    await eventually(lambda: worker.codes(site.uri("deep", repo.did)), {"record-unreadable"})


async def test_a_forged_frame_costs_a_fetch_and_changes_nothing(site):
    worker, uri = await site.start(), await site.publish()
    await worker.drained()
    without_reconciling(site)
    fetches = site.front.calls["sync.getRecord"]
    for rkey in ("ghost", "p"):
        await site.front.send(hint_for(site, site.author.did, f"{COLLECTION}/{rkey}"))
    await eventually(lambda: site.front.calls["sync.getRecord"] >= fetches + 2)
    assert (await worker.state(site.uri("ghost")), site.story(uri)) == (None, ["published"])
    await site.author.put("p", record("Edited"))
    await site.shows(uri, "Edited")
    await worker.drained()
    assert await worker.state(site.uri("ghost")) is None


async def test_a_replayed_create_does_not_bring_back_a_deleted_puzzle(site):
    worker, uri = await site.start(), await site.publish()
    marks = (site.author.did.encode(), COLLECTION.encode())
    create, *_ = await eventually(lambda: [data for data in site.front.sent if all(mark in data for mark in marks)])
    await site.publish(title="Edited")
    await site.author.delete("p")
    await site.shows(uri, None)
    await site.front.send(create if site.settings["source.kind"] == "firehose" else create.decode())
    await site.caught_up()
    await worker.drained()
    assert (await worker.state(uri), await site.forms(uri)) == ("withdrawn", (None, None))


@pytest.mark.scripted(False)
async def test_a_puzzle_created_and_postponed_during_downtime_is_never_published(site):
    worker = await site.start()
    await with_a_saved_cursor(site)
    await worker.stop()
    await site.author.put("p", record())
    uri = await site.author.put("p", record(at=ahead(hours=1)))
    worker = await site.start()
    await site.caught_up()
    await worker.drained()
    assert site.front.cursors[-1]
    assert (site.story(uri), await site.forms(uri)) == (["scheduled"], (None, None))


async def test_the_cursor_is_never_saved_past_a_hint_that_is_not_stored(site):
    worker = await site.start()
    await with_a_saved_cursor(site)
    without_reconciling(site)
    async with sqlite.failing(site, "INSERT ON inbox WHEN NEW.rkey = 'ten'"):
        ten = await site.author.put("ten", record())
        await eventually(lambda: site.events("store.failing"))
        eleven = await site.author.put("eleven", record())
        await eventually(lambda: any(b"eleven" in data for data in site.front.sent))
        await eventually(lambda: worker.metric("source_frames_total"), len(site.front.sent))
        await worker.stop()
    await site.start()
    await site.shows(ten, "Capitals")
    await site.shows(eleven, "Capitals")


async def test_reading_pauses_while_the_store_is_blocked_and_nothing_is_lost(site):
    worker, count = await site.start(source_idle=3), 6 * HIGH_WATER
    site.front.rules["pds"], site.front.silent = hanging, True
    paths = [f"{COLLECTION}/{n:0400}" for n in range(count)]
    async with sqlite.blocked(site.folder / "data/worker.db"):
        before = await worker.metric("source_frames_total")
        sending = site.front.send_all(hint_for(site, site.author.did, path, n + 1) for n, path in enumerate(paths))
        await eventually(lambda: site.events("store.failing"))
        assert HIGH_WATER <= await worker.metric("source_frames_total") - before < 3 * HIGH_WATER
    await sending
    await eventually(lambda: sqlite.execute(site, "SELECT count(*) FROM inbox WHERE rkey != ''"), [(count,)])


@pytest.mark.parametrize("fault", ["starts past the cursor", "starts behind the cursor", "has another URL"])
@pytest.mark.scripted(False)
async def test_reconciling_finds_what_the_source_skipped(site, fault):
    worker, deleted = await site.start(), await site.publish("deleted")
    await with_a_saved_cursor(site)
    await worker.stop()
    await site.author.delete("deleted")
    created = await site.author.put("created", record())
    async with Front(site.network) as other:
        if fault == "starts past the cursor":
            site.front.replays = False
        elif fault == "starts behind the cursor":
            await sqlite.execute(
                site, "UPDATE notes SET value = json_set(value, '$.cursor', 9000000000000000) WHERE name = 'cursor'"
            )
        else:
            site.settings["source.url"] = other.socket_url
        await site.start()
        await site.shows(created, "Capitals")
        await site.shows(deleted, None)
        if fault == "has another URL":
            assert other.cursors == [None]
        elif site.settings["source.kind"] == "firehose" and "behind" in fault:
            await eventually(lambda: site.front.cursors[-1], None)
        await site.workers[-1].stop()


async def test_a_source_that_drops_every_connection_stays_failing_until_one_lasts(site):
    async def dropping(request, forward):
        socket = await site.front.accept(request)
        await socket.close()
        return socket

    site.front.rules["source"] = dropping
    worker = await site.start(wait_for=None, source_quiet=3)
    await eventually(lambda: worker.part("source"), "failing")
    connected, tries = len(site.events("source.connected")), site.front.calls["source"]
    await eventually(lambda: site.front.calls["source"] > tries + 3)
    assert len(site.events("source.connected")) == connected
    site.front.rules.clear()
    await eventually(lambda: worker.part("source"), "ok")


async def test_a_source_that_never_answers_is_failing(site):
    site.front.rules["source"] = hanging
    worker = await site.start(wait_for=None, request_timeout=0.6, source_quiet=0.3)
    await eventually(lambda: worker.part("source"), "failing")
    assert (await worker.http.get("/readyz")).status_code == 503
