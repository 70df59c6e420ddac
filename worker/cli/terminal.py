"""What every command needs to talk to a terminal or a pipe."""

import json
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

FAILED = 1
BAD_USAGE = 2

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, one value a line.")]


def printable(text: object) -> str:
    """Spells out control characters, so that a user's text can neither start a line nor drive the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Returns a line for each row, with its cells padded to line up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def say(text: object = "") -> None:
    print(printable(text), flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def note(message: object) -> None:
    print(f"note: {printable(message)}", file=sys.stderr)


def warn(message: object) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def complain(message: object) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)


def fail(message: object, status: int = FAILED) -> NoReturn:
    complain(message)
    raise typer.Exit(status)
