"""What is wrong with a document, and where. Problems are logged, so none may quote an answer."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from worker.ipuz.limits import MAX_PROBLEMS_PER_CODE

Path = tuple[str | int, ...]
Severity = Literal["error", "warning"]

ErrorCode = Literal[
    # The file and its JSON
    "unreadable-file",
    "not-utf-8",
    "not-json",
    "not-an-object",
    "repeated-key",
    "bad-number",
    "bad-character",
    # Limits
    "document-too-large",
    "too-deep",
    "too-many-clues",
    "grid-too-large",
    "answer-too-long",
    "html-too-complex",
    "too-many-lookalikes",
    "too-many-cell-values",
    "entries-too-large",
    "public-form-too-large",
    # Every kind
    "unsupported-version",
    "unsupported-kind",
    "missing-field",
    "missing-solution",
    "wrong-type",
    # Lists
    "wrong-kind-pair",
    "forbidden-field",
    "no-clues",
    "extra-clue-set",
    "shorthand-clue",
    "repeated-id",
    "escape-in-answer",
    "match-differs",
    "unmatchable-answer",
    "answers-collide",
    "bad-enumeration",
    # Grids and nonograms
    "grid-size-mismatch",
    "unfilled-cell",
    "bad-picture-cell",
]
WarningCode = Literal[
    # Every kind
    "unknown-field",
    "field-dropped",
    "markup-removed",
    "unsafe-url",
    "miss-never-matches",
    "miss-solves",
    "problems-omitted",
    # Lists
    "empty-clue",
    "answer-given-away",
    "enumeration-disagrees",
    "enumeration-comma",
    "letter-does-not-fold",
    "symbol-ignored",
    "apostrophe-required",
    # Grids and nonograms
    "value-ignored",
    "dimensions-inferred",
    "coordinates-shifted",
    "cell-not-playable",
    "clue-without-entry",
    "entry-too-long",
    "answer-differs-from-grid",
    "id-replaced",
    "undefined-style",
    "sides-mended",
    "grid-given-away",
]

_LONGEST_KEY_SHOWN = 100


@dataclass(frozen=True, slots=True)
class Problem:
    severity: Severity
    code: str
    path: str
    message: str

    def to_json(self) -> dict[str, str]:
        return {"severity": self.severity, "code": self.code, "path": self.path, "message": self.message}


def is_showable(step: str | int) -> bool:
    return isinstance(step, int) or (len(step) <= _LONGEST_KEY_SHOWN and step.isprintable())


def pointer(path: Path) -> str:
    """A JSON Pointer. It stops short of a key that would flood or garble a log."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in takewhile(is_showable, path))


class Problems:
    """Collects problems, up to a bound for each code so that a flood of one cannot hide another."""

    def __init__(self) -> None:
        self.has_errors = False
        self._kept: list[Problem] = []
        self._counts: Counter[str] = Counter()

    def error(self, code: ErrorCode, path: Path, message: str) -> None:
        self.has_errors = True
        self._add("error", code, path, message)

    def warn(self, code: WarningCode, path: Path, message: str) -> None:
        self._add("warning", code, path, message)

    def has_room_for(self, code: ErrorCode | WarningCode) -> bool:
        """Lets a caller skip the work of a message that would only be counted."""
        return self._counts[code] < MAX_PROBLEMS_PER_CODE

    def all(self) -> tuple[Problem, ...]:
        omitted = (
            Problem(
                "warning",
                "problems-omitted",
                "",
                f"Only the first {MAX_PROBLEMS_PER_CODE} of {count:,} {code} problems are listed. "
                "Mend those and check again.",
            )
            for code, count in self._counts.items()
            if count > MAX_PROBLEMS_PER_CODE
        )
        return (*self._kept, *omitted)

    def _add(self, severity: Severity, code: ErrorCode | WarningCode, path: Path, message: str) -> None:
        if self.has_room_for(code):
            self._kept.append(Problem(severity, code, pointer(path), message))
        self._counts[code] += 1
