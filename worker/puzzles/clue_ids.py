"""Keeps each published clue id on its clue, because solvers' progress is recorded against it.

An id may stay through an edit that keeps either the clue's text or its answer. An id that the author wrote is checked
against that rule here. One that the worker makes for a grid is chosen by it, in `grid_ids.py`.
"""

import json
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from worker.ipuz import CLUE_ID, IdSource, Problem, TrackedClue, ValidPuzzle
from worker.ipuz.problems import is_showable
from worker.puzzles.clue_memory import (
    FINAL,
    Memory,
    Remembered,
    StoredClues,
    clues_of,
    dumps,
    with_published,
    words_in_grid,
)
from worker.puzzles.grid_ids import choose_ids

MAX_REMEMBERED = 20_000
_NEW_ID = "Give this clue an id that the puzzle has never used."


class Followed(NamedTuple):
    # With the ids to publish.
    puzzle: ValidPuzzle
    # To be kept if it is published.
    memory: str
    problems: list[Problem]


def follow_clue_ids(stored: StoredClues, puzzle: ValidPuzzle) -> Followed:
    known, clues = stored.recall(), clues_of(puzzle.public_fields, puzzle.key)
    if known and not stored.is_same_record:
        ids, problems = _follow_edit(known, clues, puzzle)
    else:
        ids, problems = _as_published(known, puzzle), []
    memory = with_published(known, _renamed(clues, ids))
    if len(memory) > MAX_REMEMBERED:
        message = f"A puzzle may use {MAX_REMEMBERED:,} clue ids in its life. Publish this as a new record."
        problems.append(Problem("error", "record-clue-id-limit", "/clues", message))
    return Followed(puzzle.with_ids(ids), dumps(memory), problems)


def _follow_edit(known: Memory, clues: Memory, puzzle: ValidPuzzle) -> tuple[dict[str, str], list[Problem]]:
    """Chooses the ids that the worker may choose, and checks the rest."""
    words = words_in_grid(puzzle.key)
    made = [clue.id for clue in puzzle.tracked_clues if clue.source is IdSource.WORKER]
    ids, is_correction = choose_ids(known, clues, made, words)
    clues = _renamed(clues, ids)
    problems = list(_misplaced_ids(known, clues, puzzle, words))
    if not _may_keep_final_answer(known, clues, is_correction=is_correction):
        message = (
            "Another puzzle with a final answer was published under this record's key, and those who found that "
            "answer would be shown this one. Publish this as a new record. If it is a correction, make it in steps "
            "that each keep most of the puzzle."
        )
        problems.append(Problem("error", "clue-id-reused", "", message))
    return ids, problems


def _renamed(clues: Memory, ids: dict[str, str]) -> Memory:
    return {ids.get(name, name): clue for name, clue in clues.items()}


def _as_published(known: Memory, puzzle: ValidPuzzle) -> dict[str, str]:
    """Gives a published revision the ids that it has, however differently today's rules read its clues."""
    live = [name for name, old in known.items() if old.is_live and name != FINAL]
    # Release 0.1.0 published some clue lists that are now withheld. Its ids were always the ones made from numbers.
    if len(live) != len(puzzle.tracked_clues):
        return {}
    return {clue.id: name for clue, name in zip(puzzle.tracked_clues, live, strict=True) if clue.id != name}


