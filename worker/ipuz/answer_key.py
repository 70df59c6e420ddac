"""Defines the answer key: everything secret about a puzzle, in a form that no longer depends on its kind.

`AnswerKey.dumps` is what the database holds. A change that an older worker would misread takes a new version.
Patterns are kept as written, so that a better fold, or a newer Unicode, applies to what is already stored.

Version 1 spelt out every entry of a grid. Version 2 refers to the grid's cells instead, so that a key stays in
proportion to its document, and adds hints, the alphabet and a nonogram's picture.

A field that only refines a verdict, such as `choices`, takes no new version. A worker that ignores it judges as it did
before, and a new version would rewrite every stored key and so put every puzzle in the change feed.
"""

import json
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple, Self

from worker.ipuz.alphabets import Alphabet
from worker.ipuz.folding import Fold, caseless, fold, tidy
from worker.ipuz.patterns import unescape
from worker.ipuz.solutions import SOLUTION_TYPES, GridSolution, LetterSolution, Values, dump_cells, load_cells

_VERSION = 2
# A dumped key holds this text exactly when it has a final answer, so the database can tell without a parse.
FINAL_ANSWER_MARK = '"finalAnswers":'


class ClueKey(NamedTuple):
    id: str
    # The answer as the author wrote it. Without one, a solver is shown what the entry spells.
    answer: str | None = None
    match: str | None = None
    alternates: tuple[str, ...] = ()
    # The clue's cells, as the numbers of the solution's segments.
    entry: tuple[int, ...] = ()
    # Version 1 had no entries, and listed the values of the cells where one of them had a choice.
    cells: tuple[Values, ...] = ()
    explanation: str | None = None
    hints: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"ClueKey({self.id!r})"

    @property
    def is_solvable(self) -> bool:
        return bool(self.answer or self.entry)

    @property
    def pattern(self) -> str:
        return self.match or self.answer or ""

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = dict(compress(zip(self._fields, self, strict=True), self))
        if self.cells:
            data["cells"] = dump_cells(self.cells)
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            data["id"],
            data.get("answer"),
            data.get("match"),
            tuple(data.get("alternates", ())),
            tuple(data.get("entry", ())),
            load_cells(data["cells"]) if "cells" in data else (),
            data.get("explanation"),
            tuple(data.get("hints", ())),
        )


class ChoiceKey(NamedTuple):
    text: str
    # The index of the clue that it solves, or else that of the miss whose message it shows.
    clue: int | None = None
    miss: int | None = None

    def __repr__(self) -> str:
        return f"ChoiceKey({self.text!r})"


def loosely(text: str) -> str:
    """Returns what a typed text must share with a choice to stand for it."""
    return caseless(tidy(text))


@dataclass(frozen=True, slots=True, repr=False)
class AnswerKey:
    clues: tuple[ClueKey, ...] = ()
    # Whether a guess that names no clue is tried against them all.
    open_clues: bool = False
    # How many clues finish the puzzle, if not all of them.
    required: int | None = None
    choices: tuple[ChoiceKey, ...] = ()
    # As written, with any escapes.
    final_answers: tuple[str, ...] = ()
    # Whether the final answer is an acrostic's quote, which a solver reads off the grid.
    final_is_quote: bool = False
    # Pairs of a pattern and its message.
    misses: tuple[tuple[str, str], ...] = ()
    solution: GridSolution | None = None
    # Without an alphabet, neither a mark nor a minus sign counts.
    alphabet: Alphabet | None = None
    explanation: str | None = None
    version: int = _VERSION

    @property
    def fold(self) -> Fold:
        return fold if self.alphabet is None else self.alphabet.fold

    @property
    def final_answer(self) -> str | None:
        """The final answer that a solver is shown, if there is one."""
        return unescape(self.final_answers[0]) if self.final_answers else None

    def answer_to(self, clue: ClueKey) -> str | None:
        """Returns the answer that a solver is shown, or None for a clue that nothing solves."""
        if clue.answer is None and clue.entry and isinstance(self.solution, LetterSolution):
            return self.solution.text_of(clue.entry)
        return clue.answer

    def dumps(self) -> str:
        data = _without_blanks(
            version=self.version,
            clues=[clue.to_json() for clue in self.clues],
            openClues=self.open_clues,
            required=self.required,
            choices=self.choices,
            finalAnswers=self.final_answers,
            finalIsQuote=self.final_is_quote,
            misses=self.misses,
            board=self.solution and _without_blanks(type=self.solution.tag, **self.solution.to_json()),
            explanation=self.explanation,
        )
        if self.alphabet is not None:
            data["markedLetters"] = sorted(self.alphabet.marked_letters)
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def loads(cls, text: str) -> Self:
        data = json.loads(text)
        if data.get("version") not in range(1, _VERSION + 1):
            raise ValueError(f"this worker reads answer keys up to version {_VERSION} only; upgrade it")
        solution = data.get("board")
        return cls(
            clues=tuple(map(ClueKey.from_json, data.get("clues", ()))),
            open_clues=data.get("openClues", False),
            required=data.get("required"),
            choices=tuple(ChoiceKey(*choice) for choice in data.get("choices", ())),
            final_answers=tuple(data.get("finalAnswers", ())),
            final_is_quote=data.get("finalIsQuote", False),
            misses=tuple(map(tuple, data.get("misses", ()))),
            solution=solution and SOLUTION_TYPES[solution["type"]].from_json(solution),
            alphabet=Alphabet(frozenset(data["markedLetters"])) if "markedLetters" in data else None,
            explanation=data.get("explanation"),
            version=data["version"],
        )


def _without_blanks(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
