"""Fetch, prove, judge, store: the only way by which a record changes a puzzle."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from worker.ingest.judge import Judge
from worker.ingest.quotas import Quotas, Room
from worker.network.proof import Proof, Proved
from worker.network.repos import Inactive, Repos
from worker.network.transport import Urgency
from worker.parts import Parts
from worker.puzzles.names import RecordUri
from worker.runtime.clock import now
from worker.runtime.errors import BadProof, Refused, RemoteError, Throttled, TooLarge
from worker.store.authors import Authors
from worker.store.database import in_chunks
from worker.store.findings import Basis, Finding, bases, store_findings

_WORTH_A_DOWNLOAD = 64
_SINGLES_AT_ONCE = 8
_SINGLES_A_TURN = 200
_RECORDS_A_WRITE = 50
_BYTES_A_WRITE = 2_000_000

# For each record: the rev of its proof, an error, or None if there is nothing more to do.
Outcomes = dict[RecordUri, str | RemoteError | None]


class OlderProof(RemoteError):
    def __init__(self) -> None:
        super().__init__("the PDS serves an older state of the repo than it has announced")


@dataclass(slots=True)
class _Look:
    author: str
    forced: Collection[RecordUri]
    room: Room
    outcomes: Outcomes = field(default_factory=dict)


class Intake:
    def __init__(self, parts: Parts, repos: Repos, judge: Judge, quotas: Quotas, followed: dict[str, str]) -> None:
        self._ledger = parts.ledger
        self._repos, self._judge, self._quotas, self._followed = repos, judge, quotas, followed

    async def look(
        self, author: str, uris: Sequence[RecordUri], urgency: Urgency, forced: Collection[RecordUri] = ()
    ) -> Outcomes:
        """Leaves out the records that it did not get to in this turn."""
        look = _Look(author, forced, await self._quotas.room(author))
        try:
            if len(uris) >= _WORTH_A_DOWNLOAD:
                async with self._repos.whole(author, urgency) as proof:
                    if proof:
                        await self._take_from(proof, uris, look)
            await self._fetch_singly([uri for uri in uris if uri not in look.outcomes], urgency, look)
        except Inactive as inactive:
            await Authors(self._ledger).set_account(author, inactive.account)
            return dict.fromkeys(uris)
        return look.outcomes

    async def _take_from(self, proof: Proof, uris: Sequence[RecordUri], look: _Look) -> None:
        batch, size = [], 0
        for uri in uris:
            try:
                batch.append(proof.record(uri))
            except BadProof:
                continue
            size += len(batch[-1].raw)
            if len(batch) >= _RECORDS_A_WRITE or size >= _BYTES_A_WRITE:
                await self._store(batch, look)
                batch, size = [], 0
        await self._store(batch, look)

    async def _fetch_singly(self, uris: Sequence[RecordUri], urgency: Urgency, look: _Look) -> None:
        # The first goes alone: it resolves the DID, and shows whether the PDS answers at all.
        for chunk in (uris[:1], *in_chunks(uris[1:_SINGLES_A_TURN], _SINGLES_AT_ONCE)):
            fetches = (self._repos.record(uri, urgency) for uri in chunk)
            results = await asyncio.gather(*fetches, return_exceptions=True)
            await self._store([result for result in results if isinstance(result, Proved)], look)
            for uri, result in zip(chunk, results, strict=True):
                if isinstance(result, RemoteError):
                    look.outcomes[uri] = result
                elif isinstance(result, BaseException):
                    raise result
            if results and all(_is_hosts_fault(result) for result in results):
                look.outcomes = dict.fromkeys(uris, look.outcomes[chunk[0]]) | look.outcomes
                return

    async def _store(self, proofs: Sequence[Proved], look: _Look) -> None:
        while proofs:
            known = await bases(self._ledger.database, [proved.uri.id for proved in proofs])
            findings = []
            for proved in proofs:
                look.outcomes[proved.uri] = proved.rev
                try:
                    if finding := await self._weigh(proved, known.get(proved.uri.id), look):
                        findings.append(finding)
                except Throttled as over_quota:
                    look.outcomes[proved.uri] = over_quota
            if any(finding.judged for finding in findings):
                self._followed.setdefault(look.author, findings[0].proved.rev)
            unstored = await store_findings(self._ledger, look.author, findings)
            look.outcomes.update({proved.uri: OlderProof() for proved in unstored.outranked})
            proofs = unstored.overtaken

    async def _weigh(self, proved: Proved, basis: Basis | None, look: _Look) -> Finding | None:
        if basis is None:
            if proved.cid and not self._ledger.policy.allows(look.author):
                return None
            if proved.cid:
                look.room.take_puzzle()
            basis = Basis(now())
        judged_already = (basis.latest_cid, basis.latest_rules) == (proved.cid, self._judge.rules.fingerprint)
        if proved.cid is None or (judged_already and proved.uri not in look.forced):
            return Finding(proved, basis, None)
        judged = await self._judge.judge(look.author, proved.cid, proved.raw, basis)
        return Finding(proved, basis, look.room.fit(judged, basis))


def _is_hosts_fault(result: object) -> bool:
    """Whether the author's other records would fail in the same way."""
    return isinstance(result, RemoteError) and not isinstance(result, Refused | BadProof | TooLarge)
