"""The one HTTP client. Whatever goes wrong with another host comes out of it as a RemoteError.

XRPC calls are made here, not by the SDK's client: that one costs several times the CPU for each request, and has no
place for the address guard, the limits on size or the rationing.
"""

import asyncio
import json
import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from http import HTTPStatus
from io import BytesIO
from typing import Self, TypeVar

import aiohttp
import certifi
from pydantic import BaseModel, ValidationError
from yarl import URL

from worker import __version__
from worker.network.http.budget import Budget
from worker.network.http.guard import GuardedResolver, check_url
from worker.network.http.rationing import Pool, Purpose, Rationer
from worker.runtime.clock import Moment, now
from worker.runtime.errors import BadReply, RateLimited, Refused, RemoteError, TooLarge, Unreachable, describe
from worker.runtime.timing import Timing

Shape = TypeVar("Shape", bound=BaseModel)
_ERROR_NAME = re.compile(r"[A-Za-z]{1,40}")
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class RequestOptions:
    purpose: Purpose = field(default_factory=Purpose)
    pool: Pool = Pool.READS
    max_bytes: int = 256_000
    timeout: float | None = None  # by default, `Timing.request_timeout`
    trusted: bool = False  # the URL is from the settings, so the guard lets it pass, but not a redirect away from it


@dataclass(frozen=True, slots=True)
class Reply:
    host: str
    status: int
    body: bytes = field(repr=False)
    budget: Budget | None
    asked: Moment
    location: str | None = None

    def parse(self, shape: type[Shape]) -> Shape:
        try:
            return shape.model_validate_json(self.body)
        except ValidationError:
            raise BadReply(f"{self.host} sent a reply of the wrong shape") from None


class _ErrorBody(BaseModel):
    error: str


class Client:
    def __init__(self, timing: Timing, *, allow_private_hosts: bool, rationer: Rationer | None = None) -> None:
        self._timing, self._allow_private_hosts = timing, allow_private_hosts
        self.rationer = rationer or Rationer()
        self._open, self._guarded = _new_session(None), _new_session(GuardedResolver())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.close()
        await self._guarded.close()

    async def get(self, url: str, options: RequestOptions) -> Reply:
        return await self._call("GET", _parse(url), options)

    async def query(
        self, service: str, method: str, params: Mapping[str, str | int | None], options: RequestOptions
    ) -> Reply:
        given = {name: value for name, value in params.items() if value is not None}
        return await self._call("GET", _xrpc_url(service, method).with_query(given), options)

    async def procedure(
        self,
        service: str,
        method: str,
        data: Mapping[str, object] | None,
        options: RequestOptions,
        token: str | None = None,
    ) -> Reply:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        body = None
        if data is not None:
            headers["Content-Type"] = "application/json"
            body = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
        return await self._call("POST", _xrpc_url(service, method), options, headers, body)

    async def _call(
        self,
        verb: str,
        url: URL,
        options: RequestOptions,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Reply:
        """Follows redirects itself, so that each is guarded and charged. They share one deadline."""
        first, trusted, asked = url, options.trusted, None
        seconds = left = options.timeout or self._timing.request_timeout
        for _ in range(_MOST_REDIRECTS + 1):
            host = host_of(url)
            trusted = trusted and (url.scheme, host) == (first.scheme, host_of(first))
            guarded = not (trusted or self._allow_private_hosts)
            if guarded:
                check_url(url)
            async with self.rationer.turn(host, options.pool, options.purpose):
                try:
                    async with asyncio.timeout(left):
                        session = self._guarded if guarded else self._open
                        reply = await _exchange(session, verb, url, headers, body, options.max_bytes)
                except TimeoutError:
                    raise Unreachable(f"{host} did not answer within {seconds:g} s") from None
                refused = reply.status == HTTPStatus.TOO_MANY_REQUESTS
                self.rationer.heard(host, options.pool, reply.budget, refused=refused)
            asked, left = asked or reply.asked, left - reply.asked.age()
            if HTTPStatus.OK <= reply.status < HTTPStatus.MULTIPLE_CHOICES:
                return replace(reply, asked=asked)
            if reply.status not in _REDIRECTS or not reply.location:
                raise _refusal(reply)
            url = _parse(reply.location, relative_to=url)
            # A password or a token is never sent on to another host.
            if verb != "GET" and (url.host != first.host or url.scheme not in ("https", first.scheme)):
                raise _refusal(reply)
        raise BadReply(f"{host_of(first)} sent more than {_MOST_REDIRECTS} redirects")


def host_of(url: URL | str) -> str:
    """Returns the host and port, by which requests are rationed."""
    return ((url if isinstance(url, URL) else _parse(url)).host_port_subcomponent or "")[:260]


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # A slim container has no certificates of its own.
    context.load_verify_locations(certifi.where())
    return context


def _new_session(resolver: GuardedResolver | None) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(
        ssl=_tls(), limit=0, keepalive_timeout=4, resolver=resolver or aiohttp.ThreadedResolver()
    )
    return aiohttp.ClientSession(
        connector=connector,
        headers={"Accept-Encoding": "identity", "User-Agent": f"puzzling-worker/{__version__}"},
        timeout=aiohttp.ClientTimeout(),
        cookie_jar=aiohttp.DummyCookieJar(),
        auto_decompress=False,
    )


def _parse(url: str, relative_to: URL | None = None) -> URL:
    try:
        parsed = relative_to.join(URL(url)) if relative_to else URL(url)
        if parsed.scheme in ("http", "https") and parsed.host and parsed.port:
            return parsed
    except ValueError:
        pass
    raise Unreachable("the host's address is not an HTTP URL")


def _xrpc_url(service: str, method: str) -> URL:
    return _parse(f"{service.rstrip('/').removesuffix('/xrpc')}/xrpc/{method}")


async def _exchange(
    session: aiohttp.ClientSession,
    verb: str,
    url: URL,
    headers: Mapping[str, str] | None,
    body: bytes | None,
    max_bytes: int,
) -> Reply:
    host, asked = host_of(url), Moment()
    too_large = f"the reply of {host} is over the limit of {max_bytes:,} bytes"
    try:
        async with session.request(verb, url, headers=headers, data=body, allow_redirects=False) as response:
            # A small compressed reply can unpack to any size.
            if response.headers.get("content-encoding", "identity") != "identity":
                raise BadReply(f"{host} sent a compressed reply, which was not asked for")
            if (response.content_length or 0) > max_bytes:
                raise TooLarge(too_large)
            # Unlike a list of chunks, this gives up its contents without a second copy.
            content = BytesIO()
            async for chunk in response.content.iter_any():
                if content.write(chunk) and content.tell() > max_bytes:
                    raise TooLarge(too_large)
    except RemoteError:
        raise
    except Exception as error:
        # aiohttp and the libraries under it raise many types for what a stranger's host can send.
        raise Unreachable(f"the request to {host} failed: {describe(error)}") from None
    budget = Budget.of(response.status, response.headers, now())
    return Reply(host, response.status, content.getvalue(), budget, asked, response.headers.get("location"))


def _refusal(reply: Reply) -> RemoteError:
    if reply.budget and reply.status == HTTPStatus.TOO_MANY_REQUESTS:
        return RateLimited(f"{reply.host} answered 429", reply.budget.reset_at)
    try:
        name = reply.parse(_ErrorBody).error
    except BadReply:
        name = ""
    return Refused(reply.host, reply.status, name if _ERROR_NAME.fullmatch(name) else "", reply.body[:1000])
