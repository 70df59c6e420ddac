"""Lists that come a page at a time: a repo's records, and a relay's repos."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

import httpx
from atproto_client import models
from pydantic import BaseModel

from worker.network.client import Client
from worker.network.transport import Terms
from worker.runtime.errors import RemoteError, TooLarge

_PAGE_BYTES = 8_000_000
_MAX_PAGES = 5000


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


async def list_records(
    client: Client, pds: str, repo: str, collection: str, terms: Terms
) -> AsyncIterator[list[ListedRecord]]:
    pages, size = _Pages(), 100
    while pages.more:
        params = models.ComAtprotoRepoListRecords.Params(
            repo=repo, collection=collection, limit=size, cursor=pages.cursor
        )
        try:
            reply = await client.query(
                pds, "com.atproto.repo.listRecords", params, replace(terms, max_bytes=_PAGE_BYTES)
            )
        except TooLarge:
            # A page holds whole records, of up to 1 MB each.
            if size == 5:
                raise
            size = 5
            continue
        page = reply.parse(_Records)
        yield page.records
        pages.turn(page.cursor if page.records else None)


async def list_repos(client: Client, relay: str, collection: str) -> AsyncIterator[list[str]]:
    pages, method = _Pages(), models.ComAtprotoSyncListReposByCollection
    terms = Terms(max_bytes=_PAGE_BYTES, trusted=httpx.URL(relay))
    while pages.more:
        params = method.Params(collection=collection, limit=1000, cursor=pages.cursor)
        reply = await client.query(relay, "com.atproto.sync.listReposByCollection", params, terms)
        page = reply.parse(method.Response)
        yield [repo.did for repo in page.repos]
        pages.turn(page.cursor if page.repos else None)


class _Pages:
    def __init__(self) -> None:
        self.more = True
        self.cursor: str | None = None
        self._seen: set[int] = set()

    def turn(self, cursor: str | None) -> None:
        if hash(cursor) in self._seen or len(self._seen) >= _MAX_PAGES:
            raise RemoteError("the list's pages do not end")
        self._seen.add(hash(cursor))
        self.more, self.cursor = bool(cursor), cursor
