"""What a lost or restored database does to puzzles, so that nothing goes down or goes out twice."""

from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri
from worker.puzzles.publication import Publication
from worker.puzzles.release_rule import Objection
from worker.state.revisions import owners_of
from worker.state.transitions import PuzzleTransaction
from worker.store.authors import mark_gap
from worker.store.inbox import InboxItem, Queue, file_items
from worker.store.models import NOT_VALIDATED, Delivery, Puzzle, ReleaseOrder, Revision
from worker.store.values import HEARTBEAT


def adopt(
    transaction: PuzzleTransaction, output: str, puzzle_id: str, edition: str | None, publication: Publication | None
) -> None:
    """Records what an output holds of a puzzle for which it has no delivery.

    A publication names its record, so it becomes the puzzle's live revision, and the record is fetched for its answers.
    A file names none. It is only noted, and is replaced or removed once reconciling has found its puzzle.
    """
    puzzle = transaction.puzzles.get(puzzle_id)
    delivery = _as_found(puzzle_id, output, edition, transaction.now)
    transaction.session.add(delivery)
    if publication and (puzzle is None or (puzzle.latest_cid and not puzzle.published_cid)):
        puzzle = _make_live(transaction, puzzle, publication)
        transaction.changes.adopted_from = output
    if puzzle:
        puzzle.ever_published |= edition is not None
        transaction.settle(puzzle)
        if puzzle.edition:
            transaction.queue_delivery(delivery, output, puzzle, transaction.now)


def _as_found(puzzle_id: str, output: str, edition: str | None, now: datetime) -> Delivery:
    times = dict.fromkeys(("publish_at", "wanted_since", "changed_at"), now)
    return Delivery(
        puzzle_id=puzzle_id, output=output, wanted=edition, actual=edition, attempts=0, refused=False, **times
    )


def _make_live(transaction: PuzzleTransaction, puzzle: Puzzle | None, publication: Publication) -> Puzzle:
    uri, cid = publication.uri, publication.cid
    if puzzle is None:
        puzzle = transaction.add_puzzle(uri, owners_of(transaction, {uri.author})[uri.author])
        puzzle.latest_cid, puzzle.first_seen_at = cid, publication.publish_at
        transaction.file_items([InboxItem(uri.author, uri.rkey)])
    revision = puzzle.revisions.get(cid)
    if revision is None:
        size = len(publication.public_form)
        revision = puzzle.revisions[cid] = Revision(cid=cid, rules=NOT_VALIDATED, valid=True, problems=[], size=size)
        revision.default_publish_at = publication.publish_at
    if revision.edition is None:
        revision.publish_at, revision.edition = publication.publish_at, publication.edition
        revision.public_form = publication.public_form
    puzzle.published_cid = cid
    puzzle.retracted = False
    puzzle.state = State.PUBLISHED
    puzzle.reason, puzzle.edition = None, publication.edition
    transaction.add_event(puzzle, "adopted", cid=cid)
    return puzzle


def require_fresh_proofs(session: Session) -> None:
    """Keeps each puzzle from being released or written to an output until its record has been proved again.

    Its author may have deleted or postponed it since the backup.
    """
    stored = Puzzle.latest_cid.is_not(None)
    session.connection().execute(update(Puzzle).where(stored).values(objection=Objection.RESTORED, objected_at=None))
    uris = map(RecordUri.parse, session.scalars(select(Puzzle.uri).where(stored)))
    file_items(session, (InboxItem(uri.author, uri.rkey, queue=Queue.RECONCILING) for uri in uris))
    session.connection().execute(delete(ReleaseOrder))
    mark_gap(session, in_full=True)
    HEARTBEAT.save(session, None)
