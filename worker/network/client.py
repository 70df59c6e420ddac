"""The one HTTP client. Whatever goes wrong with another host comes out of it as a RemoteError."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from http.cookiejar import CookieJar, DefaultCookiePolicy
from time import monotonic
from typing import Any, Self, TypeVar

import httpx
from atproto_client.client.base import AsyncClientBase
from atproto_client.exceptions import RequestErrorBase
from atproto_client.models.base import DataModelBase, ParamsModelBase
from atproto_client.request import AsyncRequest, Response
from pydantic import BaseModel, ValidationError

from worker import __version__
from worker.network.budget import Budget
from worker.network.transport import GuardedTransport, Terms
from worker.runtime.clock import now
from worker.runtime.errors import Refused, RemoteError, Throttled, describe
from worker.runtime.timing import Timing

Shape = TypeVar("Shape", bound=BaseModel)
_ERROR_NAME = re.compile(r"[A-Za-z]{1,40}")


@dataclass(frozen=True, slots=True)
class Reply:
    host: str
    content: object
    budget: Budget | None
    asked_at: datetime
    at: datetime

    def parse(self, shape: type[Shape]) -> Shape:
        try:
            if isinstance(self.content, bytes):
                return shape.model_validate_json(self.content)
            return shape.model_validate(self.content)
        except ValidationError:
            raise RemoteError(f"{self.host} sent a reply of the wrong shape") from None

    @property
    def body(self) -> bytes:
        if not isinstance(self.content, bytes):
            raise RemoteError(f"{self.host} sent JSON where a file was expected")
        return self.content


class Client:
    def __init__(self, timing: Timing, *, allow_private_hosts: bool) -> None:
        self._timing = timing
        self._request = AsyncRequest(
            transport=GuardedTransport(allow_private_hosts=allow_private_hosts),
            headers={"Accept-Encoding": "identity"},
            max_redirects=3,
            timeout=None,
            trust_env=False,
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        )
        self._request.add_additional_header("User-Agent", f"puzzling-worker/{__version__}")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._request.close()

    async def get(self, url: str, terms: Terms) -> Reply:
        return await self._call(url, terms, lambda: self._request.get(url, extensions={"terms": terms}))

    async def query(self, service: str, method: str, params: ParamsModelBase, terms: Terms) -> Reply:
        xrpc = AsyncClientBase(service, self._request)
        return await self._call(service, terms, lambda: xrpc.invoke_query(method, params, extensions={"terms": terms}))

    async def procedure(
        self, service: str, method: str, data: DataModelBase | None, terms: Terms, token: str | None = None
    ) -> Reply:
        options: dict[str, Any] = {"extensions": {"terms": terms}}
        if data:
            options["input_encoding"] = "application/json"
        if token:
            options["headers"] = {"Authorization": f"Bearer {token}"}
        xrpc = AsyncClientBase(service, self._request)
        return await self._call(service, terms, lambda: xrpc.invoke_procedure(method, data=data, **options))

    async def _call(self, url: str, terms: Terms, send: Callable[[], Awaitable[Response]]) -> Reply:
        host, asked_at, started = "the host", now(), monotonic()
        seconds = self._timing.download_timeout if terms.slow else self._timing.request_timeout
        try:
            host = httpx.URL(url).netloc.decode()[:260]
            # One deadline for the whole call, so that a host cannot stretch it by dripping bytes or redirecting.
            async with asyncio.timeout(seconds):
                response = await send()
        except RemoteError:
            raise
        except TimeoutError:
            raise RemoteError(f"{host} did not answer within {seconds:g} s") from None
        except Exception as error:
            # The SDK, httpx and httpcore each raise types of their own for what a stranger's host can send.
            if isinstance(error, RequestErrorBase) and error.response:
                raise _refusal(host, error.response) from None
            raise RemoteError(f"the request to {host} failed: {describe(error)}") from None
        # A clock that jumps ahead during the call must not make an old answer look new.
        at = min(asked_at + timedelta(seconds=monotonic() - started), now())
        return Reply(
            host, response.content, Budget.of(response.status_code, response.headers, now()), min(asked_at, at), at
        )


def _refusal(host: str, response: Response) -> RemoteError:
    budget = Budget.of(response.status_code, response.headers, now())
    if budget and response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        return Throttled(f"{host} answered 429", budget.reset_at)
    # Only the error's name is kept: its message may echo a record.
    name = str(getattr(response.content, "error", ""))
    return Refused(host, response.status_code, name if _ERROR_NAME.fullmatch(name) else "")
