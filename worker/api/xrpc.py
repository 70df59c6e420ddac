"""The conventions that every route shares: how it is declared, how its input is read, and the shape of errors."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import TypeVar, cast

from aiohttp import HttpVersion11, web
from aiohttp.http import HttpProcessingError
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from worker.ipuz import BadGuess, OutdatedKey
from worker.reports.fields import json_fields
from worker.runtime.errors import StoreBug, StoreError
from worker.runtime.logs import log

Input = TypeVar("Input", bound=BaseModel)
Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]
XRPC = "/xrpc/us.puzzling."
BODY_SECONDS = 30
OPEN_TO_BROWSERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "ETag, Retry-After",
    # Any age would let a CDN show a puzzle late, or keep one that is taken down. It may keep a copy, and ask by ETag.
    "Cache-Control": "public, no-cache",
}
PRIVATE = {"Cache-Control": "private, no-cache"}
_PREFLIGHT = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "*, Authorization",
    "Access-Control-Max-Age": "86400",
}


class Access(Enum):
    SITE = auto()  # the site's token is checked before the handler runs
    ANYONE = auto()  # browsers too, from any origin
    OWNER = auto()  # the handler asks `Callers` whether it is the site or an author
    MONITORING = auto()  # no token, and no other origin


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    handler: Handler
    access: Access


def query(name: str, handler: Handler, access: Access = Access.SITE) -> Route:
    return Route("GET", XRPC + name, handler, access)


def procedure(name: str, handler: Handler) -> Route:
    return Route("POST", XRPC + name, handler, Access.SITE)


class XrpcError(Exception):
    def __init__(
        self, status: int, name: str, message: str, headers: Mapping[str, str] | None = None, reason: str | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.name = name
        self.headers = headers
        self.reason = reason  # a code that tells programs more than the name does


def invalid(field: str, fault: str) -> XrpcError:
    return XrpcError(400, "InvalidRequest", f"{field}: {fault}")


def unauthenticated(message: str, reason: str | None = None) -> XrpcError:
    return XrpcError(401, "AuthenticationRequired", message, {"WWW-Authenticate": "Bearer"}, reason)


def not_found(cause: str = "", reason: str | None = None) -> XrpcError:
    return XrpcError(400, "PuzzleNotFound", f"There is no such puzzle here. {cause}".rstrip(), reason=reason)


def answers_unavailable() -> XrpcError:
    message = "The puzzle is live, but its answers have not been read back from its record yet."
    return XrpcError(503, "AnswersUnavailable", message, {"Retry-After": "5"})


def reply(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.Response(body=to_json(body), status=status, headers=headers, content_type="application/json")


def tagged(request: web.BaseRequest, body: bytes, etag: str, headers: Mapping[str, str]) -> web.Response:
    """Replies with JSON and its `ETag`, or with 304 if the client has it."""
    headers = {**headers, "ETag": f'"{etag}"'}
    if "If-None-Match" in request.headers and any(tag.value in (etag, "*") for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    return web.Response(body=body, headers=headers, content_type="application/json")


async def preflight(_: web.BaseRequest) -> web.Response:
    return web.Response(status=204, headers=_PREFLIGHT)


async def continue_when_read(_: web.BaseRequest) -> None:
    """Leaves `100 Continue` to `read_body`. aiohttp would invite the body before its token and size are checked."""


async def read_body(request: web.BaseRequest, shape: type[Input], limit: int) -> Input:
    """Parses a JSON body of at most `limit` bytes."""
    if (request.content_length or 0) > limit:
        raise _too_large(limit)
    try:
        # Most bodies come with their headers, and need no timer.
        body = request.content.read_nowait() if request.content.is_eof() else await _receive(request, limit)
    except TimeoutError:
        raise XrpcError(408, "RequestTimeout", f"The request body must arrive within {BODY_SECONDS} s.") from None
    except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
        raise invalid("body", "it was cut short") from None
    if len(body) > limit:
        raise _too_large(limit)
    try:
        return shape.model_validate_json(body, strict=True)
    except ValidationError as error:
        raise _first_fault(error) from None


def read_query(request: web.BaseRequest, shape: type[Input]) -> Input:
    """Parses the query string. Requests with the same one share the result, so it must not be changed."""
    return cast(Input, _parse_query(tuple(request.query.items()), shape))


@lru_cache(256)
def _parse_query(pairs: tuple[tuple[str, str], ...], shape: type[BaseModel]) -> BaseModel:
    try:
        return shape.model_validate(dict(pairs))
    except ValidationError as error:
        raise _first_fault(error) from None


def error_reply(request: web.BaseRequest, error: Exception) -> web.Response:
    match error:
        case XrpcError():
            known = error
        case web.HTTPNotFound():
            known = XrpcError(404, "NotFound", "There is no such route.")
        case web.HTTPMethodNotAllowed():
            allowed = {"Allow": error.headers["Allow"]}
            known = XrpcError(405, "InvalidRequest", "This route takes another HTTP method.", allowed)
        case BadGuess():
            known = invalid(error.field, str(error).removeprefix(f"{error.field.rpartition('.')[2]} "))
        case OutdatedKey():
            known = answers_unavailable()
        case StoreError():
            known = XrpcError(503, "StoreUnavailable", "The database cannot be used now.", {"Retry-After": "1"})
        case _:
            # The store has logged its own.
            if not isinstance(error, StoreBug):
                log.error("request.crashed", route=request.path, exc_info=error)
            known = XrpcError(500, "InternalServerError", "The worker failed; its log says where.")
    headers = {**(OPEN_TO_BROWSERS if request.method == "GET" else {}), **(known.headers or {})}
    return reply(json_fields(error=known.name, message=str(known), reason=known.reason), known.status, headers)


async def _receive(request: web.BaseRequest, limit: int) -> bytes:
    waits_to_send = request.version == HttpVersion11 and request.headers.get("Expect", "").lower() == "100-continue"
    if waits_to_send and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    body = bytearray()
    async with asyncio.timeout(BODY_SECONDS):
        while len(body) <= limit and (chunk := await request.content.readany()):
            body += chunk
    return bytes(body)


def _too_large(limit: int) -> XrpcError:
    return XrpcError(413, "PayloadTooLarge", f"The request body limit of this route is {limit:,} bytes.")


def _first_fault(error: ValidationError) -> XrpcError:
    fault = error.errors(include_input=False)[0]
    return invalid(".".join(map(str, fault["loc"])) or "body", fault["msg"].removeprefix("Value error, "))
