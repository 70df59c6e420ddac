"""Puts deliveries back in their queues: those that an audit finds wrong, and those that `retry` asks for."""

from collections.abc import Collection, Sequence
from datetime import datetime
from enum import Enum, auto

from worker.puzzles.release_rule import OF_RECOVERY
from worker.state.recovery import take_as_witness
from worker.state.transitions import PuzzleTransaction, must_be_down
from worker.store import deliveries
from worker.store.deliveries import Copy, Priority, load_deliveries
from worker.store.models import Delivery
from worker.store.puzzles import existing_ids


class Reading(Enum):
    """How much the store knows of an output that is being listed."""

    ROUTINE = auto()  # it knows what the output should hold
    FIRST = auto()  # the output is new, or has not been listed since the store was restored or lost
    RECOVERY = auto()  # nor has any other


def repair_deliveries(
    transaction: PuzzleTransaction, output: str, copies: Sequence[Copy], listed_at: datetime, reading: Reading
) -> list[str]:
    """Adopts or repairs what an output holds. Returns the ids of the puzzles whose copies it found to be wrong."""
    rows = deliveries.load_deliveries(transaction.session, [copy.puzzle_id for copy in copies])
    known = {row.puzzle_id: row for row in rows if row.output == output}
    news, repaired = [], []
    for copy in copies:
        delivery = known.get(copy.puzzle_id)
        if delivery is None or (reading is not Reading.ROUTINE and delivery.priority != Priority.TAKEDOWN):
            news.append((copy, delivery))
        elif delivery.priority is not None:
            delivery.actual = copy.edition
            if delivery.refused and copy.is_of(delivery.wanted):
                transaction.requeue(delivery)  # moderators have put back a record that they had hidden
        elif _is_out_of_line(delivery, copy, listed_at) and (
            delivery.wanted is None or copy.puzzle_id in transaction.puzzles
        ):
            delivery.actual, delivery.wanted_since = copy.edition, transaction.now
            transaction.requeue(delivery)
            repaired.append(copy.puzzle_id)
    take_as_witness(transaction, output, news, is_first=reading is Reading.RECOVERY)
    return repaired


def _is_out_of_line(delivery: Delivery, copy: Copy, listed_at: datetime) -> bool:
    # A write that was made while the output was being listed says more than the listing does.
    return delivery.changed_at < listed_at and not copy.is_of(delivery.wanted)


def remove_orphans(transaction: PuzzleTransaction, ids: Collection[str]) -> None:
    stored = existing_ids(transaction.session, list(ids))
    for delivery in deliveries.load_deliveries(transaction.session, set(ids) - stored):
        delivery.wanted = None
        transaction.requeue(delivery)


def remove_from_former(transaction: PuzzleTransaction, output: str) -> int:
    """Queues the removal of those of these puzzles that are known to be down. Returns how many are stored at all."""
    down = []
    for puzzle in transaction.puzzles.values():
        went_down = puzzle.edition is None and puzzle.ever_published and puzzle.objection not in OF_RECOVERY
        if went_down or must_be_down(puzzle, transaction.now):
            down.append(puzzle.id)
    _queue_removals(transaction, output, down)
    return len(transaction.puzzles)


def remove_denied_from_former(transaction: PuzzleTransaction, output: str, copies: Sequence[Copy]) -> None:
    """Queues the removal of the copies that `authors.deny` covers, whether or not their puzzles are stored."""
    policy, uris = transaction.site.policy, (copy.publication.uri for copy in copies if copy.publication)
    _queue_removals(transaction, output, [uri.id for uri in uris if policy.denies(uri.author, str(uri))])


def _queue_removals(transaction: PuzzleTransaction, output: str, ids: Sequence[str]) -> None:
    known = {d.puzzle_id: d for d in load_deliveries(transaction.session, ids) if d.output == output}
    for puzzle_id in ids:
        delivery = known.get(puzzle_id) or transaction.add_delivery(puzzle_id, output)
        if delivery.priority is None:
            transaction.requeue(delivery)


def deliver_again(transaction: PuzzleTransaction) -> None:
    for delivery in load_deliveries(transaction.session, transaction.puzzles):
        delivery.attempts = 1
        transaction.requeue(delivery)
