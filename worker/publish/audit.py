"""Compares an output with the store, at start and hourly, and queues what is missing, stale or unwanted.

After a restore or a lost database it is the other way round: the store learns from the outputs. `recover` reads one of
them before any other task starts, and `state/recovery.py` says what follows.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial

from worker.network.rationing import Urgency
from worker.network.repos import Repos
from worker.publish.delivery import Deliverer, Output
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.names import RecordUri, is_did, puzzle_id
from worker.runtime.batching import Batcher, in_chunks
from worker.runtime.clock import now
from worker.runtime.errors import RemoteError, StoreBug, StoreError, describe
from worker.runtime.health import Condition
from worker.runtime.logs import log
from worker.services import Services
from worker.state.deliveries import Reading, remove_orphans, repair_deliveries
from worker.state.recovery import end_recovery, take_offline
from worker.state.transitions import Transitions
from worker.store import deliveries
from worker.store.database import Database
from worker.store.deliveries import Copy
from worker.store.outputs import Kind, Place, is_used, mark_read, use_places
from worker.store.puzzles import live_ids, subjects_down

_PUZZLES_PER_TRANSACTION = 100
_MOST_RECORDS = 10_000


class Auditor:
    def __init__(
        self,
        services: Services,
        *,
        output: Output,
        deliverer: Deliverer,
        transitions: Transitions,
        denied_ids: Callable[[], Awaitable[set[str]]],
    ) -> None:
        self._output = output
        self._deliverer = deliverer
        self._database = services.database
        self._transitions = transitions
        self._denied_ids = denied_ids
        self._scheduler = services.scheduler
        self._health = services.health
        self._timing = services.timing
        self._job = f"audit-{output.name}"
        self._failures = 0
        self._place: Place | None = None

    def schedule(self) -> None:
        self._scheduler.every(self._timing.audit_interval, self._job, self._run)
        self.run_soon()

    def run_soon(self) -> None:
        self._scheduler.run_within(0, self._job)

    async def look_at_orphans(self) -> None:
        """Brings the audit forward if the output holds files of no stored puzzle, which a takedown may name."""
        if await self._database.read(deliveries.orphan_ids, self._output.name):
            self.run_soon()

    async def _run(self) -> None:
        state: Condition = "ok"
        try:
            await self._audit()
            self._failures = 0
        except (RemoteError, StoreError, StoreBug, OSError) as error:
            self._failures += 1
            if self._failures == 1:
                log.warning("audit.failed", output=self._output.name, error=describe(error))
            # The store's own part would recover between two tries, since they come too seldom for it.
            state = "failing" if isinstance(error, StoreError) else "warning"
            longest = self._timing.longest_retry if state == "failing" else self._timing.audit_interval
            wait = self._timing.backoff(self._failures, longest=longest)
            self._scheduler.run_within(wait, self._job)
        self._health.report(f"{self._output.name}-audit", state)
        self._deliverer.audit_ended()

    async def read_first(self) -> set[str] | None:
        """Adopts what the output holds, and returns those puzzles. Returns None if it is lost or cannot be listed."""
        try:
            was_used = await self._database.read(is_used, await self._output.locate())
            await self._locate()
            if await self._output.survives(was_used=was_used):
                return await self._compare_copies(now(), Reading.RECOVERY)
        except (RemoteError, OSError):
            return None  # its audit tries again, and logs why it fails
        await self._database.write(deliveries.forget_copies, self._output.name)
        return None

    async def _locate(self) -> Kind:
        """Stores where the output is, which for an account is known only once the login has worked."""
        place = await self._output.locate()
        if place != self._place:
            outputs = await self._database.write(use_places, {place.kind: place}, now())
            self._place, self._deliverer.read = place, place.kind not in outputs.unread
        return place.kind

    async def _compare_copies(self, listed_at: datetime, reading: Reading) -> set[str]:
        seen: set[str] = set()
        async for copies in self._output.copies():
            seen.update(copy.puzzle_id for copy in copies)
            await self._compare(copies, listed_at, reading)
        return seen

    async def _audit(self) -> None:
        kind = await self._locate()
        started, reading = now(), Reading.ROUTINE if self._deliverer.read else Reading.FIRST
        seen = await self._compare_copies(started, reading)
        expected = await self._database.read(deliveries.expected_ids, self._output.name)
        await self._compare([Copy(i, None) for i in expected if i not in seen], started, reading)
        if not self._deliverer.read:
            await self._database.write(mark_read, kind)
            self._deliverer.read = True
        self._deliverer.audit_ended()
        await self._output.repair()
        # After a lost database, a denied author's puzzles are never fetched, so nothing else would find their files.
        if orphans := await self._database.read(deliveries.orphan_ids, self._output.name):
            for ids in in_chunks(list(orphans & await self._denied_ids())):
                await self._transitions.apply((), partial(remove_orphans, ids=ids))

    async def _compare(self, copies: Sequence[Copy], listed_at: datetime, reading: Reading) -> None:
        name = self._output.name

        async def repair(suspects: list[Copy]) -> None:
            work = partial(repair_deliveries, output=name, copies=suspects, listed_at=listed_at, reading=reading)
            self._deliverer.expect_repairs(await self._transitions.apply([h.puzzle_id for h in suspects], work))

        for chunk in in_chunks(copies, _PUZZLES_PER_TRANSACTION):
            by_id = {copy.puzzle_id: copy for copy in chunk}
            wanted = await self._database.read(deliveries.settled_editions, name, by_id)
            differing = [copy for i, copy in by_id.items() if i not in wanted or not copy.is_of(wanted[i])]
            await Batcher.without_results(repair).submit_all(differing)


async def recover(
    database: Database, transitions: Transitions, auditors: Sequence[Auditor], policy: AuthorPolicy
) -> None:
    """Learns what is live from the first output that has survived. What only another has is adopted by its audit."""
    seen: set[str] | None = None
    for auditor in auditors:
        if (seen := await auditor.read_first()) is not None:
            break
    lacking = [puzzle_id for puzzle_id in await database.read(live_ids) if puzzle_id not in (seen or ())]
    await Batcher.without_results(partial(transitions.apply, work=take_offline)).submit_all(lacking)
    await database.write(end_recovery, policy.listed, now(), found_copies=bool(seen))


async def denied_ids(database: Database, repos: Repos, policy: AuthorPolicy, collection: str) -> set[str]:
    """Returns the ids, listing each denied author's repo. One that cannot be listed is left for the next audit."""
    denied = policy.denied | await database.read(subjects_down)
    ids = {puzzle_id(entry) for entry in denied if not is_did(entry)}
    for did in filter(is_did, denied):
        with suppress(RemoteError):
            listing = await repos.listing(did, collection, Urgency.RECONCILE, _MOST_RECORDS)
            ids.update(RecordUri(did, collection, rkey).id for rkey in listing.cids)
    return ids
