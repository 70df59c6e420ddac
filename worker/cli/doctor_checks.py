"""`doctor`'s checks. Each uses its setting for real, and changes nothing that is stored."""

import os
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from math import isinf
from pathlib import Path
from typing import Literal

from picows import WSListener

from worker.daemon.startup import check_keys, check_login, listen
from worker.ingest.frames import READERS
from worker.ingest.source import connect
from worker.network.client import Client, RequestOptions
from worker.network.identity import Resolver, can_resolve
from worker.network.rationing import Urgency, http_date
from worker.network.repos import Repos, list_repos
from worker.network.session import PdsSession
from worker.publish.listings import Listings
from worker.puzzles.names import RecordUri, is_did
from worker.reports.site import stored_subjects
from worker.runtime.clock import now
from worker.runtime.errors import AccountInactive, Refused, RemoteError, Throttled, WorkerError, describe
from worker.runtime.files import is_there
from worker.runtime.timing import Timing
from worker.settings import Settings
from worker.settings.key_file import is_exposed, read_keys
from worker.state.takedown_file import read_takedown_file
from worker.store.database import Database
from worker.store.engines import sqlite_file
from worker.store.leadership import is_running, refuse_transaction_pooler
from worker.store.schema import newest_version, stored_version
from worker.store.sqlite_files import check_integrity
from worker.store.values import known_kids, try_writing

_AUTHORS_TRIED = 20
_NAMED = 10
_CLOCK_TOLERANCE = 2


@dataclass(frozen=True, slots=True)
class CheckResult:
    trial: str
    result: Literal["ok", "warning", "failed"]
    detail: str


class _Doubt(Exception):
    """The worker would run, but perhaps not as the operator means it to."""


