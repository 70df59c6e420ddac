"""The database is the schedule: what is to be confirmed, and what is to be released."""

import asyncio
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, or_, select, update

from worker.puzzles.names import RecordUri
from worker.runtime import clock as loops
from worker.store.database import in_chunks
from worker.store.ledger import Ledger
from worker.store.models import Puzzle

# No other write can then be in the way at the moment of release.
HEAD_START = timedelta(seconds=0.1)
_RELEASES_AT_ONCE = 200
_CONFIRMATIONS_AT_ONCE = 20_000


class Schedule:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._database = ledger, ledger.database
        self.lead = timedelta(seconds=ledger.timing.confirm_lead)
        self._life = timedelta(seconds=ledger.timing.confirm_life)

    async def forget_confirmations(self) -> None:
        """A new leader takes no earlier one's word, whose settings may have been others, and begins each wait anew."""
        async with self._database.write() as session:
            looked_at = update(Puzzle).where(Puzzle.due_at <= loops.now() + timedelta(hours=1))
            await session.execute(looked_at.values(confirmed_at=None, unconfirmed_since=None))

    async def next_due_after(self, moment: datetime) -> datetime | None:
        async with self._database.read() as session:
            return await session.scalar(select(func.min(Puzzle.due_at)).where(Puzzle.due_at > moment))

    async def authors_to_confirm(self, now: datetime, busy: Collection[str], most: int) -> list[str]:
        query = select(Puzzle.author).where(*self._unconfirmed(now), Puzzle.author.not_in(busy))
        # Those whose PDS is not known to be failing go first.
        query = query.order_by(Puzzle.unconfirmed_since.is_not(None)).limit(_CONFIRMATIONS_AT_ONCE)
        async with self._database.read() as session:
            return list(dict.fromkeys(await session.scalars(query)))[:most]

    async def records_to_confirm(self, author: str, now: datetime) -> list[RecordUri]:
        # Filtered here, because a database would rather walk all of an author's puzzles than the few that are due.
        query = select(Puzzle.author, Puzzle.uri).where(*self._unconfirmed(now)).order_by(Puzzle.due_at)
        async with self._database.read() as session:
            return [RecordUri.parse(uri) for owner, uri in await session.execute(query) if owner == author]

    async def note_unconfirmed(self, errors: dict[str, str], tried_at: datetime, wait: float) -> None:
        """The wait starts at the first failed attempt, so a puzzle that came due during downtime gets all of it."""
        for ids in in_chunks(list(errors)):
            async with self._ledger.open(Puzzle.id.in_(ids)) as page:
                for puzzle in page.puzzles.values():
                    if puzzle.due_at is None or (puzzle.confirmed_at and puzzle.confirmed_at >= tried_at):
                        continue
                    if puzzle.unconfirmed_since is None:
                        puzzle.unconfirmed_since = tried_at
                        page.tell(puzzle, "waiting", error=errors[puzzle.id])
                    waited = page.now - max(puzzle.due_at, puzzle.unconfirmed_since)
                    if max(waited.total_seconds(), 0) >= wait:
                        puzzle.confirmed_at = page.now
                        page.settle(puzzle)

    async def next_release(self, now: datetime) -> datetime | None:
        query = select(func.min(Puzzle.due_at)).where(Puzzle.due_at <= now + self.lead, self._confirmed(now))
        async with self._database.read() as session:
            return await session.scalar(query)

    async def release(self, due_at: datetime) -> None:
        """Publishes the earliest of what is confirmed and due. Called a little early, it loads them and then waits."""
        ready = (Puzzle.due_at <= max(due_at, loops.now()), self._confirmed(loops.now()))
        async with self._ledger.open(*ready, most=_RELEASES_AT_ONCE) as page:
            while timedelta() < (left := due_at - loops.now()) <= HEAD_START:
                await asyncio.sleep(left.total_seconds())
            page.now = loops.now()
            for puzzle in page.puzzles.values():
                page.settle(puzzle)

    def _confirmed(self, now: datetime) -> ColumnElement[bool]:
        return Puzzle.confirmed_at.between(now - self._life, now)

    def _unconfirmed(self, now: datetime) -> Sequence[ColumnElement[bool]]:
        stale = or_(Puzzle.confirmed_at.is_(None), ~Puzzle.confirmed_at.between(now - self._life, now + self._life))
        return Puzzle.due_at <= now + self.lead, stale
