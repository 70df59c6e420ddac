"""The one writer of authors' account status, and what follows when an author's standing changes."""

from collections.abc import Callable
from functools import partial

from cachetools import LRUCache
from sqlalchemy.orm import Session

from worker.puzzles.authors import Account, AuthorPolicy
from worker.puzzles.lifecycle import DELETED
from worker.puzzles.times import Moment
from worker.puzzles.verdict import digest
from worker.runtime.batching import in_chunks
from worker.runtime.logs import log
from worker.state.recovery import proofs_needed
from worker.state.transitions import PuzzleTransaction, Transitions, standing_of
from worker.store import authors, inbox, values
from worker.store.database import Database
from worker.store.models import Author
from worker.store.puzzles import standings

_PUZZLES_PER_TRANSACTION = 200


class Accounts:
    def __init__(self, database: Database, transitions: Transitions, policy: AuthorPolicy) -> None:
        self._database = database
        self._transitions = transitions
        self._policy = policy
        self._latest: LRUCache[str, tuple[float, Account]] = LRUCache(100_000)  # with the uptime when it was asked

    async def report(self, did: str, account: Account, asked: Moment, *, stored_already: bool = False) -> bool:
        """Applies what a PDS or the DID's directory says. Returns False if an answer to a later request differs.

        `stored_already` says that the caller has just read the same from the store, which can spare a transaction.
        """
        latest_asked, latest = self._latest.get(did, (asked.uptime, account))
        if asked.uptime < latest_asked and account is not latest:
            return False
        self._latest[did] = max(asked.uptime, latest_asked), account
        if stored_already and account is latest:
            return True
        # Nothing is awaited between the check above and the writer's queue, so answers are stored in this order.
        if await self._database.write(_change, did, lambda author: _set_account(author, account)):
            log.info("author.account", author=did, account=account.value)
        # Also when the status stood already: a crash may have come between it and the puzzles.
        await self._resettle(did)
        return True

    async def report_from_relay(self, did: str, *, taken_down: bool) -> None:
        if await self._transitions.apply((), partial(_store_relays_answer, did=did, taken_down=taken_down)):
            log.info("author.account", author=did, account="inactive" if taken_down else "active", by="relay")
        await self._resettle(did)

    async def apply_policy(self, quotas: object) -> None:
        """Applies `[authors]` to what is stored, if it has changed."""
        policy = self._policy
        # Without review this equals what release 0.1.0 stored, so that an upgrade marks no gap and holds no puzzle.
        review = [sorted(policy.reviewed)] if policy.reviewed else []
        fingerprint = digest(repr((sorted(policy.listed), policy.anyone, sorted(policy.denied), quotas, *review)))
        await self._database.write(values.AUTHOR_LISTS.save, values.AuthorLists(policy=policy))
        if await self._database.read(values.POLICY.load) == fingerprint:
            return
        # Records that were passed over, and a denied author's changes, may be welcome now.
        await self._database.write(authors.mark_gap, in_full=True)
        await self._resettle(None, review=True)
        await self._database.write(values.POLICY.save, fingerprint)

    async def _resettle(self, did: str | None, *, review: bool = False) -> None:
        """Settles the puzzles whose standing has changed and, with `review`, those that `authors.review` bears on."""
        policy = self._policy
        ids = [
            row.puzzle_id
            for row in await self._database.read(standings, did)
            if row.account is Account.TOMBSTONED
            or (row.account is Account.DELETED) != (row.reason == DELETED)
            or row.standing
            is not standing_of(policy, row.author, row.uri, row.account, row.relay_takedown, row.taken_down)
            or (review and (row.pending or policy.needs_approval(row.author)))
        ]
        for chunk in in_chunks(ids, _PUZZLES_PER_TRANSACTION):
            await self._transitions.apply(chunk, _settle_or_erase)


def _change(session: Session, did: str, change: Callable[[Author], bool]) -> bool:
    author = authors.find_author(session, did)
    if author is None or not change(author):
        return False
    # Items about an inactive account are dropped or put off, so its repo must be compared when it is back.
    authors.mark_gap(session, [did], in_full=True)
    if author.account is Account.ACTIVE:
        inbox.end_waits(session, did)
    return True


def _store_relays_answer(transaction: PuzzleTransaction, did: str, *, taken_down: bool) -> bool:
    """Returns whether the answer is new. The first one after a restore or a rebuild has the author's records proved."""
    session = transaction.session
    if taken_down:
        authors.add_authors(session, [did], transaction.now)
    author = authors.find_author(session, did)
    if author and author.unchecked:
        author.unchecked = False
        transaction.file_items(proofs_needed(session, did, transaction.now))
    return _change(session, did, lambda author: _set_relay_takedown(author, taken_down))


def _set_account(author: Author, account: Account) -> bool:
    before, author.account = author.account, account
    return before is not account


def _set_relay_takedown(author: Author, taken_down: bool) -> bool:
    before, author.relay_takedown = author.relay_takedown, taken_down
    return before != taken_down


def _settle_or_erase(transaction: PuzzleTransaction) -> None:
    for puzzle in transaction.puzzles.values():
        if puzzle.owner.account is Account.TOMBSTONED:
            puzzle.latest_cid = None
        transaction.settle(puzzle)