class DoctorChecks:
    def __init__(self, settings: Settings, client: Client, timing: Timing) -> None:
        self._settings = settings
        self._client = client
        self._timing = timing
        self._known_kids: dict[str, bool] = {}
        self._running: bool | None = None  # None unless the database works, since a worker reports there
        self._stored_denied: set[str] | None = None  # None unless the store has puzzles to compare with

    async def run(self) -> AsyncIterator[CheckResult]:
        settings = self._settings
        trials: list[tuple[str, object, Callable[[], Awaitable[str]]]] = [
            ("database", True, self._database),
            ("key file", True, self._keys),
            ("takedown file", True, self._takedown_file),
            ("source", True, self._source),
            ("relay", settings.source.relay_url or settings.source.kind == "jetstream", self._relay),
            ("discovery", settings.policy.anyone, self._discovery),
            ("PLC directory", True, self._plc),
            ("clock", True, self._clock),
            ("authors", True, self._authors),
            ("deny list", settings.authors.deny, self._deny_list),
            ("release rule", not isinf(settings.publish.unconfirmed_wait), self._release_rule),
            ("PDS login", settings.publish.pds, self._login),
            ("directory", settings.directory, self._directory),
            ("API", True, self._api),
        ]
        for name, applies, trial in trials:
            if not applies:
                continue
            try:
                yield CheckResult(name, "ok", await trial())
            except _Doubt as doubt:
                yield CheckResult(name, "warning", str(doubt))
            except WorkerError as error:
                yield CheckResult(name, "failed", str(error))

    async def _database(self) -> str:
        if file := sqlite_file(self._settings.database_url):
            _try_writing(file.parent, "data_dir")
        async with Database.at(self._settings.database_url) as database:
            if database.shared:
                await database.read(refuse_transaction_pooler)
            version = await stored_version(database) if database.exists else None
            if version is None:
                self._running = False
                return "empty; `run` makes its tables"
            self._known_kids = await database.read(known_kids)
            if file:
                await database.read(check_integrity)
            await database.write(try_writing)
            self._running = await database.read(is_running)
            self._stored_denied = await database.read(stored_subjects, self._settings.authors.deny)
        return f"schema {version}" + ("" if version == newest_version() else "; `run` migrates it")

    async def _keys(self) -> str:
        file = self._settings.key_file
        keys = read_keys(file)
        check_keys(file, keys, self._known_kids)
        if keys is None:
            _try_writing(file.parent, "sealing.key_file")
            return f"none yet; `run` makes {file}"
        keys.open(keys.seal("{}", "did:web:example.com"), "did:web:example.com")
        if is_exposed(file):
            raise _Doubt(f"every user may read {file}; chmod 600 it")
        return f"{keys.kids[0]} seals and opens; {len(keys.kids)} in all"

    async def _takedown_file(self) -> str:
        file = self._settings.takedown_file
        kept = read_takedown_file(file)
        try:
            _try_writing(file.parent, "sealing.key_file")
        except WorkerError as error:
            raise _Doubt(f"takedowns will not outlive the database: {error}") from None
        return f"{file} has {sum(entry.down for entry in kept.takedowns):,} takedowns"

    async def _source(self) -> str:
        source = self._settings.source
        url = READERS[source.kind].address(source.url, source.collection, None)
        try:
            transport = await connect(WSListener(), url, self._timing.request_timeout, self._settings.proxy)
            transport.disconnect(graceful=False)
        except RemoteError as error:
            raise _failure(error, "source.url and source.kind") from None
        return f"subscribed to the {source.kind} at {source.url}"

    async def _relay(self) -> str:
        if self._settings.source.relay is None:
            return 'none, as source.relay_url is "": a puzzle stays up when only a relay takes its account down'
        return await self._answers(self._settings.source.relay, "/xrpc/_health", "a relay", "source.relay_url")

    async def _discovery(self) -> str:
        source = self._settings.source
        cause = "source.relay_url is not set"
        if source.relay:
            try:
                await anext(list_repos(self._client, source.relay, source.collection))
                return f"{source.relay} lists authors"
            except RemoteError as error:
                cause = str(error)
        raise _Doubt(f"authors cannot be listed ({cause}), so each is found when they next write, or by `sync`")

    async def _plc(self) -> str:
        return await self._answers(self._settings.source.plc_url, "/_health", "a PLC directory", "source.plc_url")

    async def _clock(self) -> str:
        """Compares the clock with the hosts' `Date`. One that agrees is enough, since theirs can be wrong too."""
        source, pds = self._settings.source, self._settings.publish.pds
        urls = [(source.plc_url, "/_health"), (source.relay, "/xrpc/_health"), (pds and pds.url, "/xrpc/_health")]
        offsets = {url: offset for url, path in urls if url and (offset := await self._offset(url, path)) is not None}
        if not offsets:
            raise _Doubt("no host gave its time; make sure that this machine's clock is set by NTP")
        url, offset = min(offsets.items(), key=lambda each: abs(each[1]))
        if abs(offset) > _CLOCK_TOLERANCE:
            side, result = ("ahead of", "early") if offset > 0 else ("behind", "late")
            raise WorkerError(
                f"it is {abs(offset):,.0f} s {side} {url}, so puzzles would go out {result}; set it by NTP"
            )
        return f"agrees with {url}"

    async def _offset(self, url: str, path: str) -> float | None:
        """Returns the least that this clock can be ahead of a host's, in seconds. It is negative if it is behind."""
        before = now()
        with suppress(RemoteError):
            reply = await self._client.get(url.rstrip("/") + path, RequestOptions(trusted=True))
            # A reply from a cache has an age, and the date of its first sending.
            if "age" not in reply.headers and (theirs := http_date(reply.headers.get("date", ""))):
                # Their time is rounded down, and was read at some moment of the request.
                return max((before - theirs).total_seconds() - 1, 0) + min((now() - theirs).total_seconds(), 0)
        return None

    async def _answers(self, url: str, path: str, kind: str, setting: str) -> str:
        try:
            await self._client.get(url.rstrip("/") + path, RequestOptions(trusted=True))
        except RemoteError as error:
            if isinstance(error, Refused) and error.status == HTTPStatus.NOT_FOUND:
                raise _Doubt(f"{url} answers, but has no {path}; is it {kind}?") from None
            raise _failure(error, setting) from None
        return f"{url} answers"

    async def _authors(self) -> str:
        policy = self._settings.policy
        if not policy.listed and not policy.anyone:
            raise _Doubt("authors.allow is empty, so nothing new goes out")
        repos = Repos(self._client, Resolver(self._client, self._settings.source.plc_url), self._timing)
        tried = sorted(policy.listed)[:_AUTHORS_TRIED]
        for author in tried:
            try:
                await repos.current_rev(author, Urgency.CONFIRM)
            except AccountInactive:
                raise _Doubt(f"the account of {author} is not active") from None
            except RemoteError as error:
                raise _failure(error, "authors.allow", f"cannot read the repo of {author}: ") from None
        return f"read {len(tried)} of {len(policy.listed)} listed repos" + ("; anyone may publish" * policy.anyone)

    async def _deny_list(self) -> str:
        entries = self._settings.authors.deny
        if doubts := [f"{entry} {why}" for entry in entries if (why := self._why_unmatched(entry))]:
            raise _Doubt(f"in authors.deny, {'; '.join(doubts)}")
        return "every entry of authors.deny can match a puzzle"

    def _why_unmatched(self, entry: str) -> str | None:
        if entry in (self._stored_denied or ()):
            return None
        uri = None if is_did(entry) else RecordUri.parse(entry)
        author = uri.author if uri else entry
        policy, collection = self._settings.policy, self._settings.source.collection
        if uri and uri.collection != collection:
            return f"can match nothing, as it is not a record in {collection}"
        if not can_resolve(author):
            return "can match nothing, as its DID is not a whole did:plc or did:web"
        if not policy.anyone and author not in policy.listed:
            return "can match nothing, as its author is not allowed and has no such puzzle stored"
        # The records of an author who is denied as a whole are never fetched.
        if uri and self._stored_denied is not None and author not in policy.denied:
            return "matches no stored puzzle, so check its record key"
        return None

    async def _release_rule(self) -> str:
        raise _Doubt(
            f"publish.unconfirmed_wait sends a puzzle out when its author's PDS has failed for "
            f"{self._settings.publish.unconfirmed_wait:g} s, even if they have postponed or deleted it and the source "
            "has missed that; remove the setting, and use `puzzling-worker release` when a puzzle must not wait"
        )

    async def _login(self) -> str:
        assert self._settings.publish.pds
        session = PdsSession(self._client, self._settings.publish.pds)
        try:
            await check_login(session)
            if session.url != self._settings.publish.pds.url:
                await self._client.query(session.url, "com.atproto.server.describeServer", {}, session.options)
        except Throttled:
            raise
        except RemoteError as error:
            raise _failure(error, "publish.pds.url") from None
        return f"logged in as {await session.did()}, whose repo is at {session.url}"

    async def _directory(self) -> str:
        assert self._settings.directory
        _try_writing(self._settings.directory, "publish.directory")
        try:
            faults = Listings(self._settings.directory, self._settings.timezone).check()
        except OSError as error:
            raise WorkerError(f"cannot read {error.filename}: {describe(error)}; check its owner") from None
        if faults:
            raise _Doubt("; and ".join(map(str, faults[:_NAMED])))
        return f"can write to {self._settings.directory}"

    async def _api(self) -> str:
        api = self._settings.api
        try:
            listen(self._settings).close()
            detail = f"can listen on {api.listen}"
        except WorkerError as error:
            if self._running is None:
                raise _Doubt(f"{error}, unless that is this site's worker, which the database cannot tell") from None
            if not self._running:
                raise
            detail = f"{api.listen} is in use, and a worker is running"
        if not api.token:
            raise _Doubt("api.token is not set, so every guess is answered 401")
        return detail


def _failure(error: RemoteError, settings: str, context: str = "") -> WorkerError:
    """Points to the settings, unless the error has advice of its own, as that of a proxy or a certificate has."""
    return WorkerError(f"{context}{error.cause}; {error.advice or f'check {settings}'}")


def _try_writing(folder: Path, setting: str) -> None:
    """Checks that a file can be written in a folder.

    A folder that does not exist yet is tried where it would be made.
    """
    nearest = next(place for place in (folder, *folder.parents) if is_there(place))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"trial")
            os.fsync(file.fileno())
    except OSError as error:
        raise WorkerError(f"cannot write to {nearest}: {describe(error)}; check {setting} and its owner") from None
