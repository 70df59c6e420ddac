"""Parses text as a JSON object, refusing what JSON parsers disagree on and what databases cannot hold."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from worker.ipuz.limits import MAX_DEPTH, MAX_DOCUMENT_BYTES
from worker.ipuz.positions import JsonText, Path, string_of
from worker.ipuz.problems import ErrorCode, Problems
from worker.ipuz.syntax_errors import explain

JsonObject = dict[str, Any]

TOO_LARGE = f"The document is over the limit of {MAX_DOCUMENT_BYTES:,} bytes. Shorten it, or link to its images."

_BAD_CHARACTER = re.compile("[\0\ud800-\udfff]")
# Finds the next token that needs a check, in text that is known to be JSON. Each repeat takes memory, hence the bound.
_CHECKED_TOKEN = re.compile(
    r"""
    (?: [\s,:]++ | "[^"\\\ud800-\udfff]*+"(?!\s*+:) | true | false | null ){0,1000}  # These cannot be at fault.
    (?: (?P<string> "(?:[^"\\]++|\\.)*+" ) (?P<colon> \s*+: )?
      | (?P<open> [\[{] ) | (?P<close> [\]}] ) | (?P<number> [-\dNI][^\s,\]}]*+ ) )?
    """,
    re.VERBOSE,
)
_FAULTS: dict[ErrorCode, str] = {
    "bad-character": "The string {where} holds NUL or a lone surrogate. Remove it.",
    "bad-number": "The number {where} is NaN, infinite or too large. Write a finite one.",
    "repeated-key": "The key {where} is in its object twice. Keep one, or rename it.",
    "too-deep": f"The value {{where}} is past the depth limit of {MAX_DEPTH}. Flatten it.",
}
# The kind is not known yet, so any other key may be a secret: one of `misses`, or one inside an unknown field.
_KEYS_SAFE_TO_SHOW = frozenset(
    {"version", "kind", "title", "intro", "notes", "author", "explanation", "dimensions", "styles", "puzzle"}
    | {"solution", "misses", "clues", "Clues", "Across", "Down", "clue", "label", "number", "enumeration", "answer"}
    | {"us.puzzling:id", "us.puzzling:match", "us.puzzling:alternates"}
)


def is_too_large(text: str) -> bool:
    return len(text) > MAX_DOCUMENT_BYTES or len(text.encode(errors="surrogatepass")) > MAX_DOCUMENT_BYTES


def read_document(source: JsonText, problems: Problems) -> JsonObject | None:
    """Parses a document. Returns None after an error that leaves nothing more to check."""
    if "\0" in source.json:
        where = source.position(source.json.index("\0"))
        message = f"There is a NUL character {where}. Remove it, or if the file is UTF-16, save it as UTF-8."
        problems.error("bad-character", (), message, at=where)
        return None
    try:
        document = json.loads(source.json, parse_int=_integer)
    except json.JSONDecodeError as error:
        _report_syntax(source, error, problems)
        return None
    except RecursionError:
        problems.error("too-deep", (), f"Values are nested past the depth limit of {MAX_DEPTH}. Flatten them.")
        return None
    if not isinstance(document, dict):
        problems.error("not-an-object", (), "An ipuz document is one JSON object. Put its fields between { and }.")
        return None
    return document if _check_tokens(source, problems) else None


def _integer(digits: str) -> int | float:
    # int() raises on thousands of digits. Such a number is reported with the other infinite ones.
    return int(digits) if math.isfinite(float(digits)) else math.inf


def _report_syntax(source: JsonText, error: json.JSONDecodeError, problems: Problems) -> None:
    if not source.json.strip():
        problems.error("not-json", (), "The document is empty. Write the puzzle as one JSON object.")
        return
    offset, cause, advice = explain(source.json, error)
    where = source.position(offset)
    problems.error("not-json", (), f"This is not JSON: {cause} {where}. {advice}.", at=where)


def _check_tokens(source: JsonText, problems: Problems) -> bool:
    """Reports bad strings, numbers and keys. Returns whether the document is within the depth limit."""
    # Working out paths costs more than the checks, so the tokens are walked only as far as the last fault.
    tokens = source.tokens()
    token = next(tokens)
    for code, offset in _faults_in(source.json):
        while token.offset < offset:
            token = next(tokens)
        where = source.position(offset)
        problems.error(code, _safe_part(token.path), _FAULTS[code].format(where=where), at=where)
        if code == "too-deep":
            return False
    return True


def _faults_in(text: str) -> Iterator[tuple[ErrorCode, int]]:
    """Yields the code and the offset of each fault, in the order of the text."""
    # The keys seen so far in each container that is open.
    keys: list[set[str]] = []
    for match in _CHECKED_TOKEN.finditer(text):
        literal, colon, opening, closing, number = match.groups()
        if literal:
            if _BAD_CHARACTER.search(string := string_of(literal)):
                yield "bad-character", match.start("string")
            if colon:
                if string in keys[-1]:
                    yield "repeated-key", match.start("string")
                keys[-1].add(string)
        elif opening:
            if len(keys) >= MAX_DEPTH:
                yield "too-deep", match.start("open")
            keys.append(set())
        elif closing:
            keys.pop()
        elif number and not math.isfinite(float(number)):
            yield "bad-number", match.start("number")


def _safe_part(path: Path) -> Path:
    """Cuts a path before the first key that may be a secret."""
    for index, step in enumerate(path):
        if step == "misses":
            return path[: index + 1]
        if isinstance(step, str) and step not in _KEYS_SAFE_TO_SHOW:
            return path[:index]
    return path
