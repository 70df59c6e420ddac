"""Draws a solved grid, so that its author sees what the worker understood."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from worker.cli.terminal import printable
from worker.ipuz.preview import Picture, Square

_WIDEST_TEXT = 6
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOTHING = Square("omitted")


def draw(picture: Picture) -> Text:
    lines = list(_draw_with_notes(picture) if picture.row_notes else _draw_ruled(picture.rows))
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def _fit(text: str, width: int) -> str:
    text = printable(text)
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…"
    return " " * (width - cell_len(text)) + text


def _widest(texts: Iterator[str]) -> int:
    return min(max((cell_len(printable(text)) for text in texts), default=0), _WIDEST_TEXT)


def _label(square: Square) -> str:
    """Returns a label set apart from the solution: digits are made small, and anything else gets a space."""
    return square.label.translate(_SUPERSCRIPTS) if square.label.isdigit() or not square.label else square.label + " "


def _paint(square: Square) -> str:
    return f"#{square.colour}" if square.colour else ""


def _draw_ruled(rows: Sequence[Sequence[Square]]) -> Iterator[Text]:
    """Draws each square with its label and text, inside a rule that is heavy where there is a bar."""
    label_width = _widest(_label(square) for row in rows for square in row)
    text_width = _widest(square.text for row in rows for square in row)
    width = label_width + text_width + 1
    outside = [_NOTHING] * len(rows[0])
    for above, row in zip([outside, *rows], [*rows, outside], strict=True):
        yield _rule_between(above, row, width)
        if row is outside:
            break
        line = Text()
        for left, square in zip([_NOTHING, *row], [*row, _NOTHING], strict=True):
            if "R" in left.bars or "L" in square.bars:
                line.append("┃", "bold")
            else:
                line.append(" " if left.shape == square.shape == "omitted" else "│", "dim")
            if square.shape == "open":
                line.append(_fit(_label(square), label_width), "dim")
                line.append(_fit(square.text, text_width), "bold")
                line.append("°" if square.is_marked else " ", _paint(square))
            else:
                line.append(("█" if square.shape == "filled" else " ") * width, _paint(square))
        yield line


def _rule_between(above: Sequence[Square], below: Sequence[Square], width: int) -> Text:
    line = Text()
    was_ruled = False
    for upper, lower in zip([*above, _NOTHING], [*below, _NOTHING], strict=True):
        is_ruled = not upper.shape == lower.shape == "omitted"
        line.append("┼" if is_ruled or was_ruled else " ", "dim")
        if "B" in upper.bars or "T" in lower.bars:
            line.append("━" * width, "bold")
        else:
            line.append(("─" if is_ruled else " ") * width, "dim")
        was_ruled = is_ruled
    return line


def _draw_with_notes(picture: Picture) -> Iterator[Text]:
    """Draws squares side by side, with the columns' notes above them and the rows' notes to their left."""
    width = _widest(note for notes in picture.column_notes for note in notes) + 1
    margins = [printable(" ".join(notes)) for notes in picture.row_notes]
    margin_width = max(map(cell_len, margins))
    for height in range(max(map(len, picture.column_notes)), 0, -1):
        notes = (notes[-height] if height <= len(notes) else "" for notes in picture.column_notes)
        yield Text(" " * (margin_width + 1) + "".join(" " + _fit(note, width - 1) for note in notes), "dim")
    for margin, row in zip(margins, picture.rows, strict=True):
        line = Text.assemble((_fit(margin, margin_width) + " ", "dim"))
        for square in row:
            if square.shape == "filled":
                # The text tells colours apart where the terminal shows none.
                line.append("█" * (width - 1) + _fit(square.text[:1] or "█", 1), _paint(square))
            else:
                line.append(_fit("·" if square.shape == "open" else "", width), "dim")
        yield line
