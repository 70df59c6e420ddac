"""Shows an editor a puzzle with its answers: all that a solver could be shown, before or after solving it."""

import json
from collections.abc import Iterator

from worker.cli.drawing import draw
from worker.cli.problem_output import new_console
from worker.cli.terminal import printable
from worker.ipuz import ValidPuzzle
from worker.ipuz.markup import links_in

# The drawing and the list of clues show the first two, and the rest are not for people.
_LEFT_OUT = ("puzzle", "clues", "version", "kind", "volatile", "dimensions", "block", "empty")


def show_for_review(heading: str, puzzle: ValidPuzzle) -> None:
    """Prints to stderr, where the question is asked, so that no answer goes where stdout is being saved."""
    console, fields = new_console(stderr=True), puzzle.public_fields
    console.print(printable(heading), style="bold")
    for name, value in fields.items():
        if name not in _LEFT_OUT:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            console.print(printable(f"{name}: {text}"))
    if picture := puzzle.preview().picture:
        console.print(draw(picture))
    for line in _clues_and_answers(puzzle):
        console.print(printable(line))


def _clues_and_answers(puzzle: ValidPuzzle) -> Iterator[str]:
    key = puzzle.key
    secrets = {clue.id: clue for clue in key.clues}
    for clue in puzzle.preview().clues:
        line = " ".join(filter(None, (f"{clue.label}.", clue.text, clue.enumeration)))
        if (secret := secrets.get(clue.id)) is None:
            yield line
            continue
        answers = " / ".join(filter(None, (key.answer_to(secret), *secret.alternates)))
        yield f"{line} → {answers}" if answers else line
        yield from (f"    hint: {hint}" for hint in secret.hints)
        if secret.explanation:
            yield f"    explanation: {secret.explanation}"
    # The clues above are plain text, which hides where their links go.
    yield from (f"link in a clue: {link}" for link in _links_under(puzzle.public_fields.get("clues")))
    yield from (f"final answer: {answer}" for answer in key.final_answers)
    yield from (f"miss: {guess} → {message}" for guess, message in key.misses)
    if key.explanation:
        yield f"explanation: {key.explanation}"


def _links_under(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from links_in(value)
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _links_under(inner)
