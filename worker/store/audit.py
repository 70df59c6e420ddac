"""Squares the store with what an output is seen to hold."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from worker.puzzles.lifecycle import DELETED, State
from worker.puzzles.publication import Publication
from worker.runtime.clock import now
from worker.store.database import in_chunks
from worker.store.deliveries import requeue, want
from worker.store.findings import UNJUDGED, author_row, new_puzzle
from worker.store.inbox import Hint, file_hints
from worker.store.ledger import Ledger, Page
from worker.store.models import Delivery, Event, Puzzle, Revision

_PAGE = 100
_TOMBSTONE_LIFE = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Holding:
    puzzle_id: str
    edition: str | None  # or the start of one; None if the output lacks the puzzle
    publication: Publication | None = None  # if the output holds enough to adopt it


async def square(ledger: Ledger, output: str, holdings: Sequence[Holding], seen_at: datetime) -> int:
    """Queues what is stale, missing or unwanted, adopts what the store has never heard of, and counts the repairs."""
    repairs = 0
    for chunk in in_chunks(holdings, _PAGE):
        ids = [holding.puzzle_id for holding in chunk]
        async with ledger.database.read() as session:
            query = select(Delivery.puzzle_id, Delivery.wanted).where(Delivery.puzzle_id.in_(ids))
            settled = query.where(Delivery.output == output, Delivery.priority.is_(None))
            wanted = dict((await session.execute(settled)).all())
        if suspects := [h for h in chunk if h.puzzle_id not in wanted or not _agrees(h, wanted[h.puzzle_id])]:
            async with ledger.open(Puzzle.id.in_([holding.puzzle_id for holding in suspects])) as page:
                for holding in suspects:
                    repairs += await _square_one(page, output, holding, seen_at)
    return repairs


async def missing_from(ledger: Ledger, output: str, seen: Collection[str]) -> list[Holding]:
    async with ledger.database.read() as session:
        live = await session.scalars(select(Puzzle.id).where(Puzzle.state == State.PUBLISHED))
        return [Holding(puzzle_id, None) for puzzle_id in live if puzzle_id not in seen]


async def has_deliveries(ledger: Ledger, output: str) -> bool:
    """Whether the output has ever been seen to hold anything."""
    query = select(Delivery.puzzle_id).where(Delivery.output == output, Delivery.held.is_not(None))
    async with ledger.database.read() as session:
        return bool(await session.scalar(select(query.exists())))


async def redeliver(ledger: Ledger, ids: Sequence[str]) -> None:
    async with ledger.open(Puzzle.id.in_(ids)) as page:
        for delivery in await page.session.scalars(select(Delivery).where(Delivery.puzzle_id.in_(ids))):
            delivery.attempts = 1
            requeue(delivery, page.now)
            page.news.to_deliver = True


async def forget_old_deletions(ledger: Ledger) -> None:
    """A deleted puzzle's row outranks older proofs and late writes. After a month, neither can still come."""
    unfinished = select(Delivery).where(Delivery.puzzle_id == Puzzle.id, Delivery.priority >= 0).exists()
    old = select(Puzzle.id).where(
        Puzzle.state == State.WITHDRAWN, Puzzle.reason == DELETED, Puzzle.changed_at < now() - _TOMBSTONE_LIFE
    )
    while True:
        async with ledger.database.write() as session:
            ids = list(await session.scalars(old.where(~unfinished).limit(500)))
            if not ids:
                return
            await session.execute(delete(Delivery).where(Delivery.puzzle_id.in_(ids)))
            await session.execute(delete(Event).where(Event.puzzle_id.in_(ids)))
            await session.execute(delete(Puzzle).where(Puzzle.id.in_(ids)))


def _agrees(holding: Holding, wanted: str | None) -> bool:
    return wanted.startswith(holding.edition) if wanted and holding.edition else wanted == holding.edition


async def _square_one(page: Page, output: str, holding: Holding, seen_at: datetime) -> bool:
    puzzle = page.puzzles.get(holding.puzzle_id)
    delivery = await page.session.get(Delivery, (holding.puzzle_id, output))
    if delivery is None:
        delivery = _as_found(holding, output, page.now)
        page.session.add(delivery)
        if holding.publication and (puzzle is None or (puzzle.latest_cid and not puzzle.published_cid)):
            puzzle = await _adopt(page, puzzle, holding.publication)
        if puzzle is None:
            return False
        page.settle(puzzle)
        if puzzle.edition:
            want(delivery, output, puzzle, page.now, page.now)
            page.news.to_deliver = True
        return False
    if delivery.priority is not None:
        delivery.held = holding.edition
        return False
    # A write that was made while the output was being listed says more than the listing does.
    if puzzle is None or delivery.changed_at >= seen_at or _agrees(holding, delivery.wanted):
        return False
    delivery.held, delivery.wanted_since = holding.edition, page.now
    requeue(delivery, page.now)
    page.news.to_deliver = True
    return True


def _as_found(holding: Holding, output: str, now: datetime) -> Delivery:
    return Delivery(
        puzzle_id=holding.puzzle_id,
        output=output,
        wanted=holding.edition,
        held=holding.edition,
        publish_at=now,
        wanted_since=now,
        changed_at=now,
        attempts=0,
        refused=False,
    )


async def _adopt(page: Page, puzzle: Puzzle | None, publication: Publication) -> Puzzle:
    """Takes the publication as the puzzle's live revision. Its answers come when its record is fetched."""
    uri = publication.uri
    if puzzle is None:
        puzzle = new_puzzle(page, uri, await author_row(page, uri.author))
        puzzle.latest_cid, puzzle.first_seen_at = publication.cid, publication.publish_at
        await file_hints(page.ledger.database, page.session, [Hint(uri.author, uri.rkey)])
    revision = puzzle.revisions.get(publication.cid)
    if revision is None:
        size = len(publication.public_form)
        revision = Revision(cid=publication.cid, rules=UNJUDGED, valid=True, problems=[], size=size)
        puzzle.revisions[publication.cid] = revision
    if revision.edition is None:
        revision.publish_at, revision.edition = publication.publish_at, publication.edition
        revision.public_form = publication.public_form
    puzzle.published_cid, puzzle.retracted, puzzle.state = publication.cid, False, State.PUBLISHED
    puzzle.reason, puzzle.edition = None, publication.edition
    page.tell(puzzle, "adopted", cid=publication.cid)
    return puzzle
