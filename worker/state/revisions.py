"""Stores what proofs, failed requests and validation say of records. Here an older proof loses to a newer one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import Enum, auto

from worker.puzzles.authors import Account
from worker.puzzles.names import RecordUri, tid_at
from worker.puzzles.publication import edition_of
from worker.puzzles.record import OLDER_FORMAT
from worker.puzzles.release_rule import OF_RECOVERY, Objection, ProvedRecord
from worker.puzzles.verdict import Verdict
from worker.state.transitions import PuzzleTransaction
from worker.store import authors, inbox
from worker.store.models import Answers, Author, Puzzle, Revision
from worker.store.outputs import load_outputs
from worker.store.puzzles import DuePuzzle, StoredState

_RECOVERY_LASTS = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class ValidatedRevision:
    cid: str
    raw: bytes | None = field(repr=False)
    verdict: Verdict
    rules: str
    default_publish_at: datetime | None

    @property
    def size(self) -> int:
        """The bytes that it counts for in its author's quota."""
        content = self.verdict.content
        texts = (content.public_form, content.answer_key, content.clue_memory) if content else ()
        problems = sum(len(problem.path) + len(problem.message) for problem in self.verdict.problems)
        return len(self.raw or b"") + sum(len(text.encode()) for text in texts) + problems


@dataclass(frozen=True, slots=True)
class RecordUpdate:
    """A proved record with its verdict, ready to be stored."""

    record: ProvedRecord
    validated_against: StoredState
    revision: ValidatedRevision | None  # None if it is absent, or is the one that is stored already


class UpdateResult(Enum):
    STORED = auto()
    STALE = auto()  # a proof of a later rev is stored
    CONFLICTED = auto()  # the puzzle changed while the record was being validated, so validate it again


@dataclass(frozen=True, slots=True)
class FailedConfirmation:
    puzzle: DuePuzzle
    error: str
    objection: Objection | None  # None if the failure does not speak against the release


def store_updates(transaction: PuzzleTransaction, updates: Sequence[RecordUpdate]) -> list[UpdateResult]:
    records = [update.record for update in updates]
    new = {record.uri.author for record in records if record.cid and record.uri.id not in transaction.puzzles}
    owners = owners_of(transaction, new)
    transaction.expect_records(record.uri for record in records)
    results, absences = [], []
    restored = [puzzle for puzzle in transaction.puzzles.values() if puzzle.objection is Objection.RESTORED]
    for record, update in zip(records, updates, strict=True):
        puzzle = transaction.puzzles.get(record.uri.id)
        if puzzle:
            results.append(_store_update(transaction, puzzle, update))
        elif record.cid is None:
            absences.append((record.uri.author, record.rev))
            results.append(UpdateResult.STORED)
        elif record.rev < (owners[record.uri.author].absence_rev or ""):
            # It may be the record that was created and deleted before it was ever fetched.
            results.append(UpdateResult.STALE)
        else:
            puzzle = transaction.add_puzzle(record.uri, owners[record.uri.author])
            results.append(_store_update(transaction, puzzle, update))
    authors.note_absences(transaction.session, absences)
    # Their writes have waited for this.
    transaction.changes.deliveries |= any(puzzle.objection is None for puzzle in restored)
    # Their PDS has just served a proof, so their accounts may be back.
    if returning := {p.author for p in transaction.puzzles.values() if p.owner.account is not Account.ACTIVE}:
        transaction.file_items(inbox.InboxItem(author) for author in returning)
    return results


def owners_of(transaction: PuzzleTransaction, dids: set[str]) -> dict[str, Author]:
    """Returns the rows of authors who are about to get a puzzle, adding any that is lacking."""
    if not dids:
        return {}
    session = transaction.session
    authors.add_authors(session, dids, transaction.now)
    inbox.promote(session, dids)
    owners = {author.did: author for author in authors.find_authors(session, list(dids)) if author}
    if new := [owner for owner in owners.values() if owner.added_at == transaction.now]:
        recovered_at = load_outputs(session).recovered_at
        # The source may be replaying the frames of an account that the relay has taken down since the backup.
        if recovered_at and transaction.now - recovered_at < _RECOVERY_LASTS:
            for owner in new:
                owner.unchecked = True
            transaction.file_items(inbox.InboxItem(owner.did) for owner in new)
    return owners


