"""The way out for every HTTP request: guarded, limited in size, and within its host's budget."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import Enum, auto

import httpcore
import httpx
from cachetools import LRUCache

from worker.network.budget import Budget
from worker.network.guard import GuardedBackend, refusal
from worker.runtime.clock import after, now
from worker.runtime.errors import RemoteError, Throttled, TooLarge

_REQUESTS_PER_HOST = 16
_SLOT_PATIENCE = 1
# Reading stops with this share of a host's limit left, for confirming and publishing.
_READ_RESERVE = 0.2


class Urgency(Enum):
    ROUTINE = auto()  # waits its turn, and leaves the reserve alone
    URGENT = auto()  # may use the reserve
    OWN_BUDGET = auto()  # the host counts it apart: writes, logins and whole repos


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    max_bytes: int = 256_000
    urgency: Urgency = Urgency.ROUTINE
    trusted: httpx.URL | None = None  # an origin from the settings. A redirect away from it is not trusted
    slow: bool = False


@dataclass(slots=True)
class _Host:
    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_REQUESTS_PER_HOST))
    budget: Budget | None = None


class GuardedTransport(httpx.AsyncBaseTransport):
    def __init__(self, *, allow_private_hosts: bool) -> None:
        self._allow_private_hosts = allow_private_hosts
        tls = httpx.create_ssl_context()
        self._open, self._guarded = (
            httpcore.AsyncConnectionPool(
                tls, max_connections=None, max_keepalive_connections=32, keepalive_expiry=4, network_backend=backend
            )
            for backend in (httpcore.AnyIOBackend(), GuardedBackend())
        )
        self._hosts: LRUCache[bytes, _Host] = LRUCache(4096)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        terms: Terms = request.extensions["terms"]
        url = request.url
        trusted = terms.trusted and (terms.trusted.scheme, terms.trusted.netloc) == (url.scheme, url.netloc)
        exempt = trusted or self._allow_private_hosts
        if not exempt and url.scheme != "https":
            raise refusal(url.host, "is named without https")
        host = self._hosts.setdefault(url.netloc, _Host())
        async with self._turn(host, url.host, terms.urgency):
            response = await _exchange(self._open if exempt else self._guarded, request, terms.max_bytes)
        if terms.urgency is not Urgency.OWN_BUDGET:
            host.budget = Budget.of(response.status_code, response.headers, now())
        return response

    @asynccontextmanager
    async def _turn(self, host: _Host, name: str, urgency: Urgency) -> AsyncIterator[None]:
        budget = host.budget
        if urgency is not Urgency.OWN_BUDGET and budget and budget.reset_at > now():
            reserve = _READ_RESERVE if urgency is Urgency.ROUTINE else 0
            if budget.spare(reserve) <= 0:
                raise Throttled(f"the request limit of {name} is used up for now", budget.reset_at)
        if urgency is not Urgency.ROUTINE:
            yield
            return
        try:
            await asyncio.wait_for(host.slots.acquire(), _SLOT_PATIENCE)
        except TimeoutError:
            # Queueing behind a host that hangs would use up the lanes that other hosts' authors need.
            raise Throttled(f"{name} is busy with earlier requests", after(5)) from None
        try:
            yield
        finally:
            host.slots.release()

    async def aclose(self) -> None:
        await self._open.aclose()
        await self._guarded.aclose()


async def _exchange(pool: httpcore.AsyncConnectionPool, request: httpx.Request, max_bytes: int) -> httpx.Response:
    url = request.url
    target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
    async with pool.stream(request.method, target, headers=request.headers.raw, content=await request.aread()) as reply:
        headers = httpx.Headers(reply.headers)
        # A small compressed reply can unpack to any size.
        if headers.get("content-encoding", "identity") != "identity":
            raise RemoteError(f"{url.host} sent a compressed reply, which was not asked for")
        chunks, size = [], 0
        async for chunk in reply.aiter_stream():
            size += len(chunk)
            if size > max_bytes:
                raise TooLarge(f"the reply of {url.host} is over the limit of {max_bytes:,} bytes")
            chunks.append(chunk)
    return httpx.Response(reply.status, headers=headers, stream=httpx.ByteStream(b"".join(chunks)))
