import datetime
import io
import re
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from tests.support.importing import clues_in, imported, workbook
from worker.importing.formats import CannotImport
from worker.importing.workbook import MAX_UNPACKED_BYTES

ROWS = [["clue", "answer", "explanation"], ["Cairo", "Nile", "In Egypt"], ["Lyon", "Rhône"]]


def answers(data):
    return [clue["answer"] for clue in clues_in(imported(data, ".xlsx"))]


def with_answer(value, number_format="General"):
    return workbook([ROWS[0], ["Clue 1", value]], lambda sheet: setattr(sheet["B2"], "number_format", number_format))


def rewritten(data, old, new, changed="xl/worksheets/sheet1.xml"):
    """Changes a part's XML, for what openpyxl does not write."""
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as copy:
        for name in archive.namelist():
            part = archive.read(name).decode()
            if name == changed:
                part, count = re.subn(old, new, part, count=1)
                assert count
            copy.writestr(name, part)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (1969, "General", "1969"),
        (0, "0", "0"),
        (-40, "@", "-40"),
        (12, "#,##0", "12"),
        (0.1 + 0.2, "General", "0.3"),
        (3.14, "0.00", "3.14"),
        ("007", "@", "007"),
        ("Two_x000D_\nlines", "General", "Two lines"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, number_format, text):
    assert answers(with_answer(value, number_format)) == [text]


@pytest.mark.parametrize(
    ("value", "number_format", "cause"),
    [
        (datetime.date(2027, 3, 4), "d-mmm", "a date or a time"),
        (datetime.time(3, 16), "h:mm", "a date or a time"),
        (0.5, "0%", "a percentage"),
        (7, "000", "the format 000"),
        (5, '"$"#,##0', "the format"),
        (1000, "#,##0", "the format"),
        (0.5, "# ?/?", "the format"),
        (3.14159, "0.00", "the format"),
        (300, "0.00E+00", "the format"),
        (10**15, "General", "too long"),
        (1 / 3, "General", "too long"),
        (True, "General", "a logical value"),
        ("#N/A", "General", "the error #N/A"),
        ("=1+1", "General", "a formula with no saved value"),
        ("a_x0000_", "General", "not text"),
    ],
)
def test_a_cell_whose_text_is_not_sure_is_refused_by_its_address(value, number_format, cause):
    with pytest.raises(CannotImport, match=f"Cell B2 .*{cause}"):
        answers(with_answer(value, number_format))


def test_styled_text_is_read_as_plain_unless_that_would_make_another_number():
    def with_styled_digit(style):
        """Keeps the text in the table of shared strings, as Excel does and openpyxl does not."""
        data = rewritten(with_answer(0), 't="n"', 't="s"')
        entry = f'<Override PartName="/strings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
        saved = io.BytesIO(rewritten(data, "</Types>", entry, "[Content_Types].xml"))
        with ZipFile(saved, "a") as archive:
            runs = f"<r><t>10</t></r><r><t/></r><r><rPr>{style}</rPr><t>3</t></r>"
            archive.writestr("strings.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si>{runs}</si></sst>')
        return saved.getvalue()

    assert answers(with_styled_digit("<i/>")) == ["103"]
    with pytest.raises(CannotImport, match="Cell B2 has a raised digit"):
        answers(with_styled_digit('<vertAlign val="superscript"/>'))


def test_a_formula_gives_its_saved_value_even_if_that_is_empty():
    data = workbook([ROWS[0], ["Sum", "=1+1", '=""']])
    data = rewritten(data, r"<f>1\+1</f><v ?/>", "<f>1+1</f><v>2</v>")
    data = rewritten(data, '<c r="C2"', '<c r="C2" t="str"')
    assert clues_in(imported(data, ".xlsx")) == [{"clue": "Sum", "enumeration": "1", "answer": "2"}]


def test_cells_that_are_not_used_may_hold_anything():
    def merge(sheet):
        sheet.merge_cells("A1:C1")
        sheet.merge_cells("C3:C4")

    rows = [["Rivers"], ["clue", "answer", "added"], ["Cairo", "Nile", datetime.date.max], ["Lyon", "Rhône", 0, "=1"]]
    assert answers(workbook(rows, merge)) == ["Nile", "Rhône"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda sheet: sheet.merge_cells("C2:C3"), "Cell C3 is merged with others, in C2:C3"),
        (lambda sheet: sheet.row_dimensions.group(3, hidden=True), "Cell A3 is in a row that is hidden"),
        (lambda sheet: sheet.parent.copy_worksheet(sheet), 'The sheets "Sheet", "Sheet Copy" each hold clues'),
    ],
)
def test_a_layout_that_leaves_the_clues_in_doubt_is_refused(change, message):
    with pytest.raises(CannotImport, match=message):
        answers(workbook(ROWS, change))


def test_the_one_visible_sheet_with_a_header_is_read_and_the_others_are_named():
    def add_sheets(sheet):
        sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"
        sheet.parent.create_sheet("Notes", 0).append(["To do"])
        sheet.parent.create_sheet("Empty")

    result = imported(workbook(ROWS, add_sheets), ".xlsx")
    assert (result.rows, result.notes) == ([2, 3], ['only the sheet "Sheet" is read, and not "Notes", "Sheet Copy"'])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('ref="A1:C3"', 'ref="A1:A1"'),
        ('ref="A1:C3"', 'ref="A1:XFD1048576"'),
        ("</sheetData>", '<row r="1048576"><c r="XFD1048576"/></row></sheetData>'),
        ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="A9:XFD1048576"/></mergeCells>'),
    ],
)
def test_the_area_that_a_sheet_claims_does_not_matter(old, new):
    assert answers(rewritten(workbook(ROWS), old, new)) == ["Nile", "Rhône"]


def test_a_workbook_that_would_swell_is_refused():
    with pytest.raises(CannotImport, match="would unpack to over"):
        answers(rewritten(workbook(ROWS), "<sheetData>", " " * MAX_UNPACKED_BYTES + "<sheetData>"))
    with pytest.raises(CannotImport, match="XML entities"):
        answers(rewritten(workbook(ROWS), "<worksheet", '<!DOCTYPE worksheet [<!ENTITY a "aaaa">]><worksheet'))


@pytest.mark.parametrize("damage", [lambda data: data[:-40], lambda data: rewritten(data, "</sheetData>", "")])
def test_a_damaged_workbook_is_refused(damage):
    with pytest.raises(CannotImport, match="damaged"):
        answers(damage(workbook(ROWS)))
