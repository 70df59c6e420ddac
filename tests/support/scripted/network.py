"""Puts the scripted hosts on loopback, behind the interface of `deploy.local_network.Network`."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from deploy.local_network import Network
from tests.support.scripted.firehose import ScriptedFirehose
from tests.support.scripted.pds import ScriptedPds

SUBSCRIBE = "/xrpc/com.atproto.sync.subscribeRepos"


@asynccontextmanager
async def listening(handler):
    """Serves every request with `handler`, and yields the origin."""
    app = web.Application(client_max_size=2**24)
    app.router.add_route("*", "/{path:.*}", handler)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
    await runner.setup()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        try:
            await web.SockSite(runner, listener).start()
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            await runner.cleanup()


class ScriptedNetwork:
    """It runs in the test's loop, so a test that uses it must not block that loop while it waits for a program."""

    admin_password = "unchecked"
    account, admin, firehose, variables = Network.account, Network.admin, Network.firehose, Network.variables

    def __init__(self):
        self.events = ScriptedFirehose()
        self.host = ScriptedPds(self.events.emit)
        self.tombstoned = set()

    async def __aenter__(self):
        self._loop, self._stack = asyncio.get_running_loop(), AsyncExitStack()
        self.pds = await self._stack.enter_async_context(listening(self._serve_pds))
        self.plc = await self._stack.enter_async_context(listening(self._serve_plc))
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    def rotate_key(self, did):
        """Call it on a thread, as the reference network's must be."""

        async def rotate():
            self.host.accounts[did].rotate_key()

        asyncio.run_coroutine_threadsafe(rotate(), self._loop).result()

    def lag(self, did):
        """Serves this repo as it now stands until `catch_up`. Writes are still taken, and announced."""
        self.host.lagging[did] = self.host.accounts[did].head

    def catch_up(self, did):
        del self.host.lagging[did]

    async def _serve_pds(self, request):
        return await (self.events.subscribe if request.path == SUBSCRIBE else self.host.handle)(request)

    async def _serve_plc(self, request):
        did = request.path[1:]
        if did == "_health":
            return web.json_response({"version": "0.0.0"})
        if did in self.tombstoned:
            return web.json_response({"message": f"DID not available: {did}"}, status=404)
        if did not in self.host.accounts:
            return web.json_response({"message": f"DID not registered: {did}"}, status=404)
        return web.json_response(self.host.accounts[did].document(self.pds), content_type="application/did+ld+json")
