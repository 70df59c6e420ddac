"""Answers a solver's requests from an answer key. Each reply is ready to be sent as JSON."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

from worker.ipuz.answer_key import AnswerKey, ChoiceKey, ClueKey, loosely
from worker.ipuz.folding import compose, fold_or_symbols, tidy
from worker.ipuz.limits import MAX_GUESS_LENGTH
from worker.ipuz.memory import indexed_size_of, size_of
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex, final_pattern, unescape
from worker.ipuz.readings import entry_fold, reading
from worker.ipuz.solutions import GridSolution, LetterSolution, PictureSolution, Point, Rows

Reply = dict[str, Any]

# The matcher itself with its empty tables, and each clue's place in the table of ids.
_BYTES_PER_MATCHER = 2_000
_BYTES_PER_CLUE = 100


class BadGuess(ValueError):
    """The request cannot be judged. `field` names the part at fault, and the message never quotes a guess."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field

    def __reduce__(self) -> tuple[type["BadGuess"], tuple[str, str]]:
        # A preview of a large puzzle raises it in the helper process.
        return BadGuess, (self.field, str(self))


class OutdatedKey(Exception):
    """The key is of version 1, which lacks what was asked for. Validating its record again makes a complete one."""


class Matcher:
    """Judges guesses at one puzzle. Making one costs nothing: its tables are built when a guess first needs them."""

    def __init__(self, key: AnswerKey) -> None:
        self._key = key

    @property
    def has_final_answer(self) -> bool:
        return bool(self._key.final_answers)

    @cached_property
    def memory_bound(self) -> int:
        """The most bytes that this matcher and its key will ever hold, whatever it is asked."""
        key = self._key
        patterns = [written for written, _ in (*self._answer_patterns(), *key.misses)]
        patterns += [choice.text for choice in key.choices]
        return (
            _BYTES_PER_MATCHER + _BYTES_PER_CLUE * len(key.clues) + size_of(key) + sum(map(indexed_size_of, patterns))
        )

    def prepare(self) -> None:
        """Builds the tables now. For a large puzzle, call this on a thread so that no guess has to wait for them."""
        _ = self._clues, self._answers, self._choices, self._wrong_choices, self._misses, self._final_is_separate

    def guess(self, text: str, clue_id: str | None = None) -> Reply:
        """Judges a guess at one clue. Without a clue, it is for any clue of a list or for a grid's final answer."""
        if len(text) > MAX_GUESS_LENGTH:
            raise BadGuess("guess", f"guess is over the limit of {MAX_GUESS_LENGTH:,} characters")
        key, clue = self._key, None if clue_id is None else self._clue(clue_id)
        if clue and not key.open_clues:
            # A grid's misses are near misses of its final answer, and say nothing of an entry.
            shown = self._entry_read_as(text, clue)
            return {"result": "correct", **self._solution_of(clue), "answer": shown} if shown else _unsolved(None)
        if key.choices and (choice := self._choices.get(tidy(text)) or self._choices.get(loosely(text))):
            if choice.clue is not None and clue in (None, key.clues[choice.clue]):
                return {"result": "correct", **self._solution_of(key.clues[choice.clue])}
            return _unsolved(None if choice.miss is None else key.misses[choice.miss][1])
        guess = FoldedGuess(text, key.fold)
        if key.choices and guess.letters in self._wrong_choices:
            # It is as near to a wrong choice as to a right one, as C+ is to both C and C++.
            return _unsolved(self._misses.first_match(guess))
        if clue is None:
            solved = self._answers.first_match(guess)
        else:
            matches = (each.value is clue and each.pattern.matches(guess) for each in self._answers.candidates(guess))
            solved = clue if any(matches) else None
        if isinstance(solved, ClueKey):
            return {"result": "correct", **self._solution_of(solved)}
        if solved is not None:
            return {"result": "correct", "answer": unescape(solved), "final": True, **_explained(key.explanation)}
        return _unsolved(self._misses.first_match(guess))

    def folded(self, text: str) -> str:
        """Returns a guess as matching sees it. One that has no letter or digit keeps its symbols."""
        return compose(fold_or_symbols(text, self._key.fold))

    def check_guesses(self, guesses: Sequence[tuple[str, str | None]]) -> Reply:
        """Judges pairs of a guess and its clue id. `remaining` counts the clues that they leave to be solved."""
        results = []
        for index, (text, clue_id) in enumerate(guesses):
            try:
                results.append({**self.guess(text, clue_id), "folded": self.folded(text)})
            except BadGuess as error:
                raise BadGuess(f"guesses.{index}.{error.field}", str(error)) from None
        solved = {result["clueId"] for result in results if "clueId" in result}
        return {"results": results, "remaining": self._remaining(len(solved))}

    def check_solution(self, grid: Rows) -> Reply:
        """Judges a whole grid. The explanation is held back while a final answer is still to be found."""
        if not self._solution_for(grid).accepts(grid, self._key.fold):
            return {"solved": False}
        return {"solved": True, **_explained(None if self._final_is_separate else self._key.explanation)}

    def check_cells(self, grid: Rows) -> Reply:
        """Lists the filled cells that are wrong. In a nonogram, those are the ones that its clues rule out."""
        solution = self._solution_for(grid)
        if solution.accepts(grid, self._key.fold):
            return {"wrong": [], "solved": True}
        self._require_picture()
        return {"wrong": [list(point) for point in solution.wrong_cells(grid, self._key.fold)], "solved": False}

    def solved(self, clue_ids: Collection[str], *, final: bool = False) -> Reply:
        """Returns what a solver has earned with these clues and, if `final` is set, with the final answer."""
        key, recorded = self._key, set(clue_ids)
        clues = [self._solution_of(clue) for clue in key.clues if clue.id in recorded and clue.is_solvable]
        remaining = self._remaining(len(clues))
        final = final and self.has_final_answer
        # A puzzle without clues has none remaining from the start, which must not give its explanation away.
        finished = bool(clues) and not remaining and (final or not self._final_is_separate)
        return {
            "clues": clues,
            "remaining": remaining,
            "finished": finished,
            **({"finalAnswer": key.final_answer} if final else {}),
            **_explained(key.explanation if finished or final else None),
        }

    def entries(self) -> list[Reply]:
        """Lists each clue's cells and its number of hints. Only a grid of letters has entries."""
        solution = self._key.solution
        if not isinstance(solution, LetterSolution):
            return []
        self._require_version_2()
        return [
            {"clueId": clue.id, "cells": list(map(list, solution.points_of(clue.entry))), "hintCount": len(clue.hints)}
            for clue in self._key.clues
        ]

    def hints(self, clue_id: str) -> list[str]:
        """Returns a clue's hints, as sanitised HTML."""
        clue = self._clue(clue_id)
        if self._key.solution is not None:
            self._require_version_2()
        return list(clue.hints)

    def reveal(self, cells: Sequence[Sequence[int]] | None = None) -> Reply:
        """Gives the values of these cells, or else every answer of the puzzle. Blocks and omitted cells have none."""
        key = self._key
        if cells is not None:
            return {"cells": self._revealed(cells)}
        width, height = key.solution.size if key.solution else (0, 0)
        return {
            "cells": self._revealed([(x, y) for y in range(height) for x in range(width)]) if key.solution else [],
            "clues": [self._solution_of(clue) for clue in key.clues if clue.is_solvable],
            **({"finalAnswer": key.final_answer} if key.final_answers else {}),
            **_explained(key.explanation),
        }

    def _revealed(self, cells: Sequence[Sequence[int]]) -> list[Reply]:
        solution = self._key.solution
        if solution is None:
            raise BadGuess("cells", "this kind of puzzle has no grid")
        self._require_picture()
        width, height = solution.size
        values: dict[Point, str | None] = {}
        for index, (x, y) in enumerate(cells):
            if not (0 <= x < width and 0 <= y < height):
                raise BadGuess(f"cells.{index}", f"is outside the grid of {width} columns and {height} rows")
            values[x, y] = solution.value_at((x, y))
        return [{"at": list(point), "value": value} for point, value in values.items() if value is not None]

    def _clue(self, clue_id: str) -> ClueKey:
        if (clue := self._clues.get(clue_id)) is None:
            raise BadGuess("clueId", "clueId names no clue of this puzzle")
        return clue

    def _entry_read_as(self, text: str, clue: ClueKey) -> str | None:
        """Returns the answer to show for a right guess at a grid's clue, or None for a wrong one."""
        # Nothing of an entry is kept, because all of them together can be far larger than the key.
        solution, cells = self._key.solution, clue.cells
        if clue.entry and isinstance(solution, LetterSolution):
            length = sum(len(solution.segments[number].cells) for number in clue.entry)
            cells = tuple(solution.values_of(clue.entry)) if length <= MAX_GUESS_LENGTH else ()
        written = [answer for answer in (clue.answer, *map(unescape, clue.alternates)) if answer]
        fold = entry_fold([*written, *(value for values in cells for value in values)], self._key.fold)
        letters = fold(text)
        if letters and letters in map(fold, written):
            return clue.answer
        spelt = reading(letters, cells, fold)
        reads_one_way = all(len(values) == 1 for values in cells)
        return clue.answer if spelt and clue.answer and reads_one_way else spelt

    def _solution_of(self, clue: ClueKey) -> Reply:
        return {"clueId": clue.id, "answer": self._key.answer_to(clue), **_explained(clue.explanation)}

    def _remaining(self, solved: int) -> int:
        return max(0, (self._key.required or sum(clue.is_solvable for clue in self._key.clues)) - solved)

    def _solution_for(self, grid: Rows) -> GridSolution:
        """Returns the solution, once a solver's grid is known to have its shape."""
        solution = self._key.solution
        if solution is None:
            raise BadGuess("grid", "grid cannot be checked, as this kind of puzzle has none")
        width, height = solution.size
        if len(grid) != height or any(len(row) != width for row in grid):
            raise BadGuess("grid", f"grid must have {height} rows of {width} cells")
        if any(len(text) > MAX_GUESS_LENGTH for row in grid for text in row):
            raise BadGuess("grid", f"grid has a cell over the limit of {MAX_GUESS_LENGTH:,} characters")
        return solution

    def _require_picture(self) -> None:
        if isinstance(self._key.solution, PictureSolution):
            self._require_version_2()

    def _require_version_2(self) -> None:
        if self._key.version < 2:
            raise OutdatedKey

    def _answer_patterns(self) -> Iterator[tuple[str, ClueKey | str]]:
        """Yields what a guess without a clue id is tried against, in order, with the clue or final answer it solves."""
        key = self._key
        if key.open_clues:
            for clue in key.clues:
                yield clue.pattern, clue
            for clue in key.clues:
                if clue.alternates:
                    yield from ((written, clue) for written in dict.fromkeys(clue.alternates))
        yield from ((final_pattern(answer), answer) for answer in key.final_answers)

    @cached_property
    def _clues(self) -> dict[str, ClueKey]:
        return {clue.id: clue for clue in self._key.clues}

    @cached_property
    def _answers(self) -> PatternIndex[ClueKey | str]:
        return PatternIndex((Pattern.parse(text, self._key.fold), solved) for text, solved in self._answer_patterns())

    @cached_property
    def _choices(self) -> dict[str, ChoiceKey]:
        # Two choices may differ only in case, so the exact text comes last, and wins.
        return {form(choice.text): choice for form in (loosely, tidy) for choice in self._key.choices}

    @cached_property
    def _wrong_choices(self) -> set[str]:
        return {self._key.fold(choice.text) for choice in self._key.choices if choice.clue is None} - {""}

    @cached_property
    def _misses(self) -> PatternIndex[str]:
        return PatternIndex((Pattern.parse(text, self._key.fold), message) for text, message in self._key.misses)

    @cached_property
    def _final_is_separate(self) -> bool:
        """Whether there is a final answer that a full grid does not already spell out."""
        key = self._key
        if not key.final_answers or key.final_is_quote:
            return False
        if not isinstance(key.solution, LetterSolution):
            return True
        grid_text = "".join(values[0] for row in key.solution.rows for values in row if values)
        return key.fold(grid_text) not in (key.fold(unescape(answer)) for answer in key.final_answers)


def _unsolved(message: str | None) -> Reply:
    return {"result": "incorrect"} if message is None else {"result": "miss", "message": message}


def _explained(explanation: str | None) -> Reply:
    return {"explanation": explanation} if explanation else {}
