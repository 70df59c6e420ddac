"""The one HTTP client. Whatever goes wrong with another host comes out of it as a RemoteError.

It is an `httpx.AsyncClient` on aiohttp's connections. httpx's own transport has no hook for the resolver, which the
address guard needs. XRPC calls are made here, not by the SDK's client, which has no place for the guard, the limits on
size or the rationing.
"""

import asyncio
import json
import os
import re
import socket
import ssl
from collections.abc import Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from http import HTTPStatus
from http.cookiejar import CookieJar
from io import BytesIO
from typing import Self, TypeVar
from urllib.parse import urlencode

import aiohttp
import certifi
import httpx
from aiohttp.abc import AbstractResolver
from httpx_aiohttp import AiohttpTransport
from pydantic import BaseModel, ValidationError
from python_socks import ProxyError

from worker import __version__
from worker.network.guard import GuardedResolver, check_url
from worker.network.rationing import Budget, Pool, Purpose, Rationer, retry_time
from worker.puzzles.times import Moment
from worker.runtime.clock import now, seconds_since, this_moment
from worker.runtime.errors import BadReply, RateLimited, Refused, RemoteError, TooLarge, Unreachable, describe
from worker.runtime.timing import Timing
from worker.settings import Settings

Shape = TypeVar("Shape", bound=BaseModel)
USER_AGENT = f"puzzling-worker/{__version__}"
# An address that is silent for this many seconds has the host's next address tried beside it.
NEXT_ADDRESS_DELAY = 0.25
_ADDRESSES_TRIED = 3
_TUNNEL_PATIENCE = 2
_HEADERS = {"Accept": "*/*", "Accept-Encoding": "identity", "User-Agent": USER_AGENT}
_ERROR_NAME = re.compile(r"[A-Za-z]{1,40}")
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 3
_CHECK_PROXY = "check network.proxy"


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
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # by their names in lower case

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
        self.rationer = rationer or Rationer()
        self._timing = timing
        self._allow_private_hosts = allow_private_hosts
        self._proxied = bool(proxy)
        self._http = httpx.AsyncClient(transport=_Transport(proxy), cookies=_NoCookies(), timeout=None, trust_env=False)

    @classmethod
    def for_site(cls, settings: Settings, timing: Timing, rationer: Rationer | None = None) -> Self:
        return cls(
            timing, allow_private_hosts=settings.source.allow_private_hosts, rationer=rationer, proxy=settings.proxy
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def get(self, url: str, options: RequestOptions) -> Reply:
        return await self._call("GET", parse_url(url), options, {})

    async def query(
        self,
        service: str,
        method: str,
        params: Mapping[str, str | int | None],
        options: RequestOptions,
        token: str | None = None,
    ) -> Reply:
        given = urlencode({name: value for name, value in params.items() if value is not None}, safe=":/")
        url = _xrpc_url(service, f"{method}?{given}" if given else method)
        return await self._call("GET", url, options, _authorization(token))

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
        request = _request("POST", parse_url(url), headers, body, guarded=False)
        reply = await self._send(request, max_bytes=None, seconds=timeout)
        if not httpx.codes.is_success(reply.status):
            raise _refusal(reply)

    async def _call(
        self, verb: str, url: httpx.URL, options: RequestOptions, headers: Mapping[str, str], body: bytes | None = None
    ) -> Reply:
        """Makes a request. Follows redirects itself, so that each is guarded and charged. They share one deadline."""
        first = url
        trusted = options.trusted
        asked = None
        seconds, spent = options.timeout or self._timing.request_timeout, 0.0
        for _ in range(_MOST_REDIRECTS + 1):
            host = host_of(url)
            trusted = trusted and (url.scheme, host) == (first.scheme, host_of(first))
            guarded = not (trusted or self._allow_private_hosts)
            if guarded:
                check_url(url)
            request = _request(verb, url, headers, body, guarded=guarded)
            async with self.rationer.slot(host, options.pool, options.purpose):
                reply = await self._send(request, options.max_bytes, seconds, spent)
                refused = reply.status == HTTPStatus.TOO_MANY_REQUESTS
                self.rationer.heard(host, options.pool, reply.budget, refused=refused)
            asked = asked or reply.asked
            spent += seconds_since(reply.asked)
            if httpx.codes.is_success(reply.status):
                return replace(reply, asked=asked)
            if reply.status not in _REDIRECTS or not (location := reply.headers.get("location")):
                raise _refusal(reply)
            url = parse_url(location, relative_to=url)
            # A password or a token is never sent on to another host.
            if (verb != "GET" or headers) and (url.host != first.host or url.scheme not in ("https", first.scheme)):
                raise _refusal(reply)
        raise BadReply(f"{host_of(first)} sent more than {_MOST_REDIRECTS} redirects")

    async def _send(self, request: httpx.Request, max_bytes: int | None, seconds: float, spent: float = 0) -> Reply:
        """Sends one request, within what is left of `seconds`. Without `max_bytes`, the reply's body is not read."""
        host, asked = host_of(request.url), this_moment()
        failed = f"the request to {host} failed"
        try:
            async with asyncio.timeout(seconds - spent), aclosing(await self._http.send(request, stream=True)) as sent:
                if self._proxied and sent.status_code == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
                    raise _refused_by_proxy(failed, sent.status_code)
                # httpx would join the values of a header that comes twice. The first one counts.
                headers = dict(reversed(sent.headers.multi_items()))
                body = b"" if max_bytes is None else await _read_body(sent, headers, host, max_bytes)
        except RemoteError:
            raise
        except TimeoutError:
            late = f"{host} did not answer within {seconds:g} s"
            raise (
                Unreachable(f"{late} through the proxy", _CHECK_PROXY) if self._proxied else Unreachable(late)
            ) from None
        except Exception as error:
            # The libraries under httpx raise many types for what a stranger's host can send.
            raise connection_failure(failed, error, proxied=self._proxied) from None
        budget = Budget.of(sent.status_code, headers, now())
        return Reply(host, sent.status_code, body, budget, asked, headers)


def parse_url(url: str, relative_to: httpx.URL | None = None) -> httpx.URL:
    with suppress(httpx.InvalidURL, ValueError):
        parsed = relative_to.join(url) if relative_to else httpx.URL(url)
        # httpx lets a login or an IPv6 zone pass, and escapes what no host's name has.
        is_plain = parsed.host and not parsed.userinfo and b"%" not in parsed.raw_host
        if parsed.scheme in ("http", "https") and is_plain and (parsed.port is None or 0 < parsed.port < 2**16):
            return parsed
    raise Unreachable("the host's address is not an HTTP URL, or has a login in it")


def host_of(url: httpx.URL | str) -> str:
    """Returns the host and port, by which requests are rationed."""
    parsed = parse_url(url) if isinstance(url, str) else url
    name = parsed.raw_host.decode().rstrip(".")
    return ((f"[{name}]" if ":" in name else name) + (f":{parsed.port}" if parsed.port else ""))[:260]


def _xrpc_url(service: str, method: str) -> httpx.URL:
    return parse_url(f"{service.rstrip('/').removesuffix('/xrpc')}/xrpc/{method}")


def _authorization(token: str | None) -> dict[str, str]:
    if token and not token.isascii():
        raise BadReply("the PDS gave a token that no header can carry")
    return {"Authorization": f"Bearer {token}"} if token else {}


def _request(
    verb: str, url: httpx.URL, headers: Mapping[str, str], body: bytes | None, *, guarded: bool
) -> httpx.Request:
    return httpx.Request(verb, url, headers={**_HEADERS, **headers}, content=body, extensions={"guarded": guarded})


async def _read_body(response: httpx.Response, headers: Mapping[str, str], host: str, max_bytes: int) -> bytes:
    too_large = f"the reply of {host} is over the limit of {max_bytes:,} bytes"
    # A small compressed reply can unpack to any size.
    if headers.get("content-encoding", "identity") != "identity":
        raise BadReply(f"{host} sent a compressed reply, which was not asked for")
    if int(headers.get("content-length", 0)) > max_bytes:
        raise TooLarge(too_large)
    # Unlike a list of chunks, this gives up its contents without a second copy.
    content = BytesIO()
    async for chunk in response.aiter_raw():
        if content.write(chunk) and content.tell() > max_bytes:
            raise TooLarge(too_large)
    return content.getvalue()


def _refusal(reply: Reply) -> RemoteError:
    if reply.budget and reply.status == HTTPStatus.TOO_MANY_REQUESTS:
        return RateLimited(f"{reply.host} answered 429", reply.budget.reset_at)
    try:
        name = reply.parse(_ErrorBody).error
    except BadReply:
        name = ""
    name = name if _ERROR_NAME.fullmatch(name) else ""
    return Refused(reply.host, reply.status, name, reply.body[:1000], retry_time(reply.headers, now()))


class _NoCookies(CookieJar):
    """httpx would otherwise keep every cookie that any host sets."""

    def extract_cookies(self, response: object, request: object) -> None:
        pass


class _Transport(httpx.AsyncBaseTransport):
    """Sends a request directly or through the proxy, and past the address guard if a stranger named its host."""

    def __init__(self, proxy: str | None) -> None:
        self._proxied = bool(proxy)
        self._guard = GuardedResolver()
        self._open = _connections(aiohttp.ThreadedResolver(), proxy)
        self._guarded = _connections(self._guard, None)

    async def aclose(self) -> None:
        await self._open.aclose()
        await self._guarded.aclose()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if not request.extensions["guarded"]:
            return await self._open.handle_async_request(request)
        if not self._proxied:
            return await self._guarded.handle_async_request(request)
        # The proxy is given an address that was checked. Given the name, it could get another answer from DNS.
        answers = await self._guard.resolve(request.url.raw_host.decode(), request.url.port or 443, socket.AF_UNSPEC)
        *others, last = (answer["host"] for answer in answers[:_ADDRESSES_TRIED])
        for address in others:
            with suppress(httpx.ConnectTimeout, httpx.ProxyError):
                return await self._tunnel(request, address, _TUNNEL_PATIENCE)
        return await self._tunnel(request, last, None)

    async def _tunnel(self, request: httpx.Request, address: str, patience: float | None) -> httpx.Response:
        """Sends a request to one address of its host. Its `Host` header and the TLS check keep the host's name."""
        extensions = {"sni_hostname": request.url.raw_host.decode(), "timeout": {"connect": patience}}
        url, headers = request.url.copy_with(host=address), request.headers
        addressed = httpx.Request(request.method, url, headers=headers, content=request.content, extensions=extensions)
        return await self._open.handle_async_request(addressed)


def _connections(resolver: AbstractResolver, proxy: str | None) -> AiohttpTransport:
    connector = aiohttp.TCPConnector(
        ssl=tls_context(), limit=0, keepalive_timeout=4, resolver=resolver, happy_eyeballs_delay=NEXT_ADDRESS_DELAY
    )
    session = aiohttp.ClientSession(
        connector=connector, cookie_jar=aiohttp.DummyCookieJar(), middlewares=[_without_reason]
    )
    return AiohttpTransport(client=session, verify=tls_context(), proxy=httpx.Proxy(proxy) if proxy else None)


async def _without_reason(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Drops the words after a reply's status, which httpx-aiohttp fails on unless they are UTF-8."""
    response = await send(request)
    response.reason = None
    return response


@cache
def tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # A slim container has no certificates of its own.
    context.load_verify_locations(certifi.where())
    return context


def connection_failure(what: str, error: BaseException, *, proxied: bool) -> Unreachable:
    """Says why a connection for HTTP or a WebSocket failed, and what to check where the fault may be the operator's."""
    match error:
        case httpx.TransportError(__cause__=BaseException() as inner):
            return connection_failure(what, inner, proxied=proxied)
        case aiohttp.ClientConnectorCertificateError():
            return connection_failure(what, error.certificate_error, proxied=proxied)
        case ssl.SSLCertVerificationError():
            reason = (getattr(error, "verify_message", None) or "not trusted").rstrip(".")
            advice = "check the URL, this machine's clock and SSL_CERT_FILE"
            return Unreachable(f"{what}: its TLS certificate is bad ({reason})", advice)
        case ssl.SSLError():
            return Unreachable(f"{what}: the TLS handshake failed", "check that this port speaks TLS")
        case aiohttp.ClientHttpProxyError():
            return _refused_by_proxy(what, error.status)
        # picows gives the proxy's status only in its message.
        case ProxyError() if status := re.search(r"status (\d{3})$", str(error)):
            return _refused_by_proxy(what, int(status[1]))
        case ProxyError():
            return Unreachable(f"{what}: the proxy does not answer as an HTTP proxy", _CHECK_PROXY)
    if proxied:
        return Unreachable(f"{what}: {_cause(error)}, on the way through the proxy", _CHECK_PROXY)
    return Unreachable(f"{what}: {_cause(error)}")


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


def _refused_by_proxy(what: str, status: int) -> Unreachable:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return Unreachable(f"{what}: the proxy refused the login (407)", "check the user and password in network.proxy")
    return Unreachable(f"{what}: the proxy answered {status}", "check that network.proxy may reach this host")
