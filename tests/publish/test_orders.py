"""`release` and `releasePuzzle`: the operator's word takes the place of a proof, and of nothing else."""

import pytest

from tests.support.author import QUESTION, operator_of
from tests.support.front import answering
from tests.support.puzzles import ahead, invalid_record, record
from tests.support.releases import DEFAULT_WAIT, cut_off, diagnosis, heard, held_for, scheduled, started, stays_in
from tests.support.waiting import eventually
from worker.state.orders import ordered_ids
from worker.store.database import Database

pytestmark = pytest.mark.scripted


async def order(worker, uri, seen=None):
    """Releases a puzzle whose status was `seen`, by default just now. Returns the route's error, or else its reply."""
    seen = seen or await worker.status(uri)
    reply = (await worker.post("releasePuzzle", uri=uri, cid=seen["latestCid"], hold=seen.get("hold"))).json()
    return reply.get("error", reply)


async def orders_done(worker):
    async with Database.at(worker.settings.database_url) as database:
        await eventually(lambda: database.read(ordered_ids), set())


async def stuck(site, worker, status, clock=None):
    """Returns a due puzzle whose proof fails. Without a `clock` to move, it waits until the puzzle is due."""
    uri, due = await scheduled(site, worker, due=ahead(seconds=8))
    site.front.rules["sync.getRecord"] = answering(status)
    if clock:
        clock.move_to(due.timestamp())
    await eventually(lambda: worker.metric("overdue_seconds"))
    await eventually(lambda: {"waiting", "held"} & set(site.story(uri)))
    return uri


def reasons(site, uri):
    return [line.get("reason") for line in site.events("puzzle.unconfirmed", uri)]


@pytest.mark.scripted(False)
@pytest.mark.installed
async def test_the_command_sends_out_a_waiting_puzzle_without_a_question(site, database_url):
    worker = await started(site, DEFAULT_WAIT | {"database.url": database_url})
    uri = await stuck(site, worker, 503)
    status, out, err = await site.command("release", uri)
    assert (status, err, out.splitlines()[-1], await site.shown(uri)) == (0, "", "Done.", ["Capitals"] * 2)
    assert (reasons(site, uri), await worker.guess(uri, "Thimphu")) == (["operator"], "correct")
    events = (await worker.get("listEvents")).json()["events"]
    assert "operator" in [event.get("reason") for event in events if event["uri"] == uri]
    assert await site.command("release", uri) == (0, "It is out already.\n", "")


async def test_for_a_held_puzzle_the_command_shows_the_reason_and_asks(site, clock):
    worker = await started(site, DEFAULT_WAIT)
    uri = await stuck(site, worker, 403, clock)
    assert f"`puzzling-worker release {uri}`" in (await diagnosis(site, uri))["advice"]
    assert f"puzzling-worker release {uri}" in (await site.command("status"))[1]
    status, out, err = await site.command("release", uri)
    assert (status, out, err.count("\n"), "(refused)" in err, "--yes" in err) == (2, "", 1, True, True)

    operator = operator_of(site, worker)
    status, screen = await operator.is_asked("release", uri, answer="n")
    assert (status, "refuses to give the record" in screen) == (1, True)
    await stays_in(site, worker, uri)
    assert (await operator.is_asked("release", uri, answer="y"))[0] == 0
    assert (await site.shown(uri), reasons(site, uri)) == (["Capitals"] * 2, ["operator"])


async def test_the_route_on_a_worker_that_does_not_lead_overrules_an_announcement(site, postgres, clock):
    leader = await started(site, DEFAULT_WAIT | {"database.url": await postgres.new_database()})
    api = await site.start({"role": "api"}, wait_for="store")
    uri, due = await scheduled(site, leader)
    site.network.lag(site.author.did)
    await heard(site, leader, site.author.put("p", record("Hidden", due)))
    clock.move_to(due.timestamp())
    assert await held_for(site, leader, uri) == ["announced-change"]
    assert (await order(api, uri))["held"] == "announced-change"
    await site.shows(uri, "Capitals")

    site.network.catch_up(site.author.did)
    await site.shows(uri, "Hidden")
    assert reasons(site, uri) == ["operator"]


async def test_only_the_latest_revision_of_a_due_puzzle_that_nothing_else_bars_can_be_released(site, hosts, clock):
    guest = await hosts.account()
    settings = {"authors.allow": [site.author.did, guest.did], "authors.review": [guest.did]}
    worker = await started(site, DEFAULT_WAIT | settings)
    down, due = await scheduled(site, worker, "down")
    denied, _ = await scheduled(site, worker, "denied", due)
    waiting, _ = await scheduled(site, worker, "waiting", due)
    early, _ = await scheduled(site, worker, "early", ahead(hours=2))
    await worker.reaches(rejected := await site.author.put("rejected", invalid_record(due)), "rejected")
    await worker.reaches(pending := await guest.put("p", record(at=due)), "pending")
    worker = await site.restart({"authors.deny": [denied]})
    site.front.rules["sync.getRecord"] = answering(503)
    clock.move_to(due.timestamp())
    await worker.post("setTakedown", subject=down, down=True)

    barred = (down, denied, early, rejected, pending)
    assert [await order(worker, uri) for uri in barred] == ["NotReleasable"] * 5
    assert await order(worker, waiting, {"latestCid": "bafyother"}) == "RevisionChanged"
    assert await order(worker, site.uri("unknown"), {"latestCid": "bafyother"}) == "PuzzleNotFound"
    assert (await worker.post("releasePuzzle", None, uri=waiting, cid="bafyother")).status_code == 401
    status, out, err = await site.command("release", early, "--yes")
    assert (status, out, "It goes out at" in err) == (1, "", True)

    await order(worker, waiting)
    await site.shows(waiting, "Capitals")
    assert [uri for uri in barred if "published" in site.story(uri)] == []


