"""Decisions to approve or decline a revision. Any worker or command records one, and the leader applies it."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from cachetools import TTLCache
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.runtime.batching import Batcher
from worker.runtime.clock import uptime
from worker.services import Services
from worker.state.takedowns import checked_note
from worker.state.transitions import PuzzleTransaction, Transitions
from worker.store.engines import upsert
from worker.store.models import LATEST_REVISION, Approval, Puzzle, Revision

_AT_ONCE = 200


class ReviewResult(Enum):
    RECORDED = auto()
    NOT_FOUND = auto()
    REVISION_CHANGED = auto()
    INVALID = auto()  # so it cannot be approved
    NOT_PENDING = auto()  # so it cannot be declined


def checked_decline_note(note: str) -> str:
    """Raises ValueError unless the note says something, and can be stored."""
    if not note.strip():
        raise ValueError("expected the reason, for the author to read")
    return checked_note(note)


def record_review(session: Session, puzzle_id: str, cid: str, decline_note: str | None) -> ReviewResult:
    """Approves a revision or, given a note, declines it. That replaces a decision that is not applied yet."""
    columns = (Revision.cid, Revision.valid, Revision.decline_note, Puzzle.pending)
    latest = session.execute(select(*columns).join(Puzzle, LATEST_REVISION).where(Puzzle.id == puzzle_id)).first()
    if latest is None:
        return ReviewResult.NOT_FOUND
    if latest.cid != cid:
        return ReviewResult.REVISION_CHANGED
    if decline_note and not (latest.pending or latest.decline_note):
        return ReviewResult.NOT_PENDING
    # Nobody can have previewed it, and a new key or release could make it valid.
    if not (decline_note or latest.valid):
        return ReviewResult.INVALID
    decision = {"cid": cid, "decline_note": decline_note}
    insert = upsert(session, Approval).values(puzzle_id=puzzle_id, **decision)
    session.execute(insert.on_conflict_do_update(index_elements=[Approval.puzzle_id], set_=decision))
    return ReviewResult.RECORDED


class Approvals:
    def __init__(self, services: Services, transitions: Transitions) -> None:
        self._database = services.database
        self._transitions = transitions
        # Through this, a puzzle that meets a bug holds up no other.
        self._approving = Batcher.without_results(self._approve, _AT_ONCE)
        # The puzzles that met a bug, and that wait before they are tried again.
        self._set_aside: TTLCache[str, None] = TTLCache(10_000, services.timing.longest_retry, timer=uptime)

    async def apply_some(self) -> int:
        """Tries one batch, and returns how many of it are applied."""
        waiting = await self._database.read(_unapplied, _AT_ONCE + len(self._set_aside))
        ids = [puzzle_id for puzzle_id in waiting if puzzle_id not in self._set_aside]
        bugs = await self._approving.submit_all(ids)
        self._set_aside.update((puzzle_id, None) for puzzle_id, bug in zip(ids, bugs, strict=True) if bug)
        return bugs.count(None)

    async def _approve(self, ids: list[str]) -> None:
        await self._transitions.apply(ids, partial(_apply, ids=ids))


def _unapplied(session: Session, most: int) -> Sequence[str]:
    return session.scalars(select(Approval.puzzle_id).limit(most)).all()


def _apply(transaction: PuzzleTransaction, ids: Sequence[str]) -> None:
    removal = delete(Approval).where(Approval.puzzle_id.in_(ids)).returning(Approval.__table__)
    for row in transaction.session.connection().execute(removal).all():
        puzzle, note = transaction.puzzles.get(row.puzzle_id), row.decline_note
        # An edit may have replaced the revision since it was reviewed.
        if puzzle is None or (revision := puzzle.revisions.get(row.cid)) is None:
            continue
        is_live = puzzle.edition is not None and puzzle.published_cid == row.cid
        if (revision.approved, revision.decline_note) == (not note, note) or (note and is_live):
            continue
        revision.approved, revision.decline_note = not note, note
        puzzle.ever_approved |= revision.approved
        transaction.add_event(puzzle, "declined" if note else "approved", cid=row.cid)
        transaction.settle(puzzle)
