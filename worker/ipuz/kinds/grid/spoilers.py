"""Finds what gives a grid's answers away. What the public form can do without is dropped from it."""

from collections.abc import Mapping
from urllib.parse import unquote

from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.fields import Context
from worker.ipuz.folding import Fold, words_of
from worker.ipuz.kinds.giveaways import entries_in, enumeration_spells, holds_as_words, reject_ids_that_spell, spelt_by
from worker.ipuz.kinds.grid.cells import Cell, CellGrid
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.kinds.grid.directions import ACROSS_AND_DOWN
from worker.ipuz.kinds.grid.entries import Entry, EntryPart, values_of
from worker.ipuz.limits import MAX_GUESS_LENGTH
from worker.ipuz.markup import plain_text
from worker.ipuz.patterns import unescape
from worker.ipuz.positions import Path
from worker.ipuz.puzzle import CLUE_ID, IdSource, TrackedClue
from worker.ipuz.reading import JsonObject
from worker.ipuz.readings import main_readings
from worker.ipuz.solutions import Point, fills

WORD_LIST = "us.puzzling:wordlist"
_PROSE = ("title", "intro", "notes")
# Fewer clues that hold their own answers among other words may be slips, and each gets a warning.
_FEWEST_TELLING_CLUES = 3


def check_givens(context: Context, grid: CellGrid, fold: Fold) -> None:
    shown = sum(_shows_its_solution(cell, fold) for cell in grid.playable.values())
    if shown == len(grid.playable):
        message = "Every cell shows its solution, as a given letter, a label or a mark. Remove them."
        context.problems.reject("grid-given-away", ("puzzle",), message)
    elif 2 * shown > len(grid.playable):
        message = "Most cells show their solutions, as in a file that was saved half solved. Check that this is meant."
        context.problems.warn("grid-given-away", ("puzzle",), message)
    for (x, y), cell in grid.playable.items():
        if cell.given.strip() and not fills(cell.given, cell.solution.values, fold):
            message = f"The letter given in row {y + 1}, column {x + 1} is not that cell's solution. Mend one of them."
            context.problems.warn("given-differs", ("puzzle", y, x), message)


def check_spoilers(
    context: Context,
    key: AnswerKey,
    public: JsonObject,
    grid: CellGrid,
    clues: list[GridClue],
    entries: list[Entry],
    tracked: Mapping[str, TrackedClue],
) -> None:
    """Searches the public fields and the clues for answers."""
    answers = [_answers_of(grid, clue, entry) for clue, entry in zip(clues, entries, strict=True)]
    pairs = list(zip(clues, answers, strict=True))
    cleaner = context.sanitiser.quietly()
    for clue, texts in pairs:
        if any(enumeration_spells(clue.public.get("enumeration", ""), text, key.fold) for text in texts):
            _drop_enumeration(context, clue.public, clue.path, "enumeration")
        if clue.picture and any(_describes(clue.picture.alt, text, key.fold) for text in texts):
            _drop_alt_text(context, clue, cleaner.clean(clue.picture.html(with_alt=False), clue.path))
        elif "image" in clue.public and key.fold(_text_of(clue)) in set(map(key.fold, texts)) - {""}:
            # The standard makes the text of a clue with a picture its alt text.
            _drop_alt_text(context, clue, "")
        if "image" in clue.public and spelt_by(_file_name(clue.public["image"]), texts, key.fold):
            message = "The picture's address is public, and its name holds the answer. Rename the file."
            context.problems.warn("answer-given-away", clue.path, message)
    for name in ("enumeration", "enumerations"):
        written = public.get(name, ())
        if _any_spells([written] if isinstance(written, str) else written, key):
            _drop_enumeration(context, public, (), name)

    is_fill_in = public.get(WORD_LIST, False)
    reject_ids_that_spell(context, [(*_id_of(clue, tracked, is_fill_in), texts) for clue, texts in pairs])
    if not is_fill_in and not _reject_word_list(context, key.fold, public, grid, pairs, entries):
        for clue, texts in pairs:
            if any(holds_as_words(_text_of(clue), key.fold(text), key.fold) for text in texts):
                message = "This clue holds its own answer. Reword it unless that is meant."
                context.problems.warn("answer-given-away", clue.path, message)


def _shows_its_solution(cell: Cell, fold: Fold) -> bool:
    texts = (cell.given, cell.label, cell.style.get("label", ""), *cell.style.get("mark", {}).values())
    return any(text and fills(text, cell.solution.values, fold) for text in texts)


