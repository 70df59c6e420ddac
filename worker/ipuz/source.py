"""Places in a document's text, which `json.loads` forgets."""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from worker.ipuz.problems import Path, Problem, pointer

_WRAPPER = re.compile(r"\s*ipuz\s*\(")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s\[\]{}:,"]+')
_POSITION = re.compile(r"\bat line (\d+), column (\d+)")
_FIELD_NUMBER = re.compile(r"Field number (\d+) ")


class Position(NamedTuple):
    line: int
    column: int

    def __str__(self) -> str:
        return f"at line {self.line}, column {self.column}"


class Token(NamedTuple):
    """A key, a scalar, or the bracket that opens a container. A key has the path of its value."""

    path: Path
    offset: int
    text: str
    is_key: bool


def field_number(position: int) -> str:
    """Starts a message about a key that the path must not name. `locate` finds the key by it."""
    return f"Field number {position} of this object"


def string_of(literal: str) -> str:
    return str(json.loads(literal)) if "\\" in literal else literal[1:-1]


class Source:
    def __init__(self, text: str) -> None:
        self.json = _unwrapped(text.removeprefix("\ufeff"))

    def position(self, offset: int) -> Position:
        line = bisect_right(self._line_starts, offset)
        return Position(line, offset - self._line_starts[line - 1] + 1)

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
                    yield Token((*parents[-1], key), match.start(), text, is_key=True)
                    continue
                path = (*parents[-1], step)
                steps[-1] = step + 1 if isinstance(step, int) else None
            yield Token(path, match.start(), text, is_key=False)
            if text in ("[", "{"):
                steps.append(0 if text == "[" else None)
                parents.append(path)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\r\n?|\n", self.json))]


def _unwrapped(text: str) -> str:
    """Blanks out an `ipuz( )` wrapper, so that what is inside keeps its place."""
    opening = _WRAPPER.match(text)
    body = text.rstrip().removesuffix(";")
    if opening and body.endswith(")"):
        return re.sub(r"[^\r\n]", " ", opening[0]) + body[opening.end() : -1]
    return text


def locate(text: str, problems: Sequence[Problem]) -> list[Position | None]:
    """Where each of a document's problems is: the place that its message names, or else that of its path."""
    source = Source(text)
    wanted = {_target(problem) for problem in problems if not _POSITION.search(problem.message)} - {("", 0)}
    found: dict[tuple[str, int], Position] = {}
    keys_seen: Counter[Path] = Counter()
    # Only a document that parsed, within the depth limit, has problems with a target and no stated place.
    for token in source.tokens() if wanted else ():
        targets = [(pointer(token.path), 0)]
        if token.is_key:
            holder = token.path[:-1]
            keys_seen[holder] += 1
            targets.append((pointer(holder), keys_seen[holder]))
        for target in wanted.intersection(targets):
            found.setdefault(target, source.position(token.offset))
        if len(found) == len(wanted):
            break

    def position_of(problem: Problem) -> Position | None:
        stated = _POSITION.search(problem.message)
        return Position(int(stated[1]), int(stated[2])) if stated else found.get(_target(problem))

    return [position_of(problem) for problem in problems]


def _target(problem: Problem) -> tuple[str, int]:
    """A path, and the number of a key in the object there, or 0 for the value itself."""
    numbered = _FIELD_NUMBER.match(problem.message)
    return problem.path, int(numbered[1]) if numbered else 0
