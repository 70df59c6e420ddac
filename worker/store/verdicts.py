"""Stored revisions whose verdicts were made under other settings, or by another release."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, or_, select

from worker.puzzles.lifecycle import State
from worker.store.database import Database
from worker.store.findings import Basis, Judged, put_revision
from worker.store.ledger import Ledger
from worker.store.models import Puzzle, Revision


@dataclass(frozen=True, slots=True)
class Outdated:
    puzzle_id: str
    author: str
    cid: str
    raw: bytes = field(repr=False)


def _judged_otherwise(rules: str) -> ColumnElement[bool]:
    # Two ranges, unlike !=, use the index.
    return or_(Revision.rules < rules, Revision.rules > rules)


async def outdated_ids(database: Database, rules: str) -> list[str]:
    """Live puzzles come first."""
    query = select(Puzzle.id, Puzzle.state).where(
        Puzzle.id.in_(select(Revision.puzzle_id).where(_judged_otherwise(rules)))
    )
    async with database.read() as session:
        rows = (await session.execute(query)).all()
    return [puzzle_id for puzzle_id, state in sorted(rows, key=lambda row: row[1] is not State.PUBLISHED)]


async def outdated_revisions(database: Database, ids: Sequence[str], rules: str) -> list[Outdated]:
    query = (
        select(Puzzle.id, Puzzle.author, Revision.cid, Revision.record)
        .join(Revision)
        .where(Puzzle.id.in_(ids), Revision.rules != rules)
    )
    async with database.read() as session:
        return [
            Outdated(puzzle_id, author, cid, raw) for puzzle_id, author, cid, raw in await session.execute(query) if raw
        ]


async def store_verdicts(ledger: Ledger, verdicts: Sequence[tuple[str, Basis, Judged]]) -> None:
    async with ledger.open(Puzzle.id.in_([puzzle_id for puzzle_id, _, _ in verdicts])) as page:
        revised: dict[str, bool] = {}
        for puzzle_id, basis, judged in verdicts:
            puzzle = page.puzzles.get(puzzle_id)
            if puzzle and judged.cid in puzzle.revisions and puzzle.published_cid == basis.published_cid:
                news = await put_revision(page, puzzle, judged)
                revised[puzzle_id] = news or revised.get(puzzle_id, False)
        for puzzle_id, news in revised.items():
            page.settle(page.puzzles[puzzle_id], revised=news)
