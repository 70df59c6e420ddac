"""After a lost database and directory, an author's record can be fetched before the site's own repo can be listed."""

import shutil

import pytest

from tests.support.front import answering, only_for
from tests.support.puzzles import ahead, invalid_record, record
from tests.support.recovery import lose_database
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


async def published_and_lost(site):
    await site.start()
    uri = await site.publish()
    await lose_database(site)
    shutil.rmtree(site.folder / "data/public")
    return uri


async def adopted_once_it_is(state, site, uri, changes=None):
    site.front.rules["repo.listRecords"] = only_for(site.account.did, answering(503))
    worker = await site.start(changes)
    await worker.reaches(uri, state)
    site.front.rules.clear()
    await eventually(lambda: worker.part("pds-audit"), "ok")
    return worker


async def test_a_live_puzzle_whose_broken_edit_was_fetched_first_stays_up(site):
    uri = await published_and_lost(site)
    await site.author.put("p", invalid_record())
    worker = await adopted_once_it_is("rejected", site, uri)
    assert await worker.state(uri) == "published"
    await eventually(lambda: worker.metric("deliveries_pending"), 0)
    assert await site.shown(uri) == ["Capitals"] * 2


async def test_a_live_puzzle_whose_postponement_was_fetched_first_comes_down(site):
    uri = await published_and_lost(site)
    await site.author.put("p", record(at=ahead(hours=1)))
    worker = await adopted_once_it_is("scheduled", site, uri)
    assert await worker.state(uri) == "scheduled"
    await site.shows(uri, None)


async def test_a_live_puzzle_that_was_fetched_first_needs_no_second_approval(site):
    uri = await published_and_lost(site)
    worker = await adopted_once_it_is("pending", site, uri, {"authors.review": [site.author.did]})
    assert (await worker.state(uri), await worker.guess(uri, "Thimphu")) == ("published", "correct")
    await eventually(lambda: worker.metric("deliveries_pending"), 0)
    assert await site.shown(uri) == ["Capitals"] * 2