def _answers_of(grid: CellGrid, clue: GridClue, entry: Entry) -> list[str]:
    texts = dict.fromkeys((clue.answer, *main_readings(values_of(grid, entry))))
    return [text for text in texts if 0 < len(text) <= MAX_GUESS_LENGTH]


def _text_of(clue: GridClue) -> str:
    return plain_text(clue.public.get("clue", ""))


def _id_of(clue: GridClue, tracked: Mapping[str, TrackedClue], is_fill_in: bool) -> tuple[Path, str]:
    """Returns the id that the author wrote, or else the label that the worker put in one, with its path."""
    if tracked[clue.public[CLUE_ID]].source is IdSource.AUTHOR:
        return (*clue.path, CLUE_ID), clue.public[CLUE_ID]
    return clue.path, "" if is_fill_in or clue.id_name.isdecimal() else clue.id_name


def _describes(alt: str, answer: str, fold: Fold) -> bool:
    as_words = (holds_as_words(alt, fold(answer) + ending, fold) for ending in ("", "s") if fold(answer))
    return any(as_words) or bool(spelt_by(alt, [answer], fold))


def _file_name(address: str) -> str:
    path = address.partition("#")[0].partition("?")[0].partition("//")[2].partition("/")[2]
    return "" if address.lower().startswith("data:") else unquote(path.rpartition("/")[2].rsplit(".", 1)[0])


def _any_spells(enumerations: list[str], key: AnswerKey) -> bool:
    """Holds each enumeration against the final answer in its place."""
    pairs = zip(enumerations, map(unescape, key.final_answers), strict=False)
    return any(enumeration_spells(enumeration, answer, key.fold) for enumeration, answer in pairs)


def _drop_enumeration(context: Context, holder: JsonObject, path: Path, name: str) -> None:
    del holder[name]
    message = 'This enumeration spells its answer, so it is not published. Write only the lengths, as in "4 5".'
    context.problems.warn("answer-given-away", (*path, name), message)


def _drop_alt_text(context: Context, clue: GridClue, rest: str) -> None:
    clue.public["clue"] = rest
    message = "The picture's alt text holds the answer, so it is not published. Describe the picture in other words."
    context.problems.warn("answer-given-away", clue.path, message)


def _reject_word_list(
    context: Context,
    fold: Fold,
    public: JsonObject,
    grid: CellGrid,
    clues: list[tuple[GridClue, list[str]]],
    entries: list[Entry],
) -> bool:
    """Rejects text that spells most of the entries, or enough of them to fill the grid. Returns whether it did."""
    if not any(entries):
        entries = [[EntryPart(name, tuple(points))] for name in ACROSS_AND_DOWN for points in grid.runs(name)]
    cells: dict[str, list[Point]] = {}
    for entry in entries:
        if len(letters := fold(main_readings(values_of(grid, entry))[0]).replace("-", "")) > 1:
            cells.setdefault(letters, []).extend(point for part in entry for point in part.points)

    found: dict[Path, set[str]] = {
        (name,): entries_in(plain_text(public.get(name, "")), cells, fold) for name in _PROSE
    }
    telling = []
    for clue, answers in clues:
        held = entries_in(text := _text_of(clue), cells, fold)
        if _is_list_of(text, held, fold):
            found.setdefault(clue.path[:2], set()).update(held)
        if own := held.intersection(map(fold, answers)):
            telling.append((clue, own))
    for clue, own in telling if len(telling) >= _FEWEST_TELLING_CLUES else ():
        found.setdefault(clue.path[:2], set()).update(own)
    spelt = set[str]().union(*found.values())
    filled = {point for letters in spelt for point in cells[letters]}
    if len(spelt) < 2 or (2 * len(spelt) <= len(cells) and len(filled) < len(grid.playable)):
        return False
    message = (
        f"The public text spells {len(spelt):,} of the grid's {len(cells):,} entries, most of all here. Remove them. "
        f'If this is a fill-in puzzle, which is meant to list its words, add "{WORD_LIST}": true.'
    )
    context.problems.reject("entries-given-away", max(found, key=lambda path: len(found[path])), message)
    return True


def _is_list_of(text: str, entries: set[str], fold: Fold) -> bool:
    """Tells whether a clue's text is little more than the entries that it holds."""
    # A sum, as the clue of a number puzzle, may well use other entries.
    if not entries or (all(map(str.isdecimal, entries)) and fold(text) not in entries):
        return False
    letters = sum(len(word) for word in words_of(text, fold) if not word.isdecimal() or word in entries)
    return 4 * sum(map(len, entries)) >= 3 * letters
