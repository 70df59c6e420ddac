"""Approvals. Any worker or command records one, and the leader marks the revision approved."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from cachetools import TTLCache
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.runtime.batching import Batcher
from worker.runtime.clock import uptime
from worker.services import Services
from worker.state.transitions import PuzzleTransaction, Transitions
from worker.store.engines import upsert
from worker.store.models import LATEST_REVISION, Approval, Puzzle, Revision

_AT_ONCE = 200


class ApprovalResult(Enum):
    RECORDED = auto()
    NOT_FOUND = auto()
    REVISION_CHANGED = auto()
    INVALID = auto()


def record_approval(session: Session, puzzle_id: str, cid: str) -> ApprovalResult:
    query = select(Revision.cid, Revision.valid).join(Puzzle, LATEST_REVISION).where(Puzzle.id == puzzle_id)
    latest = session.execute(query).first()
    if latest is None:
        return ApprovalResult.NOT_FOUND
    if latest.cid != cid:
        return ApprovalResult.REVISION_CHANGED
    # Nobody can have previewed it, and a new key or release could make it valid.
    if not latest.valid:
        return ApprovalResult.INVALID
    insert = upsert(session, Approval).values(puzzle_id=puzzle_id, cid=cid)
    session.execute(insert.on_conflict_do_update(index_elements=[Approval.puzzle_id], set_={"cid": cid}))
    return ApprovalResult.RECORDED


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
    removal = delete(Approval).where(Approval.puzzle_id.in_(ids)).returning(Approval.puzzle_id, Approval.cid)
    for puzzle_id, cid in transaction.session.connection().execute(removal).all():
        puzzle = transaction.puzzles.get(puzzle_id)
        # An edit may have replaced the revision since it was approved.
        if puzzle and (revision := puzzle.revisions.get(cid)) and not revision.approved:
            revision.approved = puzzle.ever_approved = True
            transaction.add_event(puzzle, "approved", cid=cid)
            transaction.settle(puzzle)
