"""The short way to store a confirmation, which must take only those that change nothing."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import update

from tests.support.crowd import add_authors, events_reach
from tests.support.puzzles import ahead, record
from tests.support.site import NO_PDS_OUTPUT
from worker.puzzles.authors import Account
from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import Objection
from worker.runtime.clock import now
from worker.store.database import Database
from worker.store.models import Author, Puzzle, Revision
from worker.store.puzzles import load_puzzles
from worker.store.renewals import Renewal, renew_proofs

pytestmark = pytest.mark.scripted


@pytest.fixture
async def stored(site, database_url):
    """Gives a store with one scheduled puzzle, that puzzle, and a later proof of the same record."""
    site.settings["database.url"] = database_url
    (author,) = add_authors(site, 1, {"p": record(at=ahead(days=1))})
    worker = await site.start(NO_PDS_OUTPUT)
    await events_reach(site, "puzzle.scheduled", 1)
    await worker.stop()
    async with Database.at(database_url) as database:
        (puzzle,) = await database.read(load_puzzles, [RecordUri.parse(site.uri("p", author.did)).id])
        yield database, puzzle, Renewal(puzzle.id, puzzle.latest_cid, "7" * 13, now())


async def stored_proof(database, puzzle):
    (current,) = await database.read(load_puzzles, [puzzle.id])
    return current.rev, current.confirmed_at


async def test_a_repeated_proof_is_stored_once_and_a_second_in_its_batch_is_left(stored):
    database, puzzle, renewal = stored
    older = replace(renewal, rev=puzzle.rev)
    assert await database.write(renew_proofs, [renewal, older], puzzle.latest.rules) == [True, False]
    assert await stored_proof(database, puzzle) == (renewal.rev, renewal.asked_at)


async def test_a_proof_that_differs_or_is_older_is_left(stored):
    database, puzzle, renewal = stored
    earlier = puzzle.confirmed_at - timedelta(seconds=1)
    for change in [{"cid": "another"}, {"cid": None}, {"rev": "2" * 13}, {"asked_at": earlier}, {"puzzle_id": "new"}]:
        assert await database.write(renew_proofs, [replace(renewal, **change)], puzzle.latest.rules) == [False], change
    assert await stored_proof(database, puzzle) == (puzzle.rev, puzzle.confirmed_at)


async def test_a_proof_that_could_change_the_puzzles_state_is_left(stored):
    database, puzzle, renewal = stored
    troubles = [
        (puzzle, Puzzle.due_at, now()),
        (puzzle, Puzzle.state, State.PUBLISHED),
        (puzzle, Puzzle.objection, Objection.RESTORED),
        (puzzle, Puzzle.held, Objection.SOURCE_GAP),
        (puzzle, Puzzle.missing_since, now()),
        (puzzle.owner, Author.account, Account.INACTIVE),
        (puzzle.latest, Revision.rules, "earlier rules"),
    ]

    def renew_with(session, column, value):
        session.execute(update(column.class_).values({column: value}))
        return renew_proofs(session, [renewal], puzzle.latest.rules)

    for row, column, value in troubles:
        assert await database.write(renew_with, column, value) == [False], column
        assert await database.write(renew_with, column, getattr(row, column.key)) == [True], column
