"""What each route takes. Unknown fields are ignored, as is XRPC's custom."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from worker.ipuz import MAX_CLUES, MAX_GUESS_LENGTH
from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri, is_did, is_puzzle_id, refuse_handle
from worker.puzzles.times import parse_datetime


def _did(text: str) -> str:
    if not is_did(text):
        refuse_handle(text)
        raise ValueError("expected a DID")
    return text


def _puzzle_id(text: str) -> str:
    if not is_puzzle_id(text):
        raise ValueError("expected 32 lower-case hex digits")
    return text


def _uri(text: str) -> str:
    RecordUri.parse(text)
    return text


def _cursor(text: str) -> tuple[datetime, str]:
    moment, _, puzzle_id = text.partition("_")
    try:
        return parse_datetime(moment), _puzzle_id(puzzle_id)
    except ValueError:
        raise ValueError("expected the cursor of an earlier reply") from None


_Uri = Annotated[str, AfterValidator(_uri)]
_Datetime = Annotated[datetime, BeforeValidator(parse_datetime)]


class Attempt(BaseModel):
    uri: str  # checked only if it names no live puzzle, which keeps the parsing off a guess's path
    solver: str | None = Field(None, max_length=2048)


class Guess(Attempt):
    guess: str
    clue_id: str | None = Field(None, alias="clueId")


class Solution(Attempt):
    grid: list[list[str]]


class Progress(BaseModel):
    uri: str
    clue_ids: list[str] = Field(alias="clueIds", max_length=4 * MAX_CLUES)


class Named(BaseModel):
    uri: _Uri


class UriOrId(BaseModel):
    uri: _Uri | None = None
    id: Annotated[str, AfterValidator(_puzzle_id)] | None = None


class Search(BaseModel):
    author: Annotated[str, AfterValidator(_did)] | None = None
    since: _Datetime | None = None
    until: _Datetime | None = None
    state: State | None = None
    limit: int = Field(50, ge=1, le=100)
    cursor: Annotated[tuple[datetime, str], BeforeValidator(_cursor)] | None = None


class Draft(BaseModel):
    ipuz: str
    uri: _Uri | None = None
    publish_at: _Datetime | None = Field(None, alias="publishAt")
    guesses: list[Annotated[str, Field(max_length=MAX_GUESS_LENGTH)]] = Field([], max_length=MAX_CLUES)
