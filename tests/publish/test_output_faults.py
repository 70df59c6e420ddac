"""Each output converges on its own."""

import asyncio
import resource
import shutil
import time
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web

from deploy.local_network import local_network
from tests.support.front import Front, answering, error, in_turn
from tests.support.puzzles import LONG_AGO, PUBLICATIONS, ahead, invalid_record, record, sealed_record
from tests.support.recovery import lose_database
from tests.support.site import Site, capture_logs
from tests.support.waiting import eventually
from worker.publish.delivery import retry_delivery
from worker.publish.directory import Directory
from worker.puzzles.names import RecordUri, puzzle_id
from worker.puzzles.publication import Publication
from worker.runtime.errors import SetupError
from worker.runtime.files import TEMPORARY
from worker.runtime.tasks import Writes
from worker.runtime.timing import Timing
from worker.settings.key_file import add_key
from worker.store.deliveries import Write

pytestmark = pytest.mark.scripted


async def due_together(site, worker, clock, count, **fields):
    due = ahead(hours=1)
    uris = await site.author.create_many({f"p{n:04}": record(at=due, **fields) for n in range(count)})
    await eventually(lambda: worker.metric("puzzles", state="scheduled"), count)
    clock.move_to(due.timestamp())
    return uris


async def all_delivered(site, worker, count):
    async def delivered():
        return len(await site.publications()), await worker.metric("deliveries_pending")

    await eventually(delivered, (count, 0))


async def storing_then_504(request, forward):
    await forward()
    return error(504)


@pytest.mark.scripted(False)
async def test_what_is_due_together_goes_in_batches_that_each_fit_a_request(site, clock):
    worker = await site.start({"publish.keep_extensions": ["com.example:filler"]})
    await site.caught_up()
    due = ahead(hours=1)
    for n in range(6):
        await site.author.put(f"p{n}", record(at=due, **{"com.example:filler": "x" * 300_000}))
    await eventually(lambda: worker.metric("puzzles", state="scheduled"), 6)
    clock.move_to(due.timestamp() - 2)
    await all_delivered(site, worker, 7)
    assert 1 <= site.front.calls["repo.applyWrites"] <= 3
    assert not site.events("delivery.failed") + site.events("delivery.refused")


@pytest.mark.scripted(False)
async def test_a_write_or_a_batch_that_is_stored_but_answered_504_gives_one_record_each(site, clock):
    worker = await site.start()
    site.front.rules = {"repo.putRecord": in_turn(storing_then_504), "repo.applyWrites": in_turn(storing_then_504)}
    await site.caught_up()
    await all_delivered(site, worker, 1)
    uris = await due_together(site, worker, clock, 70)
    await all_delivered(site, worker, 71)
    assert set(map(puzzle_id, uris)) < set(await site.publications())
    # Nothing was written again: what the failed batch had stored was looked up.
    assert site.front.calls["repo.getRecord"] >= 50
    assert site.front.calls["repo.applyWrites"] + site.front.calls["repo.putRecord"] <= 4


async def test_passing_errors_are_retried_and_a_refused_record_shows_why_and_blocks_nothing(site, clock):
    async def refusing_one(request, forward):
        return error(400, "InvalidRecord") if puzzle_id(site.uri("p0002")) in await request.text() else await forward()

    worker = await site.start()
    site.front.rules["repo.putRecord"] = in_turn(answering(503), answering(429, retry_after=1))
    await site.publish("first")
    assert [line["error"][-3:] for line in site.events("delivery.failed")] == ["ror", "429"]

    site.front.rules = {"repo.putRecord": refusing_one, "repo.applyWrites": refusing_one}
    uris = await due_together(site, worker, clock, 5)
    await eventually(lambda: worker.delivery_state(uris[2], "pds"), "failed")
    for uri in uris[:2] + uris[3:]:
        await site.shows(uri, "Capitals")
    assert (await worker.delivery(uris[2], "pds"))["error"].endswith("400 InvalidRecord")
    assert await site.shown(uris[2]) == ["Capitals", None]
    await eventually(lambda: worker.part("pds"), "warning")

    site.front.rules.clear()
    await site.caught_up()
    assert await worker.delivery_state(uris[2], "pds") == "failed"
    assert (await site.command("retry", uris[2]))[0] == 0
    await site.shows(uris[2], "Capitals")


