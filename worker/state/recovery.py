"""What a restored or lost database does to puzzles, so that the public sees no change.

The outputs know better than an old database what is live. So what an output holds is adopted: it counts as released
and approved, and only fresh evidence removes or replaces it. What no output holds is taken offline, and returns only
as any puzzle goes out, after the relay has been asked about its author too.

A copy has no rev. Its place among a puzzle's revisions is worked out from this order: what the output had at the backup
or before, the backup's revisions, a copy that the backup does not know, and a proved revision.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from worker.puzzles.authors import Account
from worker.puzzles.clue_memory import StoredClues, dumps
from worker.puzzles.names import RecordUri
from worker.puzzles.publication import Publication
from worker.puzzles.release_rule import Announcement, Objection
from worker.state.revisions import owners_of
from worker.state.transitions import PuzzleTransaction, must_be_down
from worker.store.authors import add_authors, mark_gap
from worker.store.deliveries import FORMER, Copy, load_deliveries
from worker.store.inbox import InboxItem, Queue
from worker.store.models import NOT_VALIDATED, Author, Delivery, Puzzle, ReleaseOrder, Revision
from worker.store.outputs import OUTPUTS, Outputs, forget_folders, load_outputs
from worker.store.puzzles import stored_clues
from worker.store.values import HEARTBEAT


def distrust_backup(session: Session) -> None:
    """Marks all that a restored database says of records, accounts and outputs as needing fresh evidence."""
    run = session.connection().execute
    run(update(Puzzle).values(confirmed_at=None, missing_since=None, objected_at=None))
    run(update(Puzzle).where(Puzzle.objection.is_distinct_from(Objection.REMOVED)).values(objection=Objection.RESTORED))
    run(update(Revision).values(restored=True))
    run(update(Author).values(account=Account.ACTIVE, unchecked=True))
    unqueued = update(Delivery).values(wanted=Delivery.actual, priority=None, retry_at=None, error=None, refused=False)
    run(unqueued.where(~Delivery.output.startswith(FORMER)))
    run(delete(ReleaseOrder))
    mark_gap(session, in_full=True)
    HEARTBEAT.save(session, None)
    # Without places, whatever the settings now name is taken for the backup's outputs, which may have been moved.
    OUTPUTS.save(session, Outputs(unread={"directory", "pds"}, recovery="restored"))
    forget_folders(session)


def take_as_witness(
    transaction: PuzzleTransaction, output: str, found: Sequence[tuple[Copy, Delivery | None]], *, is_first: bool
) -> None:
    """Learns from an output's copies, each with its delivery. `is_first` says that no other output has been read."""
    new = {c.publication.uri.author for c, _ in found if c.publication and c.puzzle_id not in transaction.puzzles}
    owners = owners_of(transaction, new)
    for copy, delivery in found:
        puzzle = transaction.puzzles.get(copy.puzzle_id)
        delivery = delivery or transaction.add_delivery(copy.puzzle_id, output)
        lags = copy.edition is not None and (copy.is_of(delivery.actual) or _is_from_before_backup(copy, puzzle))
        cid = _revision_shown(copy, puzzle, transaction.now, lags=lags)
        if puzzle is None and cid and copy.publication:
            uri = copy.publication.uri
            puzzle = transaction.add_puzzle(uri, owners[uri.author])
            puzzle.first_seen_at = copy.publication.publish_at
        if puzzle and copy.edition:
            puzzle.ever_published = True
            if cid and _is_to_be_adopted(puzzle, cid):
                _adopt(transaction, puzzle, cid, copy, lags=lags)
            elif cid is None and puzzle.objection is Objection.RESTORED:
                _doubt(transaction, puzzle, is_first=is_first)
        _record_copy(transaction, puzzle, delivery, copy, lags=lags)


def take_offline(transaction: PuzzleTransaction) -> None:
    """Takes puzzles that were live at the backup, and that the output which was read lacks, off the API."""
    rows = load_deliveries(transaction.session, transaction.puzzles)
    delivered = {row.puzzle_id for row in rows if row.actual and row.output in transaction.site.outputs}
    for puzzle in transaction.puzzles.values():
        if puzzle.objection is Objection.RESTORED:
            if puzzle.id in delivered:
                puzzle.objection = Objection.REMOVED
            transaction.settle(puzzle, witnessed=False)


def end_recovery(session: Session, listed: Collection[str], now: datetime, *, found_copies: bool) -> None:
    """Takes note that the first output has been read."""
    outputs = load_outputs(session)
    # Unless the site is new, the relay may have taken down a listed author of whom no output has anything.
    if found_copies or outputs.recovery != "new":
        add_authors(session, listed, now)
        session.connection().execute(update(Author).where(Author.did.in_(listed)).values(unchecked=True))
        outputs.recovered_at = now
    OUTPUTS.save(session, outputs.model_copy(update={"recovery": None}))


def proofs_needed(session: Session, author: str, now: datetime) -> Iterator[InboxItem]:
    """Yields an item for each of an author's puzzles that waits for a proof after a restore or a rebuild."""
    has_copy = select(Delivery).where(Delivery.puzzle_id == Puzzle.id, Delivery.actual.is_not(None)).exists()
    waits = (Puzzle.objection == Objection.RESTORED, Puzzle.latest_cid.is_not(None) | has_copy)
    for uri, rev in session.execute(select(Puzzle.uri, Puzzle.rev).where(Puzzle.author == author, *waits)).all():
        # With an announcement, the item is not given up while the PDS serves an older state.
        yield InboxItem(author, RecordUri.parse(uri).rkey, Announcement(now, rev), Queue.RECONCILING)


