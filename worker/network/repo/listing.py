"""Lists that come a page at a time: a repo's records, and a relay's repos."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from worker.network.http.client import Client, RequestOptions
from worker.network.http.rationing import Purpose, Urgency
from worker.runtime.errors import BadReply, TooLarge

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


class _Repo(BaseModel):
    did: str


class _Repos(BaseModel):
    repos: list[_Repo]
    cursor: str | None = None


async def list_records(
    client: Client, pds: str, repo: str, collection: str, options: RequestOptions
) -> AsyncIterator[list[ListedRecord]]:
    pages, size, options = Pages(), 100, replace(options, max_bytes=_PAGE_BYTES)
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
        pages.turn(page.cursor if page.records else None)


async def list_repos(client: Client, relay: str, collection: str) -> AsyncIterator[list[str]]:
    pages, options = Pages(), RequestOptions(purpose=Purpose(Urgency.RECONCILE), max_bytes=_PAGE_BYTES, trusted=True)
    while pages.more:
        params: dict[str, str | int | None] = {"collection": collection, "limit": 1000, "cursor": pages.cursor}
        page = (await client.query(relay, "com.atproto.sync.listReposByCollection", params, options)).parse(_Repos)
        yield [repo.did for repo in page.repos]
        pages.turn(page.cursor if page.repos else None)


class Pages:
    """Follows a cursor to the end of a list, and refuses a list that has no end."""

    def __init__(self) -> None:
        self.more = True
        self.cursor: str | None = None
        self._seen: set[int] = set()

    def turn(self, cursor: str | None) -> None:
        if hash(cursor) in self._seen or len(self._seen) >= _MAX_PAGES:
            raise BadReply("the list's pages do not end")
        self._seen.add(hash(cursor))
        self.more, self.cursor = bool(cursor), cursor
