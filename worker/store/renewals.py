"""Stores a newer proof of a scheduled puzzle that has not changed.

Nearly every confirmation is of this kind. It changes no state, so it is spared the cost of loading the whole puzzle.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from worker.puzzles.authors import Account
from worker.puzzles.lifecycle import State
from worker.runtime.clock import now
from worker.store.models import LATEST_REVISION, Author, Puzzle, Revision

_UNTROUBLED = (
    select(Puzzle.id, Puzzle.latest_cid, Puzzle.rev, Puzzle.confirmed_at, Puzzle.state, Puzzle.due_at, Revision.rules)
    .join(Author)
    .join(Revision, LATEST_REVISION)
    .where(Puzzle.id.in_(bindparam("ids")), Author.account == Account.ACTIVE)
    .where(Puzzle.objection.is_(None), Puzzle.held.is_(None), Puzzle.missing_since.is_(None))
)
_RENEW = update(Puzzle).where(Puzzle.id == bindparam("puzzle"))


@dataclass(frozen=True, slots=True)
class Renewal:
    """What a proof showed of a puzzle's record."""

    puzzle_id: str
    cid: str | None
    rev: str
    asked_at: datetime


def renew_proofs(session: Session, renewals: Sequence[Renewal], rules: str) -> list[bool]:
    """Stores the proofs that only repeat what is stored, under these rules. Returns whether each was one."""
    connection, moment = session.connection(), now()
    rows = connection.execute(_UNTROUBLED, {"ids": [renewal.puzzle_id for renewal in renewals]})
    waiting = {
        row.id: Renewal(row.id, row.latest_cid, row.rev, row.confirmed_at)
        for row in rows
        # As conditions of the query, these could make it scan an index of every puzzle.
        if row.state is State.SCHEDULED and row.rules == rules and row.due_at > moment and row.confirmed_at
    }
    # Popping leaves a second proof of one puzzle to be weighed in full.
    repeats = [_repeats(renewal, waiting.pop(renewal.puzzle_id, None)) for renewal in renewals]
    if stored := [renewal for renewal, repeat in zip(renewals, repeats, strict=True) if repeat]:
        connection.execute(_RENEW, [{"puzzle": r.puzzle_id, "rev": r.rev, "confirmed_at": r.asked_at} for r in stored])
    return repeats


def _repeats(renewal: Renewal, stored: Renewal | None) -> bool:
    if stored is None or renewal.cid != stored.cid:
        return False
    return renewal.rev >= stored.rev and renewal.asked_at >= stored.asked_at
