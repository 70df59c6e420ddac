"""A due puzzle goes out on a fresh proof or, if the site sets a wait, once that ends with nothing against it."""

import asyncio
import signal
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.front import Front, answering, error, hanging, in_turn, serving
from tests.support.puzzles import LONG_AGO, ahead, record
from tests.support.releases import (
    DEFAULT_WAIT,
    cut_off,
    diagnosis,
    for_the_author,
    heard,
    held_for,
    proof_of,
    scheduled,
    started,
    stays_in,
)
from tests.support.repo import Repo, commit_frame, frame, random_did
from tests.support.waiting import eventually
from worker.ingest.lag import FEWEST_AGES

pytestmark = pytest.mark.scripted


async def shown_current(site, worker):
    for _ in range(FEWEST_AGES):
        await heard(site, worker, site.front.send(commit_frame(random_did(), "a.b.c/x", time=ahead().isoformat())))


async def goes_out_unconfirmed(site, uri):
    await site.shows(uri, "Capitals")
    assert site.story(uri)[-2:] == ["unconfirmed", "published"]


@pytest.mark.parametrize("wait", [None, 60], ids=["default", "finite"])
async def test_a_postponement_made_while_the_source_is_down_is_heeded_though_the_pds_then_fails(site, clock, wait):
    worker = await started(site, {"publish.unconfirmed_wait": wait})
    uri, due = await scheduled(site, worker)
    await cut_off(site)
    await site.author.put("p", record(at=ahead(days=7)))
    for_the_author(site, answering(503))
    clock.move_to(due.timestamp())
    await eventually(lambda: "waiting" in site.story(uri))
    clock.shift(3600)
    await stays_in(site, worker, uri)
    assert [line["reason"] for line in site.events("puzzle.held", uri)] == (["source-disconnected"] if wait else [])
    del site.front.rules["pds"]
    await eventually(lambda: site.story(uri)[-1], "scheduled")


async def test_by_default_a_pds_that_is_down_is_waited_for_however_long(site, clock):
    worker = await started(site, DEFAULT_WAIT)
    uri, _ = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(503)
    for _ in range(2):
        clock.shift(timedelta(days=100))
        attempts = site.front.calls["sync.getRecord"]
        await eventually(
            lambda n=attempts: site.front.calls["sync.getRecord"] > n + 1 or "published" in site.story(uri)
        )
    assert await site.forms(uri) == (None, None)
    site.front.rules.clear()
    await site.shows(uri, "Capitals")
    assert site.story(uri) == ["scheduled", "waiting", "published"]


async def test_a_finite_wait_does_not_run_while_the_source_is_down(site, clock):
    async def tried_again():
        attempts = site.front.calls["sync.getRecord"]
        await eventually(lambda: site.front.calls["sync.getRecord"] > attempts + 2 or "published" in site.story(uri))

    worker = await started(site, {"publish.unconfirmed_wait": 600})
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(503)
    clock.move_to(due.timestamp())
    await eventually(lambda: "waiting" in site.story(uri))
    clock.shift(300)
    await cut_off(site)
    clock.shift(1000)
    del site.front.rules["source"]
    await eventually(lambda: len(site.events("source.connected")), 2)
    await shown_current(site, worker)
    clock.shift(200)
    await tried_again()
    assert "published" not in site.story(uri)
    clock.shift(110)
    await goes_out_unconfirmed(site, uri)


@pytest.mark.parametrize("fault", ["no connection", "TLS failure", "timeout", "failed DID lookup", "late proof"])
async def test_with_no_useful_answer_a_puzzle_waits_and_then_goes_out(site, clock, fault):
    async def late(request, forward):
        await asyncio.sleep(1.2)
        return await forward()

    async with Front(site.network) as home:
        site.front.pds_of[site.author.did] = home.url
        worker = await started(site, request_timeout=3, confirm_life=1, confirm_lead=0.5)
        uri, due = await scheduled(site, worker)
        if fault in ("timeout", "late proof"):
            home.rules["sync.getRecord"] = hanging if fault == "timeout" else late
            clock.move_to(due.timestamp())
            await site.shows(uri, "Capitals")
    if fault == "TLS failure":
        site.front.pds_of[site.author.did] = site.front.url.replace("http", "https")
    elif fault == "failed DID lookup":
        site.front.rules["plc"] = answering(503)
    clock.move_to(max(due.timestamp(), time.time()))
    await site.shows(uri, "Capitals")
    assert site.story(uri) == ["scheduled", "waiting", "unconfirmed", "published"]


