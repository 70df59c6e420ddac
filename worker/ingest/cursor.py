"""Saves the source's cursor in the same transaction as its hints, so that it is never past one that is not stored."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy.orm import Session

from worker.ingest.quotas import Quotas
from worker.runtime.batching import Batcher
from worker.runtime.clock import now
from worker.runtime.errors import StoreBug
from worker.store import authors, inbox, notes
from worker.store.database import Database
from worker.store.inbox import Hint


@dataclass(frozen=True, slots=True)
class LostHints:
    """Counts the hints that a save left out."""

    crowded_out: int = 0  # of unknown authors, whose share of the inbox is full
    unstorable: int = 0


class CursorStore:
    def __init__(self, database: Database, quotas: Quotas, stream: tuple[str, str, str]) -> None:
        """`stream` is the source's kind, its URL and the collection."""
        self._database, self._quotas, self._stream = database, quotas, stream

    async def load(self) -> notes.Cursor | None:
        saved = await self._database.read(notes.CURSOR.load)
        # A cursor means nothing to another host, and says nothing of another collection.
        return saved if saved and saved.stream == self._stream else None

    async def save(self, cursor: int | None, hints: list[Hint], gaps: Collection[str | None]) -> LostHints:
        """Saves the cursor with all that was heard up to it. In `gaps`, None stands for every author."""
        try:
            return LostHints(crowded_out=await self._database.write(self._save, cursor, hints, gaps))
        except StoreBug:
            pass
        # One hint that cannot be stored must not stop the source. Its author is compared in full instead.
        filing: Batcher[Hint, None] = Batcher.without_results(lambda some: self._database.write(self._file, some))
        failed = [hint for hint, bug in zip(hints, await filing.submit_all(hints), strict=True) if bug]
        await self._database.write(authors.mark_gap, {hint.author for hint in failed}, in_full=True)
        await self._database.write(self._save, cursor, [], gaps)
        return LostHints(unstorable=len(failed))

    def _save(self, session: Session, cursor: int | None, hints: list[Hint], gaps: Collection[str | None]) -> int:
        crowded_out = self._file(session, hints)
        authors.mark_gap(session, None if None in gaps else [author for author in gaps if author])
        notes.CURSOR.save(session, notes.Cursor(stream=self._stream, cursor=cursor, saved_at=now()))
        return crowded_out

    def _file(self, session: Session, hints: list[Hint]) -> int:
        admitted = self._quotas.admit_hints(session, hints)
        inbox.file_hints(session, admitted.hints)
        authors.mark_gap(session, admitted.overflowing, in_full=True)
        return admitted.crowded_out
