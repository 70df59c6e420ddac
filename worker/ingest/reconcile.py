"""Finds what the source did not tell: lists authors' repos, and files hints for what differs."""

import asyncio
from collections.abc import Callable, Iterable
from typing import NoReturn

from worker.ingest.quotas import Quotas
from worker.ingest.sources import READERS
from worker.ingest.sources.websocket import http_url
from worker.network.identity import can_resolve
from worker.network.listing import list_repos
from worker.network.repos import Inactive, Repos
from worker.network.transport import Urgency
from worker.parts import Parts
from worker.puzzles.authors import Account
from worker.puzzles.names import RecordUri
from worker.runtime.errors import Refused, RemoteError
from worker.runtime.logs import log
from worker.runtime.tasks import Bell, persistently
from worker.store.authors import Authors, find_author
from worker.store.database import in_chunks
from worker.store.inbox import Hint, Inbox, Waiting

_MOST_RECORDS = 200_000
_MOST_DISCOVERED = 100_000


class Rounds:
    """Files a hint for every author's repo: after subscribing, periodically, and on any sign of a gap."""

    def __init__(self, parts: Parts, on_filed: Callable[[], None]) -> None:
        self._parts, self._on_filed = parts, on_filed
        self._inbox = Inbox(parts.ledger.database)
        self._bell = Bell()

    def request(self) -> None:
        self._bell.ring()

    async def run(self) -> NoReturn:
        timing = self._parts.timing
        self._parts.clockwork.every(timing.reconcile_interval, self._bell)
        # Subscribing asks for a round, which makes one before it needless unless the source is down.
        await self._bell.wait(timing.sweep)
        while True:
            authors = await persistently(self.file_round, timing)
            # Requests that come meanwhile make one round, so a stream of bad frames cannot flood the authors' hosts.
            await asyncio.sleep(min(max(authors, 10) * timing.reconcile_spacing, timing.reconcile_interval))
            await self._bell.wait()

    async def file_round(self, *, forced: bool = False) -> int:
        authors = {*self._parts.ledger.policy.listed, *await Authors(self._parts.ledger).known()}
        await self._file(authors, forced)
        if self._parts.ledger.policy.anyone:
            authors |= await self._discover(authors, forced)
        return len(authors)

    async def _discover(self, known: set[str], forced: bool) -> set[str]:
        source, policy = self._parts.settings.source, self._parts.ledger.policy
        found: set[str] = set()
        try:
            if not READERS[source.kind].lists_authors:
                raise RemoteError(f"{source.kind} has no such list")
            async for page in list_repos(self._parts.client, http_url(source.url), source.collection):
                new = {did for did in page if can_resolve(did) and policy.allows(did) and did not in known} - found
                await self._file(new, forced)
                found |= new
                if len(found) > _MOST_DISCOVERED:
                    raise RemoteError(f"the list is over the limit of {_MOST_DISCOVERED:,} authors")
        except RemoteError as error:
            hint = "; it may be a PDS, not a relay" if isinstance(error, Refused) else ""
            detail = (
                f"the source cannot list authors ({error}{hint}), so each is found when they next write, or by `sync`"
            )
            if self._parts.health.report("discovery", "warning", detail):
                log.warning("source.cannot_list", error=detail)
        else:
            self._parts.health.report("discovery", "ok")
        return found

    async def _file(self, authors: Iterable[str], forced: bool) -> None:
        for chunk in in_chunks([Hint(author, forced=forced) for author in authors]):
            await self._inbox.file(chunk)
            self._on_filed()


class Reconciler:
    """Checks one author's account and repo."""

    def __init__(self, parts: Parts, repos: Repos, quotas: Quotas, followed: dict[str, str]) -> None:
        self._repos, self._quotas, self._followed = repos, quotas, followed
        self._settings, self._policy, self._database = parts.settings, parts.ledger.policy, parts.ledger.database
        self._authors, self._inbox = Authors(parts.ledger), Inbox(parts.ledger.database)

    async def check(self, author: str, hint: Waiting) -> None:
        self._quotas.count_fetches(author, self._quotas.allow_fetches(author, 1))
        try:
            rev = await self._repos.current_rev(author, Urgency.ROUTINE, afresh=True)
            stored = await find_author(self._database, author)
            unchanged = rev and stored and (stored.account, stored.reconciled_rev) == (Account.ACTIVE, rev)
            if hint.forced or not unchanged:
                await self._authors.set_account(author, Account.ACTIVE)
                await self._compare(author, rev, first_attempt=hint.attempts == 0)
        except Inactive as inactive:
            await self._authors.set_account(author, inactive.account)
        else:
            self._followed[author] = max(self._followed.get(author, ""), rev or "")

    async def _compare(self, author: str, rev: str | None, *, first_attempt: bool) -> None:
        limited = self._policy.under_quota(author)
        most = self._settings.authors.max_hints if limited else _MOST_RECORDS
        collection = self._settings.source.collection
        listing = await self._repos.listing(author, collection, most)
        self._quotas.count_fetches(author, 1 + len(listing.cids) // 100)
        records = await self._authors.records(author)
        uris = {RecordUri.parse(uri): cid for uri, cid in records.items()}
        stored = {uri.rkey: cid for uri, cid in uris.items() if uri.collection == collection}

        differing = [rkey for rkey, cid in stored.items() if listing.cids.get(rkey, "") != cid]
        if listing.cut_short_by and not first_attempt:
            differing = [rkey for rkey in differing if rkey in listing.cids]
        new = [rkey for rkey in listing.cids if rkey not in stored] if self._policy.allows(author) else []
        room = max(most - (await self._inbox.sizes([author])).get(author, 0), 0) if limited else len(new)
        complete = listing.cut_short_by is None and len(new) <= room
        hints = [Hint(author, rkey, rev or "") for rkey in differing + new[:room]]
        await self._authors.note_reconciled(author, rev if complete else None, hints)
        if listing.cut_short_by:
            raise listing.cut_short_by
