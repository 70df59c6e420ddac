"""The operator hears of tomorrow's missing puzzle today."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import insert, update

from tests.support.front import answering
from tests.support.puzzles import ahead, invalid_record, record
from tests.support.query_cost import add_live, work_done
from tests.support.releases import DEFAULT_WAIT, diagnosis, for_the_author, scheduled, started
from tests.support.waiting import eventually
from worker.puzzles.authors import AuthorPolicy
from worker.reports.at_risk import PDS_FAILING, outlook
from worker.state.approvals import record_review
from worker.store.database import Database
from worker.store.models import InboxRow, Puzzle
from worker.store.schema import migrate

pytestmark = pytest.mark.scripted


async def figures(worker):
    return [await worker.metric(name) for name in ("at_risk", "missed", "next_release_timestamp_seconds")]


def warned(site, event):
    return [uri for line in site.events(event) for uri in line["uris"]]


async def test_a_broken_edit_of_tomorrows_puzzle_raises_the_metric_and_tops_status(site, database_url, clock):
    worker = await site.start({"database.url": database_url, "timezone": "Asia/Tokyo"}, warning_interval=0.2)
    assert await figures(worker) == [0, 0, 0]
    due = ahead(hours=20)
    uri = await site.author.put("tomorrow", record(at=due))
    await eventually(lambda: figures(worker), [0, 0, due.timestamp()])

    await site.author.put("tomorrow", invalid_record(due))
    await eventually(lambda: figures(worker), [1, 0, 0])
    others = [invalid_record(due + timedelta(days=2)), *[invalid_record()] * 11]
    for number, value in enumerate(others):
        await site.author.put(f"other{number}", value)
    await eventually(lambda: worker.metric("puzzles", state="rejected"), 13)
    lines = (await site.command("status"))[1].splitlines()
    assert lines[2] == "Not going out: 0 missed, 1 at risk within 24 hours, 1 at risk later"
    assert lines[3].startswith(f"  {due.astimezone(ZoneInfo('Asia/Tokyo')):%Y-%m-%d %H:%M:%S} JST  rejected")
    assert uri in lines[3]
    assert site.uri("other0") in lines[4]
    assert "  and 3 more" in lines

    clock.move_to(due.timestamp() + 1)
    await eventually(lambda: figures(worker), [0, 1, 0])
    await eventually(lambda: warned(site, "schedule.missed"), [uri])
    assert warned(site, "schedule.at_risk") == [uri]
    await site.author.put("tomorrow", record(at=due))
    await site.shows(uri, "Capitals")
    assert await figures(worker) == [0, 0, 0]


async def test_an_edit_that_breaks_publish_at_leaves_the_puzzle_at_risk_on_its_day(site, clock):
    worker, due = await site.start(), ahead(hours=20)
    await worker.reaches(await site.author.put("never-dated", record() | {"publishAt": "soon"}), "rejected")
    await worker.reaches(await site.author.put("p", record(at=due)), "scheduled")
    await site.author.put("p", record() | {"publishAt": "tomorrow"})
    await eventually(lambda: figures(worker), [1, 0, 0])
    clock.move_to((due + timedelta(hours=24, seconds=1)).timestamp())
    assert await figures(worker) == [0, 0, 0]


async def test_a_stranger_counts_only_once_their_puzzle_has_been_approved(site, hosts):
    stranger, due = await hosts.account(), ahead(hours=2)
    worker = await site.start({"authors.allow": ["*", site.author.did], "authors.review": ["*", site.author.did]})
    await worker.reaches(await stranger.put("late", invalid_record(ahead(hours=-1))), "rejected")
    await worker.reaches(theirs := await stranger.put("p", record(at=due)), "pending")
    assert await figures(worker) == [0, 0, 0]

    (pending,) = await eventually(lambda: site.events("puzzle.pending", theirs))
    async with Database.at(worker.settings.database_url) as database:
        await database.write(record_review, pending["id"], pending["cid"], None)
    await eventually(lambda: figures(worker), [0, 0, due.timestamp()])
    await stranger.put("p", record("Edited", due))
    await site.author.put("p", record(at=due))
    await eventually(lambda: figures(worker), [2, 0, 0])


async def test_a_held_puzzle_is_missed_and_still_at_risk_until_it_goes_out(site, clock):
    worker, due = await site.start(), ahead(hours=1)
    await worker.reaches(uri := await site.author.put("p", record(at=due)), "scheduled")
    site.front.rules["sync.getRecord"] = answering(403)
    clock.move_to(due.timestamp())
    await eventually(lambda: figures(worker), [1, 1, due.timestamp()])
    site.front.rules.clear()
    await site.shows(uri, "Capitals")
    assert await figures(worker) == [0, 0, 0]


@pytest.mark.parametrize(("answer", "at_risk"), [(503, 0), (403, 1)], ids=["waiting", "held"])
async def test_a_due_puzzle_stays_missed_for_as_long_as_it_waits(site, clock, answer, at_risk):
    worker = await started(site, DEFAULT_WAIT)
    uri, due = await scheduled(site, worker)
    site.front.rules["sync.getRecord"] = answering(answer)
    clock.move_to((due + timedelta(days=3)).timestamp())
    await eventually(lambda: figures(worker), [at_risk, 1, due.timestamp()])
    assert f"puzzling-worker release {uri}" in (await site.command("status"))[1]


async def test_a_puzzle_due_within_a_day_is_at_risk_once_its_pds_has_failed_for_half_an_hour(site, database_url, clock):
    async def tried_again():
        attempts = site.front.calls["sync.getRepoStatus"]
        await eventually(lambda: site.front.calls["sync.getRepoStatus"] > attempts + 1)

    worker = await started(site, {"database.url": database_url}, reconcile_interval=1, warning_interval=0.2)
    uri, due = await scheduled(site, worker, due=ahead(hours=20))
    await scheduled(site, worker, "later", ahead(hours=30))
    for_the_author(site, answering(503))
    await eventually(lambda: site.events("fetch.failed"))
    clock.shift(timedelta(minutes=29))
    await tried_again()
    assert await figures(worker) == [0, 0, due.timestamp()]

    clock.shift(timedelta(minutes=1))
    await eventually(lambda: warned(site, "schedule.at_risk"), [uri])
    worker = await site.restart(reconcile_interval=1)
    await tried_again()
    assert await figures(worker) == [1, 0, due.timestamp()]
    assert "has been failing since" in (await diagnosis(site, uri))["why"]
    site.front.rules.clear()
    await eventually(lambda: figures(worker), [0, 0, due.timestamp()])


async def test_a_puzzle_saved_again_with_only_the_sites_older_fields_counts_as_any_rejected_one(site, clock):
    worker, due = await site.start(), ahead(hours=2)
    older = {"title": "Capitals", "body": "Name them.", "publishAt": due.isoformat(), "createdAt": due.isoformat()}
    await worker.reaches(never := await site.author.put("never", older), "rejected")
    await worker.reaches(uri := await site.author.put("p", record(at=due)), "scheduled")
    await site.author.put("p", older)
    await worker.reaches(uri, "rejected")
    assert await figures(worker) == [1, 0, 0]
    assert (site.story(uri), site.story(never)) == (["scheduled", "rejected"], ["skipped"])
    out = (await site.command("status"))[1]
    assert (uri in out.partition("Records with errors")[2], never in out) == (True, False)
    clock.move_to(due.timestamp() + 1)
    assert await figures(worker) == [0, 1, 0]


@pytest.mark.parametrize("answer", ["RepoNotFound", "RepoDeactivated"])
async def test_a_puzzle_that_an_unsigned_answer_keeps_in_is_missed(site, clock, answer):
    worker = await started(site)
    uri, due = await scheduled(site, worker)
    await worker.post("setTakedown", subject=(await scheduled(site, worker, "down", due))[0], down=True)
    for_the_author(site, answering(400, answer))
    clock.move_to(due.timestamp())
    await worker.reaches(uri, "withdrawn")
    assert await figures(worker) == [0, 1, 0]


async def test_a_strangers_dead_pds_sets_off_no_alert(site, clock):
    worker = await started(site, DEFAULT_WAIT | {"authors.allow": ["*"]})
    uri, due = await scheduled(site, worker)
    for_the_author(site, answering(503))
    clock.move_to(due.timestamp() + 3600)
    await eventually(lambda: site.events("puzzle.waiting", uri))
    assert (await figures(worker), await worker.metric("overdue_seconds")) == ([0, 0, 0], 0)


async def test_looking_for_puzzles_at_risk_costs_no_more_with_a_larger_archive(database_url):
    policy, moment = AuthorPolicy(frozenset({"rare", "common"})), ahead(days=1000)
    async with Database.at(database_url) as database:
        await migrate(database)
        await database.write(add_live, range(100))
        _, small = await database.write(work_done, outlook, policy, moment)
        await database.write(add_live, range(100, 10_000))
        _, large = await database.write(work_done, outlook, policy, moment)
    assert large <= 2 * small


def add_due_and_failing(session, numbers, moment):
    """Each puzzle has a row in the inbox, and those of the even ones have long been failing."""
    add_live(session, numbers)
    uri = "at://" + Puzzle.author + "/us.puzzling.puzzle/" + Puzzle.id
    due = {"state": "scheduled", "listed_at": moment + timedelta(hours=1)}
    session.execute(update(Puzzle).values(uri=uri, latest_cid="c", **due))
    author, since = "rare" if numbers[0] < 100 else "common", moment - timedelta(hours=1)
    rows = [{"rkey": f"{number:032x}", "failing_since": None if number % 2 else since} for number in numbers]
    session.execute(insert(InboxRow).values(author=author, rev="", forced=False, filings=0, attempts=0), rows)


async def test_the_cost_of_looking_follows_the_number_of_an_authors_waiting_puzzles(database_url):
    policy, moment = AuthorPolicy(frozenset({"rare", "common"})), ahead(days=1000)
    async with Database.at(database_url) as database:
        await migrate(database)
        await database.write(add_due_and_failing, range(100), moment)
        _, small = await database.write(work_done, outlook, policy, moment)
        await database.write(add_due_and_failing, range(100, 1000), moment)
        found, large = await database.write(work_done, outlook, policy, moment)
    expected = [(f"{number:032x}", PDS_FAILING) for number in range(0, 1000, 2)]
    assert [(trouble.uri.rpartition("/")[2], trouble.reason) for trouble in found.at_risk] == expected
    assert large <= 20 * small