class Meter:
    """Charges writes as the reference PDS does, on a budget small enough to run out."""

    def __init__(self, limit):
        self.limit, self.spent, self.reset, self.refusals = limit, 0, time.time() + 7200, 0

    async def __call__(self, request, forward):
        if time.time() >= self.reset:
            self.spent, self.reset = 0, time.time() + 3600
        body = await request.text()
        single = {"putRecord": 2, "deleteRecord": 1}.get(request.path.rpartition(".")[2])
        self.spent += single or 3 * body.count("#create") + 2 * body.count("#update") + body.count("#delete")
        self.refusals += self.spent > self.limit
        reply = error(429) if self.spent > self.limit else await forward()
        figures = {"limit": self.limit, "remaining": max(self.limit - self.spent, 0), "reset": int(self.reset)}
        reply.headers.update({f"ratelimit-{name}": str(value) for name, value in figures.items()})
        return reply


async def test_past_the_write_budget_the_earliest_go_first_a_takedown_at_once_and_the_rest_after_the_reset(site, clock):
    worker, meter = await site.start(), Meter(100)
    site.front.rules = dict.fromkeys(("repo.putRecord", "repo.applyWrites", "repo.deleteRecord"), meter)
    due = ahead(hours=1)
    uris = await site.author.create_many({f"p{n}": record(at=due.replace(second=n)) for n in range(50)})
    await eventually(lambda: worker.metric("puzzles", state="scheduled"), 50)
    await worker.stop()
    clock.move_to(due.timestamp() + 60)
    worker = await site.start()
    await eventually(lambda: worker.delivery_state(uris[-1], "pds"), "retrying")
    out = set(await site.publications())
    assert out == set(map(puzzle_id, uris[: len(out)]))
    assert 94 <= meter.spent <= 95
    assert "write budget" in (await worker.delivery(uris[-1], "pds"))["error"]

    await site.author.delete("p0")
    await site.shows(uris[0], None)
    clock.move_to(meter.reset + 2)
    await all_delivered(site, worker, 49)
    assert meter.refusals == 0


async def test_the_reference_pds_never_refuses_a_write_for_its_rate_limit(tmp_path):
    with local_network(LOCAL_RATE_LIMITS="1") as network:
        async with Front(network) as front:
            authors = [await network.account() for _ in range(2)]
            site = Site(network, front, tmp_path, authors[0], await network.account())
            for author in authors:
                await author.create_many({f"p{n}": record() for n in range(850)})
            site.logs = capture_logs()
            try:
                worker = await site.start({"authors.allow": [author.did for author in authors]})
                await eventually(lambda: site.events("delivery.failed"), timeout=120)
                out = await site.publications()
                assert 1550 < len(out) < 1700
                gone = next(r["puzzle"]["uri"] for r in out.values() if site.author.did in r["puzzle"]["uri"])
                await site.author.delete(gone.rpartition("/")[2])
                await site.shows(gone, None)
                assert 0 < await worker.metric("write_budget_points") < 300
                assert all("write budget" in line["error"] for line in site.events("delivery.failed"))
            finally:
                await site.close()


@pytest.mark.scripted(False)
async def test_forty_restarts_log_in_once_expiry_refreshes_and_revocation_logs_in_once_more(site):
    def logins():
        return site.front.calls["server.createSession"], site.front.calls["server.refreshSession"]

    await site.start()
    await site.publish("first")
    for _ in range(40):
        await site.restart()
    await site.publish("restarted")
    assert logins() == (1, 0)

    site.front.rules["repo.putRecord"] = in_turn(answering(400, "ExpiredToken"))
    await site.publish("expired")
    assert logins() == (1, 1)

    site.front.rules = {
        name: in_turn(answering(400, "ExpiredToken")) for name in ("repo.putRecord", "server.refreshSession")
    }
    await site.publish("revoked")
    await site.restart()
    await site.publish("restarted-again")
    assert logins() == (2, 2)
    assert not site.events("delivery.failed")


async def test_a_pds_that_is_down_at_start_holds_up_neither_the_start_nor_the_directory(site):
    site.front.rules["server.createSession"] = answering(503)
    worker, uri = await site.start(), await site.author.put("p", record())
    await eventually(lambda: site.shown(uri), ["Capitals", None])
    await eventually(lambda: worker.part("pds"), "failing")
    site.front.rules.clear()
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.part("pds"), "ok")


async def test_a_directory_that_takes_no_files_is_retried_while_the_pds_output_carries_on(site):
    worker, folder = await site.start(), site.folder / "data/public"
    await eventually((folder / "index.json").exists)
    # Unlike a mode without write bits, this stops root too.
    shutil.rmtree(folder)
    folder.touch()
    uri = await site.author.put("p", record())
    await eventually(lambda: worker.delivery_state(uri, "directory"), "retrying")
    await eventually(lambda: site.shown(uri), [None, "Capitals"])
    assert await worker.part("directory") == "failing"
    folder.unlink()
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.part("directory"), "ok")


