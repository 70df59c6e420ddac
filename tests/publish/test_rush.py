"""Many puzzles that are due together. These tests count requests and transactions; the benchmarks time them."""

import asyncio
import time
from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy import Engine, event

from tests.support.crowd import add_authors, events_reach, write
from tests.support.front import hanging
from tests.support.puzzles import ahead, record
from tests.support.site import NO_PDS_OUTPUT
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted
LISTENERS = {}


@pytest.fixture(scope="module", autouse=True)
def _store_events():
    """SQLAlchemy's listeners must not change while the store's threads run, so these last as long as the module."""

    def dispatcher(name):
        def dispatch(*arguments):
            if listener := LISTENERS.get(name):
                listener(*arguments)

        return dispatch

    dispatchers = {name: dispatcher(name) for name in ["before_cursor_execute", "commit"]}
    for name, dispatch in dispatchers.items():
        event.listen(Engine, name, dispatch)
    yield
    for name, dispatch in dispatchers.items():
        event.remove(Engine, name, dispatch)


@contextmanager
def on_store_event(name, listener):
    LISTENERS[name] = listener
    try:
        yield
    finally:
        del LISTENERS[name]


async def scheduled(site, count, **timing):
    worker = await site.start(NO_PDS_OUTPUT, **timing)
    await events_reach(site, "puzzle.scheduled", count)
    await worker.drained()
    site.front.calls.clear()
    return worker


async def test_a_rush_costs_one_request_an_author_and_shares_its_transactions(site, database_url, clock):
    site.settings["database.url"], due, writes = database_url, ahead(minutes=20), []
    add_authors(site, 200, {"p": record(at=due)})
    await scheduled(site, 200, confirm_life=60, reconcile_interval=7200)

    def count_writes(connection, cursor, statement, *_):
        writes.extend(table for table in ("events", "deliveries") if statement.startswith(f"INSERT INTO {table}"))

    with on_store_event("before_cursor_execute", count_writes):
        clock.move_to(due.timestamp())
        await eventually(lambda: len(site.files()), 200)
    assert (site.front.calls["pds"], site.front.calls["plc"]) == (200, 0)
    assert 0 < writes.count("events") <= 50
    assert 0 < writes.count("deliveries") <= 50


async def test_a_worker_that_cannot_keep_up_goes_on_earliest_first_and_says_that_it_is_behind(site, clock):
    due, authors = ahead(minutes=20), add_authors(site, 300)
    for place, author in enumerate(authors):
        write(author, {"p": record(at=due + timedelta(seconds=place))})
    await scheduled(site, 300, confirm_life=3, reconcile_interval=7200)

    # Confirmed all at once, most proofs would be too old by the time that so slow a store came to them.
    with on_store_event("commit", lambda _: time.sleep(0.15)):
        clock.move_to(due.timestamp() + 310)
        await events_reach(site, "puzzle.published", 300)
    order = [line["uri"] for line in site.events("puzzle.published")]
    earliest, latest = ({site.uri("p", author.did) for author in some} for some in (authors[:50], authors[-50:]))
    assert max(map(order.index, earliest)) < min(map(order.index, latest))
    assert site.front.calls["sync.getRecord"] <= 450
    assert len(site.events("release.behind")) == 1
    await events_reach(site, "release.caught_up", 1)


async def test_many_puzzles_of_one_author_do_not_wait_for_the_download_of_a_large_repo(site, clock):
    due = ahead(minutes=20)
    add_authors(site, 1, {f"p{number}": record(at=due) for number in range(64)})
    await scheduled(site, 64, request_timeout=3600, download_timeout=3600, confirm_life=60, reconcile_interval=7200)
    site.front.rules["sync.getRepo"] = hanging
    clock.move_to(due.timestamp())
    await eventually(lambda: len(site.files()), 64)
    assert site.front.calls["sync.getRecord"] == 64
    assert site.events("puzzle.unconfirmed") == []


async def test_a_rush_never_has_more_than_sixteen_requests_open_at_one_host(site, clock):
    due, open_now, counts = ahead(minutes=20), set(), []
    add_authors(site, 100, {"p": record(at=due)})
    await scheduled(site, 100, confirm_life=60, reconcile_interval=7200)

    async def slow(request, forward):
        open_now.add(id(request))
        counts.append(len(open_now))
        await eventually(lambda: len(counts) >= 16)
        await asyncio.sleep(0.05)
        reply = await forward()
        open_now.remove(id(request))
        return reply

    site.front.rules["pds"] = slow
    clock.move_to(due.timestamp())
    await eventually(lambda: len(site.files()), 100)
    assert max(counts) == 16
