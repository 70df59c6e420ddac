"""Keeps each published clue id on its clue, because solvers' progress is recorded against it."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile

from worker.ipuz import Problem, TrackedClue, fold

MAX_REMEMBERED = 20_000
NOTHING_REMEMBERED = "{}"


def follow_clue_ids(memory: str, clues: Sequence[TrackedClue]) -> tuple[str, list[Problem]]:
    """Returns the memory to keep if these clues are published, and their problems.

    The memory is stored: a JSON object of each id ever published, with its latest `[text, answer]`.
    """
    known: dict[str, list[str]] = json.loads(memory)
    problems = list(_moved_ids(known, clues)) if known else []
    known.update({clue.id: [clue.text, clue.answer] for clue in clues})
    if len(known) > MAX_REMEMBERED:
        message = f"A puzzle may use {MAX_REMEMBERED:,} clue ids in its life. Publish this as a new record."
        problems.append(Problem("error", "record-clue-id-limit", "/clues", message))
    return json.dumps(known, ensure_ascii=False, separators=(",", ":")), problems


def _moved_ids(known: dict[str, list[str]], clues: Sequence[TrackedClue]) -> Iterator[Problem]:
    gists = {clue_id: (_gist(text), _gist(answer)) for clue_id, (text, answer) in known.items()}
    published = set(gists.values())
    answers = {answer for _, answer in published}
    for clue in clues:
        text, answer = _gist(clue.text), _gist(clue.answer)
        old_text, old_answer = gists.get(clue.id, (None, None))
        is_reused = old_answer is not None and text != old_text and not _is_respelling(old_answer, answer)
        if clue.is_numbered:
            if answer != old_answer and answer in answers:
                message = "This answer was published in another place. Put it back, and add new answers at the end."
                yield Problem("error", "clue-id-replaced", clue.path, message)
            elif is_reused:
                message = "Both the question and this answer have changed. Publish a new question as a new record."
                yield Problem("error", "clue-id-reused", clue.path, message)
        elif is_reused:
            message = "This id was published with another text and another answer. Give a new clue a new id."
            yield Problem("error", "clue-id-reused", f"{clue.path}/us.puzzling:id", message)
        elif old_answer is None and (text, answer) in published:
            message = "This clue was published under another id. Put that id back, so that solvers keep their progress."
            yield Problem("error", "clue-id-replaced", f"{clue.path}/us.puzzling:id", message)


def _gist(text: str) -> str:
    return fold(text) or text


def _is_respelling(old: str, new: str) -> bool:
    """Allows one slip in a word of five letters or more. In a shorter word or a number, it makes another answer."""
    if old == new:
        return True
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
