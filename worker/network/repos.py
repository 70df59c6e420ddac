"""Reads repos: their status, their lists of records, and proofs from the PDS that each author's DID names."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from cachetools import TTLCache
from pydantic import BaseModel

from worker.network.client import Client, RequestOptions
from worker.network.identity import Identity, Resolver
from worker.network.proof import Proof
from worker.network.rationing import Pool, Purpose, Urgency
from worker.puzzles.authors import Account
from worker.puzzles.names import RecordUri, is_plausible_rev, is_rkey
from worker.puzzles.release_rule import ProvedRecord
from worker.runtime.clock import after, now, this_moment, uptime
from worker.runtime.errors import (
    AccountInactive,
    BadReply,
    HostBusy,
    RecordNotFound,
    Refused,
    RemoteError,
    Throttled,
    TooLarge,
    Unreachable,
    Unverified,
)
from worker.runtime.timing import Timing

T = TypeVar("T")
_PAGE_BYTES = 8_000_000
_MAX_PAGES = 5000
_PROOF_BYTES = 2_500_000
_SMALL_REPO_BYTES = 5_000_000
_LARGE_REPO_BYTES = 64_000_000
_WORTH_A_THREAD_BYTES = 200_000
_INACTIVE = {
    "RepoNotFound": Account.DELETED,
    "RepoDeactivated": Account.INACTIVE,
    "RepoTakendown": Account.INACTIVE,
    "RepoSuspended": Account.INACTIVE,
}


@dataclass(frozen=True, slots=True)
class RecordListing:
    cids: dict[str, str]  # by record key
    cut_short_by: RemoteError | None = None

    @classmethod
    def of(cls, cids: dict[str, str], most: int) -> RecordListing:
        too_many = TooLarge(f"the repo is over the limit of {most:,} puzzles") if len(cids) > most else None
        return cls({rkey: cid for rkey, cid in cids.items() if is_rkey(rkey)}, too_many)


class Repos:
    """Fetches from authors' repos. Any method can raise AccountInactive, as well as the client's errors."""

    def __init__(self, client: Client, resolver: Resolver, timing: Timing) -> None:
        self._client = client
        self._resolver = resolver
        self._timing = timing
        self._large_download = asyncio.Lock()
        # The limit that each repo was last found to be over, so that its download is not begun again and again.
        self._larger_than: TTLCache[str, int] = TTLCache(10_000, ttl=600, timer=uptime)

    async def record(self, uri: RecordUri, urgency: Urgency) -> ProvedRecord:
        options = RequestOptions(purpose=Purpose(urgency, uri.author), max_bytes=_PROOF_BYTES)
        params = {"did": uri.author, "collection": uri.collection, "rkey": uri.rkey}

        async def fetch(identity: Identity) -> ProvedRecord:
            reply = await self._client.query(identity.pds, "com.atproto.sync.getRecord", params, options)
            return Proof(reply.body, uri.author, identity.signing_key, reply.asked).record(uri)

        return await self._ask(uri.author, urgency, fetch)

    async def small_repo(self, author: str, urgency: Urgency, timeout: float | None = None) -> Proof:
        """Downloads a whole repo of up to 5 MB."""
        return await self._download(author, urgency, _SMALL_REPO_BYTES, timeout)

    @asynccontextmanager
    async def whole_repo(self, author: str, urgency: Urgency) -> AsyncIterator[Proof]:
        """Downloads a whole repo of up to 64 MB. Only one large repo is held in memory at a time."""
        try:
            small = await self.small_repo(author, urgency)
        except TooLarge:
            small = None
        if small:
            yield small
            return
        try:
            await asyncio.wait_for(self._large_download.acquire(), 1)
        except TimeoutError:
            raise HostBusy("another large repo is being downloaded", after(5)) from None
        try:
            yield await self._download(author, urgency, _LARGE_REPO_BYTES, self._timing.download_timeout)
        finally:
            self._large_download.release()

    async def current_rev(self, author: str, urgency: Urgency) -> str | None:
        """Returns the rev that the PDS reports. It is unsigned, so it may spare a fetch but never changes a record."""

        async def fetch(identity: Identity) -> str | None:
            asked, options = this_moment(), RequestOptions(purpose=Purpose(urgency, author))
            status = await repo_status(self._client, identity.pds, author, options)
            if not status.active:
                raise AccountInactive(Account.DELETED if status.status == "deleted" else Account.INACTIVE, asked)
            return status.rev if is_plausible_rev(status.rev, now()) else None

        return await self._ask(author, urgency, fetch)

    async def listing(self, author: str, collection: str, urgency: Urgency, most: int) -> RecordListing:
        """Lists a collection. That is unsigned too: it only says which records to fetch."""
        cids: dict[str, str] = {}
        options = RequestOptions(purpose=Purpose(urgency, author))
        identity = self._resolver.cached(author) or await self._resolver.resolve(author, options.purpose)
        try:
            async for page in list_records(self._client, identity.pds, author, collection, options):
                cids.update({record.rkey: record.cid[:100] for record in page if is_rkey(record.rkey)})
                if len(cids) > most:
                    break
        except RemoteError as error:
            # One record that the PDS cannot render fails the whole list, but not the download.
            try:
                async with self.whole_repo(author, urgency) as proof:
                    cids = await asyncio.to_thread(proof.listing, collection, most + 1)
            except RemoteError:
                return RecordListing(cids, error)
        return RecordListing.of(cids, most)

    async def _download(self, author: str, urgency: Urgency, max_bytes: int, timeout: float | None) -> Proof:
        if self._larger_than.get(author, 0) >= max_bytes:
            raise TooLarge(f"the repo is over the limit of {max_bytes:,} bytes")
        purpose = Purpose(urgency, author)
        options = RequestOptions(purpose=purpose, pool=Pool.DOWNLOADS, max_bytes=max_bytes, timeout=timeout)

        async def fetch(identity: Identity) -> Proof:
            reply = await self._client.query(identity.pds, "com.atproto.sync.getRepo", {"did": author}, options)
            if len(reply.body) < _WORTH_A_THREAD_BYTES:
                return Proof(reply.body, author, identity.signing_key, reply.asked)
            return await asyncio.to_thread(Proof, reply.body, author, identity.signing_key, reply.asked)

        try:
            return await self._ask(author, urgency, fetch)
        except TooLarge:
            self._larger_than[author] = max_bytes
            raise

    async def _ask(self, author: str, urgency: Urgency, fetch: Callable[[Identity], Awaitable[T]]) -> T:
        """Runs `fetch`. The key or the PDS may have changed, so a failure counts only against a fresh identity."""
        purpose = Purpose(urgency, author)
        cached = self._resolver.cached(author)
        if cached is None:
            return await _naming_refusals(fetch, await self._resolver.resolve(author, purpose))
        try:
            return await _naming_refusals(fetch, cached)
        except (Throttled, TooLarge):
            raise
        except RemoteError as error:
            try:
                fresh = await self._resolver.resolve(author, purpose)
            except (Unreachable, Throttled) as failed_lookup:
                # What the PDS said still speaks against a release, though it is not enough to withdraw anything.
                if isinstance(error, AccountInactive | RecordNotFound):
                    cause = f"{error}, but that cannot be checked: {failed_lookup.cause}"
                    raise Unverified(cause, failed_lookup.advice) from None
                raise error from None
            if fresh == cached:
                raise
        return await _naming_refusals(fetch, fresh)


async def _naming_refusals(fetch: Callable[[Identity], Awaitable[T]], identity: Identity) -> T:
    asked = this_moment()
    try:
        return await fetch(identity)
    except Refused as refusal:
        if refusal.status in (400, 404) and refusal.name in _INACTIVE:
            raise AccountInactive(_INACTIVE[refusal.name], asked) from None
        if refusal.status in (400, 404) and refusal.name == "RecordNotFound":
            raise RecordNotFound(refusal, asked) from None
        raise


class RepoStatus(BaseModel):
    did: str
    active: bool
    status: str | None = None
    rev: str | None = None


async def repo_status(client: Client, service: str, did: str, options: RequestOptions) -> RepoStatus:
    reply = await client.query(service, "com.atproto.sync.getRepoStatus", {"did": did}, options)
    status = reply.parse(RepoStatus)
    if status.did != did:
        raise BadReply(f"{reply.host} answered about another repo")
    return status


class ListedRecord(BaseModel):
    uri: str
    cid: str
    value: Any = None

    @property
    def rkey(self) -> str:
        return self.uri.rpartition("/")[2]


class _Records(BaseModel):
    records: list[ListedRecord]
    cursor: str | None = None


class _Repo(BaseModel):
    did: str


class _Repos(BaseModel):
    repos: list[_Repo]
    cursor: str | None = None


async def list_records(
    client: Client, pds: str, repo: str, collection: str, options: RequestOptions
) -> AsyncIterator[list[ListedRecord]]:
    pages = Pages()
    size = 100
    options = replace(options, max_bytes=_PAGE_BYTES)
    while pages.more:
        params: dict[str, str | int | None] = {
            "repo": repo,
            "collection": collection,
            "limit": size,
            "cursor": pages.cursor,
        }
        try:
            reply = await client.query(pds, "com.atproto.repo.listRecords", params, options)
        except TooLarge:
            # A page holds whole records, of up to 1 MB each.
            if size == 5:
                raise
            size = 5
            continue
        page = reply.parse(_Records)
        yield page.records
        pages.advance(page.cursor, empty=not page.records)


async def list_repos(client: Client, relay: str, collection: str) -> AsyncIterator[list[str]]:
    pages, options = Pages(), RequestOptions(purpose=Purpose(Urgency.RECONCILE), max_bytes=_PAGE_BYTES, trusted=True)
    while pages.more:
        params: dict[str, str | int | None] = {"collection": collection, "limit": 1000, "cursor": pages.cursor}
        page = (await client.query(relay, "com.atproto.sync.listReposByCollection", params, options)).parse(_Repos)
        yield [repo.did for repo in page.repos]
        pages.advance(page.cursor, empty=not page.repos)


class Pages:
    """Follows a cursor to the end of a list, and refuses a list that has no end."""

    def __init__(self) -> None:
        self.more = True
        self.cursor: str | None = None
        self._seen: set[int] = set()

    def advance(self, cursor: str | None, *, empty: bool) -> None:
        # An empty page can come before the end. Some hosts end a list with one that repeats the cursor.
        if empty and cursor == self.cursor:
            cursor = None
        if hash(cursor) in self._seen or len(self._seen) >= _MAX_PAGES:
            raise BadReply("the list's pages do not end")
        self._seen.add(hash(cursor))
        self.more = bool(cursor)
        self.cursor = cursor
