"""Reads the sheet of an .xlsx workbook that holds the clues. A cell is taken only if its text is what Excel shows."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import MAX_ROW

from worker.importing.formats import CannotImport
from worker.importing.table import MAX_COLUMNS, Cell, NoHeader, Refused, Row, is_header

MAX_UNPACKED_BYTES = 20_000_000
MAX_SHEETS = 100
_LONGEST_TEXT = 32_767
# Excel's General format rounds a longer number, or shows it with an exponent.
_SHOWN_IN_FULL = re.compile(r"-?[0-9.]{1,11}")
_RETYPE = "Format the cell as Text, and type it again."


def read_rows(data: bytes, note: Callable[[str], None]) -> list[Row]:
    try:
        # openpyxl warns of each feature that it could not save again.
        with warnings.catch_warnings(action="ignore"):
            return _read_rows(data, note)
    except CannotImport:
        raise
    # openpyxl has no error of its own for a damaged workbook. It raises whatever the damage leads to.
    except Exception as error:
        if isinstance(error.__cause__ or error, DefusedXmlException):
            raise CannotImport("The workbook defines XML entities, which are not safe. Save it again.") from None
        raise CannotImport(
            "This cannot be read as an .xlsx workbook. It is damaged, has a password, or is in another format. Open it "
            "in your spreadsheet program, and save it as .xlsx with no password."
        ) from error


def _read_rows(data: bytes, note: Callable[[str], None]) -> list[Row]:
    # Only in the read-only mode does the cost follow the file's size, and not the area that a sheet claims.
    reader = ExcelReader(_unpacked(data), read_only=True, data_only=True, keep_links=False, rich_text=True)
    reader.read()
    if len(reader.wb.worksheets) > MAX_SHEETS:
        raise CannotImport(f"The workbook has over {MAX_SHEETS} sheets. Copy the clues into a workbook of their own.")
    shown = {sheet.title: list(_rows_of(sheet)) for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"}
    lists = [name for name, rows in shown.items() if any(is_header(row.cells.values()) for row in rows)]
    if not lists:
        raise NoHeader("of a visible sheet")
    if len(lists) > 1:
        raise CannotImport(f"The sheets {_quoted(lists)} each hold clues. Save each as a file of its own.")
    [name] = lists
    if others := [other for other in reader.wb.sheetnames if other != name and shown.get(other) != []]:
        note(f'only the sheet "{name}" is read, and not {_quoted(others)}')
    part = next(link.target for sheet, link in reader.parser.find_sheets() if sheet.name == name)
    with reader.archive.open(part) as source:
        return _with_layout(shown[name], source)


def _unpacked(data: bytes) -> IO[bytes]:
    """Returns the archive without compression. No part is unpacked beyond the size that it declares."""
    unpacked = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(unpacked, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise CannotImport(
                f"The workbook would unpack to over {MAX_UNPACKED_BYTES:,} bytes. Copy the clues into a workbook of "
                "their own, or save their sheet as CSV."
            )
        for part in archive.infolist():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("zipfile cannot bound the other methods, and workbooks do not use them")
            with archive.open(part) as source:
                copy.writestr(part.filename, source.read(part.file_size))
    return unpacked


def _rows_of(sheet: Any) -> Iterator[Row]:
    # The size that a sheet claims may be too small as well as too large.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > MAX_ROW:
            raise ValueError("no sheet has so many rows")
        if cells := {cell.column: text for cell in row[:MAX_COLUMNS] if (text := _shown(cell))}:
            yield Row(number, cells)


def _shown(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Refused(f"holds the error {value}. Mend its formula, or format the cell as Text and type it again.")
    if cell.data_type == "d":
        return Refused(f"has been turned into a date or a time. {_RETYPE}")
    if cell.data_type == "b":
        return Refused(f"has been turned into a logical value, whose word depends on the computer. {_RETYPE}")
    if cell.data_type == "n":
        return _number(value, cell.number_format)
    if isinstance(value, CellRichText) and any(map(_has_raised_digit, value)):
        return Refused("has a raised digit, which plain text would lower. Type a character such as ² instead.")
    if len(text := str(value)) > _LONGEST_TEXT:
        return Refused(f"has over {_LONGEST_TEXT:,} characters. Shorten it.")
    return unescape(text).strip()


def _number(value: float, number_format: str) -> Cell:
    text = f"{value:.15g}"
    if not _SHOWN_IN_FULL.fullmatch(text):
        return Refused(f"holds a number that is too long for a spreadsheet to show in full. {_RETYPE}")
    decimals = text.partition(".")[2]
    plain = f"0.{'0' * len(decimals)}" if decimals else "0"
    if number_format.lower() in ("general", "@", plain, f"#,##{plain}" if abs(value) < 1000 else plain):
        return text
    kind = "a percentage" if "%" in number_format else "a number"
    return Refused(f"is {kind} in the format {number_format}, which shows other text than {text}. {_RETYPE}")


def _has_raised_digit(run: str | TextBlock) -> bool:
    return isinstance(run, TextBlock) and run.font.vertAlign == "superscript" and bool(re.search("[0-9]", run.text))


def _with_layout(rows: list[Row], source: IO[bytes]) -> list[Row]:
    """Refuses cells for what the read-only mode does not report: hidden rows, merges and formulas with no value."""
    cells = {row.number: dict(row.cells) for row in rows}
    merges: dict[tuple[int, int], CellRange] = {}
    for _, element in iterparse(source):
        tag = element.tag.rpartition("}")[2]
        if tag == "c" and element.find("{*}f") is not None:
            # A formula whose value is the empty text has the type `str`.
            if not element.findtext("{*}v") and (element.get("t") != "str" or element.find("{*}v") is None):
                number, column = coordinate_to_tuple(element.get("r", ""))
                why = "is a formula with no saved value. Open the workbook in a spreadsheet program, and save it again."
                cells.setdefault(number, {})[column] = Refused(why)
        elif tag == "row":
            if element.get("hidden") in ("1", "true") and (number := int(element.get("r", ""))) in cells:
                why = "is in a row that is hidden or filtered out. Show the row to import it, or else delete it."
                cells[number] = dict.fromkeys(cells[number], Refused(why))
            element.clear()
        elif tag == "mergeCell":
            merge = CellRange(element.get("ref"))
            if merge.min_col in cells.get(merge.min_row, ()):
                merges[merge.min_row, merge.min_col] = merge
    for first, merge in merges.items():
        covered = Refused(f"is merged with others, in {merge.coord}. Unmerge them, and give each its own text.")
        # The first refusal ends the import, so two rows of a merge are enough.
        for number in range(merge.min_row, merge.max_row + 1)[:2]:
            columns = range(merge.min_col, merge.max_col + 1)[:MAX_COLUMNS]
            cells.setdefault(number, {}).update({column: covered for column in columns if (number, column) != first})
    return [Row(number, cells[number]) for number in sorted(cells)]


def _quoted(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
