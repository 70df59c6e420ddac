"""The operator's orders to release a due puzzle without a proof. Any worker or command records one.

The leader asks the author's PDS once more before it carries an order out, so one that has waited for a leader cannot
send out what the author has changed meanwhile. An order serves once, for one revision and the hold that it names.
"""

from collections.abc import Collection
from datetime import datetime
from enum import Enum, auto

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.lifecycle import DELETED
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import Objection, Order
from worker.state.transitions import PuzzleTransaction
from worker.store.engines import upsert
from worker.store.models import Puzzle, ReleaseOrder
from worker.store.takedowns import subjects_down


class OrderResult(Enum):
    DUE = auto()
    LIVE = auto()  # that revision is out already
    NOT_FOUND = auto()
    REVISION_CHANGED = auto()
    REFUSED = auto()  # it is not due, or something that no order overrules keeps it in


def weigh_order(
    session: Session, uri: RecordUri, cid: str, policy: AuthorPolicy, now: datetime
) -> tuple[OrderResult, Objection | None]:
    """Says whether a revision can be ordered out, and what holds it."""
    puzzle = session.get(Puzzle, uri.id)
    if puzzle is None or puzzle.reason == DELETED:
        return OrderResult.NOT_FOUND, None
    if puzzle.latest_cid != cid:
        return OrderResult.REVISION_CHANGED, None
    # The leader may not have applied these yet.
    if {uri.author, str(uri)} & (subjects_down(session, [uri.author]) | policy.denied):
        return OrderResult.REFUSED, None
    if puzzle.due_at and puzzle.due_at <= now:
        return OrderResult.DUE, puzzle.held
    return OrderResult.LIVE if puzzle.edition and puzzle.published_cid == cid else OrderResult.REFUSED, None


def record_order(session: Session, puzzle_id: str, order: Order) -> None:
    values = {"cid": order.cid, "held": order.held}
    insert = upsert(session, ReleaseOrder).values(puzzle_id=puzzle_id, **values)
    session.execute(insert.on_conflict_do_update(index_elements=[ReleaseOrder.puzzle_id], set_=values))


def ordered_ids(session: Session) -> set[str]:
    return set(session.connection().scalars(select(ReleaseOrder.puzzle_id)))


def take_orders(session: Session, ids: Collection[str]) -> dict[str, Order]:
    """Removes these puzzles' orders, and returns them."""
    removal = delete(ReleaseOrder).where(ReleaseOrder.puzzle_id.in_(ids))
    rows = session.connection().execute(removal.returning(ReleaseOrder.puzzle_id, ReleaseOrder.cid, ReleaseOrder.held))
    return {puzzle_id: Order(cid, held) for puzzle_id, cid, held in rows}


def carry_out_orders(transaction: PuzzleTransaction) -> None:
    for puzzle_id, order in take_orders(transaction.session, transaction.puzzles).items():
        transaction.settle(transaction.puzzles[puzzle_id], order=order)
