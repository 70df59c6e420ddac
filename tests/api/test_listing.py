"""The filters of listPuzzles, and what each costs the database."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from deploy.local_network import ROOT
from tests.support.puzzles import LONG_AGO, invalid_record, record
from tests.support.query_cost import add_live, work_done
from tests.support.waiting import eventually
from worker.store.catalogue import Selection, list_puzzles
from worker.store.database import Database
from worker.store.schema import migrate

pytestmark = pytest.mark.scripted
CROSSWORD = (ROOT / "examples/crossword.ipuz").read_text("utf-8")


async def listed(worker, **params):
    pages = [(await worker.get("listPuzzles", **params)).json()]
    while "cursor" in pages[-1]:
        pages.append((await worker.get("listPuzzles", cursor=pages[-1]["cursor"], **params)).json())
    return [puzzle for page in pages for puzzle in page["puzzles"]]


async def keys(worker, **params):
    return "".join(puzzle["uri"][-1] for puzzle in await listed(worker, limit=1, **params))


async def test_puzzles_are_listed_by_kind_and_by_the_sites_day_in_either_order(site, database_url):
    worker = await site.start({"database.url": database_url, "timezone": "America/New_York"})
    # The clocks went forward on this day, so it has 23 hours.
    midnight, second = datetime(2020, 3, 8, 5, tzinfo=UTC), timedelta(seconds=1)
    next_day = midnight + timedelta(hours=23)
    records = {
        key: record(at=at)
        for key, at in zip("abcd", (midnight - second, midnight, next_day - second, next_day), strict=True)
    }
    records["c"]["ipuz"] = CROSSWORD
    for uri in await site.author.create_many(records):
        await worker.reaches(uri, "published")

    assert await keys(worker, order="asc") == "abcd"
    assert await keys(worker, date="2020-03-08") == "cb"
    assert await keys(worker, date="2020-03-08", order="asc", since=(midnight + second).isoformat()) == "c"
    assert await keys(worker, order="asc", until=next_day.isoformat(), kind="list") == "ab"
    assert await keys(worker, kind="crossword") == await keys(worker, kind="crossword", author=site.author.did) == "c"
    assert await keys(worker, kind="sudoku") == await keys(worker, date="0001-01-02") == ""

    await site.author.put("c", record("Now a list", next_day - second))
    await eventually(lambda: keys(worker, kind="list"), "dcba")


async def test_a_summary_changes_with_the_live_revision_and_shows_nothing_of_a_rejected_edit(site):
    worker, uri = await site.start(), await site.publish()
    (first,) = await listed(worker)
    await site.author.put("p", record() | {"ipuz": json.dumps(json.loads(CROSSWORD) | {"solution": []})})
    await eventually(lambda: worker.codes(uri))
    assert await listed(worker, kind="list") == [first]
    await site.publish(title="Edited")
    assert (await listed(worker))[0]["updatedAt"] > first["updatedAt"]


async def test_a_draft_with_errors_keeps_its_title_and_kind(site):
    worker, uri = await site.start(), await site.author.put("p", invalid_record(LONG_AGO.replace(year=3000)))
    await worker.reaches(uri, "draft")
    assert await worker.codes(uri)
    (draft,) = await listed(worker, state="draft", kind="list")
    assert (draft["title"], draft["kind"]) == ("Broken", "list")


def work_to_list(session, selection):
    found, work = work_done(session, list_puzzles, selection)
    assert len(found) == selection.limit
    return work


async def test_no_filter_makes_the_database_work_harder_on_a_larger_site(database_url):
    middle = (LONG_AGO + timedelta(hours=50), "")
    filters = [{}, {"author": "rare"}, {"kind": "rare"}, {"author": "rare", "kind": "rare"}, {"before": middle}]
    filters += [{"after": middle, "ascending": True}, {"author": "rare", "before": middle}]
    selections = [Selection(state="published", limit=20, **each) for each in filters]
    async with Database.at(database_url) as database:
        await migrate(database)
        await database.write(add_live, range(100))
        small = [await database.write(work_to_list, selection) for selection in selections]
        await database.write(add_live, range(100, 10_000))
        large = [await database.write(work_to_list, selection) for selection in selections]
    assert [(each, few, many) for each, few, many in zip(filters, small, large, strict=True) if many > 2 * few] == []
