"""Works through the inbox, with a lane for each author."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NoReturn

from worker.ingest.intake import Intake, OlderProof
from worker.ingest.quotas import Quotas
from worker.ingest.reconcile import Reconciler, Rounds
from worker.network.transport import Urgency
from worker.parts import Parts
from worker.puzzles.names import RecordUri
from worker.runtime.clock import after, now
from worker.runtime.errors import RemoteError, Throttled
from worker.runtime.logs import log
from worker.runtime.tasks import Bell, Lanes
from worker.store.audit import redeliver
from worker.store.authors import find_author
from worker.store.inbox import EVERYONE, WHOLE_REPO, Deferral, Inbox, Waiting

_LANES = 64
_LONGEST_RETRY = 300
_TRIES_FOR_A_NEWER_PROOF = 5
# About a day's worth, for a DID that is not listed and has never served anything.
_TRIES_FOR_A_STRANGER = 400

Outcomes = Mapping[str, str | RemoteError | None]


class InboxLoop(ABC):
    """Records and whole repos each have a loop, so that a round of reconciling holds up no edit."""

    whole: bool

    def __init__(self, parts: Parts, followed: Mapping[str, str], bell: Bell) -> None:
        self._parts, self._followed, self._bell = parts, followed, bell
        self._inbox = Inbox(parts.ledger.database)

    async def run(self) -> NoReturn:
        async with Lanes.open("inbox", _LANES, self._bell) as lanes:

            async def step() -> None:
                if lanes.free:
                    for author in await self._inbox.ready_authors(now(), set(lanes.busy), lanes.free, whole=self.whole):
                        lanes.start(author, self._serve)

            await self._parts.clockwork.repeat(step, self._bell)

    @abstractmethod
    async def _attend(self, author: str, hints: Sequence[Waiting]) -> Outcomes: ...

    async def _serve(self, author: str) -> None:
        hints = await self._inbox.ready_hints(author, now(), whole=self.whole)
        outcomes: Outcomes = dict.fromkeys(hint.rkey for hint in hints)
        if hints and await self._is_of_interest(author):
            try:
                outcomes = await self._attend(author, hints)
            except RemoteError as error:
                outcomes = dict.fromkeys(outcomes, error)
        done, deferred = [], []
        for hint in hints:
            if hint.rkey in outcomes:
                if deferral := self._deferral(author, hint, outcomes[hint.rkey]):
                    deferred.append(deferral)
                else:
                    done.append(hint)
        await self._inbox.close(author, done, deferred)
        if news := [deferral for deferral in deferred if deferral.hint.attempts == 0]:
            log.warning("fetch.failed", author=author, error=news[0].error, hints=len(news))

    async def _is_of_interest(self, author: str) -> bool:
        if author == EVERYONE or author in self._followed or self._parts.ledger.policy.allows(author):
            return True
        # Adopting a publication makes its author known without a fetch.
        return await find_author(self._parts.ledger.database, author) is not None

    def _deferral(self, author: str, hint: Waiting, outcome: str | RemoteError | None) -> Deferral | None:
        if isinstance(outcome, str):
            outcome = OlderProof() if outcome < hint.rev else None
        if outcome is None or (isinstance(outcome, OlderProof) and hint.attempts >= _TRIES_FOR_A_NEWER_PROOF):
            return None
        if author not in self._followed and hint.attempts >= _TRIES_FOR_A_STRANGER:
            return None
        if isinstance(outcome, Throttled):
            return Deferral(hint, outcome.until, str(outcome))
        return Deferral(
            hint, after(self._parts.timing.backoff(hint.attempts + 1, longest=_LONGEST_RETRY)), str(outcome)
        )


class RecordLoop(InboxLoop):
    whole = False

    def __init__(self, parts: Parts, followed: Mapping[str, str], bell: Bell, intake: Intake, quotas: Quotas) -> None:
        super().__init__(parts, followed, bell)
        self._intake, self._quotas = intake, quotas

    async def _attend(self, author: str, hints: Sequence[Waiting]) -> Outcomes:
        hints = hints[: self._quotas.allow_fetches(author, len(hints))]
        uris = {hint: RecordUri(author, self._parts.settings.source.collection, hint.rkey) for hint in hints}
        # Only once, and first: a delivery is retried even if the author's PDS is down.
        if again := [uri.id for hint, uri in uris.items() if hint.forced and hint.attempts == 0]:
            await redeliver(self._parts.ledger, again)
        forced = {uri for hint, uri in uris.items() if hint.forced}
        outcomes = await self._intake.look(author, list(uris.values()), Urgency.ROUTINE, forced)
        self._quotas.count_fetches(author, len(outcomes))
        return {uri.rkey: outcome for uri, outcome in outcomes.items()}


class RepoLoop(InboxLoop):
    whole = True

    def __init__(
        self, parts: Parts, followed: Mapping[str, str], bell: Bell, reconciler: Reconciler, rounds: Rounds, found: Bell
    ) -> None:
        super().__init__(parts, followed, bell)
        self._reconciler, self._rounds, self._found = reconciler, rounds, found

    async def _attend(self, author: str, hints: Sequence[Waiting]) -> Outcomes:
        try:
            if author == EVERYONE:
                await self._rounds.file_round(forced=True)
            else:
                await self._reconciler.check(author, hints[0])
        finally:
            self._found.ring()
        return {WHOLE_REPO: None}
