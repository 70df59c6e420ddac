"""Takedowns. Any worker or command records one, and the leader applies it to the puzzles that it covers.

Recording is enough to hide them: the API's queries and every release look at the table themselves. Applying withdraws
each puzzle, which logs its event and queues its removal from the outputs. `takedown_file.py` keeps a second copy.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from functools import partial

from cachetools import TTLCache
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from worker.puzzles.names import RecordUri, is_did
from worker.runtime.batching import Batcher
from worker.runtime.clock import uptime
from worker.runtime.logs import log
from worker.services import Services
from worker.state.transitions import PuzzleTransaction, Transitions
from worker.store.engines import upsert
from worker.store.feed import new_mark
from worker.store.models import Puzzle, Takedown
from worker.store.puzzles import named_by
from worker.store.values import LAST_TAKEDOWN

_LONGEST_NOTE = 1000
_AT_ONCE = 200


def checked_note(note: str) -> str:
    """Raises ValueError unless either database can store the note."""
    if len(note) > _LONGEST_NOTE:
        raise ValueError(f"expected at most {_LONGEST_NOTE:,} characters")
    if re.search(r"[\x00\ud800-\udfff]", note):
        raise ValueError("expected UTF-8 text without a NUL character")
    return note


def record_takedown(session: Session, subject: str, *, down: bool, note: str | None, at: datetime) -> Sequence[str]:
    """Takes down a DID or a URI, or undoes that. Returns the stored puzzles that it names."""
    if before := session.get(Takedown, subject):
        # The later word wins wherever copies are merged, even if the clock has been set back.
        at = max(at, before.at + timedelta(microseconds=1))
        # Repeating a takedown without a note keeps the note that it has.
        note = before.note if note is None and down and before.down else note
    merge_takedown(session, subject, down=down, note=note, at=at)
    return covered_ids(session, subject)


def merge_takedown(session: Session, subject: str, *, down: bool, note: str | None, at: datetime) -> None:
    """Stores a takedown or its undoing for the leader to apply, unless a later one of that subject is stored."""
    mark = new_mark()
    author = subject if is_did(subject) else RecordUri.parse(subject).author
    values = {"down": down, "note": note, "at": at, "unapplied": mark}
    insert = upsert(session, Takedown).values(subject=subject, author=author, **values)
    session.execute(
        insert.on_conflict_do_update(index_elements=[Takedown.subject], set_=values, where=Takedown.at <= at)
    )
    LAST_TAKEDOWN.save(session, mark)


def covered_ids(session: Session, subject: str) -> Sequence[str]:
    """Returns the stored puzzles that a DID or a URI names."""
    return session.scalars(select(Puzzle.id).where(named_by(subject), Puzzle.latest_cid.is_not(None))).all()


class Takedowns:
    def __init__(self, services: Services, transitions: Transitions) -> None:
        self._database = services.database
        self._listeners: list[Callable[[], Awaitable[None]]] = []
        # Through this, a puzzle that meets a bug holds up no other.
        self._settling = Batcher.without_results(partial(transitions.apply, work=_settle), _AT_ONCE)
        # The marks of the requests that met a bug, and that wait before they are tried again.
        self._set_aside: TTLCache[str | None, None] = TTLCache(10_000, services.timing.longest_retry, timer=uptime)

    def on_applied(self, listener: Callable[[], Awaitable[None]]) -> None:
        self._listeners.append(listener)

    async def apply_some(self) -> int:
        """Tries one batch, and returns how many of it are applied."""
        database, applied = self._database, list[Takedown]()
        for takedown in await database.read(_unapplied, _AT_ONCE + len(self._set_aside)):
            if takedown.unapplied in self._set_aside:
                continue
            covered = await database.read(covered_ids, takedown.subject)
            if any(await self._settling.submit_all(covered)):
                self._set_aside[takedown.unapplied] = None
                continue
            await database.write(_mark_applied, takedown)
            log.info("takedown.applied", subject=takedown.subject, down=takedown.down, puzzles=len(covered))
            applied.append(takedown)
        if any(takedown.down for takedown in applied):
            for listener in self._listeners:
                await listener()
        return len(applied)


def _settle(transaction: PuzzleTransaction) -> None:
    for puzzle in transaction.puzzles.values():
        # A takedown that is undone before it is applied has hidden a live puzzle for a while, so that has an event too.
        transaction.settle(puzzle, revised=puzzle.edition is not None)


def _unapplied(session: Session, most: int) -> Sequence[Takedown]:
    # Unlike IS NOT NULL, a range uses the index.
    return session.scalars(select(Takedown).where(Takedown.unapplied > "").limit(most)).all()


def _mark_applied(session: Session, takedown: Takedown) -> None:
    """Closes a request, unless another for the same subject has replaced it meanwhile."""
    same = (Takedown.subject == takedown.subject, Takedown.unapplied == takedown.unapplied)
    session.connection().execute(update(Takedown).where(*same).values(unapplied=None))
