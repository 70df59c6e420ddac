"""Puts deliveries back in their queues: those that an audit finds wrong, and those that `retry` asks for."""

from collections.abc import Collection, Sequence
from datetime import datetime

from worker.state.recovery import adopt
from worker.state.transitions import PuzzleTransaction, requeue
from worker.store import deliveries
from worker.store.deliveries import Copy, load_deliveries
from worker.store.models import Delivery
from worker.store.puzzles import existing_ids


def repair_deliveries(
    transaction: PuzzleTransaction, output: str, copies: Sequence[Copy], listed_at: datetime
) -> list[str]:
    """Adopts or repairs what an output holds. Returns the ids of the puzzles for which it queued a write."""
    rows = deliveries.load_deliveries(transaction.session, [copy.puzzle_id for copy in copies])
    known, repaired = {row.puzzle_id: row for row in rows if row.output == output}, []
    for copy in copies:
        delivery = known.get(copy.puzzle_id)
        if delivery is None:
            adopt(transaction, output, copy.puzzle_id, copy.edition, copy.publication)
        elif delivery.priority is not None:
            delivery.actual = copy.edition
            if delivery.refused and copy.is_of(delivery.wanted):
                _queue(transaction, delivery)  # moderators have put back a record that they had hidden
        elif _is_out_of_line(delivery, copy, listed_at) and (
            delivery.wanted is None or copy.puzzle_id in transaction.puzzles
        ):
            delivery.actual, delivery.wanted_since = copy.edition, transaction.now
            _queue(transaction, delivery)
            repaired.append(copy.puzzle_id)
    return repaired


def _is_out_of_line(delivery: Delivery, copy: Copy, listed_at: datetime) -> bool:
    # A write that was made while the output was being listed says more than the listing does.
    return delivery.changed_at < listed_at and not copy.is_of(delivery.wanted)


def remove_orphans(transaction: PuzzleTransaction, ids: Collection[str]) -> None:
    stored = existing_ids(transaction.session, list(ids))
    for delivery in deliveries.load_deliveries(transaction.session, set(ids) - stored):
        delivery.wanted = None
        _queue(transaction, delivery)


def _queue(transaction: PuzzleTransaction, delivery: Delivery) -> None:
    requeue(delivery, transaction.now)
    transaction.changes.deliveries = True


def deliver_again(transaction: PuzzleTransaction) -> None:
    for delivery in load_deliveries(transaction.session, transaction.puzzles):
        delivery.attempts = 1
        requeue(delivery, transaction.now)
        transaction.changes.deliveries = True
