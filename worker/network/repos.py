"""Reads authors' repos from the PDS that each one's DID names."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from atproto_client import models
from cachetools import TTLCache

from worker.network.client import Client, Reply
from worker.network.identity import Identity, Resolver
from worker.network.listing import list_records
from worker.network.proof import Proof, Proved
from worker.network.transport import Terms, Urgency
from worker.puzzles.authors import Account
from worker.puzzles.names import RecordUri, is_plausible_rev, is_rkey
from worker.runtime.clock import now
from worker.runtime.errors import Refused, RemoteError, Throttled, TooLarge

_PROOF_BYTES = 2_500_000
_REPO_BYTES = 64_000_000
_DOWNLOADS = 4
_INACTIVE = {
    "RepoNotFound": Account.DELETED,
    "RepoDeactivated": Account.INACTIVE,
    "RepoTakendown": Account.INACTIVE,
    "RepoSuspended": Account.INACTIVE,
}

T = TypeVar("T")


class Inactive(Exception):
    """The word of the PDS that the author's freshly resolved DID names."""

    def __init__(self, account: Account) -> None:
        self.account = account


@dataclass(frozen=True, slots=True)
class Listing:
    cids: dict[str, str]
    cut_short_by: RemoteError | None = None


class Repos:
    def __init__(self, client: Client, resolver: Resolver) -> None:
        self._client, self._resolver = client, resolver
        self._downloads = asyncio.Semaphore(_DOWNLOADS)
        self._not_downloadable: TTLCache[str, bool] = TTLCache(10_000, ttl=600)

    async def record(self, uri: RecordUri, urgency: Urgency) -> Proved:
        async def fetch(identity: Identity) -> Proved:
            params = models.ComAtprotoSyncGetRecord.Params(did=uri.author, collection=uri.collection, rkey=uri.rkey)
            terms = Terms(max_bytes=_PROOF_BYTES, urgency=urgency)
            reply = await self._client.query(identity.pds, "com.atproto.sync.getRecord", params, terms)
            return Proof(reply.body, uri.author, identity.signing_key, _stood_at(reply, urgency)).record(uri)

        return await self._ask(uri.author, fetch)

    @asynccontextmanager
    async def whole(self, author: str, urgency: Urgency) -> AsyncIterator[Proof | None]:
        """The whole repo, or None if it cannot be had now. Only a few are held in memory at once."""

        async def fetch(identity: Identity) -> Proof:
            params = models.ComAtprotoSyncGetRepo.Params(did=author)
            terms = Terms(max_bytes=_REPO_BYTES, urgency=Urgency.OWN_BUDGET, slow=True)
            reply = await self._client.query(identity.pds, "com.atproto.sync.getRepo", params, terms)
            return await asyncio.to_thread(Proof, reply.body, author, identity.signing_key, _stood_at(reply, urgency))

        admitted = False
        if author not in self._not_downloadable:
            with suppress(TimeoutError):
                admitted = await asyncio.wait_for(self._downloads.acquire(), 1)
        if not admitted:
            yield None
            return
        try:
            try:
                proof = await self._ask(author, fetch)
            except RemoteError:
                proof = None
                self._not_downloadable[author] = True
            yield proof
        finally:
            self._downloads.release()

    async def current_rev(self, author: str, urgency: Urgency, *, afresh: bool) -> str | None:
        """Unsigned, so it may spare a fetch but never changes a record."""

        async def fetch(identity: Identity) -> str | None:
            method = models.ComAtprotoSyncGetRepoStatus
            reply = await self._client.query(
                identity.pds, "com.atproto.sync.getRepoStatus", method.Params(did=author), Terms(urgency=urgency)
            )
            status = reply.parse(method.Response)
            if status.did != author:
                raise RemoteError(f"{reply.host} answered about another repo")
            if not status.active:
                raise Inactive(Account.DELETED if status.status == "deleted" else Account.INACTIVE)
            return status.rev if is_plausible_rev(status.rev, now()) else None

        return await self._ask(author, fetch, afresh=afresh)

    async def listing(self, author: str, collection: str, most: int) -> Listing:
        """Unsigned too: it only says which records to fetch."""
        cids: dict[str, str] = {}
        identity = self._resolver.cached(author) or await self._resolver.identify(author)
        try:
            async for page in list_records(self._client, identity.pds, author, collection, Terms()):
                cids.update({record.rkey: record.cid[:100] for record in page if is_rkey(record.rkey)})
                if len(cids) > most:
                    break
        except RemoteError as error:
            # One record that the PDS cannot render fails the whole list, but not the download.
            async with self.whole(author, Urgency.ROUTINE) as proof:
                if proof is None:
                    return Listing(cids, error)
                cids = await asyncio.to_thread(proof.listing, collection)
        return Listing(cids, TooLarge(f"the repo is over the limit of {most:,} puzzles") if len(cids) > most else None)

    async def _ask(self, author: str, fetch: Callable[[Identity], Awaitable[T]], *, afresh: bool = False) -> T:
        """A key may have been rotated or the repo moved, so a failure counts only against a fresh identity."""
        cached = None if afresh else self._resolver.cached(author)
        if cached is None:
            return await _heeding_status(fetch, await self._resolver.identify(author))
        try:
            return await _heeding_status(fetch, cached)
        except Throttled:
            raise
        except (RemoteError, Inactive):
            fresh = await self._resolver.identify(author)
            if fresh == cached:
                raise
        return await _heeding_status(fetch, fresh)


def _stood_at(reply: Reply, urgency: Urgency) -> datetime:
    """A slow proof is as old as its request. Only a confirmation counts from its reply, or a slow host gives none."""
    return reply.at if urgency is Urgency.URGENT else reply.asked_at


async def _heeding_status(fetch: Callable[[Identity], Awaitable[T]], identity: Identity) -> T:
    try:
        return await fetch(identity)
    except Refused as refusal:
        if refusal.status in (400, 404) and refusal.name in _INACTIVE:
            raise Inactive(_INACTIVE[refusal.name]) from None
        raise
