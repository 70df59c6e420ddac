"""The one HTTP client. Whatever goes wrong with another host comes out of it as a RemoteError.

XRPC calls are made here, not by the SDK's client: that one costs several times the CPU for each request, and has no
place for the address guard, the limits on size or the rationing.
"""

import asyncio
import json
import os
import re
import socket
import ssl
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from http import HTTPStatus
from io import BytesIO
from typing import Self, TypeVar

import aiohttp
import certifi
from aiohttp.abc import AbstractResolver
from pydantic import BaseModel, ValidationError
from python_socks import ProxyError
from yarl import URL

from worker import __version__
from worker.network.guard import GuardedResolver, check_url
from worker.network.rationing import Budget, Pool, Purpose, Rationer
from worker.puzzles.times import Moment
from worker.runtime.clock import now, seconds_since, this_moment
from worker.runtime.errors import BadReply, RateLimited, Refused, RemoteError, TooLarge, Unreachable, describe
from worker.runtime.timing import Timing
from worker.settings import Settings

Shape = TypeVar("Shape", bound=BaseModel)
# An address that is silent for this many seconds has the host's next address tried beside it.
NEXT_ADDRESS_DELAY = 0.25
_ADDRESSES_TRIED = 3
_TUNNEL_PATIENCE = aiohttp.ClientTimeout(connect=2)
_ERROR_NAME = re.compile(r"[A-Za-z]{1,40}")
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 3


@cache
def tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # A slim container has no certificates of its own.
    context.load_verify_locations(certifi.where())
    return context


def explain_failure(error: BaseException, *, proxied: bool) -> str:
    """Says why a connection failed, and what to check where the fault may be the operator's."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            return explain_failure(error.certificate_error, proxied=proxied)
        case ssl.SSLCertVerificationError():
            reason = (getattr(error, "verify_message", None) or "not trusted").rstrip(".")
            return f"its TLS certificate is bad ({reason}); check the URL, this machine's clock and SSL_CERT_FILE"
        case ssl.SSLError():
            return "the TLS handshake failed; check that this port speaks TLS"
        case aiohttp.ClientHttpProxyError():
            return explain_proxy_status(error.status)
        case ProxyError() if status := re.search(r"status (\d{3})$", str(error)):
            return explain_proxy_status(int(status[1]))
        case ProxyError():
            return "the proxy does not answer as an HTTP proxy; check network.proxy"
    cause = _cause(error)
    return f"{cause}, on the way through the proxy; check network.proxy" if proxied else cause


def _cause(error: BaseException) -> str:
    match error:
        case TimeoutError():
            return "no answer came in time"
        case aiohttp.ClientResponseError():
            return "the reply is not HTTP"
        # asyncio replaces the system's words, such as "Connection refused", by "Connect call failed".
        case OSError(errno=int(number)) if number > 0:
            return os.strerror(number)
    return describe(error)


def explain_proxy_status(status: int) -> str:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return "the proxy refused the login (407); check the user and password in network.proxy"
    return f"the proxy answered {status}; check that network.proxy may reach this host"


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
    def __init__(
        self, timing: Timing, *, allow_private_hosts: bool, rationer: Rationer | None = None, proxy: str | None = None
    ) -> None:
        self._timing, self._allow_private_hosts = timing, allow_private_hosts
        self.rationer = rationer or Rationer()
        self._transport = Transport(proxy)

    @classmethod
    def for_site(cls, settings: Settings, timing: Timing, rationer: Rationer | None = None) -> Self:
        return cls(
            timing, allow_private_hosts=settings.source.allow_private_hosts, rationer=rationer, proxy=settings.proxy
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._transport.close()

    async def get(self, url: str, options: RequestOptions) -> Reply:
        return await self._call("GET", _parse(url), options)

    async def query(
        self,
        service: str,
        method: str,
        params: Mapping[str, str | int | None],
        options: RequestOptions,
        token: str | None = None,
    ) -> Reply:
        given = {name: value for name, value in params.items() if value is not None}
        return await self._call("GET", _xrpc_url(service, method).with_query(given), options, _authorization(token))

    async def procedure(
        self,
        service: str,
        method: str,
        data: Mapping[str, object] | None,
        options: RequestOptions,
        token: str | None = None,
    ) -> Reply:
        headers = _authorization(token)
        body = None
        if data is not None:
            headers["Content-Type"] = "application/json"
            body = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
        return await self._call("POST", _xrpc_url(service, method), options, headers, body)

    async def post(self, url: str, headers: Mapping[str, str], body: bytes, timeout: float) -> None:
        """Posts to a URL from the settings. Only the reply's status counts, and a redirect is a failure."""
        target, asked = _parse(url), this_moment()
        host = host_of(target)
        try:
            async with (
                asyncio.timeout(timeout),
                await self._transport.send("POST", target, headers, body, guarded=False) as response,
            ):
                reply = Reply(host, response.status, b"", Budget.of(response.status, response.headers, now()), asked)
        except TimeoutError:
            raise Unreachable(f"{host} did not answer within {timeout:g} s") from None
        except Exception as error:
            cause = explain_failure(error, proxied=bool(self._transport.proxy))
            raise Unreachable(f"the request to {host} failed: {cause}") from None
        if not HTTPStatus.OK <= reply.status < HTTPStatus.MULTIPLE_CHOICES:
            raise _refusal(reply)

    async def _call(
        self,
        verb: str,
        url: URL,
        options: RequestOptions,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Reply:
        """Makes a request. Follows redirects itself, so that each is guarded and charged. They share one deadline."""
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
                        sent = self._transport.send(verb, url, headers or {}, body, guarded=guarded)
                        reply = await _read_reply(sent, host, options.max_bytes, proxied=bool(self._transport.proxy))
                except TimeoutError:
                    through = " through the proxy; check network.proxy" if self._transport.proxy else ""
                    raise Unreachable(f"{host} did not answer within {seconds:g} s{through}") from None
                refused = reply.status == HTTPStatus.TOO_MANY_REQUESTS
                self.rationer.heard(host, options.pool, reply.budget, refused=refused)
            asked, left = asked or reply.asked, left - seconds_since(reply.asked)
            if HTTPStatus.OK <= reply.status < HTTPStatus.MULTIPLE_CHOICES:
                return replace(reply, asked=asked)
            if reply.status not in _REDIRECTS or not reply.location:
                raise _refusal(reply)
            url = _parse(reply.location, relative_to=url)
            # A password or a token is never sent on to another host.
            if (verb != "GET" or headers) and (url.host != first.host or url.scheme not in ("https", first.scheme)):
                raise _refusal(reply)
        raise BadReply(f"{host_of(first)} sent more than {_MOST_REDIRECTS} redirects")


def host_of(url: URL | str) -> str:
    """Returns the host and port, by which requests are rationed."""
    return ((url if isinstance(url, URL) else _parse(url)).host_port_subcomponent or "")[:260]


def _authorization(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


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


async def _read_reply(sent: Awaitable[aiohttp.ClientResponse], host: str, max_bytes: int, *, proxied: bool) -> Reply:
    asked = this_moment()
    too_large = f"the reply of {host} is over the limit of {max_bytes:,} bytes"
    try:
        async with await sent as response:
            if proxied and response.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
                raise Unreachable(f"the request to {host} failed: {explain_proxy_status(response.status)}")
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
        raise Unreachable(f"the request to {host} failed: {explain_failure(error, proxied=proxied)}") from None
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
