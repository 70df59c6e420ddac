"""Finds what the source did not tell, by comparing each author's repo with the store.

A source can lose frames without a word, and knows nothing of what was written before the worker first ran. So `Rounds`
files a check of every author in the inbox at regular times, and finds an open site's new authors. `Reconciler` makes
one check. It asks for the repo's rev, which is all that an unchanged author costs, and lists the repo only if that has
moved further than the source has shown, or a day has passed. `RelayModeration` asks the relay whether it has taken the
account down.

A listing is not signed, so it changes no puzzle. It only says which records to fetch with a proof.
"""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import NoReturn

from sqlalchemy.orm import Session

from worker.ingest.fetch import Failed, Fetcher
from worker.ingest.intake import KnownAuthors
from worker.ingest.quotas import UNKNOWN_AUTHORS_ITEMS, Quotas, make_room_for_unknown
from worker.network.client import Client, RequestOptions, host_of
from worker.network.identity import CACHE_SECONDS, Identity, Resolver, can_resolve
from worker.network.proof import Proof
from worker.network.rationing import Purpose, Rationer, Urgency
from worker.network.repos import RecordListing, Repos, list_repos, repo_status
from worker.puzzles.authors import Account, AuthorPolicy
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import Announcement, ProvedRecord
from worker.runtime.batching import Batcher, in_chunks
from worker.runtime.clock import now, this_moment, uptime
from worker.runtime.errors import AccountInactive, Refused, RelayFailed, RemoteError, Throttled
from worker.runtime.logs import log
from worker.runtime.tasks import Wakeup, retry_store, stop
from worker.services import Services
from worker.settings.model import Source
from worker.state.accounts import Accounts
from worker.store import authors, inbox
from worker.store.authors import Comparison
from worker.store.inbox import InboxItem, Queue
from worker.store.models import Author

_MOST_DISCOVERED = 100_000
_FIRST_ROUND_PATIENCE = 2
_EMPTY_AUTHORS_KEPT = timedelta(days=7)
# Neither frames nor lists are verified, so either could leave a change out.
_LISTING_TRUSTED = timedelta(days=1)
_MODERATED = ("takendown", "suspended")
# Rounds renew an identity before it expires, so that a release does not have to.
_IDENTITY_RENEWED_AFTER = 0.75 * CACHE_SECONDS
_RELAY_PATIENCE = 1
_ITEMS_PER_TRANSACTION = 500


