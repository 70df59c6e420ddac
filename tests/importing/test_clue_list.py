import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.importing import clues_in, imported
from tests.support.properties import seeded
from worker.importing.formats import CannotImport
from worker.importing.text import enumeration_of
from worker.ipuz import Matcher, validate
from worker.ipuz.enumerations import Enumeration


def test_each_column_fills_its_field_and_only_html_fields_are_escaped():
    result = imported(
        "clue,answer,alternates,explanation,label,enumeration\n"
        '"=A1 <b>x</b> &amp;\r\nmore","Q &\nA",QA1 || QA2 ,1<2,<a>,"(1,1)"'
    )
    assert clues_in(result) == [
        {
            "label": "<a>",
            "clue": "=A1 &lt;b&gt;x&lt;/b&gt; &amp;amp;<br>more",
            "enumeration": "1 1",
            "answer": "Q & A",
            "us.puzzling:alternates": ["QA1", "QA2"],
            "explanation": "1&lt;2",
        }
    ]
    assert validate(result.text).puzzle.preview().clues[0].text == "=A1 <b>x</b> &amp; more"


@pytest.mark.parametrize(
    ("answer", "lengths"),
    [
        ("Côte d’Ivoire", "4 1'6"),
        ("X–ray", "1-3"),
        ("Rock 'n' roll!", "4 1 4"),
        ("St. Louis", "2 5"),
        ("AC/DC", "2/2"),
        ("R & B", "1 1"),
        ("-40", "2"),
        ("東京 タワー", "2 3"),
        ("🎉", ""),
    ],
)
def test_an_enumeration_is_derived_from_the_answer(answer, lengths):
    assert enumeration_of(answer) == lengths


@seeded
@given(st.text(st.sampled_from(" -'’/.;`=*1aé\u0301\u093f\u00a0") | st.characters(codec="utf-8"), max_size=12))
def test_a_derived_enumeration_always_satisfies_the_validator(answer):
    lengths = enumeration_of(answer)
    assert Enumeration.parse(lengths).fits(answer) if lengths else not any(map(str.isalnum, answer))


def test_a_column_overrides_an_enumeration_and_the_option_removes_them_all():
    text = "clue,answer,enumeration\nCairo,Nile,0\nLyon,Rhône,"
    assert [clue["enumeration"] for clue in clues_in(imported(text))] == ["0", "5"]
    assert ["enumeration" in clue for clue in clues_in(imported(text, enumerations=False))] == [False, False]


def test_whatever_is_left_out_is_named_in_a_note():
    title, columns = imported("Rivers\nSource,clue,answer,\nAtlas,Cairo,Nile,checked").notes
    assert "above the header in row 2" in title
    assert 'left out: A ("Source"), D.' in columns


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("clue,answer\n\n", "no clues under the header in row 1"),
        ("clue,answer\nCairo,Nile\nLyon", "Row 3 has no answer, in cell B3"),
        ("clue,answer\n,Nile", "Row 2 has no clue, in cell A2"),
        ("clue,answer,Answers\nCairo,Nile,", "Cells B1 and C1 both name"),
        ("clue,answer\nCairo,Nile\nClue,Answer", "Row 3 is a second header"),
        ("clue,answer,enumeration\nParis,Seine,-5", "Cell C2 has been turned into the number -5"),
        ("clue,answer,enumeration\nCity,New York,3.4", "Cell C2 has been turned into the number 3.4"),
        pytest.param("clue,answer\n" + "a,b\n" * 5001, "Row 5002 takes the puzzle over its limit", id="rows"),
        pytest.param("clue,answer\n" + "a,b\n" * 5000, "over the limit of 500,000 bytes", id="bytes"),
    ],
)
def test_rows_that_make_no_list_are_refused_with_their_place(text, message):
    with pytest.raises(CannotImport, match=re.escape(message)):
        imported(text)


def test_a_column_can_make_a_symbol_count():
    matcher = Matcher(validate(imported("clue,answer,us.puzzling:match\nPi,3.14,3\\.14").text).puzzle.key)
    assert [matcher.guess(guess, None)["result"] for guess in ("3.14", "314")] == ["correct", "incorrect"]
