"""Everything secret that matching needs, in a form that no longer depends on the kind.

`AnswerKey.dumps` is what the database holds. A change that an older key cannot be read under takes a new version.
Patterns are kept as written, so that a better fold, or a newer Unicode, applies to what is already stored.
"""

import json
from dataclasses import dataclass
from typing import Any, Self

from worker.ipuz.solutions import SOLUTION_TYPES, GridSolution, Values, dump_cells, load_cells

_VERSION = 1


@dataclass(frozen=True, slots=True, repr=False)
class ClueKey:
    id: str
    # What a solver is shown. None for a clue that nothing can solve.
    answer: str | None
    match: str | None = None
    alternates: tuple[str, ...] = ()
    # For an entry with a choice in some cell: any path through these solves it.
    cells: tuple[Values, ...] = ()
    explanation: str | None = None

    @property
    def pattern(self) -> str:
        return self.match or self.answer or ""

    def to_json(self) -> dict[str, Any]:
        return _without_blanks(
            id=self.id,
            answer=self.answer,
            match=self.match,
            alternates=self.alternates,
            cells=dump_cells(self.cells),
            explanation=self.explanation,
        )

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            data["id"],
            data.get("answer"),
            data.get("match"),
            tuple(data.get("alternates", ())),
            load_cells(data.get("cells", ())),
            data.get("explanation"),
        )


@dataclass(frozen=True, slots=True, repr=False)
class AnswerKey:
    clues: tuple[ClueKey, ...] = ()
    # Whether a guess that names no clue is tried against them all.
    open_clues: bool = False
    final_answers: tuple[str, ...] = ()
    # Pairs of a pattern and its message.
    misses: tuple[tuple[str, str], ...] = ()
    solution: GridSolution | None = None
    explanation: str | None = None

    def dumps(self) -> str:
        data = _without_blanks(
            version=_VERSION,
            clues=[clue.to_json() for clue in self.clues],
            openClues=self.open_clues,
            finalAnswers=self.final_answers,
            misses=self.misses,
            board=self.solution and {"type": self.solution.tag, **self.solution.to_json()},
            explanation=self.explanation,
        )
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def loads(cls, text: str) -> Self:
        data = json.loads(text)
        if data.get("version") != _VERSION:
            raise ValueError(f"this worker reads answer keys of version {_VERSION} only; upgrade it")
        solution = data.get("board")
        return cls(
            clues=tuple(map(ClueKey.from_json, data.get("clues", ()))),
            open_clues=data.get("openClues", False),
            final_answers=tuple(data.get("finalAnswers", ())),
            misses=tuple(map(tuple, data.get("misses", ()))),
            solution=solution and SOLUTION_TYPES[solution["type"]].from_json(solution),
            explanation=data.get("explanation"),
        )


def _without_blanks(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
