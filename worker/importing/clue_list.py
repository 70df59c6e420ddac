"""Makes a list's clues from the rows of a sheet."""

import re
import textwrap
from collections.abc import Callable, Sequence

from openpyxl.utils import get_column_letter

from worker.importing.formats import CannotImport
from worker.importing.table import COLUMNS, NoHeader, Refused, Row, column_named, is_header
from worker.importing.text import as_html, enumeration_of
from worker.ipuz import CLUE_ID, MAX_CLUES, MAX_DOCUMENT_BYTES
from worker.ipuz.folding import tidy
from worker.ipuz.kinds.spellings import ALTERNATES, MATCH
from worker.ipuz.reading import JsonObject

# A template may have labels, ids or lengths in rows that are not used yet.
_CONTENT = ("clue", "answer", "alternates", "explanation")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def read_clues(rows: Sequence[Row], note: Callable[[str], None], *, enumerations: bool) -> dict[int, JsonObject]:
    """Returns the clues by their rows' numbers. Only those whose rows give an id have one."""
    start = next((index for index, row in enumerate(rows) if is_header(row.cells.values())), None)
    if start is None:
        raise NoHeader("that is shown")
    header, body = rows[start], rows[start + 1 :]
    columns = _columns(header)
    if start:
        note(f"what is above the header in row {header.number} is left out; --title and --intro give such text")
    if unused := sorted({column for row in rows[start:] for column in row.cells} - set(columns.values())):
        names = ", ".join(_name_of(column, header) for column in unused)
        note(f"these columns are left out: {names}. The known ones are {', '.join(COLUMNS)}")
    if not enumerations:
        columns.pop("enumeration", None)

    clues: dict[int, JsonObject] = {}
    size = 0
    for row in body:
        if any(columns.get(name) in row.cells for name in _CONTENT):
            texts = _texts(row, columns)
            size += sum(map(len, texts.values()))
            if len(clues) == MAX_CLUES or size > MAX_DOCUMENT_BYTES:
                limits = f"{MAX_CLUES:,} clues or {MAX_DOCUMENT_BYTES:,} bytes"
                raise CannotImport(f"Row {row.number} takes the puzzle over its limit of {limits}. Split the sheet.")
            clues[row.number] = _clue(texts, _enumeration(texts, row, columns) if enumerations else "")
    if not clues:
        raise CannotImport(f"There are no clues under the header in row {header.number}. Give each clue a row there.")
    return clues


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in header.cells.items():
        if (name := column_named(cell)) and (first := columns.setdefault(name, column)) != column:
            both = f"{header.address(first)} and {header.address(column)}"
            raise CannotImport(f'Cells {both} both name the column "{name}". Rename or delete one of them.')
    return columns


def _name_of(column: int, header: Row) -> str:
    letter, heading = get_column_letter(column), header.cells.get(column)
    return f'{letter} ("{textwrap.shorten(heading, 60)}")' if isinstance(heading, str) else letter


def _texts(row: Row, columns: dict[str, int]) -> dict[str, str]:
    texts = dict.fromkeys(COLUMNS, "")
    for name, column in columns.items():
        cell = row.cells.get(column, "")
        if isinstance(cell, Refused):
            raise CannotImport(f"Cell {row.address(column)} {cell.why}")
        if _NOT_TEXT.search(cell):
            raise CannotImport(f"Cell {row.address(column)} holds a character that is not text. Type it again.")
        texts[name] = cell
    for name in ("clue", "answer"):
        if not texts[name]:
            raise CannotImport(
                f"Row {row.number} has no {name}, in cell {row.address(columns[name])}. Fill it in, or delete the row."
            )
    if (column_named(texts["clue"]), column_named(texts["answer"])) == ("clue", "answer"):
        raise CannotImport(f"Row {row.number} is a second header. Delete it, or give each puzzle a file of its own.")
    return texts


def _enumeration(texts: dict[str, str], row: Row, columns: dict[str, int]) -> str:
    written, answer = tidy(texts["enumeration"]), texts["answer"]
    if not written:
        return enumeration_of(answer)
    # A spreadsheet reads (5) as minus five, and in many countries 3,4 as a decimal.
    if (number := re.fullmatch(r"(-)[0-9.,]+|[0-9]+(\.)[0-9]+", written)) and (number[1] or number[2]) not in answer:
        raise CannotImport(
            f"Cell {row.address(columns['enumeration'])} has been turned into the number {written}. Write the lengths "
            "with spaces and no parentheses, as in 3 4."
        )
    # Newspapers write (3,4), where the list kind has 3 4.
    lengths = written.strip("()")
    return tidy(lengths if "," in answer else lengths.replace(",", " "))


def _clue(texts: dict[str, str], enumeration: str) -> JsonObject:
    fields = {
        CLUE_ID: tidy(texts["id"]),
        "label": tidy(texts["label"]),
        "clue": as_html(texts["clue"]),
        "enumeration": enumeration,
        "answer": tidy(texts["answer"]),
        MATCH: tidy(texts[MATCH]),
        ALTERNATES: list(filter(None, map(tidy, re.split(r"[|\r\n]", texts["alternates"])))),
        "explanation": as_html(texts["explanation"]),
    }
    return {name: value for name, value in fields.items() if value}