def store_missing(transaction: PuzzleTransaction, uri: RecordUri, asked_at: datetime) -> None:
    """Withdraws a puzzle whose PDS denies having its record. Without a proof, its content and clue ids are kept."""
    # The PDS may only be lagging, in which case its listing will show the record later.
    authors.mark_gap(transaction.session, [uri.author], in_full=True)
    puzzle = transaction.puzzles.get(uri.id)
    if puzzle and puzzle.latest_cid and _is_newer(asked_at, puzzle.confirmed_at, transaction.now):
        puzzle.missing_since = asked_at
        transaction.settle(puzzle)


def store_failures(transaction: PuzzleTransaction, failures: Sequence[FailedConfirmation]) -> None:
    for failure in failures:
        puzzle = transaction.puzzles.get(failure.puzzle.id)
        # It may have been postponed meanwhile, even by the very proof that came late.
        if puzzle is None or puzzle.due_at is None or puzzle.due_at > max(failure.puzzle.due_at, transaction.now):
            continue
        if failure.objection and puzzle.objection not in OF_RECOVERY:
            puzzle.objection, puzzle.objected_at = failure.objection, transaction.now
        elif puzzle.unconfirmed_since is None and puzzle.objection is None:
            puzzle.unconfirmed_since = transaction.now
            transaction.add_event(puzzle, "waiting", error=failure.error)
        if failure.objection is Objection.REPO_CHANGED and not puzzle.owner.gaps:
            authors.mark_gap(transaction.session, [puzzle.author])  # the change may as well concern their next puzzle
        was_held = puzzle.held
        transaction.settle(puzzle)
        # Its repo may be easier to list than to prove, and then need not wait for the next round.
        if puzzle.held is not was_held and puzzle.held in (Objection.SOURCE_GAP, Objection.REPO_CHANGED):
            transaction.file_items([inbox.InboxItem(puzzle.author)])


def store_objections(transaction: PuzzleTransaction, doubts: Mapping[str, tuple[inbox.InboxItem, Objection]]) -> None:
    """Holds the puzzles whose PDS answered badly to an ordinary fetch, such as that of a repeated frame."""
    for puzzle in transaction.puzzles.values():
        item, objection = doubts[puzzle.id]
        # A change that is announced and not proved holds the puzzle already.
        is_announced = item.announcement and (item.announcement.rev > puzzle.rev or item.announcement.unversioned_at)
        is_out = puzzle.edition and puzzle.latest_cid == puzzle.published_cid
        if puzzle.latest and not (is_announced or is_out or puzzle.objection):
            puzzle.objection, puzzle.objected_at = objection, transaction.now
            transaction.settle(puzzle)


def store_revalidated(
    transaction: PuzzleTransaction, revisions: Sequence[tuple[str, StoredState, ValidatedRevision]]
) -> set[str]:
    """Stores new verdicts on stored revisions. Returns the puzzles that were published while they were being made."""
    conflicted = set()
    revised: dict[str, bool] = {}
    for puzzle_id, state, validated in revisions:
        puzzle = transaction.puzzles.get(puzzle_id)
        if puzzle and puzzle.published_cid != state.published_cid:
            conflicted.add(puzzle_id)
        elif puzzle and validated.cid in puzzle.revisions:
            revised[puzzle_id] = _put_revision(transaction, puzzle, validated) or revised.get(puzzle_id, False)
    for puzzle_id, changed in revised.items():
        transaction.settle(transaction.puzzles[puzzle_id], revised=changed)
    transaction.changes.deliveries = True  # a write waits until its form is known to fit today's settings
    return conflicted


