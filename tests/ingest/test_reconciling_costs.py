"""How many requests reconciling makes."""

import time

import pytest

from tests.support.crowd import LimitedPds, add_authors, events_reach, write
from tests.support.puzzles import COLLECTION, ahead, record
from tests.support.repo import commit_frame
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted
FETCHES = ("repo.listRecords", "sync.getRecord", "sync.getRepo")
LIKE = {"subject": "a post"}


def fetches(front):
    return sum(front.calls[method] for method in FETCHES)


async def reconciled(site, puzzles, **timing):
    """Starts a worker, and counts requests from when it has stored everything."""
    worker = await site.start(**timing)
    await events_reach(site, "puzzle.scheduled", puzzles)
    await worker.drained()
    site.front.calls.clear()
    return worker


async def next_round(site, worker, authors):
    """A new connection to the source asks for one."""
    before = site.front.calls["sync.getRepoStatus"]
    site.front.abort()
    await eventually(lambda: site.front.calls["sync.getRepoStatus"] >= before + authors)
    await worker.drained()


async def test_a_first_start_fits_a_quarter_as_many_authors_as_the_host_allows_requests_into_one_window(site):
    authors = add_authors(site, 150, {"p": record()})
    async with LimitedPds(site, 600, counts_downloads=True) as pds:
        pds.take_in(authors)
        await site.start()
        await events_reach(site, "puzzle.published", 150)
        write(authors[0], {"new": record("New")})
        await site.shows(site.uri("new", authors[0].did), "New")
        assert pds.refused == 0
        assert pds.reads.total() <= 310


async def test_a_first_start_leaves_requests_for_a_release_at_a_host_that_counts_downloads(site):
    authors = add_authors(site, 160, {"p": record(at=ahead(days=1))})
    async with LimitedPds(site, 150, counts_downloads=True) as pds:
        pds.take_in([*authors, site.author])
        await site.start()
        await eventually(lambda: pds.reads.total() >= 75)
        write(authors[0], {"due": record("Due", at=ahead(seconds=3))})
        await site.shows(site.uri("due", authors[0].did), "Due")
        assert (pds.refused, pds.calls["sync.getRepo"] > 0) == (0, True)


async def test_a_round_costs_one_request_for_an_unchanged_author_and_none_to_the_plc_directory(site):
    add_authors(site, 19, {"p": record(at=ahead(days=1))})
    await next_round(site, await reconciled(site, 19), 20)
    assert (site.front.calls["pds"], site.front.calls["plc"]) == (20, 0)


async def test_a_round_is_spread_over_time(site):
    add_authors(site, 9, {"p": record(at=ahead(days=1))})
    worker = await reconciled(site, 9, reconcile_spread=3600, reconcile_interval=10**6)
    site.front.abort()
    await eventually(lambda: site.front.calls["sync.getRepoStatus"])
    await site.caught_up()
    assert (site.front.calls["sync.getRepoStatus"], await eventually(worker.inbox, 9)) == (1, 9)


async def test_retry_does_not_wait_for_its_authors_turn_in_a_round(site):
    authors = add_authors(site, 3, {"p": record(at=ahead(days=1))})
    worker = await reconciled(site, 3, reconcile_spread=3600, reconcile_interval=10**6)
    site.front.abort()
    await eventually(lambda: site.front.calls["sync.getRepoStatus"])
    status, out, _ = await site.command("retry", site.uri("p", max(author.did for author in authors)))
    assert (status, out.splitlines()[0], site.front.calls["sync.getRecord"]) == (0, "Done.", 1)
    await eventually(worker.inbox, 3)


async def test_a_source_that_keeps_dropping_starts_at_most_one_round_besides_that_at_start(site):
    add_authors(site, 19, {"p": record(at=ahead(days=1))})
    worker = await reconciled(site, 19, reconcile_spacing=300)
    for connections in range(2, 8):
        site.front.abort()
        await eventually(lambda connections=connections: len(site.front.cursors) >= connections and site.front.sockets)
        await worker.drained()
    await site.caught_up()
    assert site.front.calls["sync.getRepoStatus"] <= 20
    assert site.front.calls["plc"] == 0


async def test_a_like_that_the_source_showed_makes_the_next_round_fetch_nothing(site):
    (author,) = add_authors(site, 1, {f"p{number}": record(at=ahead(days=1)) for number in range(100)})
    worker, frames = await reconciled(site, 100), len(site.front.sent)
    write(author, {"a": LIKE}, "app.bsky.feed.like")
    await eventually(lambda: len(site.front.sent) > frames)
    await site.caught_up()
    site.front.calls.clear()
    await next_round(site, worker, 2)
    assert fetches(site.front) == 0


async def test_a_gap_in_one_authors_commits_checks_that_author_at_once_and_no_other(site):
    author, *_ = add_authors(site, 10, {"p": record(at=ahead(days=1))})
    await reconciled(site, 10, reconcile_spacing=300)
    site.network.events.frames, told = [], site.network.events.frames
    write(author, {"missed": record("Missed")})
    site.network.events.frames = told
    write(author, {"a": LIKE}, "app.bsky.feed.like")
    await site.shows(site.uri("missed", author.did), "Missed")
    assert site.front.calls["sync.getRepoStatus"] == 1


async def test_a_denied_authors_writes_and_a_strangers_bad_record_key_cost_no_request(site):
    denied, stranger = add_authors(site, 2, listed=False)
    site.settings |= {"authors.allow": ["*", site.author.did], "authors.deny": [denied.did]}
    await site.author.put("p", record(at=ahead(days=1)))
    worker = await reconciled(site, 1)
    for number in range(20):
        write(denied, {f"p{number}": record()})
        await site.front.send(commit_frame(stranger.did, f"{COLLECTION}/not a key {number}"))
    await site.caught_up()
    await worker.drained()
    # The marker's own record is all that was asked for.
    assert [site.front.calls[method] for method in ("sync.getRecord", "sync.getRepoStatus", "plc")] == [1, 0, 0]


async def test_a_cursor_from_a_day_ago_is_dropped_and_reconciling_makes_up_for_it(site, clock):
    worker = await site.start()
    await site.caught_up()
    await worker.stop()
    uri = await site.author.put("missed", record("Missed"))
    clock.move_to(time.time() + 24 * 3600)
    await site.start()
    await site.shows(uri, "Missed")
    assert site.front.cursors == [None, None]
    assert len(site.events("source.gap")) == 1
