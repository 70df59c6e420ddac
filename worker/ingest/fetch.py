"""Fetches a proof of each record from its author's PDS, and hands it on to be stored."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from http import HTTPStatus

from worker.ingest.outcomes import Failed, Gone, Outcome
from worker.ingest.save import ProofSaver
from worker.network.proof import Proof, ProvedRecord
from worker.network.rationing import Urgency
from worker.network.repos import Repos
from worker.puzzles.names import RecordUri
from worker.runtime.batching import in_chunks
from worker.runtime.errors import (
    AccountInactive,
    BadProof,
    IncompleteProof,
    RecordNotFound,
    Refused,
    RemoteError,
    Throttled,
    Unreachable,
)
from worker.state.accounts import Accounts

_WORTH_A_DOWNLOAD = 64
_SINGLES_AT_ONCE = {Urgency.CONFIRM: 16, Urgency.CHANGE: 4, Urgency.RECONCILE: 4}
_SINGLES_A_TURN = 200
_RECORDS_A_SAVE = 100
_BYTES_A_SAVE = 2_000_000

Outcomes = dict[RecordUri, Outcome]


class Fetcher:
    def __init__(self, repos: Repos, saver: ProofSaver, accounts: Accounts) -> None:
        self._repos, self._saver, self._accounts = repos, saver, accounts

    async def fetch(
        self, author: str, uris: Sequence[RecordUri], urgency: Urgency, forced: Collection[RecordUri] = ()
    ) -> Outcomes:
        """Fetches and stores one author's records. Leaves out those that it did not get to in this turn."""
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
            if len(batch) >= _RECORDS_A_SAVE or size >= _BYTES_A_SAVE:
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
        for chunk in (uris[:1], *in_chunks(uris[1:_SINGLES_A_TURN], _SINGLES_AT_ONCE[urgency])):
            results = await asyncio.gather(*(self._repos.record(uri, urgency) for uri in chunk), return_exceptions=True)
            proved = [result for result in results if isinstance(result, ProvedRecord)]
            outcomes |= await self._saver.save(proved, forced, likely_unchanged=urgency is Urgency.CONFIRM)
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


def _host_cannot_prove(outcome: Outcome) -> bool:
    """Says whether the PDS works, but has no proof of this one record. Some answer 500 for a record that is absent."""
    error = outcome.error if isinstance(outcome, Failed) else None
    return isinstance(error, RecordNotFound | IncompleteProof) or _is_500_or_501(outcome)


def _is_500_or_501(outcome: Outcome) -> bool:
    statuses = (HTTPStatus.INTERNAL_SERVER_ERROR, HTTPStatus.NOT_IMPLEMENTED)
    return isinstance(outcome, Failed) and isinstance(outcome.error, Refused) and outcome.error.status in statuses
