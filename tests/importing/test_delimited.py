import re

import pytest

from tests.support.importing import clues_in, imported, workbook
from worker.importing.formats import CannotImport

CLUES = [
    {"clue": "Cairo, Egypt", "enumeration": "4", "answer": "Nile"},
    {"clue": "Lyon", "enumeration": "5", "answer": "Rhône"},
]
PLAIN = 'clue,answer\n"Cairo, Egypt",Nile\nLyon,Rhône\n'


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("ô", "o\u0302"),
        "clue;answer\nCairo, Egypt;Nile\nLyon;Rhône",
        "answer\tclue\nNile\tCairo, Egypt\nRhône\tLyon",
        "sep=|\r\nclue|answer\r\nCairo, Egypt|Nile\r\nLyon|Rhône",
        ' CLUES , Answer:\n\n "Cairo, Egypt", Nile \n,\nLyon,Rhône\n \n',
        "Rivers, of the world, and more\n\nclue;answer\nCairo, Egypt;Nile\nLyon;Rhône",
        'clue,answer\n"Cairo, Egypt",Nile,\nLyon,Rhône,\n',
        'no.,clue,answer,label\n1,"Cairo, Egypt",Nile\n2,Lyon,Rhône\n3,,,C',
        'clue,answer,label,notes\n"Cairo, Egypt", Nile,, easy \nLyon,Rhône,,',
        "clue\tanswer\tnotes\nCairo, Egypt\t Nile\teasy\nLyon\tRhône",
    ],
)
def test_a_sheet_gives_the_same_clues_however_it_was_saved(text):
    assert clues_in(imported(text)) == CLUES


@pytest.mark.parametrize(("encoding", "line"), [("windows-1252", 3), ("utf-16", 1)])
def test_another_encoding_is_read_only_once_it_is_named(encoding, line):
    with pytest.raises(CannotImport, match=f"Line {line} is not UTF-8 .* --encoding {encoding}"):
        imported(PLAIN.encode(encoding))
    assert clues_in(imported(PLAIN.encode(encoding), encoding=encoding)) == CLUES


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("question,answer\nCairo,Nile", 'names both the columns "clue" and "answer"'),
        ("clue,answer\n\nCairo, Egypt,Nile", "Row 3 has 3 cells, but the header has 2"),
        ("sep=,\nclue,answer,label\nLyon,Rhône,\nCairo, Egypt,Nile,", "Row 3 has 4 cells"),
        ('clue,answer\n"Two\nlines",a\n"Cairo,Nile\nLyon,Rhône', "Row 3 has a cell that starts with a quotation"),
        ('clue\tanswer\n"Jaws" director\tSpielberg', "Row 2 has a cell that starts with a quotation"),
        pytest.param("clue,answer\nCairo," + "e" * 200_000, "Row 2 has a cell of over", id="long"),
        ("clue,answer,alternates\nLyon,Rhône\nCairo, Egypt,Nile", 'Row 3 has a space after one ","'),
        pytest.param("clue,answer\n" + "a,b\n" * 20_000, "Row 20001 is over the limit", id="rows"),
        pytest.param("clue,answer\na,b" + "\r" * 2**21, "over the limit of 1,048,576 lines", id="lines"),
        ("clue,answer,label\nParis, Texas director,Wenders\nLyon,Rhône,B", 'Row 2 has a space after one ","'),
        *((f"clue,answer\nOdd,{text}", f"Cell B2 holds {text}") for text in ("09/11/01", "50.00%", "04:00:00 AM")),
        ("```csv\nclue,answer\nCairo,Nile\n```", "Row 1 is a Markdown code fence"),
        ("clue,answer\nCairo,#N/A", "Cell B2 holds the error #N/A"),
        ("clue,answer\nThree quarters,4-Mar", "Cell B2 holds 4-Mar"),
        ("clue,answer\nA trillion,1E+12", "Cell B2 holds 1E+12"),
        ("clue,answer".encode("utf-16-le"), "Line 1 has a null character"),
        pytest.param(workbook([["clue", "answer"]]), "a workbook under the name of a text file", id="workbook"),
    ],
)
def test_text_that_could_be_misread_is_refused_with_its_place(data, message):
    with pytest.raises(CannotImport, match=re.escape(message)):
        imported(data)
