"""What the store holds of each author, and what follows when their standing changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select, true, update

from worker.puzzles.authors import Account
from worker.puzzles.verdict import digest
from worker.runtime.logs import log
from worker.store.database import Database, in_chunks
from worker.store.inbox import Hint, file_hints
from worker.store.ledger import Ledger
from worker.store.models import LATEST_REVISION, Author, Puzzle, Revision
from worker.store.notes import Topic, put_note, read_note

_PAGE = 200


@dataclass(frozen=True, slots=True)
class Usage:
    puzzles: int
    size: int


async def find_author(database: Database, did: str) -> Author | None:
    async with database.read() as session:
        return await session.get(Author, did)


class Authors:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._database = ledger, ledger.database

    async def known(self) -> dict[str, str]:
        """Each author, with the rev that they are reconciled to, if any."""
        async with self._database.read() as session:
            return {did: rev or "" for did, rev in await session.execute(select(Author.did, Author.reconciled_rev))}

    async def records(self, did: str) -> dict[str, str | None]:
        """The CID under each of the author's URIs; None where the record itself is not stored."""
        query = select(Puzzle.uri, Revision.cid, Revision.record.is_not(None)).join(Revision, LATEST_REVISION)
        async with self._database.read() as session:
            rows = await session.execute(query.where(Puzzle.author == did))
            return {uri: cid if stored else None for uri, cid, stored in rows}

    async def usage(self, did: str) -> Usage:
        query = select(func.count(Puzzle.id.distinct()), func.sum(Revision.size)).join(Revision)
        async with self._database.read() as session:
            puzzles, size = (await session.execute(query.where(Puzzle.author == did))).one()
        return Usage(puzzles, size or 0)

    async def note_reconciled(self, did: str, rev: str | None, hints: Sequence[Hint]) -> None:
        for chunk in in_chunks(hints):
            async with self._database.write() as session:
                await file_hints(self._database, session, chunk)
        async with self._database.write() as session:
            insert = self._database.insert(Author).values(did=did, account=Account.ACTIVE, reconciled_rev=rev)
            await session.execute(
                insert.on_conflict_do_update(index_elements=[Author.did], set_={"reconciled_rev": rev})
            )

    async def set_account(self, did: str, account: Account) -> None:
        async with self._database.write() as session:
            author = await session.get(Author, did)
            if author is None:
                return
            changed = author.account is not account
            if changed:
                author.account, author.reconciled_rev = account, None
        if changed:
            log.info("author.account", author=did, account=account.value)
        # Also when the flag stood already: a crash may have come between it and the puzzles.
        await self._resettle(Puzzle.author == did)

    async def apply_policy(self, limits: object) -> None:
        """Applies `[authors]` to what is stored, if it has changed."""
        policy = self._ledger.policy
        fingerprint = digest(repr((sorted(policy.listed), policy.anyone, sorted(policy.denied), limits)))
        if await read_note(self._database, Topic.POLICY) == fingerprint:
            return
        await self._resettle(true())
        async with self._database.write() as session:
            # Records that were passed over may be welcome now.
            await session.execute(update(Author).values(reconciled_rev=None))
            await put_note(self._database, session, Topic.POLICY, fingerprint)

    async def _resettle(self, which: ColumnElement[bool]) -> None:
        query = select(Puzzle.id, Puzzle.author, Puzzle.uri, Puzzle.standing, Author.account).join(Author)
        ids = []
        async with self._database.read() as session:
            rows = await session.stream(query.where(which, Puzzle.latest_cid.is_not(None)))
            async for part in rows.partitions(1000):
                ids += [
                    puzzle_id
                    for puzzle_id, author, uri, standing, account in part
                    if account is Account.DELETED or standing is not self._ledger.policy.standing(author, uri, account)
                ]
        for chunk in in_chunks(ids, _PAGE):
            async with self._ledger.open(Puzzle.id.in_(chunk)) as page:
                for puzzle in page.puzzles.values():
                    if puzzle.owner.account is Account.DELETED:
                        puzzle.latest_cid = None
                    page.settle(puzzle)