def _store_update(transaction: PuzzleTransaction, puzzle: Puzzle, update: RecordUpdate) -> UpdateResult:
    record = update.record
    revision = update.revision
    state = update.validated_against
    asked_at, now = record.asked.wall, transaction.now
    # Revs only grow, and they are signed. A replayed or lagging proof therefore never undoes a later one.
    if record.rev < puzzle.rev or _is_superseded(record, puzzle, now):
        return UpdateResult.STALE
    if (puzzle.latest_cid, puzzle.published_cid) != (state.latest_cid, state.published_cid):
        return UpdateResult.CONFLICTED
    if puzzle.owner.account is Account.TOMBSTONED:
        # A proof that was on its way must not undo the erasure. If the account is back, its repo is compared in full.
        record, revision = replace(record, cid=None), None
    revised = puzzle.latest_cid != record.cid
    if revision:
        revised |= _put_revision(transaction, puzzle, revision)
        is_older = any(problem.code == OLDER_FORMAT for problem in revision.verdict.problems)
        puzzle.skipped = is_older and (puzzle.skipped or puzzle.latest_cid is None)
    if puzzle.objection in OF_RECOVERY:
        _compare_with_backup(puzzle, puzzle.revisions.get(record.cid or ""))
    puzzle.rev = record.rev
    puzzle.latest_cid = record.cid
    puzzle.superseded_cid = None
    if puzzle.latest:
        puzzle.latest.restored = False
    puzzle.first_seen_at = state.first_seen_at
    if _is_newer(asked_at, puzzle.confirmed_at, now):
        puzzle.confirmed_at = asked_at
    needs_more = puzzle.objection is Objection.REMOVED or (puzzle.objection in OF_RECOVERY and puzzle.owner.unchecked)
    if not needs_more and _is_newer(asked_at, puzzle.objected_at, now):
        puzzle.objection = puzzle.objected_at = None
    if _is_newer(asked_at, puzzle.missing_since, now):
        puzzle.missing_since = None
    transaction.settle(puzzle, revised=revised)
    return UpdateResult.STORED


def _is_superseded(record: ProvedRecord, puzzle: Puzzle, now: datetime) -> bool:
    """Says whether a proof shows a revision that an output has already replaced, and may be from before that."""
    if record.cid is None or record.cid != puzzle.superseded_cid or puzzle.objected_at is None:
        return False
    # The author may instead have saved the earlier record again, so a PDS that keeps saying so is believed.
    return record.rev < tid_at(puzzle.updated_at or puzzle.objected_at) and now - puzzle.objected_at < _RECOVERY_LASTS


def _compare_with_backup(puzzle: Puzzle, proved: Revision | None) -> None:
    """Weighs a record that has changed since the backup, for a puzzle that no output has."""
    latest, published = puzzle.latest, puzzle.published
    if puzzle.edition or proved is None or proved is latest or not (latest and latest.restored):
        return
    # The author may have deleted the puzzle before they saved this, so the last good revision cannot stand in for it.
    puzzle.retracted = True
    was_at = published and published.publish_at
    if was_at and proved.publish_at and proved.publish_at > was_at:
        puzzle.objection = Objection.RESTORED  # a postponement explains why it was removed


def _is_newer(asked_at: datetime, stored: datetime | None, now: datetime) -> bool:
    # A stored time that lies ahead means that the clock has been set back.
    return stored is None or asked_at >= stored or stored > now


def _put_revision(transaction: PuzzleTransaction, puzzle: Puzzle, validated: ValidatedRevision) -> bool:
    """Stores a revision. Returns whether its problems or answers changed, since other workers must hear of that."""
    verdict = validated.verdict
    content = validated.verdict.content
    cid = validated.cid
    problems = [problem.to_json() for problem in verdict.problems]
    revision = puzzle.revisions.get(cid)
    is_new = revision is None
    if revision is None:
        revision = puzzle.revisions[cid] = Revision(cid=cid)
    changed = revision.problems != problems
    revision.rules = validated.rules
    revision.valid = verdict.valid
    revision.problems = problems
    revision.kid = verdict.kid
    revision.record = validated.raw
    revision.size = validated.size
    revision.default_publish_at = validated.default_publish_at
    # A revision that went out keeps what it showed, even if a later release cannot read it.
    revision.publish_at = verdict.publish_at or revision.publish_at
    if content or revision.edition is None:
        revision.kind, revision.title = verdict.kind, verdict.title
    if content and verdict.publish_at:
        revision.public_form, revision.clue_memory = content.public_form, content.clue_memory
        revision.edition = edition_of(cid, verdict.publish_at, content.public_form)
        if is_new:
            revision.answers = Answers(answer_key=content.answer_key)
        else:
            transaction.session.flush()
            answers = transaction.session.get(Answers, (puzzle.id, cid)) or Answers(puzzle_id=puzzle.id, cid=cid)
            changed |= answers.answer_key != content.answer_key
            answers.answer_key = content.answer_key
            transaction.session.add(answers)
    return changed