async def test_an_order_that_waited_for_a_leader_gives_way_to_a_proved_postponement(site, clock):
    worker = await started(site, DEFAULT_WAIT)
    uri = await stuck(site, worker, 503, clock)
    await worker.stop()
    assert "No worker is publishing" in (await site.command("release", uri))[1]
    site.front.silent = True
    await site.author.put("p", record(at=ahead(days=9)))
    site.front.rules.clear()
    await orders_done(await site.start())
    assert site.story(uri) == ["scheduled", "waiting", "scheduled"]


async def test_an_order_does_not_overrule_a_hold_that_its_operator_did_not_see(site, clock):
    worker = await started(site, DEFAULT_WAIT)
    uri = await stuck(site, worker, 503, clock)
    await worker.stop()
    await site.command("release", uri)
    site.front.rules["sync.getRecord"] = answering(403)
    await orders_done(worker := await site.start())
    assert await held_for(site, worker, uri) == ["refused"]


async def test_the_route_overrules_no_hold_or_announcement_that_came_after_the_editor_looked(site, clock):
    async def newly_announced():
        status = await worker.status(uri)
        return "announced-change" in status["why"] and status.get("hold") != seen.get("hold")

    worker = await started(site, DEFAULT_WAIT)
    uri = await stuck(site, worker, 503, clock)
    for change in (record("Mended"), record(at=ahead(days=7))):
        seen = await worker.status(uri)
        await site.author.put("p", change)
        await eventually(newly_announced)
        assert await order(worker, uri, seen) == "HoldChanged"
    await stays_in(site, worker, uri)


@pytest.mark.parametrize("postponed", ["while the operator reads the question", "while no worker runs"])
async def test_an_order_overrules_no_change_that_is_announced_after_it(site, clock, postponed):
    worker = await started(site, DEFAULT_WAIT)
    uri, due = await scheduled(site, worker, due=ahead(seconds=8))
    site.network.lag(site.author.did)
    await heard(site, worker, site.author.put("p", record("Mended", due)))
    clock.move_to(due.timestamp())
    assert await held_for(site, worker, uri) == ["announced-change"]
    if postponed == "while no worker runs":
        await worker.stop()
        await site.command("release", uri, "--yes")
        await site.author.put("p", record(at=ahead(days=7)))
        await orders_done(worker := await site.start())
    else:
        async with operator_of(site, worker).terminal("release", uri) as terminal:
            await terminal.shows(QUESTION)
            await heard(site, worker, site.author.put("p", record(at=ahead(days=7))))
            await terminal.answer(QUESTION, "y")
            assert await terminal.status() == 1
    await stays_in(site, worker, uri)


async def test_while_the_source_is_down_status_says_so_and_the_command_asks(site, clock):
    async def doubted():
        return "source is disconnected" in (await worker.status(uri))["why"]

    worker = await started(site, DEFAULT_WAIT, request_timeout=2)
    uri = await stuck(site, worker, 503, clock)
    assert not await doubted()
    await cut_off(site)
    site.front.rules["plc"] = answering(503)
    await eventually(doubted)
    status, _, err = await site.command("release", uri)
    assert (status, "source is disconnected" in err) == (2, True)
    assert (await site.command("release", uri, "--yes"))[0] == 0
    assert await site.shown(uri) == ["Capitals"] * 2


@pytest.mark.parametrize("source_is_lost", [False, True])
async def test_an_order_waits_for_neither_a_sweep_nor_the_next_retry(site, source_is_lost):
    worker = await started(site, DEFAULT_WAIT, sweep=3600, request_timeout=2, longest_retry=3600, first_retry=300)
    uri = await stuck(site, worker, 403)
    # The first retry that knows of the hold is followed by a wait of minutes.
    await eventually(lambda: "held" in site.story(uri))
    attempts = site.front.calls["sync.getRecord"]
    await eventually(lambda: site.front.calls["sync.getRecord"] > attempts)
    await stays_in(site, worker, uri)
    if source_is_lost:
        await cut_off(site)
    await order(worker, uri)
    await site.shows(uri, "Capitals")


async def test_an_order_does_not_outlast_a_takedown(site, clock):
    worker = await started(site, DEFAULT_WAIT)
    uri = await stuck(site, worker, 503, clock)
    await worker.stop()
    for command in ("release", "takedown"):
        assert (await site.command(command, uri))[0] == 0
    await orders_done(worker := await site.start())
    await worker.post("setTakedown", subject=uri, down=False)
    await worker.reaches(uri, "scheduled")
    await stays_in(site, worker, uri)
