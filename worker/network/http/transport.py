"""Sends one request to its host, directly or through the proxy, and past the address guard if a stranger named it."""

import socket
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import aiohttp
from aiohttp.abc import AbstractResolver
from yarl import URL

from worker import __version__
from worker.network.http.connecting import NEXT_ADDRESS_DELAY, tls_context
from worker.network.http.guard import GuardedResolver

_ADDRESSES_TRIED = 3
_TUNNEL_PATIENCE = aiohttp.ClientTimeout(connect=2)


class Transport:
    def __init__(self, proxy: str | None) -> None:
        self.proxy, self._guard = proxy, GuardedResolver()
        self._open, self._guarded = _new_session(aiohttp.ThreadedResolver()), _new_session(self._guard)

    async def close(self) -> None:
        await self._open.close()
        await self._guarded.close()

    async def send(
        self, verb: str, url: URL, headers: Mapping[str, str], body: bytes | None, *, guarded: bool
    ) -> aiohttp.ClientResponse:
        session = self._guarded if guarded and not self.proxy else self._open
        request = partial(session.request, verb, data=body, allow_redirects=False, proxy=self.proxy)
        if not (guarded and self.proxy):
            return await request(url, headers=headers)

        # The proxy is given an address that was checked. Given the name, it could get another answer from DNS.
        name = url.raw_host or ""
        answers = await self._guard.resolve(name, url.port or 0, socket.AF_UNSPEC)
        *others, last = (url.with_host(answer["host"]) for answer in answers[:_ADDRESSES_TRIED])
        tunnel = partial(request, headers={**headers, "Host": url.host_port_subcomponent or ""}, server_hostname=name)
        for address in others:
            with suppress(aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError):
                return await tunnel(address, timeout=_TUNNEL_PATIENCE)
        return await tunnel(last)


def _new_session(resolver: AbstractResolver) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(
        ssl=tls_context(), limit=0, keepalive_timeout=4, resolver=resolver, happy_eyeballs_delay=NEXT_ADDRESS_DELAY
    )
    return aiohttp.ClientSession(
        connector=connector,
        headers={"Accept-Encoding": "identity", "User-Agent": f"puzzling-worker/{__version__}"},
        timeout=aiohttp.ClientTimeout(),
        cookie_jar=aiohttp.DummyCookieJar(),
        auto_decompress=False,
    )
