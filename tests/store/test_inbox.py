import pytest

from worker.puzzles.release_rule import Announcement
from worker.runtime.clock import after, now
from worker.store.database import Database
from worker.store.inbox import Deferral, Hint, Queue, close_hints, defer_hints, file_hints, ready_hints
from worker.store.schema import migrate


@pytest.fixture
async def database(database_url):
    async with Database.at(database_url) as opened:
        await migrate(opened)
        yield opened


async def ready(database, at=None):
    return (await database.read(ready_hints, Queue.CHANGES, at or now(), (), 1)).get(("ann", False), [])


def announced(rev):
    return Hint("ann", "p", Announcement(now(), rev))


async def test_the_inbox_is_a_set_that_keeps_the_newest_rev_and_the_first_time(database):
    hints = [announced(rev) for rev in ("b", "c", "a")]
    for hint in hints:
        await database.write(file_hints, [hint])
    expected = Announcement(hints[0].announcement.first_at, "c")
    assert [(hint.rkey, hint.announcement) for hint in await ready(database)] == [("p", expected)]


async def test_a_hint_filed_again_during_its_fetch_is_not_closed(database):
    await database.write(file_hints, [Hint("ann", "again"), Hint("ann", "once")])
    taken = await ready(database)
    await database.write(file_hints, [Hint("ann", "again")])
    await database.write(close_hints, taken)
    assert [hint.rkey for hint in await ready(database)] == ["again"]


async def test_a_deferred_hint_waits_for_its_time_or_for_news(database):
    await database.write(file_hints, [announced("a")])
    await database.write(defer_hints, [Deferral(hint, after(3600), "down") for hint in await ready(database)])
    assert await ready(database) == []
    assert [hint.attempts for hint in await ready(database, after(3601))] == [1]
    await database.write(file_hints, [announced("b")])
    assert [hint.attempts for hint in await ready(database)] == [0]
