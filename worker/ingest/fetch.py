"""Fetches a proof of each record from its author's PDS, has the record validated, and stores it."""

from __future__ import annotations

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from worker.ingest.quotas import Quotas, Room
from worker.ingest.validate import Validator
from worker.network.proof import Proof
from worker.network.rationing import Urgency
from worker.network.repos import Repos
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.clue_memory import StoredClues
from worker.puzzles.names import RecordUri
from worker.puzzles.record import next_default_publish_at
from worker.puzzles.release_rule import Objection, ProvedRecord
from worker.puzzles.times import Moment
from worker.runtime.batching import Batcher, in_chunks
from worker.runtime.clock import now
from worker.runtime.errors import (
    AccountInactive,
    BadProof,
    BadReply,
    IncompleteProof,
    OlderProof,
    OverQuota,
    RecordNotFound,
    Refused,
    RemoteError,
    StoreBug,
    Throttled,
    Unreachable,
)
from worker.services import Services
from worker.state.accounts import Accounts
from worker.state.evidence import Evidence
from worker.state.revisions import RecordUpdate, UpdateResult, store_missing, store_updates
from worker.state.transitions import Transitions
from worker.store.puzzles import StoredState, stored_states

_Stored = tuple[StoredState | None, StoredClues]
_WORTH_A_DOWNLOAD = 64
_SINGLES_AT_ONCE = {Urgency.CONFIRM: 16, Urgency.CHANGE: 4, Urgency.RECONCILE: 4}
_SINGLES_PER_CALL = 200
_RECORDS_PER_SAVE = 100
_BYTES_PER_SAVE = 2_000_000


@dataclass(frozen=True, slots=True)
class Gone:
    """The account is inactive, or the PDS denies having the record. The puzzle is withdrawn without a proof."""


@dataclass(frozen=True, slots=True)
class Failed:
    error: RemoteError | StoreBug


# A proved record stands for a good proof that the store agrees with.
Outcome = ProvedRecord | Gone | Failed


Outcomes = dict[RecordUri, Outcome]


class Fetcher:
    def __init__(self, repos: Repos, saver: ProofSaver, accounts: Accounts) -> None:
        self._repos = repos
        self._saver = saver
        self._accounts = accounts

    @property
    def store_backlog(self) -> int:
        return self._saver.backlog

    async def fetch(
        self, author: str, uris: Sequence[RecordUri], urgency: Urgency, forced: Collection[RecordUri] = ()
    ) -> Outcomes:
        """Fetches and stores one author's records. Leaves out those that it did not get to in this call."""
        outcomes: Outcomes = {}
        try:
            if len(uris) >= _WORTH_A_DOWNLOAD:
                outcomes |= await self._fetch_together(author, uris, urgency, forced)
            outcomes |= await self._fetch_singly([uri for uri in uris if uri not in outcomes], urgency, forced)
            if unproved := {uri: outcome for uri, outcome in outcomes.items() if _host_cannot_prove(outcome)}:
                outcomes |= await self._prove_from_whole_repo(author, unproved, urgency, forced)
        except AccountInactive as inactive:
            stands = await self._accounts.report(author, inactive.account, inactive.asked)
            return dict.fromkeys(uris, Gone() if stands else Failed(inactive))
        return outcomes

    async def take_from(self, proof: Proof, uris: Sequence[RecordUri], forced: Collection[RecordUri] = ()) -> Outcomes:
        """Stores records from a whole repo. Leaves out those that it does not prove."""
        outcomes: Outcomes = {}
        batch, size = [], 0
        for uri in uris:
            with suppress(BadProof):
                batch.append(proof.record(uri))
                size += len(batch[-1].raw)
            if len(batch) >= _RECORDS_PER_SAVE or size >= _BYTES_PER_SAVE:
                outcomes |= await self._saver.save(batch, forced)
                batch, size = [], 0
        return outcomes | await self._saver.save(batch, forced)

    async def _fetch_together(
        self, author: str, uris: Sequence[RecordUri], urgency: Urgency, forced: Collection[RecordUri]
    ) -> Outcomes:
        try:
            if urgency is Urgency.CONFIRM:
                # A release cannot wait long for a download. This much leaves time to fetch the records singly.
                seconds = min(1 + len(uris) / 500, 4)
                return await self.take_from(await self._repos.small_repo(author, urgency, seconds), uris)
            async with self._repos.whole_repo(author, urgency) as proof:
                return await self.take_from(proof, uris, forced)
        except RemoteError:
            return {}

    async def _fetch_singly(
        self, uris: Sequence[RecordUri], urgency: Urgency, forced: Collection[RecordUri]
    ) -> Outcomes:
        if not uris:
            return {}
        outcomes: Outcomes = {}
        # The first goes alone: it resolves the DID, and shows whether the PDS answers at all.
        for chunk in (uris[:1], *in_chunks(uris[1:_SINGLES_PER_CALL], _SINGLES_AT_ONCE[urgency])):
            results = await asyncio.gather(*(self._repos.record(uri, urgency) for uri in chunk), return_exceptions=True)
            proved = [result for result in results if isinstance(result, ProvedRecord)]
            outcomes |= await self._saver.save(proved, forced)
            for uri, result in zip(chunk, results, strict=True):
                if isinstance(result, RemoteError) and not isinstance(result, AccountInactive):
                    outcomes[uri] = Failed(result)
                elif isinstance(result, BaseException):
                    raise result
            if all(isinstance(result, Unreachable | Throttled) for result in results):
                # The author's other records would fail in the same way.
                return dict.fromkeys(uris, outcomes[chunk[0]]) | outcomes
        return outcomes

    async def _prove_from_whole_repo(
        self, author: str, unproved: Outcomes, urgency: Urgency, forced: Collection[RecordUri]
    ) -> Outcomes:
        outcomes: Outcomes = {}
        try:
            async with self._repos.whole_repo(author, urgency) as proof:
                outcomes = await self.take_from(proof, list(unproved), forced)
        except AccountInactive:
            raise
        except Throttled as throttled:
            # A proof is only a wait away, so a 500 must not pass for a host that gives no useful answer.
            outcomes = {uri: Failed(throttled) for uri, failure in unproved.items() if _is_500_or_501(failure)}
        except RemoteError:
            pass
        for uri, failure in unproved.items():
            if uri not in outcomes and isinstance(failure, Failed) and isinstance(failure.error, RecordNotFound):
                outcomes[uri] = await self._saver.save_missing(uri, failure.error.asked)
        return outcomes


