"""What each route takes. Unknown fields are ignored, as is XRPC's custom."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, PlainValidator

from worker.ipuz import MAX_CLUES, MAX_GUESS_LENGTH
from worker.ipuz.limits import MAX_GRID_SIDE
from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri, is_did, is_puzzle_id, refuse_handle
from worker.puzzles.times import parse_datetime
from worker.store.catalogue import Which

MAX_BATCH = 1000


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


def _day(text: str) -> date | Literal["today"]:
    if text == "today":
        return "today"
    with suppress(ValueError):
        # At the very ends of the calendar, a day's start or end cannot be told in UTC.
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text) and date.min < (day := date.fromisoformat(text)) < date.max:
            return day
    raise ValueError("expected today, or a day such as 2027-03-05")


_Uri = Annotated[str, AfterValidator(_uri)]
_Datetime = Annotated[datetime, BeforeValidator(parse_datetime)]


class Play(BaseModel):
    uri: str  # checked only if it names no puzzle, which keeps the parsing off a guess's path
    revision: Which = "live"


class Attempt(Play):
    solver: str | None = Field(None, max_length=2048)


class GuessText(BaseModel):
    guess: str
    clue_id: str | None = Field(None, alias="clueId")


class Guess(GuessText, Attempt):
    pass


class Guesses(Play):
    guesses: list[GuessText] = Field(max_length=MAX_BATCH)


class Grid(Attempt):
    grid: list[list[str]]


class SolverProgress(Play):
    clue_ids: list[str] = Field(alias="clueIds", max_length=4 * MAX_CLUES)
    final: bool = False


class Reveal(Play):
    cells: list[tuple[int, int]] | None = Field(None, max_length=MAX_GRID_SIDE**2)


class Clue(Play):
    clue_id: str = Field(alias="clueId")


class Named(BaseModel):
    uri: _Uri


class FullForm(Named):
    revision: Which = "latest"


class UriOrId(BaseModel):
    uri: _Uri | None = None
    id: Annotated[str, AfterValidator(_puzzle_id)] | None = None
    revision: Which = "live"
    entries: bool = False


class Search(BaseModel, frozen=True):
    author: Annotated[str, AfterValidator(_did)] | None = None
    since: _Datetime | None = None
    until: _Datetime | None = None
    day: Annotated[date | Literal["today"], PlainValidator(_day)] | None = Field(None, alias="date")
    kind: str | None = Field(None, pattern=r"^[\w -]{1,64}$")
    order: Literal["asc", "desc"] = "desc"
    state: State | None = None
    limit: int = Field(50, ge=1, le=100)
    cursor: Annotated[tuple[datetime, str], BeforeValidator(_cursor)] | None = None


class Draft(BaseModel):
    ipuz: str
    uri: _Uri | None = None
    publish_at: _Datetime | None = Field(None, alias="publishAt")
    guesses: list[Annotated[str, Field(max_length=MAX_GUESS_LENGTH)]] = Field([], max_length=MAX_CLUES)
    clue_id: str | None = Field(None, alias="clueId")
