"""Single values that outlast a restart, and the sealing keys that the store has seen."""

from collections.abc import Sequence
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from worker.store.database import Database
from worker.store.models import Note, Revision, SealingKey


class Topic(StrEnum):
    CURSOR = "cursor"
    LOGIN = "login"
    POLICY = "policy"
    PULSE = "pulse"


async def read_note(database: Database, topic: Topic) -> str | None:
    async with database.read() as session:
        return await session.scalar(select(Note.value).where(Note.name == topic))


async def write_note(database: Database, topic: Topic, value: str) -> None:
    async with database.write() as session:
        await put_note(database, session, topic, value)


async def put_note(database: Database, session: AsyncSession, topic: Topic, value: str) -> None:
    insert = database.insert(Note).values(name=topic, value=value)
    await session.execute(insert.on_conflict_do_update(index_elements=[Note.name], set_={"value": value}))


async def noted_kids(database: Database) -> dict[str, bool]:
    """Each key that a worker has held, and whether a stored record needs it."""
    needed = select(Revision.kid).where(Revision.kid == SealingKey.kid).exists()
    async with database.read() as session:
        return {kid: bool(is_needed) for kid, is_needed in await session.execute(select(SealingKey.kid, needed))}


async def note_kids(database: Database, kids: Sequence[str]) -> None:
    async with database.write() as session:
        await session.execute(database.insert(SealingKey).on_conflict_do_nothing(), [{"kid": kid} for kid in kids])
