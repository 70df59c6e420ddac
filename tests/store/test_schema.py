import asyncio
from datetime import UTC, datetime, timedelta, timezone

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, text

from worker.runtime.errors import SetupError
from worker.store.database import Database
from worker.store.models import Base, Event
from worker.store.schema import migrate, newest_version, stored_version


@pytest.fixture
async def database(database_url):
    async with Database.at(database_url) as opened:
        yield opened


async def test_the_migrations_equal_the_models(database):
    def differences(session):
        options = {"compare_type": True, "compare_server_default": True}
        return compare_metadata(MigrationContext.configure(session.connection(), opts=options), Base.metadata)

    assert await database.read(differences)
    assert [await migrate(database), await migrate(database)] == [True, False]
    assert await database.read(differences) == []


async def test_workers_that_start_together_migrate_once(postgres):
    url = await postgres.new_database()
    async with Database.at(url) as one, Database.at(url) as other:
        await asyncio.gather(migrate(one), migrate(other))
        assert await stored_version(one) == newest_version()


async def test_a_database_from_a_newer_release_is_refused(database):
    await migrate(database)
    await database.write(lambda session: session.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(SetupError, match="newer release"):
        await migrate(database)


async def test_times_keep_their_instant_and_order_whatever_their_offset(database):
    noon = datetime(2027, 3, 5, 12, tzinfo=UTC)
    moments = [noon.astimezone(timezone(timedelta(hours=14))), noon + timedelta(microseconds=1)]
    await migrate(database)
    events = [Event(puzzle_id="p", number=1, at=at, name="e", detail={}) for at in reversed(moments)]
    await database.write(lambda session: session.add_all(events))
    assert await database.read(lambda session: session.scalars(select(Event.at).order_by(Event.at)).all()) == moments
