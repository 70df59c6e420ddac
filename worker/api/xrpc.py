"""The conventions that every route shares: the token, limits on input, and the shape of errors."""

import hashlib
import hmac
from collections.abc import Iterable, Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from worker.ipuz import BadGuess
from worker.runtime.errors import StoreError

Input = TypeVar("Input", bound=BaseModel)
OPEN_TO_BROWSERS = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}


class XrpcError(Exception):
    def __init__(self, status: int, name: str, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.name, self.headers = status, name, headers


def invalid(field: str, fault: str) -> XrpcError:
    return XrpcError(400, "InvalidRequest", f"{field}: {fault}")


def not_found() -> XrpcError:
    return XrpcError(400, "PuzzleNotFound", "There is no such puzzle here.")


def reply(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(body), status, headers, "application/json")


class Tokens:
    def __init__(self, tokens: Iterable[str]) -> None:
        # Digests have one length, so comparing them tells nothing of a token's.
        self._digests = [hashlib.sha256(token.encode()).digest() for token in tokens]

    def require(self, request: Request) -> None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        offered = hashlib.sha256(token.strip().encode("latin-1")).digest()
        if not (sum(hmac.compare_digest(offered, digest) for digest in self._digests) and scheme.lower() == "bearer"):
            message = "Send the site's token as Authorization: Bearer TOKEN."
            raise XrpcError(401, "AuthenticationRequired", message, {"WWW-Authenticate": "Bearer"})


async def read_body(request: Request, shape: type[Input], limit: int) -> Input:
    body, more = bytearray(), True
    stated = int(request.headers.get("content-length", 0))
    while more and max(stated, len(body)) <= limit:
        message = await request.receive()
        if message["type"] != "http.request":
            raise invalid("body", "it was cut short")
        body += message["body"]
        more = message.get("more_body", False)
    if max(stated, len(body)) > limit:
        raise XrpcError(413, "PayloadTooLarge", f"The request body limit of this route is {limit:,} bytes.")
    try:
        return shape.model_validate_json(body, strict=True)
    except ValidationError as error:
        raise _first_fault(error) from None


def read_query(request: Request, shape: type[Input]) -> Input:
    try:
        return shape.model_validate(dict(request.query_params))
    except ValidationError as error:
        raise _first_fault(error) from None


def _first_fault(error: ValidationError) -> XrpcError:
    fault = error.errors(include_input=False)[0]
    return invalid(".".join(map(str, fault["loc"])) or "body", fault["msg"].removeprefix("Value error, "))


async def explain(request: Request, error: Exception) -> Response:
    match error:
        case XrpcError():
            known = error
        case BadGuess():
            known = invalid(error.field, str(error))
        case StoreError():
            known = XrpcError(503, "StoreUnavailable", "The database cannot be used now.", {"Retry-After": "1"})
        case HTTPException(status_code=405):
            known = XrpcError(405, "InvalidRequest", "This route takes another HTTP method.", error.headers)
        case HTTPException():
            known = XrpcError(404, "NotFound", "There is no such route.")
        case _:
            known = XrpcError(500, "InternalServerError", "The worker failed; its log says where.")
    headers = {**(OPEN_TO_BROWSERS if request.method == "GET" else {}), **(known.headers or {})}
    return reply({"error": known.name, "message": str(known)}, known.status, headers)


EXPECTED = (XrpcError, BadGuess, StoreError, HTTPException)
EXPLAINED = dict.fromkeys((*EXPECTED, Exception), explain)
