"""Describes what is wrong with a document, and where. Problems are logged, so none may quote an answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Literal

from worker.ipuz.limits import MAX_PROBLEMS_PER_CODE
from worker.ipuz.positions import JsonText, Path, Position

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
    "empty-clue",
    "answer-given-away",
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
    "choices-disagree",
    # Grids and nonograms
    "grid-size-mismatch",
    "unfilled-cell",
    "bad-picture-cell",
    "grid-given-away",
    "entries-given-away",
    "placeholder-solution",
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
    "empty-clue",
    "answer-given-away",
    "enumeration-disagrees",
    "hidden-text-removed",
    "markup-in-answer",
    "wrong-encoding",
    "symbol-folds",
    "missing-reference",
    # Lists and the answer kind
    "enumeration-comma",
    "letter-does-not-fold",
    "symbol-ignored",
    "mark-ignored",
    "apostrophe-required",
    "dash-required",
    "choices-disagree",
    # Grids and nonograms
    "value-ignored",
    "dimensions-inferred",
    "coordinates-shifted",
    "cell-not-playable",
    "no-clues",
    "clue-without-entry",
    "entry-without-clue",
    "entry-too-long",
    "answer-differs-from-grid",
    "id-replaced",
    "undefined-style",
    "sides-mended",
    "grid-given-away",
    "given-differs",
    "blocks-inferred",
    "numbers-inferred",
    "not-line-solvable",
]

_LONGEST_KEY_SHOWN = 100


@dataclass(frozen=True, slots=True)
class Problem:
    severity: Severity
    code: str
    path: str
    message: str
    position: Position | None = None

    def to_json(self) -> dict[str, Any]:
        place = self.position._asdict() if self.position else {}
        return {"severity": self.severity, "code": self.code, "path": self.path, "message": self.message, **place}


def is_showable(step: str | int) -> bool:
    """Tells whether a key is short and printable enough for a log."""
    return isinstance(step, int) or (len(step) <= _LONGEST_KEY_SHOWN and step.isprintable())


def pointer(path: Path) -> str:
    """Returns a path as a JSON Pointer, which stops short of a key that would flood or garble a log."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in takewhile(is_showable, path))


def with_positions(text: str, problems: Sequence[Problem]) -> list[Problem]:
    """Adds positions to problems that were found in a valid document after its validation."""
    paths = [_path_of(problem.path) for problem in problems]
    positions = JsonText(text).find(paths)
    return [replace(problem, position=positions.get(path)) for problem, path in zip(problems, paths, strict=True)]


def _path_of(json_pointer: str) -> Path:
    steps = (step.replace("~1", "/").replace("~0", "~") for step in json_pointer.split("/")[1:])
    return tuple(int(step) if step.isdecimal() else step for step in steps)


class Problems:
    """Collects problems, up to a bound for each code so that a flood of one cannot hide another.

    A problem's position is that of its path, unless `at` gives a more exact one. `at` is never shown as text, so it
    may lead through keys that are secret.
    """

    def __init__(self) -> None:
        # Whether an error leaves no puzzle to play.
        self.has_errors = False
        self._kept: list[tuple[Problem, Path]] = []
        # By severity too, so that no flood of warnings hides an error that has their code.
        self._counts: Counter[tuple[Severity, str]] = Counter()

    def error(self, code: ErrorCode, path: Path, message: str, *, at: Path | Position | None = None) -> None:
        self.has_errors = True
        self._add("error", code, path, message, at)

    def reject(self, code: ErrorCode, path: Path, message: str) -> None:
        """Reports an error that spoils a puzzle but leaves it playable, as it must be if it is live already."""
        self._add("error", code, path, message, None)

    def warn(self, code: WarningCode, path: Path, message: str, *, at: Path | Position | None = None) -> None:
        self._add("warning", code, path, message, at)

    def has_room_for(self, code: ErrorCode | WarningCode) -> bool:
        """Tells whether one more such problem would be listed, so that a caller can skip the work of its message."""
        return max(self._counts["error", code], self._counts["warning", code]) < MAX_PROBLEMS_PER_CODE

    def located_in(self, text: JsonText) -> tuple[Problem, ...]:
        """Returns the problems with their positions, then a note for each code that had too many to list."""
        positions = text.find([path for problem, path in self._kept if problem.position is None])
        kept = (replace(problem, position=problem.position or positions.get(path)) for problem, path in self._kept)
        omitted = (
            Problem(
                "warning",
                "problems-omitted",
                "",
                f"Only the first {MAX_PROBLEMS_PER_CODE} of {count:,} {code} problems are listed. "
                "Mend those and check again.",
            )
            for (_, code), count in self._counts.items()
            if count > MAX_PROBLEMS_PER_CODE
        )
        return (*kept, *omitted)

    def _add(
        self, severity: Severity, code: ErrorCode | WarningCode, path: Path, message: str, at: Path | Position | None
    ) -> None:
        if self._counts[severity, code] < MAX_PROBLEMS_PER_CODE:
            if isinstance(at, Position):
                self._kept.append((Problem(severity, code, pointer(path), message, at), path))
            else:
                self._kept.append((Problem(severity, code, pointer(path), message), at or path))
        self._counts[severity, code] += 1