class Rounds:
    """Schedules the rounds.

    A round runs at start, every 15 minutes, and after any sign of a gap, but at most once in five minutes.
    """

    def __init__(
        self,
        services: Services,
        *,
        client: Client,
        known_authors: KnownAuthors,
        policy: AuthorPolicy,
        source: Source,
        inbox_wakeup: Wakeup,
    ) -> None:
        self._database = services.database
        self._client = client
        self._known_authors = known_authors
        self._policy = policy
        self._source = source
        self._scheduler = services.scheduler
        self._health = services.health
        self._timing = services.timing
        self._inbox_wakeup = inbox_wakeup
        self._rounds = 0
        self._last_at = 0.0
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
        for chunk in in_chunks(
            [InboxItem(did, queue=Queue.RECONCILING, forced=True) for did in self._known_authors.dids]
        ):
            await self._database.write(inbox.file_items, chunk)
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
        self._rounds = self._rounds + 1
        self._last_at = uptime()
        await self._find_unknown(set(stored))
        self._found.set()

    async def _forget_empty_authors(self) -> None:
        # A check adds its author again. So this comes just before the round files any, and spares those who await one.
        keep = self._policy.listed.union(self._undiscovered)
        forgotten = await self._database.write(authors.forget_empty_authors, now() - _EMPTY_AUTHORS_KEPT, keep)
        self._known_authors.remove(forgotten)

    def _spread(self, stored: dict[str, authors.StoredAuthor]) -> list[tuple[str, datetime | None]]:
        """Gives each known author a time. Those whose repos must be listed in any case go at once."""
        dids = sorted(self._known_authors.dids)
        start = now()
        timing = self._timing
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
            did for did in found - waiting if did not in self._known_authors.dids and self._policy.allows(did)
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
            doubt = "; it may be a PDS, not a relay" if isinstance(error, Refused) else ""
            detail = f"authors cannot be listed ({error}{doubt}), so each is found when they next write, or by `sync`"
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
    fitting = dids[: make_room_for_unknown(session, len(dids), UNKNOWN_AUTHORS_ITEMS // 2)[0]]
    inbox.file_round(session, Queue.UNKNOWN_AUTHORS, [(did, None) for did in fitting])
    return fitting


class Reconciler:
    def __init__(
        self,
        services: Services,
        *,
        repos: Repos,
        resolver: Resolver,
        rationer: Rationer,
        fetcher: Fetcher,
        accounts: Accounts,
        moderation: RelayModeration,
        known_authors: KnownAuthors,
        quotas: Quotas,
        policy: AuthorPolicy,
        collection: str,
    ) -> None:
        self._database = services.database
        self._repos = repos
        self._resolver = resolver
        self._rationer = rationer
        self._fetcher = fetcher
        self._accounts = accounts
        self._moderation = moderation
        self._known_authors = known_authors
        self._quotas = quotas
        self._policy = policy
        self._collection = collection
        self._authors: Batcher[str, Author | None] = Batcher(
            lambda dids: services.database.read(authors.find_authors, dids)
        )
        self._records: Batcher[str, dict[str, str | None]] = Batcher(
            lambda dids: services.database.read(authors.stored_records, dids)
        )
        self._differences: Batcher[_Differences, bool] = Batcher(
            lambda found: services.database.write(self._save, found), 50
        )

    async def check(self, item: InboxItem, urgency: Urgency) -> None:
        """Checks the author of an item. An unchanged one costs one request to their PDS. Raises RemoteError."""
        did = item.author
        stored = await self._authors.submit(did)
        identity = await self._identify(item, urgency)
        host = identity.host if isinstance(identity, Identity) else None
        relay = asyncio.create_task(self._moderation.check(did, stored, host, urgency), name="relay")
        try:
            # The relay goes first, so that what it has taken down does not appear. A slow one is not waited for.
            await asyncio.wait([relay], timeout=_RELAY_PATIENCE)
            failure = (
                identity
                if isinstance(identity, RemoteError)
                else await self._check_repo(item, identity, stored, urgency)
            )
            if isinstance(failure, AccountInactive) and await self._accounts.report(
                did, failure.account, failure.asked
            ):
                failure = None
            relay_failure = await relay
        finally:
            await stop(relay)
        # In a round, the relay's failure changes nothing, and the next round asks again.
        needs_relay = (item.queue is Queue.CHANGES and not item.forced) or (stored and stored.unchecked)
        if failure := failure or (relay_failure if needs_relay else None):
            raise failure

    async def _identify(self, item: InboxItem, urgency: Urgency) -> Identity | RemoteError:
        cached = None if item.forced else self._resolver.cached(item.author, _IDENTITY_RENEWED_AFTER)
        try:
            return cached or await self._resolver.resolve(item.author, Purpose(urgency, item.author))
        except RemoteError as error:
            return error

    async def _check_repo(
        self, item: InboxItem, identity: Identity, stored: Author | None, urgency: Urgency
    ) -> RemoteError | None:
        did, asked = item.author, this_moment()
        try:
            proof = await self._download_if_cheaper(did, identity, stored, urgency)
            rev = proof.rev if proof else await self._repos.current_rev(did, urgency)
            is_applied = stored is None or (stored.account is Account.ACTIVE and stored.reconciled_rev is not None)
            if not await self._accounts.report(did, Account.ACTIVE, asked, stored_already=is_applied):
                return RemoteError("the account's status changed while it was being checked")
            if stored and (stored.account is not Account.ACTIVE or stored.relay_takedown):
                # Its return has marked a gap, which this comparison closes.
                stored = await self._authors.submit(did)
            gaps = stored.gaps if stored else 0
            if item.forced or not (stored and self._is_unchanged(stored, rev)):
                try:
                    await self._compare(item, Comparison(did, rev, gaps, asked.wall), proof, urgency)
                except RemoteError:
                    # The repo has changed, and nothing shows how. That speaks against an unconfirmed release.
                    if stored and not gaps and stored.reconciled_rev not in (None, rev):
                        await self._database.write(authors.mark_gap, [did])
                    raise
            elif gaps:
                as_before = Comparison(did, stored.reconciled_rev, gaps, stored.listed_at)
                await self._differences.submit(_Differences(did, [], as_before))
        except RemoteError as error:
            return error
        return None

    def _is_unchanged(self, stored: Author, rev: str | None) -> bool:
        reconciled, listed_at = stored.reconciled_rev, stored.listed_at
        if not (rev and reconciled and listed_at) or abs(now() - listed_at) > _LISTING_TRUSTED:
            return False
        return rev == reconciled or self._known_authors.has_shown(stored.did, reconciled, rev)

    async def _download_if_cheaper(
        self, did: str, identity: Identity, stored: Author | None, urgency: Urgency
    ) -> Proof | None:
        """Downloads a small repo that must be listed anyway, if its host is short of requests.

        One download stands for the status, the listing and every record.
        """
        if (stored and stored.reconciled_rev) or not self._rationer.is_running_low(identity.host):
            return None
        with suppress(RemoteError):
            return await self._repos.small_repo(did, urgency)
        return None

    async def _compare(self, item: InboxItem, comparison: Comparison, proof: Proof | None, urgency: Urgency) -> None:
        """Lists an author's repo, and files an announced change for each record that differs from the store.

        Saving the comparison says that nothing up to its rev is missing, and later rounds rely on that. So it is saved
        with the last of its items, and only if the list was whole and every item found room. A record that a partial
        list lacks is not taken for deleted: it is fetched once, and holds nothing back meanwhile.
        """
        did, listed_at = item.author, now()
        listing = await self._list(did, proof, urgency)
        uris = {RecordUri.parse(uri): cid for uri, cid in (await self._records.submit(did)).items()}
        stored = {uri.rkey: cid for uri, cid in uris.items() if uri.collection == self._collection}

        changed = [rkey for rkey, cid in listing.cids.items() if rkey in stored and stored[rkey] != cid]
        new = [rkey for rkey in listing.cids if rkey not in stored] if self._policy.allows(did) else []
        unlisted = [rkey for rkey in stored if rkey not in listing.cids]
        # A denied author's edits can wait until they are welcome again. Their deletions still erase their answers.
        differing = ([] if did in self._policy.denied else changed) + new + ([] if listing.cut_short_by else unlisted)
        differing = await self._fetch_first(did, differing, proof, urgency)

        queue = Queue.CHANGES if item.queue is Queue.CHANGES else Queue.RECONCILING
        announcement = Announcement(listed_at, comparison.rev or "", None if comparison.rev else listed_at)
        items = [InboxItem(did, rkey, announcement, queue) for rkey in differing]
        if listing.cut_short_by and item.attempts == 0 and not isinstance(listing.cut_short_by, Throttled):
            # The part that was not listed may hide changes, though nothing says that it does.
            items += [InboxItem(did, rkey, queue=queue) for rkey in unlisted]
        whole = listing.cut_short_by is None
        for chunk in in_chunks(items[_ITEMS_PER_TRANSACTION:], _ITEMS_PER_TRANSACTION):
            whole &= await self._differences.submit(_Differences(did, chunk, None))
        await self._differences.submit(_Differences(did, items[:_ITEMS_PER_TRANSACTION], comparison if whole else None))
        if listing.cut_short_by:
            raise listing.cut_short_by
        self._known_authors.compared(did, comparison.rev)

    async def _list(self, did: str, proof: Proof | None, urgency: Urgency) -> RecordListing:
        most = self._quotas.most_records(did)
        if proof:
            return RecordListing.of(proof.listing(self._collection, most + 1), most)
        return await self._repos.listing(did, self._collection, urgency, most)

    async def _fetch_first(self, did: str, rkeys: list[str], proof: Proof | None, urgency: Urgency) -> list[str]:
        """Stores what need not, or must not, go through the inbox. Returns the rest."""
        uris = [RecordUri(did, self._collection, rkey) for rkey in rkeys]
        if proof:
            outcomes = await self._fetcher.take_from(proof, uris)
        elif uris and did not in self._known_authors.dids:
            # A listing costs a stranger nothing to make up, so they prove one record before they may fill the inbox.
            outcomes = await self._fetcher.fetch(did, uris[:1], urgency)
        else:
            return rkeys
        if uris and did not in self._known_authors.dids:
            errors = (outcome.error for outcome in outcomes.values() if isinstance(outcome, Failed))
            raise next(errors, RemoteError("the PDS lists a record that it does not have"))
        return [uri.rkey for uri in uris if not isinstance(outcomes.get(uri), ProvedRecord)]

    def _save(self, session: Session, found: Sequence[_Differences]) -> list[bool]:
        """Returns whether each author's items all fitted in the inbox."""
        items = [item for differences in found for item in differences.items]
        admitted = self._quotas.admit_items(session, items)
        # An author who has no room is compared again in the next round, not at once.
        inbox.file_items(session, [item for item in admitted.items if item.rkey])
        authors.add_authors(session, {differences.author for differences in found}, now())
        authors.save_comparisons(session, [differences.comparison for differences in found if differences.comparison])
        authors.mark_gap(session, admitted.overflowing, in_full=True)
        return [differences.author not in admitted.overflowing for differences in found]


@dataclass(frozen=True, slots=True)
class _Differences:
    """The items that a comparison found. `comparison` is None if it is not the end of a complete one."""

    author: str
    items: Sequence[InboxItem]
    comparison: Comparison | None


class RelayModeration:
    def __init__(self, client: Client, accounts: Accounts, relay: str | None) -> None:
        self._client = client
        self._accounts = accounts
        self._relay = relay

    async def check(
        self, did: str, stored: Author | None, pds_host: str | None, urgency: Urgency
    ) -> RemoteError | None:
        """Applies the status that the relay reports for an account. Returns the error if asking again soon may help."""
        was_down = bool(stored and stored.relay_takedown)
        # A site that follows its authors' own PDS has no relay to ask.
        if self._relay is None or host_of(self._relay) == pds_host:
            taken_down = False
        else:
            options = RequestOptions(purpose=Purpose(urgency, did), trusted=True)
            try:
                status = await repo_status(self._client, self._relay, did, options)
            except RemoteError as error:
                if not isinstance(error, Refused) or _is_passing(error.status):
                    return RelayFailed(f"the relay cannot be asked: {error}")
                taken_down = was_down
            else:
                taken_down = not status.active and (was_down or status.status in _MODERATED)
        if taken_down or was_down or (stored and stored.unchecked):
            await self._accounts.report_from_relay(did, taken_down=taken_down)
        return None


def _is_passing(status: int) -> bool:
    return status >= HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.NOT_IMPLEMENTED
