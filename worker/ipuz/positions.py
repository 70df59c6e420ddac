"""Finds the line and column of a value in a document's text, which `json.loads` forgets."""

import json
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

# The keys and indexes that lead from the top of a document to one of its values.
Path = tuple[str | int, ...]

_WRAPPER = re.compile(r"\s*ipuz\s*\(")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s\[\]{}:,"]+')
LINE_BREAK = re.compile("\r\n?|\n")


class Position(NamedTuple):
    """A place in a text. Both count from 1, and a column is one character."""

    line: int
    column: int

    def __str__(self) -> str:
        return f"at line {self.line}, column {self.column}"


class Token(NamedTuple):
    """A key, a scalar, or the bracket that opens a container. A key has the path of its value."""

    path: Path
    offset: int


def string_of(literal: str) -> str:
    """Returns the value of a JSON string literal."""
    return str(json.loads(literal)) if "\\" in literal else literal[1:-1]


class JsonText:
    """A document's text, without its byte order mark and wrapper."""

    def __init__(self, text: str) -> None:
        self.json = _unwrapped(text.removeprefix("\ufeff"))

    def position(self, offset: int) -> Position:
        line = bisect_right(self._line_starts, offset)
        return Position(line, offset - self._line_starts[line - 1] + 1)

    def find(self, paths: Collection[Path]) -> dict[Path, Position]:
        """Returns the position of each path's key or value, or else of the nearest one that holds it.

        The text must be JSON, unless there are no paths. The document as a whole has no position.
        """
        wanted = {path[:length] for path in paths for length in range(1, len(path) + 1)}
        offsets: dict[Path, int] = {}
        for token in self.tokens() if wanted else ():
            if token.path in wanted:
                offsets.setdefault(token.path, token.offset)
                if len(offsets) == len(wanted):
                    break
        positions = {}
        for path in paths:
            holders = (path[:length] for length in range(len(path), 0, -1))
            if nearest := next((holder for holder in holders if holder in offsets), None):
                positions[path] = self.position(offsets[nearest])
        return positions

    def tokens(self) -> Iterator[Token]:
        """Walks text that is known to be JSON."""
        # For each open container, the key or index that is being read. None in an object means that a key is next.
        steps: list[str | int | None] = []
        parents: list[Path] = []
        for match in _TOKEN.finditer(self.json):
            text = match[0]
            if text in ("]", "}"):
                steps.pop()
                parents.pop()
                continue
            path: Path = ()
            if steps:
                step = steps[-1]
                if step is None:
                    key = steps[-1] = string_of(text)
                    yield Token((*parents[-1], key), match.start())
                    continue
                path = (*parents[-1], step)
                steps[-1] = step + 1 if isinstance(step, int) else None
            yield Token(path, match.start())
            if text in ("[", "{"):
                steps.append(0 if text == "[" else None)
                parents.append(path)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_BREAK.finditer(self.json))]


def _unwrapped(text: str) -> str:
    """Blanks out an `ipuz( )` wrapper, so that what is inside keeps its place."""
    opening = _WRAPPER.match(text)
    body = text.rstrip().removesuffix(";")
    if opening and body.endswith(")"):
        return re.sub(r"[^\r\n]", " ", opening[0]) + body[opening.end() : -1]
    return text
