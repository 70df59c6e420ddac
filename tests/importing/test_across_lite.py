import json

import puz
import pytest

from tests.support.importing import imported, puz_file
from worker.importing.formats import CannotImport
from worker.ipuz import Matcher, validate


def fields_of(data, **options):
    return json.loads(imported(data, ".puz", **options).text)


def decorate(puzzle):
    puzzle.rebus().add_rebus_squares(0, "SC")
    puzzle.markup().set_markup_squares([0, 3], puz.GridMarkup.Circled)


def test_a_crossword_keeps_its_rebus_circles_and_plain_text():
    clues = ("Shoo <b>", "Crust", "Haul", "Knot")
    data = puz_file(clues=clues, change=decorate, title="Q&A", copyright="© A & B", notes="One\r\nTwo")
    fields, circle = fields_of(data), {"shapebg": "circle"}
    assert [fields[name] for name in ("title", "copyright", "notes")] == ["Q&amp;A", "© A & B", "One<br>Two"]
    assert fields["puzzle"] == [[{"cell": 1, "style": circle}, 0, 2], [{"cell": 0, "style": circle}, "#", 0], [3, 0, 0]]
    assert fields["solution"] == [["SC", "A", "T"], ["A", "#", "O"], ["B", "O", "W"]]
    assert fields["clues"] == {"Across": [[1, "Shoo &lt;b&gt;"], [3, "Knot"]], "Down": [[1, "Crust"], [2, "Haul"]]}


def test_a_solvers_letters_marks_and_timer_are_left_out():
    def solve(puzzle):
        decorate(puzzle)
        puzzle.fill = "XY--.-Z--"
        puzzle.rebus().set_rebus_fill(0, "XX")
        puzzle.markup().set_markup_squares([0, 1], [puz.GridMarkup.Incorrect, puz.GridMarkup.Revealed])
        puzzle.timer().elapsed_seconds = 90

    assert fields_of(puz_file(change=solve)) == fields_of(puz_file(change=decorate))


def test_a_solution_may_hold_the_markers_of_ipuz():
    report = validate(imported(puz_file(("C#9", "A.0", "BOW")), ".puz").text)
    matcher = Matcher(report.puzzle.key)
    assert [matcher.guess(*each)["result"] for each in [("c#9", "Across:1"), ("90w", "Down:2")]] == ["correct"] * 2


@pytest.mark.parametrize(
    ("version", "written", "encoding"),
    [("1.3", "\x93Café\x94", None), ("2.0", "“Café”", None), ("1.3", "“Café”".encode().decode("latin-1"), "utf-8")],
)
def test_text_is_read_in_the_encoding_of_its_version_unless_one_is_named(version, written, encoding):
    assert fields_of(puz_file(version=version, title=written), encoding=encoding)["title"] == "“Café”"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (puz_file(change=lambda puzzle: puzzle.lock_solution(1234)), "locked"),
        (puz_file(solution_state=puz.SolutionState.NotProvided), "no solution"),
        (puz_file(puzzletype=puz.PuzzleType.Diagramless), "diagramless"),
        (puz_file(clues=["Pet"]), "4 entries, but the file has 1 clues"),
        (puz_file().replace(b"Taxi", b"Taxa"), "checksums are wrong"),
        (puz_file(title="\x81"), "--encoding"),
        (puz_file(title="Café’s".encode().decode("latin-1")), "looks like UTF-8"),
        (b"<html>", "not an Across Lite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_a_sound_puzzle_is_refused_with_the_cause(data, message):
    with pytest.raises(CannotImport, match=message):
        fields_of(data)


def test_a_file_that_is_cut_short_within_a_section_is_refused():
    data = puz_file(change=decorate, notes="Notes")
    # The format cannot show that whole sections are missing from the end. Each has a null byte after it.
    ends = {end - gap for end in (data.index(b"GRBS"), data.index(b"GEXT"), len(data)) for gap in (0, 1)}
    for length in set(range(len(data))) - ends:
        with pytest.raises(CannotImport):
            fields_of(data[:length])
