"""Brings a database to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from worker.runtime.errors import SetupError
from worker.runtime.files import shipped
from worker.store.database import Database

_MIGRATION_LOCK = 0x70757A7A_00000002
_MIGRATIONS = shipped("migrations")


def newest_version() -> str | None:
    return ScriptDirectory(_MIGRATIONS).get_current_head()


async def stored_version(database: Database) -> str | None:
    """None for an empty database. Refuses one that a newer release has migrated."""
    async with database.read() as session:
        connection = await session.connection()
        version = await connection.run_sync(lambda sync: MigrationContext.configure(sync).get_current_revision())
    if version and version not in {script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()}:
        raise SetupError(
            f"the database is from a newer release (schema {version}); install that release, or restore a backup"
        )
    return version


async def migrate(database: Database) -> bool:
    """Returns whether there was anything to do."""
    if await stored_version(database) == newest_version():
        return False
    async with database.write() as session:
        if database.shared:
            await session.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        await (await session.connection()).run_sync(_upgrade)
    return True


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
