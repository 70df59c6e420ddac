"""Reads and writes an author's puzzle records. No write overwrites a change that was made since the read."""

from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from worker.network.client import Client, Reply
from worker.network.repos import ListedRecord, list_records
from worker.network.session import PdsSession
from worker.puzzles.names import RecordUri
from worker.runtime.errors import Refused, WorkerError


@dataclass(frozen=True, slots=True)
class OwnRecord:
    uri: RecordUri
    cid: str
    fields: dict[str, Any] = field(repr=False)


class OwnRepo:
    def __init__(self, client: Client, session: PdsSession, did: str, collection: str) -> None:
        self._client = client
        self._session = session
        self.did = did
        self._collection = collection

    def uri(self, rkey: str) -> RecordUri:
        return RecordUri(self.did, self._collection, rkey)

    async def read(self, rkey: str) -> OwnRecord | None:
        session = self._session
        try:
            reply = await self._client.query(
                session.url, "com.atproto.repo.getRecord", self._place(rkey), session.options
            )
        except Refused as refusal:
            if refusal.name != "RecordNotFound":
                raise
            return None
        return self._record(reply.parse(ListedRecord))

    async def read_all(self) -> list[OwnRecord]:
        pages = list_records(self._client, self._session.url, self.did, self._collection, self._session.options)
        return [self._record(listed) async for page in pages for listed in page]

    async def write(self, rkey: str, fields: dict[str, Any], before: OwnRecord | None) -> OwnRecord:
        """Writes a record in place of `before`, which is None if there was no record."""
        reply = await self._swap("putRecord", rkey, before.cid if before else None, {"record": fields})
        return OwnRecord(self.uri(rkey), reply.parse(ListedRecord).cid, fields)

    async def delete(self, record: OwnRecord) -> None:
        await self._swap("deleteRecord", record.uri.rkey, record.cid, {})

    async def _swap(self, verb: str, rkey: str, cid: str | None, data: dict[str, Any]) -> Reply:
        method, data = f"com.atproto.repo.{verb}", self._place(rkey) | data
        try:
            return await self._session.call(method, data | {"swapRecord": cid})
        except Refused as refusal:
            if refusal.name == "InvalidSwap":
                raise _changed(rkey) from None
            if refusal.status != HTTPStatus.BAD_REQUEST or b"swapRecord" not in refusal.body:
                raise
        # Some PDSes, such as arroba, refuse `swapRecord`. Reading again leaves only a moment for another write.
        current = await self.read(rkey)
        if (current and current.cid) != cid:
            raise _changed(rkey)
        return await self._session.call(method, data)

    def _place(self, rkey: str) -> dict[str, str]:
        return {"repo": self.did, "collection": self._collection, "rkey": rkey}

    def _record(self, listed: ListedRecord) -> OwnRecord:
        return OwnRecord(self.uri(listed.rkey), listed.cid, listed.value if isinstance(listed.value, dict) else {})


def _changed(rkey: str) -> WorkerError:
    return WorkerError(
        f"something else changed the record {rkey} after this command read it, so it was left as it is; "
        "see `my list`, and run the command again if you still mean it"
    )
