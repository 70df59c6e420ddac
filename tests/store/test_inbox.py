import pytest

from worker.runtime.clock import after, now
from worker.store.database import Database
from worker.store.inbox import Deferral, Hint, Inbox
from worker.store.schema import migrate


@pytest.fixture
async def inbox(database_url):
    async with Database.at(database_url) as database:
        await migrate(database)
        yield Inbox(database)


async def ready(inbox, at=None):
    return await inbox.ready_hints("ann", at or now(), whole=False)


async def test_the_inbox_is_a_set_that_keeps_the_newest_rev(inbox):
    for rev in ("b", "c", "a"):
        await inbox.file([Hint("ann", "p", rev)])
    assert [(hint.rkey, hint.rev) for hint in await ready(inbox)] == [("p", "c")]


async def test_a_hint_filed_again_during_its_fetch_is_not_closed(inbox):
    await inbox.file([Hint("ann", "again"), Hint("ann", "once")])
    taken = await ready(inbox)
    await inbox.file([Hint("ann", "again")])
    await inbox.close("ann", taken)
    assert [hint.rkey for hint in await ready(inbox)] == ["again"]


async def test_a_deferred_hint_waits_for_its_time_or_for_news(inbox):
    await inbox.file([Hint("ann", "p", "a")])
    await inbox.close("ann", [], [Deferral(hint, after(3600), "down") for hint in await ready(inbox)])
    assert await ready(inbox) == []
    assert [hint.attempts for hint in await ready(inbox, after(3601))] == [1]
    await inbox.file([Hint("ann", "p", "b")])
    assert [hint.attempts for hint in await ready(inbox)] == [0]
