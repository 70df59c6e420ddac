"""Queues approvals for the leader. Any worker or command records one, and the leader marks the revision approved."""

from collections.abc import Collection, Sequence
from enum import Enum, auto

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.state.transitions import PuzzleTransaction
from worker.store.engines import upsert
from worker.store.models import LATEST_REVISION, Approval, Puzzle, Revision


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


def unapplied_approvals(session: Session, most: int) -> Sequence[str]:
    """Returns the ids of puzzles whose approval waits for the leader."""
    return session.scalars(select(Approval.puzzle_id).limit(most)).all()


def take_approvals(session: Session, ids: Collection[str]) -> dict[str, str]:
    """Removes these puzzles' approvals, and returns the CID of each."""
    removal = delete(Approval).where(Approval.puzzle_id.in_(ids)).returning(Approval.puzzle_id, Approval.cid)
    return dict(session.connection().execute(removal).all())


def apply_approvals(transaction: PuzzleTransaction, ids: Sequence[str]) -> None:
    for puzzle_id, cid in take_approvals(transaction.session, ids).items():
        puzzle = transaction.puzzles.get(puzzle_id)
        # An edit may have replaced the revision since it was approved.
        if puzzle and (revision := puzzle.revisions.get(cid)) and not revision.approved:
            revision.approved = puzzle.ever_approved = True
            transaction.add_event(puzzle, "approved", cid=cid)
            transaction.settle(puzzle)
