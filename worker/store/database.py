"""Sessions on SQLite or PostgreSQL. Whatever goes wrong with either comes out as a StoreError."""

import asyncio
import re
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import delete, false, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, AsyncSession, create_async_engine

from worker.runtime.errors import SetupError, StoreError, describe
from worker.runtime.files import is_there
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.store.models import Base, Note
from worker.store.sqlite import sqlite_engine

T = TypeVar("T")


class Database:
    def __init__(self, engine: AsyncEngine, health: Health) -> None:
        self.engine, self.health = engine, health
        self.shared = engine.dialect.name == "postgresql"
        self.in_use = 0  # sessions that are open or wait to be
        self._writing = asyncio.Lock()

    @classmethod
    def at(cls, url: str, health: Health | None = None) -> Self:
        file = sqlite_file(url)
        return cls(sqlite_engine(file) if file else _postgres_engine(url), health or Health())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.engine.dispose()

    @property
    def exists(self) -> bool:
        """Merely connecting would make a missing SQLite file."""
        return self.shared or is_there(Path(self.engine.url.database or ""))

    async def try_writing(self) -> None:
        async with self.write() as session:
            await session.execute(delete(Note).where(false()))

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        with self.watching("store"):
            async with AsyncSession(self.engine) as session:
                yield session

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """One transaction. They run one at a time, so none sees another half done."""
        with self.watching("store-writes"):
            async with self._writing, AsyncSession(self._writer(), expire_on_commit=False) as session, session.begin():
                if not self.shared:
                    await session.execute(text("BEGIN IMMEDIATE"))
                yield session

    def read_as_leader(self) -> AbstractAsyncContextManager[AsyncSession]:
        """For work that is done outside the database, which a deposed leader must not be handed."""
        return self.read()

    def insert(self, model: type[Base]) -> postgresql.Insert | sqlite.Insert:
        """An insert that can say ON CONFLICT."""
        return postgresql.insert(model) if self.shared else sqlite.insert(model)

    def _writer(self) -> AsyncEngine | AsyncConnection:
        return self.engine

    @contextmanager
    def watching(self, part: str) -> Iterator[None]:
        self.in_use += 1
        try:
            yield
        except Exception as error:
            # SQLAlchemy lets asyncpg's own errors through while it connects.
            if not isinstance(error, SQLAlchemyError | OSError) and not type(error).__module__.startswith("asyncpg"):
                raise
            failure = StoreError(f"the database cannot be used: {_cause(error)}; check database.url or data_dir")
            if self.health.report(part, "failing", str(failure)):
                log.error("store.failing", error=str(failure))
            raise failure from None
        finally:
            self.in_use -= 1
        if self.health.state_of(part) == "failing":
            log.info("store.recovered")
        self.health.report(part, "ok")


def sqlite_file(url: str) -> Path | None:
    return Path(url.partition(":///")[2]) if url.startswith("sqlite") else None


def in_chunks(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _postgres_engine(url: str) -> AsyncEngine:
    # asyncpg reads the URL itself, so that libpq's options, such as sslmode, work.
    options = {"dsn": re.sub(r"^[^:]+", "postgresql", url), "timeout": 5, "command_timeout": 30}
    try:
        return create_async_engine(
            "postgresql+asyncpg://", hide_parameters=True, pool_pre_ping=True, pool_timeout=10, connect_args=options
        )
    except ModuleNotFoundError:
        raise SetupError("database.url needs asyncpg; install puzzling-worker with its `postgres` extra") from None


def _cause(error: BaseException) -> str:
    """SQLite's messages quote no values. PostgreSQL's can, so only the name of its error is told."""
    while inner := getattr(error, "orig", None) or (None if isinstance(error, OSError) else error.__cause__):
        error = inner
    return str(error) if isinstance(error, sqlite3.Error) else describe(error)
