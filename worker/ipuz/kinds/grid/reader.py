"""Crosswords and their relatives. Other tools write these, so whatever a solver could play is accepted."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from worker.ipuz import values
from worker.ipuz.common import CLUE_ID, fresh_volatile
from worker.ipuz.enumerations import show_enumeration
from worker.ipuz.fields import Context, Schema, Secret, read_fields
from worker.ipuz.kinds.final_answers import final_key
from worker.ipuz.kinds.grid.acrostic import complete_quote
from worker.ipuz.kinds.grid.cells import Cell, Grid, read_grid
from worker.ipuz.kinds.grid.checks import check_entries
from worker.ipuz.kinds.grid.clues import ClueLists, GridClue, assign_ids, clue_lists
from worker.ipuz.kinds.grid.coordinates import count_from_zero, zones
from worker.ipuz.kinds.grid.entries import find_entries
from worker.ipuz.kinds.grid.keys import with_entries
from worker.ipuz.kinds.kind import Kind
from worker.ipuz.kinds.squares import SQUARE_FIELDS, Markers, read_rows, read_size
from worker.ipuz.kinds.styles import Styles, hex_colour
from worker.ipuz.markup import plain_text
from worker.ipuz.preview import Picture, Preview, ShownClue, Square
from worker.ipuz.puzzle import Puzzle
from worker.ipuz.reading import JsonObject

_FIELDS: Schema = {
    **SQUARE_FIELDS,
    "clues": Secret(clue_lists),
    "showenumerations": values.boolean,
    "clueplacement": values.one_of("before", "after", "blocks"),
    "enumeration": values.text,
    "enumerations": values.list_of(values.text),
}


def _read(
    context: Context, *, default_styles: Mapping[str, JsonObject] | None = None, has_quote: bool = False
) -> Puzzle | None:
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
    if has_quote:
        quote = complete_quote(grid, lists).secret.get("answer")
        if quote:
            answers = key.final_answers or (quote,)
            key = replace(key, final_answers=answers, final_is_quote=key.fold(quote) in map(key.fold, answers))
    clues = _all_clues(lists)
    assign_ids(context, clues)
    entries = find_entries(context, grid, clues)
    if entries is None:
        return None
    key = with_entries(key, grid, clues, entries)
    check_entries(context, key, clues)

    public |= styles.public()
    public["puzzle"] = [[cell.public for cell in row] for row in grid.rows]
    public["clues"] = {name: [clue.public for clue in listed] for name, listed in lists.items()}
    if "zones" in secret:
        public["zones"] = [fields for _, fields in placed_zones]
    public["volatile"] = fresh_volatile(public, secret.get("volatile", {}))
    return Puzzle(context.kind, public, key, partial(_preview, grid, clues))


def _all_clues(lists: ClueLists) -> list[GridClue]:
    return [clue for clues in lists.values() for clue in clues]


def _preview(grid: Grid, clues: list[GridClue]) -> Preview:
    shown = (
        ShownClue(
            id=clue.public[CLUE_ID],
            label=f"{clue.heading} {clue.public.get('label') or clue.name or clue.position}",
            text=plain_text(clue.public.get("clue", "")),
            enumeration=show_enumeration(clue.public.get("enumeration")),
        )
        for clue in clues
    )
    return Preview(tuple(shown), Picture(tuple(tuple(map(_square, row)) for row in grid.rows)))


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


def _kind(name: str, *, default_styles: Mapping[str, JsonObject] | None = None, has_quote: bool = False) -> Kind:
    read = partial(_read, default_styles=default_styles, has_quote=has_quote)
    return Kind(name, (_URIS[name],), companions=tuple(_URIS.values()), read=read)


CROSSWORD = _kind("crossword")
CRYPTIC = _kind("cryptic")
ARROWWORD = _kind("arrowword")
BARRED = _kind("barred", default_styles={sides: {"barred": sides} for sides in ("T", "L", "TL")})
FILIPPINE = _kind("filippine")
ACROSTIC = _kind("acrostic", has_quote=True)
