"""The operator's orders to release a due puzzle without a proof. Any worker or command records one.

The leader asks the author's PDS once more before it carries an order out, so one that has waited for a leader cannot
send out what the author has changed meanwhile. An order serves once, for one revision, and overrules only the hold and
the announced change that stood when it was given.
"""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime
from enum import Enum, auto

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.lifecycle import DELETED
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import Order
from worker.state.transitions import PuzzleTransaction
from worker.store.engines import upsert
from worker.store.inbox import announcements
from worker.store.models import Puzzle, ReleaseOrder
from worker.store.puzzles import subjects_down


class NoOrder(Enum):
    """Why a revision cannot be ordered out."""

    LIVE = auto()  # that revision is out already
    NOT_FOUND = auto()
    REVISION_CHANGED = auto()
    REFUSED = auto()  # it is not due, or something that no order overrules keeps it in


def draft_order(session: Session, uri: RecordUri, cid: str, policy: AuthorPolicy, now: datetime) -> Order | NoOrder:
    """Returns the order that would send a revision out as things stand."""
    puzzle = session.get(Puzzle, uri.id)
    if puzzle is None or puzzle.reason == DELETED:
        return NoOrder.NOT_FOUND
    if puzzle.latest_cid != cid:
        return NoOrder.REVISION_CHANGED
    # The leader may not have applied these yet.
    if {uri.author, str(uri)} & (subjects_down(session, [uri.author]) | policy.denied):
        return NoOrder.REFUSED
    if puzzle.due_at and puzzle.due_at <= now:
        announced = announcements(session, [record := (uri.author, uri.rkey)]).get(record)
        return Order(cid, puzzle.held, announced.mark if announced else None)
    return NoOrder.LIVE if puzzle.edition and puzzle.published_cid == cid else NoOrder.REFUSED


def record_order(session: Session, puzzle_id: str, order: Order) -> None:
    insert = upsert(session, ReleaseOrder).values(puzzle_id=puzzle_id, **asdict(order))
    session.execute(insert.on_conflict_do_update(index_elements=[ReleaseOrder.puzzle_id], set_=asdict(order)))


def ordered_ids(session: Session) -> set[str]:
    return set(session.connection().scalars(select(ReleaseOrder.puzzle_id)))


def take_orders(session: Session, ids: Collection[str]) -> dict[str, Order]:
    """Removes these puzzles' orders, and returns them."""
    removal = delete(ReleaseOrder).where(ReleaseOrder.puzzle_id.in_(ids))
    rows = session.connection().execute(removal.returning(ReleaseOrder.__table__))
    return {row.puzzle_id: Order(row.cid, row.held, row.announced) for row in rows}


def carry_out_orders(transaction: PuzzleTransaction) -> None:
    for puzzle_id, order in take_orders(transaction.session, transaction.puzzles).items():
        transaction.settle(transaction.puzzles[puzzle_id], order=order)
