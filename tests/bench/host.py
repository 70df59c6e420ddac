"""The scripted PDS, PLC directory and relay in a process of their own, with as many authors as a benchmark asks for."""

import asyncio
import gc
import itertools
import json
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

import uvloop
from aiohttp import web

from deploy.local_network import Network, http_client
from tests.bench.processes import program
from tests.support.puzzles import COLLECTION
from tests.support.scripted.firehose import ScriptedFirehose
from tests.support.scripted.network import SUBSCRIBE, listening
from tests.support.scripted.pds import ScriptedPds

# What the reference PDS allows one address. It counts downloads of whole repos apart from the rest.
LIMIT, DOWNLOAD_LIMIT, WINDOW = 3000, 6000, 300


class HostHandle:
    """The benchmark's end. It stands in for a `Network`, and `call` runs a public method of `HostProcess`."""

    account = Network.account

    def __init__(self, http, origins):
        self._http, self._control = http, origins["control"]
        self.pds, self.plc, self.firehose = origins["pds"], origins["plc"], origins["relay"].replace("http", "ws", 1)

    async def call(self, method, **arguments):
        return (await self._http.post(f"{self._control}/{method}", json=arguments)).raise_for_status().json()


@asynccontextmanager
async def scripted_host():
    async with program("tests.bench.host") as process, http_client() as http:
        yield HostHandle(http, json.loads(await process.stdout.readline()))


class HostProcess:
    def __init__(self):
        self._events = ScriptedFirehose()
        self._pds = ScriptedPds(self._events.emit)
        self._origins = {}
        self._reset_at, self._spent, self._requests = None, Counter(), Counter()

    async def add_authors(self, count):
        return [self._pds.create("author.test", "").did for _ in range(count)]

    async def write(self, authors, records):
        """Commits the same records, keyed by rkey, to each author's repo."""
        writes = [(f"{COLLECTION}/{rkey}", {"$type": COLLECTION} | value) for rkey, value in records.items()]
        for author in authors:
            self._pds.accounts[author].write(writes)
            await asyncio.sleep(0)

    async def start_limiting(self):
        self._reset_at, self._spent = time.time() + WINDOW, Counter()
        return self._reset_at

    async def requests(self):
        """How many reads each host has had, and how many the PDS has refused."""
        return {name: self._requests[name] for name in ("pds", "plc", "relay", "refused")}

    async def signing_keys(self, authors):
        documents = (self._pds.accounts[author].document("") for author in authors)
        return {d["id"]: f"did:key:{d['verificationMethod'][0]['publicKeyMultibase']}" for d in documents}

    async def serve(self):
        handlers = {"pds": self._as_pds, "plc": self._as_plc, "relay": self._as_relay, "control": self._as_control}
        async with AsyncExitStack() as stack:
            for name, handler in handlers.items():
                self._origins[name] = await stack.enter_async_context(listening(handler))
            print(json.dumps(self._origins), flush=True)
            await asyncio.to_thread(sys.stdin.read)

    async def _as_control(self, request):
        return web.json_response(await getattr(self, request.path[1:])(**await request.json()))

    async def _as_pds(self, request):
        if request.method != "GET":
            return await self._pds.handle(request)
        self._requests["pds"] += 1
        if self._reset_at is None:
            return await self._pds.handle(request)
        if time.time() >= self._reset_at:
            await self.start_limiting()
        pool, limit = ("downloads", DOWNLOAD_LIMIT) if request.path.endswith(".getRepo") else ("reads", LIMIT)
        self._spent[pool] += 1
        left = {"limit": limit, "remaining": max(limit - self._spent[pool], 0), "reset": int(self._reset_at)}
        if self._spent[pool] > limit:
            self._requests["refused"] += 1
            response = web.json_response({"error": "RateLimitExceeded"}, status=429)
        else:
            response = await self._pds.handle(request)
        response.headers.update({f"ratelimit-{name}": str(value) for name, value in left.items()})
        return response

    async def _as_plc(self, request):
        self._requests["plc"] += 1
        if account := self._pds.accounts.get(request.path[1:]):
            return web.json_response(account.document(self._origins["pds"]))
        return web.json_response({"message": f"DID not registered: {request.path[1:]}"}, status=404)

    async def _as_relay(self, request):
        if request.path == SUBSCRIBE:
            return await self._events.subscribe(request)
        self._requests["relay"] += 1
        if not request.path.endswith(".listReposByCollection"):
            return await self._pds.handle(request)
        start, limit = int(request.query.get("cursor", 0)), int(request.query["limit"])
        authors = (did for did, account in self._pds.accounts.items() if account.head.records)
        page = [{"did": did} for did in itertools.islice(authors, start, start + limit)]
        return web.json_response({"repos": page} | ({"cursor": str(start + limit)} if len(page) == limit else {}))


if __name__ == "__main__":
    # With thousands of repos in memory, a collection would pass for the worker's lateness.
    gc.disable()
    uvloop.run(HostProcess().serve())
