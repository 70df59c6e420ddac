"""Reads nonograms. The picture is the answer, so the public form has the clues of its rows and columns instead."""

from dataclasses import replace
from functools import partial
from typing import Any

from worker.ipuz import values
from worker.ipuz.common import fresh_volatile
from worker.ipuz.fields import Context, Schema, read_fields
from worker.ipuz.kinds.final_answers import final_key, warn_of_final_giveaways
from worker.ipuz.kinds.kind import Kind
from worker.ipuz.kinds.line_logic import undecided_cells
from worker.ipuz.kinds.squares import SQUARE_FIELDS, Markers, RawRows, each_cell, read_rows, read_size
from worker.ipuz.kinds.styles import Styles, hex_colour
from worker.ipuz.positions import Path
from worker.ipuz.preview import Picture, Preview, Square
from worker.ipuz.puzzle import ValidPuzzle
from worker.ipuz.reading import JsonObject
from worker.ipuz.solutions import BLANK, FILLED, PictureSolution, Run

PUBLIC_KIND = "https://puzzling.us/ipuz/nonogram#1"
_ROW_CLUES = "us.puzzling:rowclues"
_COLUMN_CLUES = "us.puzzling:columnclues"
_OMITTED = "us.puzzling:omitted"

_FIELDS: Schema = {**SQUARE_FIELDS, **dict.fromkeys((_ROW_CLUES, _COLUMN_CLUES, _OMITTED), values.WITHHELD)}

# BLANK, FILLED or the name of a colour; None where the cell is omitted.
Paint = str | None


def _read(context: Context, *, in_colour: bool) -> ValidPuzzle | None:
    public, secret = read_fields(context, context.document, (), _FIELDS)
    key = final_key(context, public, secret)
    rows = read_rows(context, "puzzle", read_size(context, public))
    if rows is None:
        return None
    styles = Styles(context)
    picture = _Painter(context, Markers.of(public), styles, in_colour).paint(rows)
    if not any(map(any, picture)):
        context.problems.error("missing-solution", ("puzzle",), "The picture is blank. Fill in its cells.")
    omitted = tuple(point for point, paint in each_cell(picture) if paint is None)
    solution = PictureSolution.of([[paint or BLANK for paint in row] for row in picture], frozenset(omitted))

    if not context.problems.has_errors:
        if omitted and len({paint for row in picture for paint in row} - {None}) == 1:
            message = "No cell is blank, so the omitted cells draw the picture. Write the empty marker for a blank."
            context.problems.reject("grid-given-away", ("puzzle",), message)
        undecided = undecided_cells(solution)
        solution = replace(solution, undecided=undecided.rows)
        if undecided.left_open:
            message = (
                f"Working one row or column at a time leaves {undecided.left_open:,} cells undecided, so the clues may "
                "have several solutions, and any of them is accepted. Change the picture if it should have only one."
            )
            context.problems.warn("not-line-solvable", ("puzzle",), message)
    warn_of_final_giveaways(context, key, [((), public)])

    public |= styles.public()
    public |= {"kind": [PUBLIC_KIND], _ROW_CLUES: _clues(solution.rows), _COLUMN_CLUES: _clues(solution.columns)}
    if omitted:
        public[_OMITTED] = omitted
    public["volatile"] = fresh_volatile(public, secret.get("volatile", {}))
    preview = partial(_preview, picture, solution, public.get("styles", {}))
    return ValidPuzzle(context.kind, public, replace(key, solution=solution), preview)


class _Painter:
    def __init__(self, context: Context, markers: Markers, styles: Styles, in_colour: bool) -> None:
        self._problems = context.problems
        self._styles = styles
        self._in_colour = in_colour
        self._paints = {"": BLANK, markers.empty: BLANK, markers.block: FILLED}
        self._bad_cells: list[Path] = []

    def paint(self, rows: RawRows) -> list[list[Paint]]:
        picture = [[self._cell(cell, ("puzzle", y, x)) for x, cell in enumerate(row)] for y, row in enumerate(rows)]
        # Only the first is placed. Where a wrong marker fills the picture, all their paths would draw it.
        if self._bad_cells:
            others = f", and so for {len(self._bad_cells) - 1:,} more cells" if self._bad_cells[1:] else ""
            message = f'Make this the empty marker, the block marker, null, or a name in "styles"{others}.'
            self._problems.error("bad-picture-cell", self._bad_cells[0], message)
        return picture

    def _cell(self, cell: Any, path: Path) -> Paint:
        if isinstance(cell, dict):
            cell = cell.get("cell", "")
        if cell is None:
            return None
        text = values.as_text(cell)
        if text is None or (text not in self._paints and not self._add_colour(text)):
            self._bad_cells.append(path)
            return FILLED
        return self._paints[text]

    def _add_colour(self, name: str) -> bool:
        # A solver's cells are trimmed, so a name with spaces around it could never be matched.
        if name != name.strip():
            return False
        if not self._styles.use(name):
            if not self._in_colour:
                return False
            # The name is public in the clues, but the place of a cell that has it is not.
            message = "The picture uses this name, but no style has it, so the site picks the colour. Add the style."
            self._problems.warn("undefined-style", ("styles", name), message)
        self._paints[name] = name
        return True


def _clues(lines: tuple[tuple[Run, ...], ...]) -> list[list[JsonObject]]:
    return [
        [{"count": count} if colour == FILLED else {"count": count, "style": colour} for count, colour in line]
        for line in lines
    ]


def _preview(picture: list[list[Paint]], solution: PictureSolution, styles: JsonObject) -> Preview:
    def square(paint: Paint) -> Square:
        if not paint:
            return Square("omitted" if paint is None else "open")
        return Square("filled", "" if paint == FILLED else paint, colour=hex_colour(styles.get(paint, {})))

    def notes(line: tuple[Run, ...]) -> tuple[str, ...]:
        return tuple(f"{count}{'' if colour == FILLED else colour[0]}" for count, colour in line) or ("0",)

    rows = tuple(tuple(map(square, row)) for row in picture)
    return Preview(picture=Picture(rows, tuple(map(notes, solution.rows)), tuple(map(notes, solution.columns))))


NONOGRAM = Kind("nonogram", ("libipuz.org/nonogram",), (), partial(_read, in_colour=False))
COLOR_NONOGRAM = Kind(
    "color-nonogram",
    # libipuz's pages give both.
    ("libipuz.org/colornonogram", "libipuz.org/nonogram/colornonogram"),
    NONOGRAM.uris,
    partial(_read, in_colour=True),
)
