"""Starts rounds of reconciling: files a check of every author's repo, and finds an open site's authors."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NoReturn

from sqlalchemy.orm import Session

from worker.ingest.followed import FollowedAuthors
from worker.ingest.quotas import UNKNOWN_AUTHORS_HINTS, make_room_for_unknown
from worker.network.client import Client
from worker.network.identity import can_resolve
from worker.network.repos import list_repos
from worker.puzzles.authors import AuthorPolicy
from worker.runtime.batching import in_chunks
from worker.runtime.clock import now, uptime
from worker.runtime.errors import Refused, RemoteError
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.retry import retry_store
from worker.runtime.scheduler import Scheduler
from worker.runtime.tasks import Wakeup
from worker.runtime.timing import Timing
from worker.settings.model import Source
from worker.store import authors, inbox
from worker.store.database import Database
from worker.store.inbox import Hint, Queue

_MOST_DISCOVERED = 100_000
_FIRST_ROUND_PATIENCE = 2
_EMPTY_AUTHORS_KEPT = timedelta(days=7)


class Rounds:
    """Schedules the rounds.

    A round runs at start, every 15 minutes, and after any sign of a gap, but at most once in five minutes.
    """

    def __init__(
        self,
        *,
        database: Database,
        client: Client,
        followed: FollowedAuthors,
        policy: AuthorPolicy,
        source: Source,
        scheduler: Scheduler,
        health: Health,
        timing: Timing,
        inbox_wakeup: Wakeup,
    ) -> None:
        self._database, self._client, self._followed, self._policy = database, client, followed, policy
        self._source, self._scheduler, self._health = source, scheduler, health
        self._timing, self._inbox_wakeup = timing, inbox_wakeup
        self._rounds, self._last_at = 0, 0.0
        self._undiscovered: list[str] = []  # unknown authors who wait for room in the inbox
        self._found = Wakeup()

    def schedule(self) -> None:
        self._scheduler.every(self._timing.reconcile_interval, "reconcile", self._run_round)
        # Connecting to the source asks for a round, so one before that is needless unless the source is down.
        self._scheduler.run_within(_FIRST_ROUND_PATIENCE, "reconcile")

    def request(self) -> None:
        self._scheduler.run_within(self._spacing_left(), "reconcile")

    async def sync_all(self) -> None:
        """Files a forced check of every author, for the `sync` command."""
        stored = await self._database.read(authors.all_authors)
        for chunk in in_chunks([Hint(did, queue=Queue.RECONCILING, forced=True) for did in self._followed.dids]):
            await self._database.write(inbox.file_hints, chunk)
            self._inbox_wakeup.set()
        await self._find_unknown(set(stored))
        await self._file_unknown()
        self._found.set()

    async def file_unknown_authors(self) -> NoReturn:
        """Feeds unknown authors to the inbox as it has room, so that a long list neither fills it nor is lost."""
        while True:
            await self._found.wait(1 if self._undiscovered else None)
            await retry_store(self._file_unknown, self._timing)

    def _spacing_left(self) -> float:
        spacing = min(self._timing.reconcile_spacing, self._timing.reconcile_interval)
        # The round at start does not count, since it may have come before the source was connected.
        return max(self._last_at + spacing - uptime(), 0) if self._rounds > 1 else 0

    async def _run_round(self) -> None:
        if self._spacing_left() > 0:
            self.request()
            return
        await self._forget_empty_authors()
        stored = await self._database.read(authors.all_authors)
        for chunk in in_chunks(self._spread(stored)):
            await self._database.write(inbox.file_round, Queue.RECONCILING, chunk)
            self._inbox_wakeup.set()
        self._rounds, self._last_at = self._rounds + 1, uptime()
        await self._find_unknown(set(stored))
        self._found.set()

    async def _forget_empty_authors(self) -> None:
        # A check adds its author again. So this comes just before the round files any, and spares those who await one.
        keep = self._policy.listed.union(self._undiscovered)
        forgotten = await self._database.write(authors.forget_empty_authors, now() - _EMPTY_AUTHORS_KEPT, keep)
        self._followed.remove(forgotten)

    def _spread(self, stored: dict[str, authors.KnownAuthor]) -> list[tuple[str, datetime | None]]:
        """Gives each followed author a time. Those whose repos must be listed in any case go at once."""
        dids, start, timing = sorted(self._followed.dids), now(), self._timing
        spacing = timedelta(seconds=min(timing.reconcile_spread, 0.8 * timing.reconcile_interval / max(len(dids), 1)))
        if not self._rounds:
            spacing = timedelta()
        times: list[tuple[str, datetime | None]] = []
        for place, did in enumerate(dids):
            urgent = did not in stored or stored[did].reconciled_rev is None
            times.append((did, None if urgent else start + place * spacing))
        return times

    async def _find_unknown(self, stored: set[str]) -> None:
        found = stored | await self._list_at_relay() if self._policy.anyone else stored
        # Those who still wait from the last round keep their places.
        waiting = set(self._undiscovered)
        self._undiscovered += [
            did for did in found - waiting if did not in self._followed.dids and self._policy.allows(did)
        ]

    async def _list_at_relay(self) -> set[str]:
        found: set[str] = set()
        try:
            if self._source.relay is None:
                raise RemoteError("source.relay_url is not set")
            async for page in list_repos(self._client, self._source.relay, self._source.collection):
                found.update(filter(can_resolve, page))
                if len(found) > _MOST_DISCOVERED:
                    raise RemoteError(f"the list is over the limit of {_MOST_DISCOVERED:,} authors")
        except RemoteError as error:
            hint = "; it may be a PDS, not a relay" if isinstance(error, Refused) else ""
            detail = f"authors cannot be listed ({error}{hint}), so each is found when they next write, or by `sync`"
            if self._health.report("discovery", "warning", detail):
                log.warning("source.cannot_list", error=detail)
        else:
            self._health.report("discovery", "ok")
        return found

    async def _file_unknown(self) -> None:
        if batch := self._undiscovered[:500]:
            filed = set(await self._database.write(_file_as_many_as_fit, batch))
            self._undiscovered = [did for did in self._undiscovered if did not in filed][:_MOST_DISCOVERED]
            self._inbox_wakeup.set()


def _file_as_many_as_fit(session: Session, dids: Sequence[str]) -> Sequence[str]:
    # Half of the unknown authors' share is left for those whom the source announces.
    fitting = dids[: make_room_for_unknown(session, len(dids), UNKNOWN_AUTHORS_HINTS // 2)[0]]
    inbox.file_round(session, Queue.UNKNOWN_AUTHORS, [(did, None) for did in fitting])
    return fitting
