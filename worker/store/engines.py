"""What differs between SQLite and PostgreSQL: connecting, upserts, and telling an outage from a bug."""

import re
import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, NullPool, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.orm import Session

from worker.runtime.errors import SetupError, describe
from worker.store.models import Base
from worker.store.postgres_url import advice_on, libpq_options

SQLITE_BUSY_MILLISECONDS = 5000
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
# Read-only, no privilege, and damaged data. psycopg does not class these as operational, but only an operator can help.
_OTHER_OUTAGES = ("25006", "25P03", "42501", "XX001", "XX002")
_ERRORS_OF_CONNECTING = ("OperationalError", "ConnectionTimeout", "ProtocolViolation")
_VALUE_PAST_A_LIMIT = "54"


def sqlite_file(url: str) -> Path | None:
    return Path(url.partition(":///")[2]) if url.startswith("sqlite") else None


def make_engine(url: str) -> Engine:
    """Returns an engine without a pool, since each of the store's threads keeps a connection of its own."""
    file = sqlite_file(url)
    return _sqlite_engine(file) if file else _postgres_engine(url)


def upsert(session: Session, model: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """Returns an insert that can say ON CONFLICT."""
    return postgresql.insert(model) if session.get_bind().dialect.name == "postgresql" else sqlite.insert(model)


def is_outage(error: BaseException) -> bool:
    """Says whether the database is at fault, rather than the statement or its values."""
    if not isinstance(error, DBAPIError):
        return isinstance(error, OSError)
    state = getattr(error.orig, "sqlstate", None) or ""
    if state.startswith(_VALUE_PAST_A_LIMIT):
        return False
    damaged_file = type(error.orig) is sqlite3.DatabaseError
    operational = isinstance(error, OperationalError | InterfaceError) or error.connection_invalidated
    return operational or damaged_file or state in _OTHER_OUTAGES


def cause_of(error: BaseException) -> str:
    """Describes a failure. SQLite's messages quote no values; PostgreSQL's can, so only the error's name is given."""
    inner = getattr(error, "orig", None) or error
    if isinstance(inner, sqlite3.Error):
        return str(inner)
    if type(inner).__name__ in _ERRORS_OF_CONNECTING and (advice := advice_on(str(inner))):
        return advice
    if type(inner).__name__ == "OperationalError":
        # libpq's message on a failed connection ends with the cause. What it quotes are names from the URL.
        return re.sub(r'"[^"]*"', "…", re.split(r": +", str(inner).partition("\n")[0])[-1])
    return describe(inner)


def _sqlite_engine(file: Path) -> Engine:
    url = URL.create("sqlite", database=str(file))
    options = {"timeout": SQLITE_BUSY_MILLISECONDS / 1000}
    engine = create_engine(url, hide_parameters=True, poolclass=NullPool, connect_args=options)

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: str) -> Engine:
    try:
        import psycopg
    except ModuleNotFoundError:
        raise SetupError("database.url needs psycopg; install puzzling-worker with its `postgres` extra") from None
    options = libpq_options(url, {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()})
    if not re.fullmatch(r"-?\d+(\.\d*)?", options["connect_timeout"]):
        raise SetupError("connect_timeout in database.url is not a number; give it in seconds")
    return create_engine("postgresql+psycopg://", hide_parameters=True, poolclass=NullPool, connect_args=options)
