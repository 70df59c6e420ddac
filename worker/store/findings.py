"""Stores what proofs and verdicts say of records."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import select

from worker.network.proof import Proved
from worker.puzzles.authors import Account, Standing
from worker.puzzles.clue_ids import NOTHING_REMEMBERED
from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri
from worker.puzzles.publication import edition_of
from worker.puzzles.verdict import Verdict
from worker.store.database import Database
from worker.store.inbox import Hint, file_hints
from worker.store.ledger import Ledger, Page
from worker.store.models import LATEST_REVISION, PUBLISHED_REVISION, Answers, Author, Puzzle, Revision

UNJUDGED = ""  # in place of a fingerprint: judge this revision again at the next chance


@dataclass(frozen=True, slots=True)
class Basis:
    """What the store holds that a verdict on the same puzzle's next record depends on."""

    first_seen_at: datetime
    latest_cid: str | None = None
    latest_rules: str | None = None
    latest_size: int = 0
    published_cid: str | None = None
    clue_memory: str = field(default=NOTHING_REMEMBERED, repr=False)


@dataclass(frozen=True, slots=True)
class Judged:
    cid: str
    raw: bytes | None = field(repr=False)
    verdict: Verdict
    rules: str

    @property
    def size(self) -> int:
        content = self.verdict.content
        texts = (content.public_form, content.answer_key, content.clue_memory) if content else ()
        problems = sum(len(problem.path) + len(problem.message) for problem in self.verdict.problems)
        return len(self.raw or b"") + sum(len(text.encode()) for text in texts) + problems


@dataclass(frozen=True, slots=True)
class Finding:
    proved: Proved
    basis: Basis
    judged: Judged | None  # None if the record is absent, or is the one already judged


@dataclass(frozen=True, slots=True)
class Unstored:
    outranked: list[Proved] = field(default_factory=list)  # older than what is stored
    overtaken: list[Proved] = field(default_factory=list)  # the puzzle changed while it was judged: judge it again


async def bases(database: Database, ids: Sequence[str]) -> dict[str, Basis]:
    """Leaves out puzzles that are unknown or deleted."""
    memory = select(Revision.clue_memory).where(PUBLISHED_REVISION).correlate(Puzzle).scalar_subquery()
    query = (
        select(
            Puzzle.id, Puzzle.first_seen_at, Revision.cid, Revision.rules, Revision.size, Puzzle.published_cid, memory
        )
        .join(Revision, LATEST_REVISION)
        .where(Puzzle.id.in_(ids))
    )
    async with database.read() as session:
        return {
            puzzle_id: Basis(first_seen_at, cid, rules, size, published_cid, clue_memory or NOTHING_REMEMBERED)
            for puzzle_id, first_seen_at, cid, rules, size, published_cid, clue_memory in await session.execute(query)
        }


async def store_findings(ledger: Ledger, author: str, findings: Sequence[Finding]) -> Unstored:
    unstored = Unstored()
    async with ledger.open(Puzzle.id.in_([finding.proved.uri.id for finding in findings])) as page:
        if not page.puzzles and not any(finding.proved.cid for finding in findings):
            return unstored
        owner = await author_row(page, author)
        if owner.account is not Account.ACTIVE:
            # Its PDS has just served a proof, so the account may be back.
            await file_hints(ledger.database, page.session, [Hint(author)])
        for finding in findings:
            proved, basis = finding.proved, finding.basis
            puzzle = page.puzzles.get(proved.uri.id)
            if puzzle is None and proved.cid:
                puzzle = new_puzzle(page, proved.uri, owner)
            if puzzle is None:
                continue
            if proved.rev < puzzle.rev:
                unstored.outranked.append(proved)
                continue
            if (puzzle.latest_cid, puzzle.published_cid) != (basis.latest_cid, basis.published_cid):
                unstored.overtaken.append(proved)
                continue
            revised = puzzle.latest_cid != proved.cid
            if finding.judged:
                revised |= await put_revision(page, puzzle, finding.judged)
            puzzle.rev, puzzle.latest_cid, puzzle.first_seen_at = proved.rev, proved.cid, basis.first_seen_at
            puzzle.confirmed_at, puzzle.unconfirmed_since = proved.seen_at, None
            page.settle(puzzle, revised=revised)
    return unstored


async def author_row(page: Page, did: str) -> Author:
    author = await page.session.get(Author, did)
    if author is None:
        author = Author(did=did, account=Account.ACTIVE)
        page.session.add(author)
    return author


def new_puzzle(page: Page, uri: RecordUri, owner: Author) -> Puzzle:
    """A puzzle as it is before its first record: like a deleted one."""
    puzzle = page.puzzles[uri.id] = Puzzle(
        id=uri.id,
        uri=str(uri),
        author=owner.did,
        owner=owner,
        rev="",
        first_seen_at=page.now,
        changed_at=page.now,
        listed_at=page.now,
        retracted=True,
        state=State.WITHDRAWN,
        standing=Standing.GOOD,
        event_count=0,
        revisions={},
    )
    page.session.add(puzzle)
    return puzzle


async def put_revision(page: Page, puzzle: Puzzle, judged: Judged) -> bool:
    """Returns whether its problems or answers are news. Other workers hear of them only by an event."""
    verdict, content = judged.verdict, judged.verdict.content
    problems = [problem.to_json() for problem in verdict.problems]
    revision = puzzle.revisions.get(judged.cid)
    is_new = revision is None
    if revision is None:
        revision = puzzle.revisions[judged.cid] = Revision(cid=judged.cid)
    news = revision.problems != problems
    revision.rules, revision.valid, revision.problems = judged.rules, verdict.valid, problems
    revision.kid, revision.record, revision.size = verdict.kid, judged.raw, judged.size
    # A revision that went out keeps what it showed, even if a later release cannot read it.
    revision.publish_at = verdict.publish_at or revision.publish_at
    if content and verdict.publish_at:
        revision.kind, revision.title = content.kind, content.title
        revision.public_form, revision.clue_memory = content.public_form, content.clue_memory
        revision.edition = edition_of(judged.cid, verdict.publish_at, content.public_form)
        if is_new:
            revision.answers = Answers(answer_key=content.answer_key)
        else:
            answers = await page.session.get(Answers, (puzzle.id, judged.cid))
            answers = answers or Answers(puzzle_id=puzzle.id, cid=judged.cid)
            news |= answers.answer_key != content.answer_key
            answers.answer_key = content.answer_key
            page.session.add(answers)
    return news
