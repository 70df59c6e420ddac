"""The PDS output: a `us.puzzling.publication` record for each live puzzle, in the site's repo."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from atproto_client import models
from atproto_client.models.base import DataModelBase

from worker.network.client import Client
from worker.network.listing import ListedRecord, list_records
from worker.network.session import Session, WrongLogin, is_about_login
from worker.network.transport import Urgency
from worker.publish.output import Outcome
from worker.publish.write_budget import CREATE, DELETE, UPDATE, WriteBudget
from worker.puzzles.names import is_puzzle_id
from worker.puzzles.publication import PUBLICATIONS, Publication
from worker.runtime.errors import Refused, RemoteError, Throttled
from worker.store.audit import Holding
from worker.store.database import in_chunks
from worker.store.deliveries import Change

_REQUEST_BYTES = 990_000
_BYTES_AROUND_A_WRITE = 300
_ATTEMPTS_IN_BATCHES = 2
_NOT_A_PUBLICATION = "?"


class SitePds:
    """`putRecord` and `deleteRecord` are safe to repeat. `applyWrites` is many times faster, but fails whole if it
    creates what exists or changes what does not; so whatever is in doubt is looked up before it joins a batch.
    """

    name = "pds"

    def __init__(self, client: Client, session: Session, budget: WriteBudget) -> None:
        self._client, self._session, self._budget = client, session, budget
        self._in_refused_batch: set[str] = set()

    async def write(self, changes: Sequence[Change]) -> list[Outcome]:
        first = changes[0]
        takedown = first.publication is None
        allowance = self._budget.allowance(takedown=takedown)
        repo = await self._session.did()
        alike = [c for c in changes if (c.publication is None) == takedown and not self._goes_alone(c)]
        batch = [] if self._goes_alone(first) else _as_many_as_fit(alike, allowance)
        if len(batch) < 2:
            self._in_refused_batch.discard(first.puzzle_id)
            return await self._send([first], *_single_write(repo, first), DELETE if takedown else UPDATE)

        checked = await self._checked(repo, batch)
        needless = [Outcome(change) for change in checked if change.held == change.wanted]
        batch = _as_many_as_fit([change for change in checked if change.held != change.wanted], allowance)
        if not batch:
            return needless
        data = models.ComAtprotoRepoApplyWrites.Data(repo=repo, writes=[_batched_write(change) for change in batch])
        outcomes = await self._send(batch, "applyWrites", data, sum(map(_points, batch)))
        if outcomes[0].permanent:
            # The reply does not say which of them is at fault.
            self._in_refused_batch.update(change.puzzle_id for change in batch)
            return needless
        return needless + outcomes

    async def holdings(self) -> AsyncIterator[list[Holding]]:
        terms = replace(self._session.terms, urgency=Urgency.ROUTINE)
        async for page in list_records(self._client, self._session.url, await self._session.did(), PUBLICATIONS, terms):
            yield [_holding(record) for record in page if is_puzzle_id(record.rkey)]

    def _goes_alone(self, change: Change) -> bool:
        return change.attempts >= _ATTEMPTS_IN_BATCHES or change.puzzle_id in self._in_refused_batch

    async def _send(self, changes: Sequence[Change], method: str, data: DataModelBase, points: int) -> list[Outcome]:
        try:
            reply = await self._session.call(f"com.atproto.repo.{method}", data)
        except WrongLogin:
            raise
        except Throttled as throttled:
            self._budget.exhausted(throttled.until)
            raise
        except RemoteError as error:
            self._budget.charge(points)
            # A takedown is never given up.
            permanent = _is_about_content(error) and changes[0].publication is not None
            return [Outcome(change, str(error), permanent) for change in changes]
        self._budget.heard(reply.budget)
        return [Outcome(change) for change in changes]

    async def _checked(self, repo: str, changes: Sequence[Change]) -> list[Change]:
        held: dict[str, str | None] = {}
        doubtful = [change.puzzle_id for change in changes if change.attempts or change.held == change.wanted]
        for ids in in_chunks(doubtful, 8):
            for puzzle_id, found in zip(
                ids, await asyncio.gather(*(self._look_up(repo, i) for i in ids), return_exceptions=True), strict=True
            ):
                if isinstance(found, BaseException):
                    raise found
                held[puzzle_id] = found
        return [replace(change, held=held.get(change.puzzle_id, change.held)) for change in changes]

    async def _look_up(self, repo: str, puzzle_id: str) -> str | None:
        params = models.ComAtprotoRepoGetRecord.Params(repo=repo, collection=PUBLICATIONS, rkey=puzzle_id)
        terms = replace(self._session.terms, urgency=Urgency.URGENT)
        try:
            reply = await self._client.query(self._session.url, "com.atproto.repo.getRecord", params, terms)
        except Refused as refusal:
            return None if refusal.name == "RecordNotFound" else _NOT_A_PUBLICATION
        return _holding(reply.parse(ListedRecord)).edition


def _holding(record: ListedRecord) -> Holding:
    with suppress(ValueError):
        publication = Publication.from_record(record.value)
        if publication.uri.id == record.rkey:
            return Holding(record.rkey, publication.edition, publication)
    return Holding(record.rkey, _NOT_A_PUBLICATION)


def _points(change: Change) -> int:
    return DELETE if change.publication is None else CREATE if change.held is None else UPDATE


def _as_many_as_fit(changes: Sequence[Change], points: int) -> list[Change]:
    fitting, room = [], _REQUEST_BYTES
    for change in changes:
        points -= _points(change)
        record = change.publication and change.publication.to_record()
        room -= _BYTES_AROUND_A_WRITE + len(json.dumps(record, ensure_ascii=False).encode())
        if points < 0 or room < 0:
            break
        fitting.append(change)
    return fitting


def _single_write(repo: str, change: Change) -> tuple[str, DataModelBase]:
    place: dict[str, Any] = {"repo": repo, "collection": PUBLICATIONS, "rkey": change.puzzle_id}
    if change.publication is None:
        return "deleteRecord", models.ComAtprotoRepoDeleteRecord.Data(**place)
    return "putRecord", models.ComAtprotoRepoPutRecord.Data(**place, record=change.publication.to_record())


def _batched_write(change: Change) -> Any:
    writes = models.ComAtprotoRepoApplyWrites
    if change.publication is None:
        return writes.Delete(collection=PUBLICATIONS, rkey=change.puzzle_id)
    write = writes.Create if change.held is None else writes.Update
    return write(collection=PUBLICATIONS, rkey=change.puzzle_id, value=change.publication.to_record())


def _is_about_content(error: RemoteError) -> bool:
    """Whether the same write would be refused again, whatever became of the login, the account or a proxy."""
    if not isinstance(error, Refused) or is_about_login(error):
        return False
    return error.status in (400, 413, 422) and not error.name.startswith(("Repo", "Account"))