async def test_a_full_disk_leaves_the_old_file_whole_and_no_partial_one(tmp_path):
    directory = Directory(tmp_path, ZoneInfo("UTC"), lambda _: asyncio.sleep(0, {}), Writes())
    uri = RecordUri.parse("at://did:web:example.com/us.puzzling.puzzle/p")

    async def write(form):
        change = Write(uri.id, "new", None, 0, None, LONG_AGO, Publication(uri, "cid", LONG_AGO, form))
        return (await directory.write([change]))[0]

    await write("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000_000, limits[1]))
    try:
        outcome = await write("x" * 11_000_000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert str(outcome.error).rpartition(": ")[2] == "File too large"
    assert retry_delivery(outcome.error, 1, Timing(), takedown=False) is not None
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


async def test_the_audit_puts_back_what_is_missing_or_stale_and_removes_what_was_taken_down(site):
    await site.start(audit_interval=0.5)
    missing, stale, deleted = [await site.publish(rkey) for rkey in ("missing", "stale", "deleted")]
    publications = await site.publications()
    await site.author.delete("deleted")
    await site.shows(deleted, None)

    site.file(missing).unlink()
    await site.account.delete(puzzle_id(missing), PUBLICATIONS)
    for uri in (stale, deleted):
        site.file(uri).write_text('{"title": "Late"}')
        await site.account.put(
            puzzle_id(uri), publications[puzzle_id(uri)] | {"ipuz": '{"title": "Late"}'}, PUBLICATIONS
        )
    (site.folder / "data/public/index.html").write_text("The operator's own")
    await site.account.put("self", {"text": "The site's own"}, PUBLICATIONS)

    for uri, title in ((missing, "Capitals"), (stale, "Capitals"), (deleted, None)):
        await site.shows(uri, title)
    assert (site.folder / "data/public/index.html").exists()
    assert "self" in await site.publications()


async def test_an_output_that_is_turned_on_later_gets_all_that_is_live(site):
    await site.start({"publish.directory": ""})
    uri = await site.author.put("p", record())
    await eventually(lambda: site.shown(uri), [None, "Capitals"])
    await site.restart({"publish.directory": None})
    await site.shows(uri, "Capitals")


@pytest.mark.parametrize("authors_pds", ["reachable", "unreachable at first"])
async def test_when_the_database_is_lost_what_is_live_stays_up_and_is_adopted(site, authors_pds):
    worker = await site.start()
    kept, broken, deleted, postponed = [await site.publish(rkey) for rkey in ("kept", "broken", "deleted", "postponed")]
    await eventually(lambda: worker.metric("deliveries_pending"), 0)
    await lose_database(site)
    await site.author.put("broken", invalid_record())
    await site.author.delete("deleted")
    await site.author.put("postponed", record(at=ahead(hours=1)))
    writes, written = site.front.calls["repo.putRecord"], site.file(kept).stat().st_mtime_ns
    if authors_pds != "reachable":
        site.front.rules["sync.getRecord"] = answering(503)
    worker = await site.start()
    if authors_pds != "reachable":
        await eventually(lambda: worker.guess(kept, "Thimphu"), "AnswersUnavailable")
        assert (await worker.get("getPuzzle", uri=kept)).json()["ipuz"] == site.file(kept).read_text()
        site.front.rules.clear()

    await site.shows(deleted, None)
    await site.shows(postponed, None)
    await eventually(lambda: worker.guess(kept, "Thimphu"), "correct")
    await worker.reaches(broken, "published")
    await worker.drained()
    assert [await site.shown(kept), await site.shown(broken)] == [["Capitals"] * 2] * 2
    assert (site.front.calls["repo.putRecord"], site.file(kept).stat().st_mtime_ns) == (writes, written)


@pytest.mark.parametrize(("loss", "cause"), [("missing", "is missing"), ("replaced", "lacks")])
async def test_when_the_key_file_is_lost_the_worker_refuses_to_start_and_says_why(site, loss, cause):
    worker = await site.start()
    uri = await site.author.put("p", sealed_record(site.keys, site.author.did))
    await site.shows(uri, "Capitals")
    await worker.stop()
    key_file = site.folder / "data/keys.json"
    shutil.move(key_file, site.folder / "backup.json")
    if loss == "replaced":
        add_key(key_file, None)
    with pytest.raises(SetupError, match=f"keys.json {cause}.*restore it"):
        await site.start()
    site.workers.pop()
    assert key_file.exists() == (loss == "replaced")
    shutil.move(site.folder / "backup.json", key_file)
    assert await (await site.start()).guess(uri, "Thimphu") == "correct"


async def test_a_partial_file_that_a_crash_left_is_removed_and_the_operators_own_is_not(site):
    worker, uri = await site.start(), await site.publish()
    await worker.stop()
    left, own = (site.file(uri).with_name(f".{name}.k3x9{TEMPORARY}") for name in (site.file(uri).name, "index.html"))
    for file in (left, own):
        file.write_text('{"title": "Capi')
    await site.start(wait_for="directory-audit")
    assert (left.exists(), own.exists(), site.file(uri).exists()) == (False, True, True)


@pytest.mark.parametrize("fault", ["cannot be read", "names another puzzle"])
async def test_the_audit_replaces_a_record_that_is_not_the_puzzles_and_adopts_nothing_from_it(site, fault):
    worker, uri = await site.start(audit_interval=0.5), await site.publish()
    (true,) = (await site.publications()).values()
    misplaced = true | {"puzzle": true["puzzle"] | {"uri": site.uri("other")}}
    for rkey in (puzzle_id(site.uri("unknown")), puzzle_id(uri)):
        await site.account.put(rkey, {"ipuz": 1} if fault == "cannot be read" else misplaced, PUBLICATIONS)
    await eventually(lambda: site.events("audit.repaired"))
    assert (await site.publications())[puzzle_id(uri)] == true
    assert (site.events("puzzle.adopted"), await worker.state(site.uri("other"))) == ([], None)


async def test_a_write_whose_reply_is_not_json_counts_as_made(site):
    async def garbling(request, forward):
        await forward()
        return web.Response(text="OK")

    site.front.rules["repo.putRecord"] = garbling
    worker, uri = await site.start(), await site.publish()
    await eventually(lambda: worker.delivery_state(uri, "pds"), "delivered")
    assert (site.front.calls["repo.putRecord"], site.front.calls["repo.getRecord"]) == (1, 0)


async def test_a_failed_write_is_charged_to_the_write_budget(site):
    site.front.rules["repo.putRecord"] = Meter(100)
    worker = await site.start()
    await site.publish("first")
    await eventually(lambda: worker.metric("write_budget_points"), 98)
    site.front.rules["repo.putRecord"] = answering(400, "InvalidRecord")
    uri = await site.author.put("p", record())
    await eventually(lambda: worker.delivery_state(uri, "pds"), "failed")
    assert await worker.metric("write_budget_points") == 96


async def test_a_password_that_is_revoked_while_the_worker_runs_costs_no_budget_and_loses_no_write(site, clock):
    site.front.rules["repo.putRecord"] = Meter(100)
    worker = await site.start()
    await site.publish("first")
    await eventually(lambda: worker.metric("write_budget_points"), 98)
    site.front.rules = dict.fromkeys(("repo.putRecord", "server.refreshSession"), answering(400, "ExpiredToken"))
    site.front.rules["server.createSession"] = answering(401, "AuthenticationRequired")
    uri = await site.author.put("p", record())
    await eventually(lambda: worker.part("pds"), "failing")
    await eventually(lambda: site.shown(uri), ["Capitals", None])
    assert (await worker.delivery_state(uri, "pds"), await worker.metric("write_budget_points")) == ("retrying", 98)
    site.front.rules.clear()
    clock.shift(24 * 3600)
    await site.shows(uri, "Capitals")


async def test_a_batch_in_doubt_is_not_sent_again_while_what_it_stored_cannot_be_looked_up(site, clock):
    sent, losing_one_reply = [], in_turn(storing_then_504)

    async def noting(request, forward):
        sent.extend(write["rkey"] for write in (await request.json())["writes"])
        return await losing_one_reply(request, forward)

    worker = await site.start()
    await site.caught_up()
    await all_delivered(site, worker, 1)
    site.front.rules = {"repo.applyWrites": noting, "repo.getRecord": answering(429, retry_after=1)}
    await due_together(site, worker, clock, 20)
    await eventually(lambda: [line for line in site.events("delivery.failed") if "answered 429" in line["error"]])
    del site.front.rules["repo.getRecord"]
    await all_delivered(site, worker, 21)
    assert len(sent) == len(set(sent))