def _misplaced_ids(known: Memory, clues: Memory, puzzle: ValidPuzzle, words: set[str]) -> Iterator[Problem]:
    """Checks the ids that the worker may not choose. `clues` has every clue under the id to be published."""
    is_grid = not puzzle.key.open_clues
    # The ids that have left their clues. One that spells its answer is not asked for again, as it is an error.
    left = {
        name: old
        for name, old in known.items()
        if name != FINAL and not old.is_spelt and (name not in clues or clues[name].whole != old.whole)
    }
    by_clue = {old.whole: name for name, old in left.items()}
    by_entry = {
        old.answer: name
        for name, old in left.items()
        if old.is_live and (name not in clues or clues[name].answer != old.answer)
    }
    gained = {new.answer for name, new in clues.items() if name != FINAL and _has_new_answer(known.get(name), new)}
    answers = {old.answer for name, old in known.items() if name != FINAL}

    for clue in puzzle.tracked_clues:
        if clue.source is IdSource.WORKER:
            continue
        old, new = known.get(clue.id), clues[clue.id]
        is_changed = _has_new_answer(old, new)
        is_reused = is_changed and old is not None and not _may_keep(old, new, is_grid=is_grid)
        if clue.source is IdSource.PLACE:
            if is_changed and new.answer in answers:
                message = "This answer was published in another place. Put it back, and add new answers at the end."
                yield Problem("error", "clue-id-replaced", clue.path, message)
            elif is_reused:
                message = (
                    "Another question was published under this record's key. Publish this one as a new record. If it "
                    "is a correction, change the answer in one edit, and the question or its choices in another."
                )
                yield Problem("error", "clue-id-reused", clue.path, message)
        elif new.answer and new.whole in by_clue and (old is None or old.whole != new.whole):
            yield _problem("clue-id-reused" if old else "clue-id-replaced", clue, _put_back(by_clue[new.whole]))
        elif old and is_reused:
            cause = "another text before the record was deleted" if old.answer is None else "another text and answer"
            yield _problem("clue-id-reused", clue, f"This id was published with {cause}. {_NEW_ID}")
        # In a grid, a clue can keep its text and its id while new numbers tie it to another entry.
        elif old and is_changed and is_grid:
            if new.answer in by_entry:
                yield _problem("clue-id-reused", clue, _put_back(by_entry[new.answer]))
            elif old.answer in gained or old.answer in words:
                message = f"This id was published on another entry. Move it to that entry's clue, if any. {_NEW_ID}"
                yield _problem("clue-id-reused", clue, message)


def _has_new_answer(old: Remembered | None, new: Remembered) -> bool:
    return bool(new.answer) and (old is None or old.answer != new.answer)


def _may_keep(old: Remembered, new: Remembered, *, is_grid: bool) -> bool:
    """Tells whether an id may stay on a clue whose answer is not the one that is remembered."""
    if old.answer == "":
        return True
    if new.text == old.text and (old.answer is None or (new.is_distinct and old.is_distinct)):
        return True
    # In a grid, one changed letter is how a corner gets another word.
    return not is_grid and _is_respelling(old.answer or "", new.answer or "")


def _may_keep_final_answer(known: Memory, clues: Memory, *, is_correction: bool) -> bool:
    """Holds the final answer to the rule for clues. Its text is the whole puzzle."""
    new, old = clues.get(FINAL), known.get(FINAL)
    if new is None or old is None or new.text == old.text or (old.is_live and is_correction):
        return True
    # A nonogram has no clues by which to tell a correction.
    return new.answer == old.answer and (is_correction or clues.keys() == {FINAL})


def _put_back(published: str) -> str:
    shown = f"the id {json.dumps(published, ensure_ascii=False)}" if is_showable(published) else "another id"
    return f"This answer was published under {shown}. Give it that id again, so that solvers keep their progress."


def _problem(code: str, clue: TrackedClue, message: str) -> Problem:
    return Problem("error", code, f"{clue.path}/{CLUE_ID}", message)


def _is_respelling(old: str, new: str) -> bool:
    """Allows one slip in a word of five letters or more. In a shorter word or a number, it makes another answer."""
    length = max(len(old), len(new))
    start = _shared_start(old, new)
    old, new = old[start:], new[start:]
    end = _shared_start(old[::-1], new[::-1])
    old, new = old[: len(old) - end], new[: len(new) - end]
    if length < 5 or not (old + new).isalpha():
        return False
    swapped = len(old) == 2 and old == new[::-1]
    return swapped or max(len(old), len(new)) <= (2 if length >= 10 else 1)


def _shared_start(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
