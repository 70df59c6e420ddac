"""Validates proved records, and stores them in batches that many authors share."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from worker.ingest.outcomes import Failed, Fetched, Gone, Outcome
from worker.ingest.quotas import Quotas, Room
from worker.ingest.validate import Validator
from worker.network.proof import ProvedRecord
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.clue_memory import StoredClues
from worker.puzzles.names import RecordUri
from worker.puzzles.record import next_default_publish_at
from worker.runtime.batching import Batcher
from worker.runtime.clock import Moment, now
from worker.runtime.errors import OlderProof, OverQuota, StoreBug
from worker.runtime.timing import Timing
from worker.state.evidence import Evidence
from worker.state.revisions import RecordUpdate, UpdateResult, store_missing, store_updates
from worker.state.transitions import Transitions
from worker.store.database import Database
from worker.store.puzzles import StoredState, stored_states
from worker.store.renewals import Renewal, renew_proofs

_Stored = tuple[StoredState | None, StoredClues]


class ProofSaver:
    def __init__(
        self,
        *,
        database: Database,
        transitions: Transitions,
        evidence: Evidence,
        validator: Validator,
        quotas: Quotas,
        policy: AuthorPolicy,
        timing: Timing,
    ) -> None:
        self._transitions, self._evidence, self._validator = transitions, evidence, validator
        self._quotas, self._policy, self._timing = quotas, policy, timing
        self._states: Batcher[str, _Stored] = Batcher(lambda ids: database.read(stored_states, ids))
        self._updates = Batcher(self._store)
        self._renewals: Batcher[Renewal, bool] = Batcher(
            lambda renewals: database.write(renew_proofs, renewals, validator.fingerprint)
        )

    @property
    def backlog(self) -> int:
        """How many records wait for the store."""
        return self._renewals.backlog + self._states.backlog + self._updates.backlog

    async def save(
        self, records: Sequence[ProvedRecord], forced: Collection[RecordUri], *, likely_unchanged: bool = False
    ) -> dict[RecordUri, Outcome]:
        """Stores records of one author. Those that are `forced` are validated even if they are stored already."""
        outcomes: dict[RecordUri, Outcome] = {}
        for record in records:
            late = record.took > self._timing.confirm_life
            outcomes[record.uri] = Fetched(record.cid, record.rev, record.asked, late)
            # At once, so that a proof that disagrees stops a release even before it is stored.
            self._evidence.add_proof(record.uri.id, record.cid, record.rev, record.asked)
            if not late:
                self._evidence.end_outage(record.uri.author)
        if likely_unchanged and not forced:
            renewed = await self._renewals.submit_all([Renewal(r.uri.id, r.cid, r.rev, r.asked.wall) for r in records])
            records = [record for record, result in zip(records, renewed, strict=True) if result is not True]
        while records:
            pending = await self._prepare(records, forced, outcomes)
            results = await self._updates.submit_all([update for _, update in pending])
            records = []
            for (record, _), result in zip(pending, results, strict=True):
                if result is UpdateResult.CONFLICTED:
                    records.append(record)
                elif result is not UpdateResult.STORED:
                    outcomes[record.uri] = Failed(result if isinstance(result, StoreBug) else OlderProof())
        return outcomes

    async def save_missing(self, uri: RecordUri, asked: Moment) -> Outcome:
        self._evidence.forget_proof(uri.id)
        try:
            await self._transitions.apply([uri.id], partial(store_missing, uri=uri, asked_at=asked.wall))
        except StoreBug as bug:
            return Failed(bug)
        return Gone()

    async def _prepare(
        self, records: Sequence[ProvedRecord], forced: Collection[RecordUri], outcomes: dict[RecordUri, Outcome]
    ) -> list[tuple[ProvedRecord, RecordUpdate]]:
        """Returns the updates to make, and puts the failures in `outcomes`."""
        author, room, pending = records[0].uri.author, None, []
        for record, stored in zip(records, await self._states.submit_all([r.uri.id for r in records]), strict=True):
            if isinstance(stored, StoreBug):
                outcomes[record.uri] = Failed(stored)
                continue
            state, published = stored
            if record.cid is None or (
                state and record.uri not in forced and self._validator.is_current(state, record.cid)
            ):
                pending.append((record, _update(record, state or StoredState(now()))))
            elif state or self._policy.allows(author):
                room = room or await self._quotas.room(author)
                try:
                    pending.append((record, await self._validate(record, record.cid, state, published, room)))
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
        return replace(_update(record, state), revision=room.fit(revision, state))

    async def _store(self, updates: list[RecordUpdate]) -> list[UpdateResult]:
        ids = {update.uri.id for update in updates}
        return await self._transitions.apply(ids, partial(store_updates, updates=updates))


def _update(record: ProvedRecord, state: StoredState) -> RecordUpdate:
    return RecordUpdate(record.uri, record.cid, record.rev, record.asked.wall, state, None)
