"""The set of records and authors to look at."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, case, delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from worker.store.database import Database, in_chunks
from worker.store.models import InboxEntry
from worker.store.notes import Topic, put_note

WHOLE_REPO = ""
EVERYONE = "*"  # as an author: a request for a round of reconciling
_MOST_AT_ONCE = 20_000


@dataclass(frozen=True, slots=True)
class Hint:
    author: str
    rkey: str = WHOLE_REPO
    rev: str = ""
    forced: bool = False  # by an operator: take no short cut


@dataclass(frozen=True, slots=True)
class Waiting:
    rkey: str
    rev: str
    forced: bool
    filings: int
    attempts: int


@dataclass(frozen=True, slots=True)
class Deferral:
    hint: Waiting
    retry_at: datetime
    error: str


class Inbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def file(self, hints: Iterable[Hint], *, cursor: str | None = None) -> None:
        """The cursor is saved in the same transaction, so it is never past a hint that is not stored."""
        async with self._database.write() as session:
            await file_hints(self._database, session, hints)
            if cursor is not None:
                await put_note(self._database, session, Topic.CURSOR, cursor)

    async def sizes(self, authors: Collection[str]) -> dict[str, int]:
        sizes: dict[str, int] = {}
        async with self._database.read() as session:
            for chunk in in_chunks(list(authors)):
                query = select(InboxEntry.author, func.count()).where(InboxEntry.author.in_(chunk))
                sizes.update((await session.execute(query.group_by(InboxEntry.author))).all())
        return sizes

    async def hasten(self) -> None:
        """Ends every wait. A restart may have mended what it was for."""
        async with self._database.write() as session:
            await session.execute(update(InboxEntry).where(InboxEntry.retry_at.is_not(None)).values(retry_at=None))

    async def ready_authors(self, now: datetime, busy: Collection[str], most: int, *, whole: bool) -> list[str]:
        """Those who have failed least go first, then those whose repos changed last."""
        query = (
            select(InboxEntry.author)
            .where(_ready(now, whole), InboxEntry.author.not_in(busy))
            .group_by(InboxEntry.author)
            .order_by(func.min(InboxEntry.attempts), func.max(InboxEntry.rev).desc())
            .limit(most)
        )
        async with self._database.read() as session:
            return list(await session.scalars(query))

    async def ready_hints(self, author: str, now: datetime, *, whole: bool) -> list[Waiting]:
        query = (
            select(InboxEntry.rkey, InboxEntry.rev, InboxEntry.forced, InboxEntry.filings, InboxEntry.attempts)
            .where(InboxEntry.author == author, _ready(now, whole))
            .order_by(InboxEntry.attempts, InboxEntry.rev.desc())
            .limit(_MOST_AT_ONCE)
        )
        async with self._database.read() as session:
            return [Waiting(*row) for row in await session.execute(query)]

    async def close(self, author: str, done: Sequence[Waiting], deferred: Sequence[Deferral] = ()) -> None:
        """A hint that was filed again meanwhile stays as it is: the record may have changed since the fetch."""
        unchanged = (
            InboxEntry.author == author,
            InboxEntry.rkey == bindparam("key"),
            InboxEntry.filings == bindparam("seen"),
        )
        removals = [{"key": hint.rkey, "seen": hint.filings} for hint in done]
        retries = [
            {"key": d.hint.rkey, "seen": d.hint.filings, "retry_at": d.retry_at, "error": d.error} for d in deferred
        ]
        for statement, rows in (
            (delete(InboxEntry).where(*unchanged), removals),
            (update(InboxEntry).where(*unchanged).values(attempts=InboxEntry.attempts + 1), retries),
        ):
            for chunk in in_chunks(rows):
                async with self._database.write() as session:
                    await (await session.connection()).execute(statement, chunk)


async def file_hints(database: Database, session: AsyncSession, hints: Iterable[Hint]) -> None:
    rows = [{"author": hint.author, "rkey": hint.rkey, "rev": hint.rev, "forced": hint.forced} for hint in hints]
    if not rows:
        return
    insert = database.insert(InboxEntry).values(filings=1, attempts=0)
    new = insert.excluded
    again = {
        "rev": case((new.rev > InboxEntry.rev, new.rev), else_=InboxEntry.rev),
        "forced": or_(InboxEntry.forced, new.forced),
        "filings": InboxEntry.filings + 1,
        "retry_at": None,
        # A routine check that is filed again keeps its count, so that a hopeless one is given up in the end.
        "attempts": case((or_(new.forced, new.rev > InboxEntry.rev), 0), else_=InboxEntry.attempts),
    }
    upsert = insert.on_conflict_do_update(index_elements=[InboxEntry.author, InboxEntry.rkey], set_=again)
    await (await session.connection()).execute(upsert, rows)


def _ready(now: datetime, whole: bool) -> ColumnElement[bool]:
    kind = InboxEntry.rkey == WHOLE_REPO if whole else InboxEntry.rkey != WHOLE_REPO
    return kind & or_(InboxEntry.retry_at.is_(None), InboxEntry.retry_at <= now)
