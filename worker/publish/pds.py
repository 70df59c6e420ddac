"""The PDS output: a `us.puzzling.publication` record for each live puzzle, in the site's repo."""

from __future__ import annotations

import asyncio
import json
import sys
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from typing import Any

from prometheus_client import Gauge
from pydantic import BaseModel

from worker.network.client import Client, Reply, RequestOptions
from worker.network.rationing import Budget, Pool, Purpose, Urgency
from worker.network.repos import ListedRecord, list_records
from worker.network.session import PdsSession
from worker.publish.delivery import WriteResult, is_about_content
from worker.puzzles.names import is_puzzle_id
from worker.puzzles.publication import PUBLICATIONS, Publication
from worker.runtime.batching import in_chunks
from worker.runtime.clock import now
from worker.runtime.errors import BadReply, BudgetSpent, LoginRefused, RecordHidden, Refused, RemoteError, Throttled
from worker.runtime.tasks import Writes
from worker.settings import Pds
from worker.store.deliveries import Copy, Write
from worker.store.outputs import Place

CREATE = 3
UPDATE = 2
DELETE = 1
_TAKEDOWN_RESERVE = 0.05
# Others may write to the same account, so an older figure is not built on.
_TRUSTED_FOR = timedelta(seconds=30)
_REQUEST_BYTES = 990_000
_BYTES_AROUND_A_WRITE = 300
_ATTEMPTS_IN_BATCHES = 2
_UNKNOWN_EDITION = "unknown"  # of a record that cannot be read. It equals no true edition, so it is replaced


class SitePds:
    """Writes publications singly or in batches.

    `putRecord` and `deleteRecord` are safe to repeat. `applyWrites` is many times faster, but fails whole if it
    creates what exists or changes what does not; so whatever is in doubt is looked up before it joins a batch.
    """

    name = "pds"

    def __init__(self, client: Client, session: PdsSession, budget: WriteBudget, writes: Writes) -> None:
        self._writes = writes
        self._client = client
        self._session = session
        self._budget = budget
        self._in_refused_batch: set[str] = set()

    async def write(self, writes: Sequence[Write]) -> list[WriteResult]:
        first = writes[0]
        takedown = first.publication is None
        allowance = self._budget.allowance(takedown=takedown)
        repo = await self._session.did()
        alike = [c for c in writes if (c.publication is None) == takedown and not self._goes_alone(c)]
        batch = [] if self._goes_alone(first) else _as_many_as_fit(alike, allowance)
        if len(batch) < 2:
            self._in_refused_batch.discard(first.puzzle_id)
            return [await self._write_one(repo, first)]

        checked = await self._with_doubts_resolved(repo, batch)
        needless = [WriteResult(write) for write in checked if write.actual == write.wanted]
        batch = _as_many_as_fit([write for write in checked if write.actual != write.wanted], allowance)
        if not batch:
            return needless
        data = {"repo": repo, "writes": [_batched_write(write) for write in batch]}
        reply = await self._send("applyWrites", data, sum(map(_points, batch)))
        error = reply if isinstance(reply, RemoteError) else None
        if error and is_about_content(error) and not takedown:
            # The reply does not say which of them is at fault.
            self._in_refused_batch.update(write.puzzle_id for write in batch)
            return needless
        return needless + [WriteResult(write, error) for write in batch]

    async def locate(self) -> Place:
        return place_of_account(self._session.account, await self._session.did())

    async def survives(self, *, was_used: bool) -> bool:
        if was_used:
            return True
        async with aclosing(self.copies()) as pages:
            async for page in pages:
                if page:
                    return True
        return False

    async def repair(self) -> None:
        pass

    async def copies(self) -> AsyncGenerator[list[Copy]]:
        repo = await self._session.did()  # the login says which host to ask
        options = self._reading(Urgency.RECONCILE)
        async for page in list_records(self._client, self._session.url, repo, PUBLICATIONS, options):
            yield [_copy_of(record) for record in page if is_puzzle_id(record.rkey)]

    def _goes_alone(self, write: Write) -> bool:
        return write.attempts >= _ATTEMPTS_IN_BATCHES or write.puzzle_id in self._in_refused_batch

    async def _write_one(self, repo: str, write: Write) -> WriteResult:
        place = {"repo": repo, "collection": PUBLICATIONS, "rkey": write.puzzle_id}
        if write.publication is None:
            reply = await self._send("deleteRecord", place, DELETE)
            # An earlier attempt may have landed, and some hosts refuse to delete what is not there.
            if isinstance(reply, RemoteError) and says_absent(reply) and not await self._look_up(repo, write.puzzle_id):
                return WriteResult(write)
        else:
            reply = await self._send("putRecord", {**place, "record": write.publication.to_record()}, UPDATE)
            # The PDS had this very record. If it did not list it, its moderators may have taken it down.
            if isinstance(reply, Reply) and _made_no_commit(reply) and not await self._look_up(repo, write.puzzle_id):
                return WriteResult(
                    write, RecordHidden(f"{reply.host} holds the record but hides it; ask its moderators")
                )
        return WriteResult(write, reply if isinstance(reply, RemoteError) else None)

    async def _send(self, method: str, data: Mapping[str, object], points: int) -> Reply | RemoteError:
        """Makes a write, and returns its reply or its error. Raises the error if no write can be made now."""
        try:
            reply = await self._writes.run(self.name, partial(self._session.call, f"com.atproto.repo.{method}", data))
        except LoginRefused:
            raise
        except Throttled as throttled:
            self._budget.exhausted(throttled.until)
            raise
        except RemoteError as error:
            self._budget.charge(points)
            return error
        self._budget.heard(reply.budget)
        return reply

    def _reading(self, urgency: Urgency) -> RequestOptions:
        return replace(self._session.options, pool=Pool.READS, purpose=Purpose(urgency))

    async def _with_doubts_resolved(self, repo: str, writes: Sequence[Write]) -> list[Write]:
        actual: dict[str, str | None] = {}
        doubtful = [write.puzzle_id for write in writes if write.attempts or write.actual == write.wanted]
        for ids in in_chunks(doubtful, 8):
            for puzzle_id, found in zip(
                ids, await asyncio.gather(*(self._look_up(repo, i) for i in ids), return_exceptions=True), strict=True
            ):
                if isinstance(found, BaseException):
                    raise found
                actual[puzzle_id] = found
        return [replace(write, actual=actual.get(write.puzzle_id, write.actual)) for write in writes]

    async def _look_up(self, repo: str, puzzle_id: str) -> str | None:
        """Returns the edition that the repo shows, or None if it shows none."""
        params, options = {"repo": repo, "collection": PUBLICATIONS, "rkey": puzzle_id}, self._reading(Urgency.CONFIRM)
        try:
            reply = await self._client.query(self._session.url, "com.atproto.repo.getRecord", params, options)
        except Refused as refusal:
            return None if says_absent(refusal) else _UNKNOWN_EDITION
        return _copy_of(reply.parse(ListedRecord)).edition


