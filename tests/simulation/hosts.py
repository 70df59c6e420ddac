"""The hosts of a simulation. Each misbehaves while it has a fault, and notes what it told the worker."""

import asyncio
import json
import math
from contextlib import contextmanager
from dataclasses import dataclass

from aiohttp import web

from tests.simulation.evidence import Exchange
from tests.simulation.virtual_time import START
from tests.support.front import error
from tests.support.repo import Repo
from tests.support.scripted.pds import ScriptedPds, path_in

PROOF_METHODS = ("sync.getRecord", "sync.getRepo")


def now():
    return asyncio.get_running_loop().elapsed


def method_of(request):
    return request.path.removeprefix("/xrpc/com.atproto.")


def outcome_of(reply):
    if reply.status == 200:
        return "answered"
    if reply.status >= 500:
        return "silence"
    name = json.loads(reply.body).get("error", "")
    if name.startswith("Repo"):
        return "inactive"
    return "throttled" if reply.status == 429 else "not-found" if name == "RecordNotFound" else "refused"


@dataclass(frozen=True)
class Fault:
    kind: str
    since: float
    until: float
    delay: float


class Host:
    """What every host can do wrong: drop the connection, hang, be slow, fail or throttle."""

    def __init__(self, evidence):
        self.url, self._evidence, self._faults = None, evidence, []

    def add_fault(self, kind, seconds, delay=0):
        self._faults.append(Fault(kind, now(), now() + seconds, delay))

    def fault(self, *kinds):
        return next((fault for fault in self._faults if fault.kind in kinds and now() < fault.until), None)

    async def failure(self, request):
        """Returns the reply that a fault puts in place of the true one, if any."""
        if fault := self.fault("hang"):
            await asyncio.sleep(fault.until - now())
        if self.fault("down"):
            request.transport.abort()
        if self.fault("down", "503"):
            return error(503)
        if fault := self.fault("429"):
            # Some hosts do not say for how long.
            return error(429, retry_after=math.ceil(fault.until - now())) if fault.delay != 1 else error(429)
        return None

    @contextmanager
    def noting(self, to, method, did, uri=None):
        exchange = Exchange(to, method, did, uri, now())
        self._evidence.exchanges.append(exchange)
        try:
            yield exchange
        except asyncio.CancelledError:
            exchange.outcome, exchange.rev = "silence", None
            raise
        finally:
            exchange.ended = now()


class Plc(Host):
    def __init__(self, evidence):
        super().__init__(evidence)
        self.documents = {}

    async def handle(self, request):
        did = request.path[1:]
        with self.noting("plc", "resolve", did) as exchange:
            if (failure := await self.failure(request)) is not None:
                return failure
            if self._evidence.authors[did].tombstoned:
                exchange.outcome = "tombstoned"
                return web.json_response({"message": f"DID not available: {did}"}, status=404)
            exchange.outcome = "answered"
            return web.json_response(self.documents[did])


class AuthorsHost(Host):
    def __init__(self, evidence, kind, emit, commits):
        """`commits` gives each DID's commits so far, with their times."""
        super().__init__(evidence)
        self.pds, self._kind, self._commits = ScriptedPds(emit), kind, commits

    async def handle(self, request):
        method, query = method_of(request), request.query
        did = query.get("did") or query["repo"]
        with self.noting("pds", method, did, f"at://{did}/{path_in(query)}" if "rkey" in query else None) as exchange:
            if (reply := await self.failure(request)) is None:
                reply = await self._answer(request, exchange)
            if exchange.outcome == "silence":
                exchange.outcome = outcome_of(reply)
            if exchange.outcome != "answered":
                exchange.rev = None
            if fault := self.fault("budget-spent"):
                figures = {"limit": 3000, "remaining": 0, "reset": int(START + fault.until)}
                reply.headers.update({f"ratelimit-{name}": str(value) for name, value in figures.items()})
            if fault := self.fault("slow"):
                await asyncio.sleep(fault.delay)
            return reply

    async def _answer(self, request, exchange):
        method, account = exchange.method, self.pds.accounts[exchange.did]
        if self.fault("403"):
            return error(403, "Forbidden")
        if self.fault("no-repo"):
            return error(400, "RepoNotFound")
        if method in PROOF_METHODS and self.fault("503-for-proofs"):
            return error(503)
        if method == "sync.getRepo" and not self._kind.whole_repo:
            return error(501, "MethodNotImplemented")

        commit = self.pds.lagging[account.did] = self._served(account, method)
        exchange.rev = commit.rev
        exchange.behind_status = commit.rev < self._served(account, "sync.getRepoStatus").rev
        reply = await self.pds.handle(request)
        if account.status:
            exchange.outcome = "inactive"
        elif method in PROOF_METHODS and self.fault("forge"):
            exchange.outcome, reply.body = "forged", Repo(account.did).car()
        elif method == "sync.getRecord":
            path = path_in(request.query)
            if path not in commit.records and self._kind.absence != "proved":
                return error(400 if self._kind.absence == "RecordNotFound" else 500, self._kind.absence)
            if not self._kind.whole_proofs:
                exchange.outcome, reply.body = "incomplete", commit.proof(path, without=[1])
        return reply

    def _served(self, account, method):
        kinds = ("lag", "roll-back") if method == "sync.getRepoStatus" else ("lag", "roll-back", "lag-behind-status")
        if (fault := self.fault(*kinds)) is None:
            return account.head
        older = [commit for at, commit in self._commits[account.did] if at <= fault.since]
        commit = older[max(len(older) - 2, 0)] if fault.kind == "roll-back" else older[-1]
        return min(commit, account.head, key=lambda commit: commit.rev)


class SitesHost(Host):
    """The PDS of the site's own account, which is one of the two outputs."""

    def __init__(self, evidence, emit):
        super().__init__(evidence)
        self.pds = ScriptedPds(emit)

    async def handle(self, request):
        await request.read()
        if (failure := await self.failure(request)) is not None:
            return failure
        reply = await self.pds.handle(request)
        return error(504) if request.method == "POST" and self.fault("lose-reply") else reply
