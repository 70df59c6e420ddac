"""Small puzzles for tests to vary."""

import datetime
import json
from pathlib import Path

from worker.ipuz import AnswerKey, Matcher, PublicOptions, validate

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted(path.stem for path in (ROOT / "examples").glob("*.ipuz"))
ID = "us.puzzling:id"
MATCH = "us.puzzling:match"
ALTERNATES = "us.puzzling:alternates"
CROSSWORD = "http://ipuz.org/crossword#1"


def example(name):
    return json.loads((ROOT / "examples" / f"{name}.ipuz").read_text("utf-8"))


def clue_list(*clues, **fields):
    """Each clue is its answer, or its fields."""
    written = [{"answer": clue} if isinstance(clue, str) else clue for clue in clues or ("Danube",)]
    return {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/answer#1", "https://puzzling.us/ipuz/list#1"],
        "clues": {"Clues": [{ID: f"id{index}", "clue": "What?", **clue} for index, clue in enumerate(written)]},
        **fields,
    }


def question(**fields):
    return {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/answer#1"], "intro": "Which?", **fields}


def crossword(**fields):
    """C A T / O # O / W O E, unless the fields say otherwise."""
    puzzle = fields.get("puzzle", [[1, 0, 2], [0, "#", 0], [3, 0, 0]])
    return {
        "version": "http://ipuz.org/v2",
        "kind": [CROSSWORD],
        "dimensions": {"width": len(puzzle[0]), "height": len(puzzle)},
        "puzzle": puzzle,
        "solution": [list("CAT"), list("O#O"), list("WOE")],
        "clues": {"Across": [[1, "Pet"], [3, "Grief"]], "Down": [[1, "Moo"], [2, "Digit"]]},
        **fields,
    }


def with_first_clue(clue, **fields):
    """The crossword, with other fields for 1 Across, or with a short form in its place."""
    document = crossword(**fields)
    document["clues"]["Across"][0] = {"number": 1, "clue": "Pet", **clue} if isinstance(clue, dict) else clue
    return document


def stacked(*words, clues, **fields):
    """Words of one length that run across, with blocks between them. They are numbered from 1."""
    blocks = ["#"] * len(words[0])
    puzzle = [row for number in range(len(words)) for row in (blocks, [number + 1] + [0] * (len(blocks) - 1))]
    solution = [row for word in words for row in (blocks, list(word))]
    return crossword(puzzle=puzzle[1:], solution=solution[1:], clues={"Across": clues}, **fields)


def nonogram(*rows, **fields):
    """In a row, a dot is blank and a space is omitted."""
    return {
        "version": "http://ipuz.org/v2",
        "kind": ["https://libipuz.org/nonogram#1"],
        "dimensions": {"width": len(rows[0]), "height": len(rows)},
        "puzzle": [[{".": 0, " ": None}.get(cell, cell) for cell in row] for row in rows],
        **fields,
    }


def report(document, **options):
    text = document if isinstance(document, str) else json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    return validate(text, PublicOptions(**options))


def problems(document, **options):
    return [(problem.code, problem.path) for problem in report(document, **options).problems]


def codes(document):
    return {code for code, _ in problems(document)}


def puzzle(document, **options):
    result = report(document, **options)
    assert result.valid, result.problems
    return result.puzzle


def public(document, **options):
    return json.loads(puzzle(document, **options).public_form(datetime.date(2027, 3, 5)))


def matcher(document):
    """Goes through the stored form, as the worker does."""
    key = puzzle(document).key
    stored = AnswerKey.loads(key.dumps())
    assert stored == key
    return Matcher(stored)


def entries(document):
    key = AnswerKey.loads(puzzle(document).key.dumps())
    return {clue.id: key.answer_to(clue) for clue in key.clues}


def solved_grid(document):
    def text(cell, blank):
        cell = cell.get("value", cell.get("style")) if isinstance(cell, dict) else cell
        return blank if cell in (None, 0) else cell[0] if isinstance(cell, list) else cell

    rows, blank = (document["solution"], "#") if "solution" in document else (document["puzzle"], "")
    return [[text(cell, blank) for cell in row] for row in rows]
