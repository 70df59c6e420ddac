import pytest

from worker.puzzles.release_rule import Announcement
from worker.runtime.clock import after, now
from worker.store.database import Database
from worker.store.inbox import (
    Deferral,
    InboxItem,
    Queue,
    close_items,
    defer_items,
    evict_failed_unknown,
    file_items,
    ready_items,
)
from worker.store.schema import migrate


@pytest.fixture
async def database(database_url):
    async with Database.at(database_url) as opened:
        await migrate(opened)
        yield opened


async def ready(database, at=None):
    return (await database.read(ready_items, Queue.CHANGES, at or now(), (), 1)).get(("ann", False), [])


def announced(rev):
    return InboxItem("ann", "p", Announcement(now(), rev))


async def test_the_inbox_is_a_set_that_keeps_the_newest_rev_and_the_first_time(database):
    items = [announced(rev) for rev in ("b", "c", "a")]
    for item in items:
        await database.write(file_items, [item])
    expected = Announcement(items[0].announcement.first_at, "c")
    assert [(item.rkey, item.announcement) for item in await ready(database)] == [("p", expected)]


async def test_a_item_filed_again_during_its_fetch_is_not_closed(database):
    await database.write(file_items, [InboxItem("ann", "again"), InboxItem("ann", "once")])
    taken = await ready(database)
    await database.write(file_items, [InboxItem("ann", "again")])
    await database.write(close_items, taken)
    assert [item.rkey for item in await ready(database)] == ["again"]


async def test_a_deferred_item_waits_for_its_time_or_for_news(database):
    await database.write(file_items, [announced("a")])
    await database.write(defer_items, [Deferral(item, after(3600), "down") for item in await ready(database)])
    assert await ready(database) == []
    assert [item.attempts for item in await ready(database, after(3601))] == [1]
    await database.write(file_items, [announced("b")])
    assert [item.attempts for item in await ready(database)] == [0]


async def test_a_stranger_whose_did_does_not_resolve_makes_way_before_one_who_has_failed_more_often(database):
    async def waiting():
        found = await database.read(ready_items, Queue.UNKNOWN_AUTHORS, after(10), (), 10)
        return {author: item for (author, _), (item,) in found.items()}

    await database.write(file_items, [InboxItem(author, queue=Queue.UNKNOWN_AUTHORS) for author in ("real", "made up")])
    for author in ("real", "real", "made up"):
        failure = Deferral((await waiting())[author], after(1), "failed", unresolved=author == "made up")
        await database.write(defer_items, [failure])
    assert await database.write(evict_failed_unknown, 1) == 1
    assert list(await waiting()) == ["real"]
