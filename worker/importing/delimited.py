"""Reads text whose cells are parted by commas, semicolons or tabs."""

import codecs
import csv
import io
import re
from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple

from openpyxl.cell.cell import ERROR_CODES
from openpyxl.xml.constants import MAX_ROW

from worker.importing.formats import CannotImport
from worker.importing.table import MAX_COLUMNS, Cell, NoHeader, Refused, Row, is_header

MAX_ROWS = 20_000
_DELIMITERS = ",;\t"
# Excel takes this first line as an instruction, and does not show it as a row.
_DELIMITER_LINE = re.compile(r'"?sep=([^\r\n"])"?(?:\r\n?|\n)', re.IGNORECASE)
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_CONVERTED = re.compile(
    # What Excel makes of 3/4, of May 1968 and of a long number,
    rf"\d\d?-{_MONTH}(-\d\d)?|{_MONTH}-\d\d|\d([.,]\d+)?E\+\d\d"
    # and LibreOffice of 3/4, of 50% and of 4:00.
    r"|\d\d/\d\d/\d\d|\d+[.,]\d0 ?%|\d\d?:\d\d:00( [AP]M)?"
)
_CODE_FENCE = re.compile(r"```\w*")
_SAVE_AS_UTF_8 = 'Save it as "CSV UTF-8"'


class _Record(NamedTuple):
    number: int
    cells: list[str]
    source: str


def read_rows(data: bytes, encoding: str | None) -> list[Row]:
    text, delimiters = _decode(data, encoding or "UTF-8"), _DELIMITERS
    if named := _DELIMITER_LINE.match(text):
        text, delimiters = text[named.end() :], named[1]
    if max(text.count("\n"), text.count("\r")) > MAX_ROW:
        raise CannotImport(f"The file is over the limit of {MAX_ROW:,} lines. Delete the empty ones.")
    lines = io.StringIO(text, newline="").readlines()
    delimiter = next((each for each in delimiters if _has_header(lines, each)), None)
    if delimiter is None:
        raise NoHeader("of cells parted by commas, semicolons or tabs")
    records = _read_records(lines, delimiter)
    if fence := next((record for record in records if _CODE_FENCE.fullmatch(record.source.strip())), None):
        raise CannotImport(f"Row {fence.number} is a Markdown code fence. Delete the lines that start with ```.")
    _check_widths(records, delimiter)
    return [
        Row(number, {column: _cell(text) for column, text in enumerate(cells[:MAX_COLUMNS], 1) if text.strip()})
        for number, cells, _ in records
    ]


def _decode(data: bytes, encoding: str) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CannotImport(f"This is a workbook under the name of a text file. {_SAVE_AS_UTF_8}, or as .xlsx.")
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = len(data[: getattr(error, "start", 0) + 1].splitlines())
        likely = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "windows-1252"
        raise CannotImport(
            f"Line {line} is not {encoding} text. {_SAVE_AS_UTF_8}, or name its encoding, as in --encoding {likely}."
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise CannotImport(
            f"Line {line} has a null character, which text cannot hold. Remove it, or if the file is UTF-16, name "
            "that, as in --encoding utf-16."
        )
    return text.removeprefix("\ufeff")


def _has_header(lines: list[str], delimiter: str) -> bool:
    with suppress(csv.Error):
        reader = csv.reader(lines[:MAX_ROWS], delimiter=delimiter, skipinitialspace=True)
        return any(is_header(cells[:MAX_COLUMNS]) for cells in reader)
    return False


def _read_records(lines: list[str], delimiter: str) -> list[_Record]:
    """Returns the rows that are not empty."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    records: list[_Record] = []
    number = start = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(map(str.strip, cells)):
                records.append(_Record(number, cells, "".join(lines[start : reader.line_num])))
            if len(records) > MAX_ROWS:
                raise CannotImport(f"Row {number} is over the limit of {MAX_ROWS:,} rows with text. Split the sheet.")
            start = reader.line_num
    except csv.Error as error:
        if "field limit" in str(error):
            raise CannotImport(
                f"Row {number + 1} has a cell of over {csv.field_size_limit():,} characters. Shorten it, or close its "
                "quotation marks."
            ) from None
        raise CannotImport(
            f"Row {number + 1} has a cell that starts with a quotation mark, but does not end with one. Save the sheet "
            'as .xlsx, or put the whole cell in quotation marks and double those inside it, as in """Jaws"" director".'
        ) from None
    return records


def _check_widths(records: list[_Record], delimiter: str) -> None:
    """Refuses a row whose cells have been pushed to the right by a delimiter in its text."""
    header, *below = dropwhile(lambda record: not is_header(record.cells[:MAX_COLUMNS]), records)
    width, narrowest = len(header.cells), min((len(record.cells) for record in below), default=0)
    fix = f'Put quotation marks around a cell that holds "{delimiter}"'
    for number, cells, source in below:
        # Some programs end every row but the header with a delimiter.
        if len(cells) > max(width, narrowest) or any(map(str.strip, cells[width:])):
            raise CannotImport(
                f"Row {number} has {len(cells)} cells, but the header has {width}. {fix}, or give the further column a "
                "heading."
            )
        # Rows typed by hand leave off their empty cells, so only the space after it shows a comma to be text.
        unquoted = "".join(source.split('"')[::2])
        may_be_pushed = len(cells) > narrowest or (len(cells) > 2 and cells[-1].strip())
        reads_as_prose = delimiter != "\t" and re.search(rf"[^,;]{re.escape(delimiter)} ", unquoted)
        if may_be_pushed and reads_as_prose and unquoted.count(f"{delimiter} ") < unquoted.count(delimiter):
            raise CannotImport(
                f'Row {number} has a space after one "{delimiter}" but not after another, so its cells are in doubt. '
                f"{fix}, or remove the space."
            )


def _cell(text: str) -> Cell:
    if text in ERROR_CODES:
        return Refused(f"holds the error {text}. Mend its formula, or if it is text, save the sheet as .xlsx.")
    if _CONVERTED.fullmatch(text):
        return Refused(
            f"holds {text}, which is how a spreadsheet writes what it has turned into a date or a number. Format the "
            "cell as Text and type it again. If it is right as it is, save the sheet as .xlsx."
        )
    return text