def _is_from_before_backup(copy: Copy, puzzle: Puzzle | None) -> bool:
    """Says whether its listing is older than what the backup has live, as that of a directory's own backup may be."""
    if not (puzzle and puzzle.edition and puzzle.published and puzzle.published.restored):
        return False
    return bool(copy.updated_at and puzzle.updated_at and copy.updated_at < puzzle.updated_at)


def _revision_shown(copy: Copy, puzzle: Puzzle | None, now: datetime, *, lags: bool) -> str | None:
    """Returns the CID of the revision that a copy shows to be out, if it shows one."""
    if copy.edition is None:
        return None
    if puzzle and lags and puzzle.published and puzzle.published.restored and not puzzle.retracted:
        return puzzle.published_cid  # the backup knows of a release that never reached this output
    stored = [revision for revision in (puzzle.published, puzzle.latest) if revision] if puzzle else []
    if publication := copy.publication:
        is_known = any(revision.cid == publication.cid and revision.edition for revision in stored)
        return publication.cid if is_known or publication.publish_at <= now else None
    # Only a backup's revision is taken on its form alone, which an edit of nothing but answers leaves as it is.
    return next((revision.cid for revision in stored if revision.restored and copy.is_of(revision.edition)), None)


def _is_to_be_adopted(puzzle: Puzzle, cid: str) -> bool:
    """Says whether a revision that an output has may be later than the one that the store last knew to be out."""
    if puzzle.owner.account is Account.TOMBSTONED:
        return False
    if puzzle.latest is None:
        return puzzle.confirmed_at is None  # or its deletion has been proved
    if puzzle.published is None or puzzle.published.restored:
        return True
    return cid == puzzle.latest_cid and not (puzzle.edition and cid == puzzle.published_cid)


def _adopt(transaction: PuzzleTransaction, puzzle: Puzzle, cid: str, copy: Copy, *, lags: bool) -> None:
    revision, publication = puzzle.revisions.get(cid), copy.publication
    if revision is None:
        assert publication
        revision = _add_revision(transaction, puzzle, publication)
        revision.title, revision.kind = copy.title, copy.kind
    # The backup's form may show what the settings have stopped showing since.
    is_outdated = revision.restored and revision.rules != transaction.site.fingerprint and not lags
    if publication and publication.cid == cid and (revision.edition is None or is_outdated):
        revision.publish_at = publication.publish_at
        revision.edition = publication.edition
        revision.public_form = publication.public_form
    was_shown = puzzle.edition == revision.edition
    puzzle.published_cid = cid
    puzzle.retracted = False
    if not was_shown:
        _ask_afresh(transaction, puzzle)
    transaction.settle(puzzle, witnessed=True)
    if puzzle.edition and not was_shown:
        puzzle.updated_at = copy.updated_at or puzzle.updated_at


def _add_revision(transaction: PuzzleTransaction, puzzle: Puzzle, publication: Publication) -> Revision:
    """Adds a revision of which only the public form is known. Its answers come when its record is fetched."""
    form, latest = publication.public_form, puzzle.latest
    revision = Revision(cid=publication.cid, rules=NOT_VALIDATED, valid=True, problems=[], size=len(form))
    revision.default_publish_at = publication.publish_at
    if puzzle.published:
        (earlier,) = stored_clues(transaction.session, [puzzle.id])
        # An output can hold any text. What is no public form has no ids to remember.
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            revision.clue_memory = dumps(StoredClues(dumps(earlier.recall()), form).recall())
    if latest is None or latest.restored:
        puzzle.superseded_cid = puzzle.latest_cid
        puzzle.latest_cid = publication.cid
    puzzle.revisions[publication.cid] = revision
    return revision


def _doubt(transaction: PuzzleTransaction, puzzle: Puzzle, *, is_first: bool) -> None:
    """Deals with a copy that does not say what it is, such as a file that no listing names. It stays until a proof."""
    _ask_afresh(transaction, puzzle)
    if is_first and puzzle.published and puzzle.published.restored:
        # It may be later than the backup's revision, which then must neither be served nor replace it.
        puzzle.retracted = True
        transaction.settle(puzzle, witnessed=False)


def _ask_afresh(transaction: PuzzleTransaction, puzzle: Puzzle) -> None:
    """Has the relay asked and the record proved before the puzzle is written to any output."""
    puzzle.objection, puzzle.objected_at = Objection.RESTORED, transaction.now
    # Without a rev, the check lists the repo, and so finds the record even while the relay fails.
    puzzle.owner.unchecked, puzzle.owner.reconciled_rev = True, None
    transaction.file_items([InboxItem(puzzle.author, queue=Queue.RECONCILING)])


def _record_copy(
    transaction: PuzzleTransaction, puzzle: Puzzle | None, delivery: Delivery, copy: Copy, *, lags: bool
) -> None:
    """Makes a delivery say what the output has, and queues a write only where the store is sure to know better."""
    edition = puzzle.edition if puzzle else None
    delivery.actual = edition if copy.is_of(edition) else copy.edition
    if puzzle is None or delivery.actual == edition:
        is_wrong = False
    elif edition:
        is_wrong = lags or not _may_be_later(copy, puzzle)
    else:
        is_wrong = must_be_down(puzzle, transaction.now)
    delivery.wanted = edition if is_wrong else delivery.actual
    if puzzle and is_wrong:
        delivery.publish_at = puzzle.listed_at
        transaction.requeue(delivery)
    else:
        delivery.priority = delivery.retry_at = delivery.error = None


def _may_be_later(copy: Copy, puzzle: Puzzle) -> bool:
    """Says whether a copy and the live revision are both unknown to the backup, so that either may be the later."""
    known = (puzzle.published_cid, puzzle.superseded_cid)
    is_adopted = puzzle.published is not None and puzzle.published.rules == NOT_VALIDATED
    return is_adopted and copy.publication is not None and copy.publication.cid not in known
