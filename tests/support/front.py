"""A loopback server in front of the reference PDS and the PLC directory. It passes everything on until told otherwise.

It is also the relay, and a Jetstream: `/subscribe` follows that project's published v1 wire format.
"""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from datetime import datetime

import aiohttp
import libipld
from aiohttp import web

from deploy.local_network import free_port
from tests.support.repo import cid_for

PASSED_HEADERS = ("content-type", "ratelimit-limit", "ratelimit-remaining", "ratelimit-reset", "retry-after")


def error(status, name="Error", **headers):
    headers = {key.replace("_", "-"): str(value) for key, value in headers.items()}
    return web.json_response({"error": name, "message": "scripted"}, status=status, headers=headers)


def answering(status, name="Error", **headers):
    async def rule(request, forward):
        return error(status, name, **headers)

    return rule


def reporting(status):
    """Answers `getRepoStatus` for an account that is not active."""

    async def rule(request, forward):
        return web.json_response({"did": request.query["did"], "active": False, "status": status})

    return rule


def serving(car):
    async def rule(request, forward):
        return web.Response(body=car, content_type="application/vnd.ipld.car")

    return rule


async def hanging(request, forward):
    await asyncio.Event().wait()


def in_turn(*rules):
    """Each rule answers one request; the rest are passed on."""
    waiting = list(rules)
    return lambda request, forward: waiting.pop(0)(request, forward) if waiting else forward()


def only_for(did, rule):
    return lambda request, forward: rule(request, forward) if did in str(request.query) + request.path else forward()


def jetstream_events(data, collections):
    header, body = libipld.decode_dag_cbor_multi(data)
    kind = header.get("t", "").removeprefix("#")
    if kind not in ("commit", "identity", "account"):
        return
    event = {
        "did": body.get("repo") or body["did"],
        "time_us": int(datetime.fromisoformat(body["time"]).timestamp() * 1e6),
    }
    if kind != "commit":
        yield event | {"kind": kind, kind: body}
    for op in body.get("ops", ()):
        collection, rkey = op["path"].split("/")
        if collection in collections:
            commit = {"rev": body["rev"], "operation": op["action"], "collection": collection, "rkey": rkey}
            yield event | {"kind": "commit", "commit": commit}


class Front:
    def __init__(self, network):
        self.network = network
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        self.rules = {}  # by method, such as "sync.getRecord"; "plc", "source" and "pds" stand for all of each
        self.calls = Counter()
        self.pds_of = {}
        self.hosted = {}  # in-memory repos, by DID
        self.cursors = []  # that each subscriber asked for
        self.sockets = {}
        self.silent = False
        self.fragment = False
        self.replays = True
        self.sent = []

    async def __aenter__(self):
        self._session = aiohttp.ClientSession(auto_decompress=True, connector=aiohttp.TCPConnector(limit=0))
        app = web.Application(client_max_size=2**24)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        return self

    async def __aexit__(self, *_):
        self.abort()
        await self._runner.cleanup()
        await self._session.close()

    async def send(self, message):
        for socket in list(self.sockets):
            with suppress(ConnectionError):
                await (socket.send_str(message) if isinstance(message, str) else socket.send_bytes(message))

    def send_all(self, messages):
        async def send():
            for message in messages:
                await self.send(message)

        return asyncio.create_task(send())

    async def accept(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        return socket

    async def close(self):
        for socket in list(self.sockets):
            await socket.close()

    def abort(self):
        for transport in self.sockets.values():
            transport.abort()

    async def _handle(self, request):
        method = request.path.removeprefix("/xrpc/com.atproto.")
        if method in ("sync.subscribeRepos", "/subscribe"):
            group, forward = "source", self._subscribe
        elif method.startswith("/"):
            group, forward = "plc", self._resolve
        else:
            group, forward = "pds", self._pds
        self.calls.update([method, group])
        rule = self.rules.get(method) or self.rules.get(group)
        return await (rule(request, lambda: forward(request)) if rule else forward(request))

    async def _pass_on(self, request, origin):
        headers = {name: request.headers[name] for name in ("authorization", "content-type") if name in request.headers}
        body = await request.read() or None
        async with self._session.request(
            request.method, origin + request.path_qs, data=body, headers=headers, skip_auto_headers=["Content-Type"]
        ) as reply:
            passed = {name: reply.headers[name] for name in PASSED_HEADERS if name in reply.headers}
            return web.Response(status=reply.status, body=await reply.read(), headers=passed)

    async def _resolve(self, request):
        did = f"did:web:localhost%3A{self.port}" if request.path == "/.well-known/did.json" else request.path[1:]
        pds = self.pds_of.get(did, self.url)
        if did in self.hosted:
            return web.json_response(self.hosted[did].document(pds))
        reply = await self._pass_on(request, self.network.plc)
        if reply.status != 200 or not did.startswith("did:"):
            return reply
        document = json.loads(reply.body)
        document["service"][0]["serviceEndpoint"] = pds
        return web.json_response(document)

    async def _pds(self, request):
        repo = self.hosted.get(request.query.get("did") or request.query.get("repo"))
        if repo is None:
            return await self._pass_on(request, self.network.pds)
        if request.path.endswith("getRepoStatus"):
            return web.json_response({"did": repo.did, "active": True, "rev": repo.rev})
        if request.path.endswith("listRecords"):
            records = [
                {"uri": f"at://{repo.did}/{path}", "cid": libipld.encode_cid(cid_for(block)), "value": {}}
                for path, block in repo.records.items()
                if path.startswith(request.query["collection"] + "/")
            ]
            return web.json_response({"records": records})
        return await serving(repo.car())(request, None)

    async def _subscribe(self, request):
        cursor, jetstream = request.query.get("cursor"), request.path == "/subscribe"
        self.cursors.append(cursor and int(cursor))
        resume = {"cursor": 0 if jetstream else cursor} if cursor and self.replays else {}
        upstream_url = f"{self.network.firehose}/xrpc/com.atproto.sync.subscribeRepos"
        async with self._session.ws_connect(upstream_url, params=resume, max_msg_size=0) as upstream:
            socket = await self.accept(request)
            self.sockets[socket] = request.transport
            pump = asyncio.create_task(self._pump(upstream, socket, request))
            try:
                async for _ in socket:
                    pass
            finally:
                del self.sockets[socket]
                pump.cancel()
        return socket

    async def _pump(self, upstream, socket, request):
        with suppress(ConnectionError):
            async for message in upstream:
                if request.path != "/subscribe":
                    await self._emit(socket, message.data, aiohttp.WSMsgType.BINARY)
                    continue
                for event in jetstream_events(message.data, request.query.getall("wantedCollections")):
                    if event["time_us"] >= int(request.query.get("cursor", 0)):
                        await self._emit(socket, json.dumps(event).encode(), aiohttp.WSMsgType.TEXT)

    async def _emit(self, socket, data, kind):
        if self.silent:
            return
        self.sent.append(data)
        if not self.fragment:
            await socket.send_frame(data, kind)
            return
        pieces = [data[start : start + 100] for start in range(0, len(data), 100)]
        ping = b"\x89\x00"
        for index, piece in enumerate(pieces):
            first = (0x80 if index == len(pieces) - 1 else 0) | (kind if index == 0 else 0)
            self.sockets[socket].write(bytes([first, len(piece)]) + piece + ping)