def objection_from(error: Exception) -> Objection | None:
    """Returns what a PDS's answer says against the stored record, if it is a refusal or a proof that does not hold."""
    match error:
        case OlderProof():
            return Objection.OLDER_PROOF
        case BadReply():
            return Objection.BAD_PROOF
        case Refused() if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return Objection.REFUSED
    return None


def _host_cannot_prove(outcome: Outcome) -> bool:
    """Says whether the PDS works, but has no proof of this one record. Some answer 500 for a record that is absent."""
    error = outcome.error if isinstance(outcome, Failed) else None
    return isinstance(error, RecordNotFound | IncompleteProof) or _is_500_or_501(outcome)


def _is_500_or_501(outcome: Outcome) -> bool:
    statuses = (HTTPStatus.INTERNAL_SERVER_ERROR, HTTPStatus.NOT_IMPLEMENTED)
    return isinstance(outcome, Failed) and isinstance(outcome.error, Refused) and outcome.error.status in statuses


class ProofSaver:
    def __init__(
        self,
        services: Services,
        *,
        transitions: Transitions,
        evidence: Evidence,
        validator: Validator,
        quotas: Quotas,
        policy: AuthorPolicy,
    ) -> None:
        self._transitions = transitions
        self._evidence = evidence
        self._validator = validator
        self._quotas = quotas
        self._policy = policy
        self._timing = services.timing
        self._states: Batcher[str, _Stored] = Batcher(lambda ids: services.database.read(stored_states, ids))
        self._updates = Batcher(self._store)

    @property
    def backlog(self) -> int:
        """How many records wait for the store."""
        return self._states.backlog + self._updates.backlog

    async def save(self, records: Sequence[ProvedRecord], forced: Collection[RecordUri]) -> Outcomes:
        """Stores records of one author. Those that are `forced` are validated even if they are stored already."""
        outcomes: Outcomes = {}
        for record in records:
            outcomes[record.uri] = record.without_content()
            # At once, so that a proof that disagrees stops a release even before it is stored.
            self._evidence.add_proof(record)
            if record.took <= self._timing.confirm_life:
                self._evidence.end_outage(record.uri.author)
        while records:
            pending = await self._prepare(records, forced, outcomes)
            results = await self._updates.submit_all(pending)
            records = []
            for update, result in zip(pending, results, strict=True):
                if result is UpdateResult.CONFLICTED:
                    records.append(update.record)
                elif result is not UpdateResult.STORED:
                    outcomes[update.record.uri] = Failed(result if isinstance(result, StoreBug) else OlderProof())
        return outcomes

    async def save_missing(self, uri: RecordUri, asked: Moment) -> Outcome:
        self._evidence.forget_proof(uri.id)
        try:
            await self._transitions.apply([uri.id], partial(store_missing, uri=uri, asked_at=asked.wall))
        except StoreBug as bug:
            return Failed(bug)
        return Gone()

    async def _prepare(
        self, records: Sequence[ProvedRecord], forced: Collection[RecordUri], outcomes: Outcomes
    ) -> list[RecordUpdate]:
        """Returns the updates to make, and puts the failures in `outcomes`."""
        author = records[0].uri.author
        room = None
        pending = []
        for record, stored in zip(records, await self._states.submit_all([r.uri.id for r in records]), strict=True):
            if isinstance(stored, StoreBug):
                outcomes[record.uri] = Failed(stored)
                continue
            state, published = stored
            if record.cid is None or (
                state and record.uri not in forced and self._validator.is_current(state, record.cid)
            ):
                pending.append(RecordUpdate(record, state or StoredState(now()), None))
            elif state or self._policy.allows(author):
                room = room or await self._quotas.room(author)
                try:
                    pending.append(await self._validate(record, record.cid, state, published, room))
                except OverQuota as error:
                    outcomes[record.uri] = Failed(error)
        return pending

    async def _validate(
        self, record: ProvedRecord, cid: str, state: StoredState | None, published: StoredClues, room: Room
    ) -> RecordUpdate:
        if state is None:
            room.take_puzzle()
            state = StoredState(now())
        default = state.default_publish_at
        if cid != state.latest_cid:
            default = next_default_publish_at(state.publish_at, default, now())
        revision = await self._validator.validate(record.uri.author, cid, record.raw, state, published, default)
        return RecordUpdate(record, state, room.fit(revision, state))

    async def _store(self, updates: list[RecordUpdate]) -> list[UpdateResult]:
        ids = {update.record.uri.id for update in updates}
        return await self._transitions.apply(ids, partial(store_updates, updates=updates))
