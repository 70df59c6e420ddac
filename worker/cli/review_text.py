"""Shows an editor a puzzle with its answers: all that a solver could be shown, before or after solving it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from rich.console import Console

from worker.cli.drawing import draw
from worker.cli.terminal import printable
from worker.ipuz import CLUE_ID, ValidPuzzle
from worker.ipuz.markup import links_in
from worker.ipuz.preview import Preview
from worker.reports.fields import json_fields

# The drawing and the list of clues show the first two, and the rest are not for people.
_LEFT_OUT = ("puzzle", "clues", "version", "kind", "volatile", "dimensions", "block", "empty")
# A number, an enumeration or a marker says nothing that needs review.
_WORDLESS = re.compile(r"[\d ,'/-]*.?")


def print_puzzle(console: Console, puzzle: ValidPuzzle) -> None:
    for name, value in puzzle.public_fields.items():
        if name not in _LEFT_OUT:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            console.print(printable(f"{name}: {text}"))
    preview = puzzle.preview()
    if preview.picture:
        console.print(draw(preview.picture))
    for line in _clues_and_answers(puzzle, preview):
        console.print(printable(line))


def puzzle_json(puzzle: ValidPuzzle) -> dict[str, Any]:
    preview = puzzle.preview()
    return json_fields(
        kind=puzzle.kind,
        title=puzzle.title,
        grid=preview.picture and draw(preview.picture).plain.split("\n"),
        clues=list(_clues(puzzle, preview)),
        finalAnswers=puzzle.key.final_answers or None,
    )


def _clues(puzzle: ValidPuzzle, preview: Preview) -> Iterator[dict[str, Any]]:
    secrets = {clue.id: clue for clue in puzzle.key.clues}
    for clue in preview.clues:
        fields = json_fields(id=clue.id, label=clue.label, text=clue.text, enumeration=clue.enumeration or None)
        if secret := secrets.get(clue.id):
            fields |= json_fields(
                answer=puzzle.key.answer_to(secret) or None,
                alternates=secret.alternates or None,
                hints=secret.hints or None,
                explanation=secret.explanation or None,
            )
        yield fields


def _clues_and_answers(puzzle: ValidPuzzle, preview: Preview) -> Iterator[str]:
    key = puzzle.key
    for clue in _clues(puzzle, preview):
        line = " ".join(filter(None, (f"{clue['label']}.", clue["text"], clue.get("enumeration"))))
        answers = " / ".join(filter(None, (clue.get("answer"), *clue.get("alternates", ()))))
        yield f"{line} → {answers}" if answers else line
        yield from (f"    hint: {hint}" for hint in clue.get("hints", ()))
        if "explanation" in clue:
            yield f"    explanation: {clue['explanation']}"
    yield from dict.fromkeys(_not_yet_shown(puzzle, preview))
    yield from (f"final answer: {answer}" for answer in key.final_answers)
    yield from (f"miss: {guess} → {message}" for guess, message in key.misses)
    if key.explanation:
        yield f"explanation: {key.explanation}"


def _not_yet_shown(puzzle: ValidPuzzle, preview: Preview) -> Iterator[str]:
    """Yields the author's public texts that neither the drawing nor the list of clues shows."""
    fields = puzzle.public_fields
    labels = {clue.label for clue in preview.clues}
    yield from (f"clue list: {name}" for name in fields.get("clues", ()) if name not in ("Clues", "Across", "Down"))
    for name, text in _texts_under("clues", fields.get("clues")):
        if name == "clue":
            yield from (f"link in a clue: {link}" for link in links_in(text))
        elif name != CLUE_ID and text not in labels and not _WORDLESS.fullmatch(text):
            yield f"{name} of a clue: {text}"
    for name, text in _texts_under("cell", fields.get("puzzle")):
        if name != "cell" or not _WORDLESS.fullmatch(text):
            yield f"{name} in the grid: {text}"


def _texts_under(name: str, value: object) -> Iterator[tuple[str, str]]:
    """Yields each text in a value, with the name of the nearest field that holds it."""
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _texts_under(key, inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _texts_under(name, inner)
