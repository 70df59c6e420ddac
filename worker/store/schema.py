"""Brings a database to this release's schema."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select
from sqlalchemy.orm import Session

from worker.runtime.errors import SetupError
from worker.store.database import Database

_MIGRATION_LOCK = 0x70757A7A_00000002
_MIGRATIONS = Path(__file__).with_name("migrations")


@cache
def _scripts() -> ScriptDirectory:
    return ScriptDirectory(_MIGRATIONS)


def newest_version() -> str | None:
    return _scripts().get_current_head()


def is_known_version(version: str) -> bool:
    return version in {script.revision for script in _scripts().walk_revisions()}


async def stored_version(database: Database) -> str | None:
    """Returns the schema's version, or None for an empty database. Refuses one that a newer release has migrated."""
    version = await database.read(lambda session: version_of(session.connection()))
    if version and not is_known_version(version):
        raise SetupError(
            f"the database is from a newer release (schema {version}); install that release, or restore a backup"
        )
    return version


async def migrate(database: Database) -> bool:
    """Runs the migrations that are due, in one transaction. Returns whether there were any."""
    if await stored_version(database) == newest_version():
        return False
    await database.write(upgrade)
    return True


def version_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def lock_schema(session: Session) -> None:
    """Makes other migrations and restores wait for the end of this transaction, as any write on SQLite does."""
    if session.connection().dialect.name == "postgresql":
        session.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def upgrade(session: Session, version: str = "head") -> None:
    lock_schema(session)
    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, version)
