"""Reads crosswords and their relatives. Other tools write these, so whatever a solver could play is accepted."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from worker.ipuz import values
from worker.ipuz.common import fresh_volatile
from worker.ipuz.enumerations import show_enumeration
from worker.ipuz.fields import Context, Schema, Secret, read_fields
from worker.ipuz.folding import fold
from worker.ipuz.kinds.final_answers import final_key
from worker.ipuz.kinds.grid.acrostic import complete_quote
from worker.ipuz.kinds.grid.cells import Cell, CellGrid, read_grid
from worker.ipuz.kinds.grid.checks import check_clue, check_coverage, check_final_answer, check_solution
from worker.ipuz.kinds.grid.clues import ClueLists, GridClue, assign_ids, clue_lists, warn_of_withheld_list
from worker.ipuz.kinds.grid.coordinates import count_from_zero, zones
from worker.ipuz.kinds.grid.directions import ACROSS_AND_DOWN
from worker.ipuz.kinds.grid.entries import find_entries
from worker.ipuz.kinds.grid.keys import with_entries
from worker.ipuz.kinds.grid.numbering import number_if_standard
from worker.ipuz.kinds.grid.references import check_references
from worker.ipuz.kinds.grid.spoilers import WORD_LIST, check_givens, check_spoilers
from worker.ipuz.kinds.grid.withheld_lists import is_named_like_the_solution
from worker.ipuz.kinds.kind import Kind
from worker.ipuz.kinds.squares import SQUARE_FIELDS, Markers, read_rows, read_size
from worker.ipuz.kinds.styles import Styles, hex_colour
from worker.ipuz.markup import plain_text
from worker.ipuz.patterns import ESCAPES, unescape
from worker.ipuz.positions import Path
from worker.ipuz.preview import Picture, Preview, ShownClue, Square
from worker.ipuz.puzzle import CLUE_ID, ValidPuzzle
from worker.ipuz.reading import JsonObject


def _flag(context: Context, value: Any, path: Path) -> bool | None:
    # The tools that write this field write it as a string too.
    return value == "true" if value in ("true", "false") else values.boolean(context, value, path)


_FIELDS: Schema = {
    **SQUARE_FIELDS,
    "clues": Secret(clue_lists),
    "showenumerations": values.boolean,
    "clueplacement": values.one_of("before", "after", "blocks"),
    "enumeration": values.text,
    "enumerations": values.list_of(values.text),
    "fakeclues": _flag,
    "fakecluegroups": values.list_of(values.text),
    WORD_LIST: values.boolean,
}


def _read(
    context: Context, *, default_styles: Mapping[str, JsonObject], has_quote: bool, clued: tuple[str, ...]
) -> ValidPuzzle | None:
    styles = Styles(context, default_styles)
    public, secret = read_fields(context, context.document, (), {**_FIELDS, "zones": Secret(zones(styles))})
    key = final_key(context, public, secret)
    size = read_size(context, public)
    puzzle, solution = read_rows(context, "puzzle", size), read_rows(context, "solution", size)
    if puzzle is None:
        return None
    grid = read_grid(context, puzzle, solution, Markers.of(public), styles)

    lists: ClueLists = secret.get("clues", {})
    placed_zones = secret.get("zones", [])
    count_from_zero(context, grid, [(clue.path, clue.public) for clue in _all_clues(lists)] + placed_zones)
    if not grid.is_filled:
        return None
    has_clues = any(listed for name, listed in lists.items() if not is_named_like_the_solution(name))
    if not has_clues and not context.problems.has_errors:
        context.problems.warn("no-clues", ("clues",), 'Solvers will see no clues. Add them under "clues".')
    if has_quote and (quote := ESCAPES.sub("", complete_quote(grid, lists).answer)):
        answers = key.final_answers or (quote,)
        is_quote = key.fold(quote) in (key.fold(unescape(answer)) for answer in answers)
        key = replace(key, final_answers=answers, final_is_quote=is_quote)
    # Lists are withheld only once ids are made, so that withholding one never changes another's ids.
    tracked = assign_ids(context, _all_clues(lists))
    for name in list(filter(is_named_like_the_solution, lists)):
        warn_of_withheld_list(context, ("clues", name))
        del lists[name]
    clues, fakes = _all_clues(lists), _fake_clues(context, public, lists)
    number_if_standard(context, grid, [clue for clue in clues if clue.path not in fakes])
    entries = find_entries(context, grid, clues)
    if entries is None:
        return None

    check_solution(context, public, grid)
    check_givens(context, grid, key.fold)
    check_spoilers(context, key, public, grid, clues, entries, tracked)
    for clue, entry in zip(clues, entries, strict=True):
        if clue.path in fakes:
            entry.clear()
            clue.public.pop("cells", None)
        check_clue(context, key, grid, clue, entry, is_fake=clue.path in fakes)
    if not fakes and not public.get(WORD_LIST):
        check_coverage(context, grid, clues, entries, clued)
    check_references(context, clues)
    check_final_answer(context, key, public, clues)

    public |= styles.public()
    public["puzzle"] = [[cell.public for cell in row] for row in grid.rows]
    public["clues"] = {name: [clue.public for clue in listed] for name, listed in lists.items()}
    if "zones" in secret:
        public["zones"] = [fields for _, fields in placed_zones]
    public["volatile"] = fresh_volatile(public, secret.get("volatile", {}))
    key, published = with_entries(key, grid, clues, entries), tuple(tracked[clue.public[CLUE_ID]] for clue in clues)
    return ValidPuzzle(context.kind, public, key, partial(_preview, grid, clues), published)


def _fake_clues(context: Context, public: JsonObject, lists: ClueLists) -> set[Path]:
    """Returns the paths of the clues that do not belong to the entries that their numbers or cells name."""
    # A tool may name a list `Direction:Heading` by either part.
    names = {name: {each.strip().lower() for each in (name, *name.split(":", 1))} for name in lists}
    groups = {group.strip().lower() for group in public.get("fakecluegroups", ())}
    if not groups <= set[str]().union(*names.values()):
        message = "A name here is that of no clue list, and is ignored. Write it as the list's own is written."
        context.problems.warn("value-ignored", ("fakecluegroups",), message)
    fake = [name for name in lists if public.get("fakeclues") or not groups.isdisjoint(names[name])]
    if "fakecluegroups" in public:
        public["fakecluegroups"] = fake
    return {clue.path for name in fake for clue in lists[name]}


def _all_clues(lists: ClueLists) -> list[GridClue]:
    return [clue for clues in lists.values() for clue in clues]


def _preview(grid: CellGrid, clues: list[GridClue]) -> Preview:
    shown = (
        ShownClue(
            id=clue.public[CLUE_ID],
            label=f"{clue.heading} {clue.public.get('label') or clue.name or clue.position}",
            text=plain_text(clue.public.get("clue", "")),
            enumeration=show_enumeration(clue.public.get("enumeration")),
            short_names=_short_names(clue),
        )
        for clue in clues
    )
    return Preview(tuple(shown), Picture(tuple(tuple(map(_square, row)) for row in grid.rows)))


def _short_names(clue: GridClue) -> tuple[str, ...]:
    if clue.direction not in ACROSS_AND_DOWN or not clue.name:
        return ()
    first = fold(re.split("[,/]", clue.name)[0])
    return first + clue.direction[0], first + clue.direction


def _square(cell: Cell) -> Square:
    return Square(
        cell.shape,
        text="/".join(cell.solution.values),
        label=cell.label,
        colour=hex_colour(cell.style),
        bars=cell.style.get("barred", ""),
        is_marked=any(cell.style.get(name) for name in ("shapebg", "highlight", "color")),
    )


_URIS = {
    "crossword": "ipuz.org/crossword",
    "cryptic": "ipuz.org/crossword/crypticcrossword",
    "arrowword": "ipuz.org/crossword/arrowword",
    "barred": "libipuz.org/barred",
    "filippine": "libipuz.org/filippine",
    "acrostic": "ipuz.org/acrostic",
}


def _kind(
    name: str,
    *,
    default_styles: Mapping[str, JsonObject] | None = None,
    has_quote: bool = False,
    clued: tuple[str, ...] = ACROSS_AND_DOWN,
) -> Kind:
    """Declares a kind of grid. `clued` has the directions in which every entry should have a clue."""
    read = partial(_read, default_styles=default_styles or {}, has_quote=has_quote, clued=clued)
    return Kind(name, (_URIS[name],), companions=tuple(_URIS.values()), read=read)


CROSSWORD = _kind("crossword")
CRYPTIC = _kind("cryptic")
ARROWWORD = _kind("arrowword")
BARRED = _kind("barred", default_styles={sides: {"barred": sides} for sides in ("T", "L", "TL")})
FILIPPINE = _kind("filippine", clued=("across",))
ACROSTIC = _kind("acrostic", has_quote=True, clued=())