class WriteBudget:
    """Keeps to the points of the site's PDS, which charges failed writes too, and a refused batch costs the hour."""

    def __init__(self, gauge: Gauge) -> None:
        self._gauge = gauge
        self._budget: Budget | None = None
        self._unlimited = False

    def allowance(self, *, takedown: bool) -> int:
        """Returns the points that a batch may cost. With 0, make a single write, whose reply tells what is left."""
        budget, moment = self._budget, now()
        if budget is None or not budget.seen_at <= moment < budget.reset_at:
            return sys.maxsize if self._unlimited else 0
        spare = budget.spare(0 if takedown else _TAKEDOWN_RESERVE)
        if spare < (DELETE if takedown else UPDATE):
            raise BudgetSpent("the write budget of the site's PDS is used up until it resets", budget.reset_at)
        return spare if moment - budget.seen_at < _TRUSTED_FOR else 0

    def heard(self, budget: Budget | None) -> None:
        self._budget = budget
        self._unlimited = budget is None
        self._gauge.set(budget.remaining if budget else float("nan"))

    def charge(self, points: int) -> None:
        if self._budget:
            self.heard(replace(self._budget, remaining=max(self._budget.remaining - points, 0)))

    def exhausted(self, until: datetime) -> None:
        self.heard(Budget(0, 0, until, now()))


class _PutReply(BaseModel):
    commit: Any = None


def place_of_account(account: Pds, did: str | None = None) -> Place:
    return Place(kind="pds", address=account.url.rstrip("/"), login=account.identifier, did=did)


def _copy_of(record: ListedRecord) -> Copy:
    with suppress(ValueError):
        publication = Publication.from_record(record.value)
        if publication.uri.id == record.rkey:
            return Copy(record.rkey, publication.edition, publication)
    return Copy(record.rkey, _UNKNOWN_EDITION)


def _points(write: Write) -> int:
    return DELETE if write.publication is None else CREATE if write.actual is None else UPDATE


def _as_many_as_fit(writes: Sequence[Write], points: int) -> list[Write]:
    fitting, room = [], _REQUEST_BYTES
    for write in writes:
        points -= _points(write)
        record = write.publication and write.publication.to_record()
        room -= _BYTES_AROUND_A_WRITE + len(json.dumps(record, ensure_ascii=False).encode())
        if points < 0 or room < 0:
            break
        fitting.append(write)
    return fitting


def _batched_write(write: Write) -> dict[str, Any]:
    action = "delete" if write.publication is None else "create" if write.actual is None else "update"
    place = {"$type": f"com.atproto.repo.applyWrites#{action}", "collection": PUBLICATIONS, "rkey": write.puzzle_id}
    return {**place, "value": write.publication.to_record()} if write.publication else place


def says_absent(error: Exception) -> bool:
    return isinstance(error, Refused) and (error.name == "RecordNotFound" or error.status == HTTPStatus.NOT_FOUND)


def _made_no_commit(reply: Reply) -> bool:
    with suppress(BadReply):
        return reply.parse(_PutReply).commit is None
    return False