@pytest.mark.parametrize("repo_status", ["fails too", "gives the rev last proved"])
async def test_a_5xx_is_no_useful_answer_while_the_repo_shows_no_change(site, clock, repo_status):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(503)
    if repo_status == "fails too":
        site.front.rules["sync.getRepoStatus"] = answering(503)
    clock.move_to(due.timestamp())
    await goes_out_unconfirmed(site, uri)
    assert not site.events("puzzle.held")


async def test_a_5xx_from_a_repo_that_has_another_rev_holds_the_puzzle(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    site.front.silent, site.front.rules["sync.getRecord"] = True, answering(503)
    await site.author.put("p", record(at=ahead(days=9)))
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["repo-changed"]


@pytest.mark.parametrize("then_the_pds", ["fails", "serves its older state"])
async def test_an_announced_postponement_that_is_not_proved_holds_the_puzzle(site, source, clock, then_the_pds):
    worker = await started(site)
    uri, due = await scheduled(site, worker, due=ahead(minutes=5))
    if then_the_pds == "fails":
        for_the_author(site, answering(503))
    else:
        site.network.lag(site.author.did)
    await heard(site, worker, site.author.put("p", record(at=ahead(days=9))))
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["announced-change"]
    site.front.rules.clear()
    site.network.host.lagging.clear()
    await eventually(lambda: site.story(uri)[-1], "scheduled")
    await eventually(lambda: worker.metric("overdue_seconds"), 0)


async def test_an_announced_change_to_another_record_holds_nothing(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker, due=ahead(minutes=5))
    for_the_author(site, answering(503))
    await heard(site, worker, site.author.put("other", record()))
    clock.move_to(due.timestamp())
    await goes_out_unconfirmed(site, uri)


async def test_a_postponement_announced_while_a_proof_is_on_its_way_outranks_it(site, clock):
    async def postponing_meanwhile(request, forward):
        reply = await forward()
        await heard(site, worker, site.author.put("p", record(at=ahead(days=9))))
        return reply

    worker = await started(site, {"publish.unconfirmed_wait": 600})
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = in_turn(postponing_meanwhile)
    clock.move_to(due.timestamp())
    await eventually(lambda: site.story(uri).count("scheduled"), 2)
    assert "published" not in site.story(uri)


@pytest.mark.parametrize("limit", ["a 429", "the worker's own budget"])
async def test_a_throttled_host_is_waited_for_however_long_and_its_postponement_is_heeded(site, clock, limit):
    async def the_last_allowed(request, forward):
        reply = await forward()
        reply.headers.update({"ratelimit-limit": "3000", "ratelimit-remaining": "0", "ratelimit-reset": str(reset)})
        return reply

    async with Front(site.network) as home:
        site.front.pds_of[site.author.did] = home.url
        worker = await started(site)
        uri, due = await scheduled(site, worker, due=ahead(minutes=4))
        reset = int(due.timestamp()) + 120
        if limit == "a 429":
            home.rules["pds"] = answering(429, ratelimit_remaining=0, ratelimit_reset=reset)
        else:
            home.rules["pds"] = the_last_allowed
            await scheduled(site, worker, "other")
        site.front.silent = True
        await site.author.put("p", record(at=ahead(days=9)))
        clock.move_to(due.timestamp())
        await stays_in(site, worker, uri)
        home.rules.clear()
        clock.move_to(reset + 2)
        await eventually(lambda: site.story(uri), ["scheduled", "waiting", "scheduled"])


async def test_a_500_is_waited_out_while_the_download_of_the_whole_repo_is_throttled(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    site.front.rules = {"sync.getRecord": answering(500), "sync.getRepo": answering(429, retry_after=1)}
    clock.move_to(due.timestamp())
    await stays_in(site, worker, uri)
    del site.front.rules["sync.getRepo"]
    await site.shows(uri, "Capitals")
    assert site.story(uri) == ["scheduled", "waiting", "published"]


async def test_a_429_starts_the_wait_again(site, clock):
    async def fail_for(seconds):
        """Lets the time pass in steps, each of which is longer than a backoff."""
        for _ in range(4):
            failures = site.front.calls["sync.getRecord"]
            clock.shift(seconds / 4)
            await eventually(
                lambda n=failures: site.front.calls["sync.getRecord"] > n or "published" in site.story(uri)
            )

    worker = await started(site, {"publish.unconfirmed_wait": 600})
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(503)
    clock.move_to(due.timestamp())
    await fail_for(400)
    site.front.rules["sync.getRecord"] = in_turn(answering(429, retry_after=1), *[answering(503)] * 1000)
    await fail_for(560)
    assert "published" not in site.story(uri)
    clock.shift(600)
    await goes_out_unconfirmed(site, uri)


async def test_a_proof_that_lay_unread_while_the_process_was_stopped_is_too_old_to_count(site):
    stopped = asyncio.Event()

    async def stopping_the_worker(request, forward):
        worker.process.send_signal(signal.SIGSTOP)
        reply = await forward()
        stopped.set()
        return reply

    worker = await site.launch()
    await site.caught_up()
    uri, _ = await scheduled(site, worker, due=ahead(seconds=8))
    site.front.silent, site.front.rules["sync.getRecord"] = True, in_turn(stopping_the_worker)
    try:
        await asyncio.wait_for(stopped.wait(), 40)
        await site.author.put("p", record(at=ahead(days=9)))
        await asyncio.sleep(8)
    finally:
        worker.process.send_signal(signal.SIGCONT)

    def story():
        return [line["event"] for line in worker.logs() if line.get("uri") == uri]

    await eventually(lambda: story().count("puzzle.scheduled"), 2)
    assert "puzzle.published" not in story()


async def test_a_late_proof_of_a_postponement_is_taken_without_a_warning(site, clock):
    async def late(request, forward):
        await asyncio.sleep(1.2)
        return await forward()

    worker = await started(site, confirm_life=1, confirm_lead=0.5)
    uri, due = await scheduled(site, worker, due=ahead(minutes=5))
    site.front.silent, site.front.rules["sync.getRecord"] = True, in_turn(late)
    await site.author.put("p", record(at=ahead(days=9)))
    clock.move_to(due.timestamp())
    await eventually(lambda: site.story(uri).count("scheduled"), 2)
    site.front.silent = False
    await site.caught_up()
    assert site.story(uri) == ["scheduled", "scheduled"]


async def test_an_announced_postponement_still_counts_after_a_short_deactivation(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker, due=ahead(minutes=5))
    site.network.lag(site.author.did)
    for_the_author(site, answering(400, "RepoDeactivated"))
    await site.author.put("p", record(at=ahead(days=9)))
    await worker.reaches(uri, "withdrawn")
    clock.move_to(due.timestamp())
    site.front.rules.clear()
    await site.front.send(frame("#account", {"seq": 1, "did": site.author.did, "active": True}))
    assert await held_for(site, worker, uri) == ["announced-change"]


async def objection(site, kind):
    """Returns a rule for `sync.getRecord` that speaks against a puzzle scheduled after this call."""
    if kind == "older-proof":
        await site.author.put("p", record("Older", ahead(hours=1)))
        return serving(await proof_of(site))
    return serving(Repo(site.author.did).car()) if kind == "bad-proof" else answering(403, "Forbidden")


@pytest.mark.parametrize("reason", ["bad-proof", "older-proof", "refused"])
async def test_what_spoke_against_a_puzzle_holds_it_through_silence_and_restarts_until_a_good_proof(
    site, clock, reason
):
    worker, rule = await started(site), await objection(site, reason)
    uri, due = await scheduled(site, worker, due=ahead(hours=2))
    site.front.rules["sync.getRecord"] = rule
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == [reason]
    site.front.rules["sync.getRecord"] = answering(503)
    assert await held_for(site, await site.restart(), uri) == [reason]
    site.front.rules.clear()
    await site.shows(uri, "Capitals")
    assert "unconfirmed" not in site.story(uri)


async def test_a_held_puzzle_is_overdue_and_status_says_why_and_what_to_do(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(403, "Forbidden")
    clock.move_to(due.timestamp())
    await held_for(site, worker, uri)
    told = await diagnosis(site, uri)
    assert (told["diagnosis"], told["state"]) == ("held", "scheduled")
    assert told["why"]
    assert told["advice"]
    assert [event["reason"] for event in told["events"] if event["event"].endswith("held")] == ["refused"]
    assert "overdue" in (await site.command("status"))[1]


@pytest.mark.parametrize("name", ["RepoDeactivated", "RepoTakendown", "RepoSuspended"])
async def test_an_account_found_inactive_at_the_last_moment_is_not_published(site, clock, name):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    for_the_author(site, answering(400, name))
    clock.move_to(due.timestamp())
    await worker.reaches(uri, "withdrawn")
    assert "published" not in site.story(uri)


@asynccontextmanager
async def replaying(site, worker):
    """Sends other people's frames of an hour ago, as a source does that is working through a backlog."""

    def old_frame():
        sent = datetime.now(UTC) - timedelta(hours=1)
        return commit_frame(random_did(), "app.example.like/x", time=sent.isoformat())

    async def replay():
        while True:
            await site.front.send(old_frame())
            await asyncio.sleep(0.05)

    async def behind():
        return await worker.metric("source_lag_seconds") > 3000

    task = asyncio.create_task(replay())
    try:
        await eventually(behind)
        yield
    finally:
        task.cancel()


async def test_while_the_source_replays_a_backlog_only_a_proof_releases_a_puzzle(site, clock):
    async def proving_one(request, forward):
        return await forward() if request.query["rkey"] == "proved" else error(503)

    worker = await started(site)
    proved, due = await scheduled(site, worker, "proved")
    uri, _ = await scheduled(site, worker, due=due)
    site.front.silent, site.front.rules["sync.getRecord"] = True, proving_one
    async with replaying(site, worker):
        clock.move_to(due.timestamp())
        await site.shows(proved, "Capitals")
        assert await held_for(site, worker, uri) == ["source-replaying"]
    await site.front.send(commit_frame(random_did(), "app.example.like/x", time=datetime.now(UTC).isoformat()))
    await goes_out_unconfirmed(site, uri)


@pytest.mark.parametrize("sign", ["OutdatedCursor", "unreadable frame", "since", "#sync"])
async def test_after_a_gap_a_puzzle_goes_out_unconfirmed_only_once_its_author_has_been_compared(site, clock, sign):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    for_the_author(site, answering(503))
    signs = {
        "OutdatedCursor": frame("#info", {"name": "OutdatedCursor"}),
        "unreadable frame": b"\xff",
        "since": commit_frame(site.author.did, "app.example.like/x", since=Repo().rev),
        "#sync": frame("#sync", {"seq": 1, "did": site.author.did}),
    }
    await heard(site, worker, site.front.send(signs[sign]))
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["source-gap"]
    site.front.rules = {"sync.getRecord": answering(503)}
    clock.shift(300)
    await goes_out_unconfirmed(site, uri)


async def test_a_postponement_missed_in_a_gap_is_not_overridden_after_a_restart(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    await worker.stop()
    await site.author.put("p", record(at=ahead(days=9)))
    site.network.events.forgotten = len(site.network.events.frames)
    for_the_author(site, answering(503))
    await shown_current(site, worker := await site.start())
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["source-gap"]
    assert await held_for(site, await site.restart(), uri) == ["source-gap"]


async def test_a_reconnect_from_the_cursor_is_no_gap(site, clock):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    for_the_author(site, answering(503))
    await site.front.close()
    await eventually(lambda: len(site.events("source.connected")), 2)
    clock.move_to(due.timestamp())
    await goes_out_unconfirmed(site, uri)


async def test_a_draft_saved_again_without_publish_at_is_dated_when_it_stopped_being_a_draft(site, clock):
    worker = await site.start()
    fields = {"createdAt": datetime.now(UTC).isoformat(), "ipuz": record()["ipuz"]}
    uri = await site.author.put("p", fields | {"publishAt": LONG_AGO.replace(year=3000).isoformat()})
    await worker.reaches(uri, "draft")
    noon = ahead(days=9).replace(hour=12)
    clock.move_to(noon.timestamp())
    await site.author.put("p", fields)
    await site.shows(uri, "Capitals")
    assert await site.shown(uri, "date") == [noon.strftime("%m/%d/%Y")] * 2

    clock.shift(timedelta(days=2))
    await site.restart({"publish.keep_explanations": True})
    await site.author.put("p", fields | {"ipuz": record("Edited")["ipuz"]})
    await site.shows(uri, "Edited")
    assert await site.shown(uri, "date") == [noon.strftime("%m/%d/%Y")] * 2
