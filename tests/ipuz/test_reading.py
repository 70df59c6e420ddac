import json
import re

import pytest

from tests.ipuz.building import CROSSWORD, clue_list, codes, crossword, problems, public, report
from worker.ipuz import MAX_DOCUMENT_BYTES, Problem, with_positions


def with_field(raw):
    return json.dumps(clue_list())[:-1] + f", {raw}}}"


@pytest.mark.parametrize("form", ["ipuz({})", "\ufeff{}\r\n", "\ufeff ipuz( {} );\n"])
def test_framing_changes_nothing(form):
    assert public(form.format(json.dumps(clue_list()))) == public(clue_list())


def test_a_syntax_error_names_its_line_and_column():
    text = 'ipuz(\r\n{"title": "A",\r\n  "kind" []})'
    found = report(text).problems
    assert [problem.code for problem in found] == ["not-json"]
    assert [problem.position for problem in found] == [(3, 10)]


@pytest.mark.parametrize(
    ("text", "cause", "position"),
    [
        ('{"a": [1,\n]}', "a trailing comma", (1, 9)),
        ('{"a": 1,\r\n}', "a trailing comma", (1, 8)),
        ("{“a”: 1}", "a curly quote", (1, 2)),
        ('{"a": "b”,\n"c": 1}', "a curly quote", (1, 9)),
        ('{"a": "b”, "c": 1}', "a curly quote", (1, 9)),
        ('{"a": "He said “no” to\nit"}', "a line break", (1, 23)),
        ("{'a': 1}", "a single quote", (1, 2)),
        ('{"a": 1 /* one */}', "a comment", (1, 9)),
        ("# Week one\n{}", "a comment", (1, 1)),
        ("```json\n{}\n```", "a code fence", (1, 1)),
        ("{}\n```", "a code fence", (2, 1)),
        ('{"a":\xa01}', "no-break space", (1, 6)),
        ('{\u200b"a": 1}', "zero width space", (1, 2)),
        ('{"a": "C\\+"}', "a backslash", (1, 9)),
        ('{"a": 1', "delimiter", (1, 8)),
    ],
)
def test_a_syntax_error_names_what_its_author_did(text, cause, position):
    [problem] = report(text).problems
    assert cause in problem.message
    assert (problem.code, problem.position) == ("not-json", position)


def test_a_path_is_traced_to_its_line_and_column():
    text = json.dumps(clue_list({"answer": "Oder", "hints": []}), indent=1)
    assert text.splitlines()[12] == '    "hints": []'
    assert [problem.position for problem in report(text).problems] == [(13, 5)]


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        ('"x": NaN', "bad-number"),
        ('"x": -Infinity', "bad-number"),
        ('"x": 1e999', "bad-number"),
        ('"x": ' + "9" * 5000, "bad-number"),
        ('"title": "a\\u0000"', "bad-character"),
        ('"title": "<b>\ud800"', "bad-character"),
        ('"title": "a\0"', "bad-character"),
        ('"x": 1, "\\u0078": 2', "repeated-key"),
        ('"x": ' + "[" * 32 + "]" * 32, "too-deep"),
        ('"x": ' + "[" * 100_000, "too-deep"),
        ('"notes": "' + "é" * (MAX_DOCUMENT_BYTES // 2) + '"', "document-too-large"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_parsers_or_databases_choke_on_is_refused(raw, code):
    result = report(with_field(raw))
    assert not result.valid
    assert result.problems[0].code == code


def test_each_fault_in_the_json_has_its_own_path_and_position():
    lines = ['{"title": "a\\": [NaN",', '"notes": [true, "NaN", {"title": 1}, NaN],', '"\\u0000": 1,', '"\\u0000" : 2}']
    assert [(problem.code, problem.path, problem.position) for problem in report("\n".join(lines)).problems][:4] == [
        ("bad-number", "/notes/3", (2, 38)),
        ("bad-character", "", (3, 1)),
        ("bad-character", "", (4, 1)),
        ("repeated-key", "", (4, 1)),
    ]


def test_the_deepest_nesting_allowed_is_read():
    assert report(with_field('"x": ' + "[" * 31 + "]" * 31)).valid


@pytest.mark.parametrize(
    "raw",
    [
        '"misses": {"marker": "a", "marker": "b"}',
        '"misses": {"marker\\u0000": "a"}',
        '"misses": {"marker": {"marker": NaN}}',
        '"misses": {"marker": "a"}, "marker": "b"',
        '"com.example:key": {"marker": 1, "marker": 2}',
        '"Marker": "A miss in the wrong place"',
    ],
)
def test_a_key_that_may_be_secret_is_in_no_problem(raw):
    found = report(with_field(raw)).problems
    assert found
    assert "marker" not in repr(found).lower()


@pytest.mark.parametrize(
    ("document", "path"),
    [
        (crossword(cat="Pet"), ""),
        (crossword(cattoe="Linked"), ""),
        (crossword(noteOnCow="Moo"), ""),
        (crossword(**{"com.example:cow": 1}), ""),
        (crossword(clues={"Clues": [{"cells": [[1, 0], [0, 0], [2, 0]], "act": 1}]}), "/clues/Clues/0"),
        (crossword(clues={"cat": "Pet"}), "/clues"),
        (crossword(solution=None, Solution=["CAT"], cat=1), ""),
        (clue_list("Rio Grande", the_rio_grande_note="Long"), ""),
        (clue_list({"answer": None, "Answer": "Oder", "oder": 1}), "/clues/Clues/0"),
    ],
)
def test_a_key_that_holds_an_answer_goes_by_its_number(document, path):
    found = report(document).problems
    assert [problem.path for problem in found if problem.message.startswith("Field number")] == [path]
    assert not re.search(r"cat\b|cow|\bact|grande|oder", repr(found).lower())


def test_a_key_that_holds_no_answer_is_named():
    # The grid has every letter of the first two, and no entry that spells them.
    for name in ("tea", "com.example:coat", "Dimension", "X-Tool:version"):
        assert problems(crossword(**{name: 1})) == [("unknown-field", f"/{name}")]
    assert problems(clue_list("Po", spoiler=True)) == [("unknown-field", "/spoiler")]


def test_a_key_that_goes_by_its_number_is_traced_to_its_line():
    text = json.dumps(clue_list({"answer": "Oder", "oder": 1}, Yangon="No."), indent=1)
    lines = [text.splitlines()[problem.position.line - 1].strip() for problem in report(text).problems]
    assert lines == ['"oder": 1', '"Yangon": "No."']


def test_words_in_a_message_do_not_move_its_position():
    text = json.dumps(crossword(kind=[CROSSWORD, "at line 99, column 9"]), indent=1)
    assert [problem.to_json()["line"] for problem in report(text).problems] == [5]


def test_a_miss_is_traced_to_its_own_line():
    text = json.dumps(clue_list("Po", misses={"Ob": "No.", "PO": "No."}), indent=1)
    [problem] = report(text).problems
    assert (problem.path, text.splitlines()[problem.position.line - 1]) == ("/misses", '  "PO": "No."')


def test_a_problem_found_after_validation_can_be_given_its_position():
    text = json.dumps(clue_list(), indent=1)
    paths = ("/clues/Clues/0/us.puzzling:id", "/clues/Clues/0/absent", "")
    found = with_positions(text, [Problem("error", "clue-id-reused", path, "") for path in paths])
    assert [problem.position for problem in found] == [(10, 5), (9, 4), None]


def test_a_flood_of_one_problem_is_cut_and_hides_no_other():
    found = report(clue_list(*[{}] * 300, {"answer": "a\\b"})).problems
    assert [problem.code for problem in found] == ["missing-solution"] * 100 + ["escape-in-answer", "problems-omitted"]
    assert "100 of 300" in found[-1].message


@pytest.mark.parametrize(
    "other",
    [
        "http://ipuz.org/sudoku#1",
        "http://ipuz.org/crossword/diagramless#1",
        "https://example.com/coded#1",
        "http://ipuz.org/crossword/arrowword#2",
    ],
)
def test_another_kind_is_refused_by_name_even_beside_a_supported_one(other):
    [problem] = report(crossword(kind=[CROSSWORD, other])).problems
    assert (problem.code, problem.path) == ("unsupported-kind", "/kind/1")
    assert other in problem.message


def test_a_nonogram_cannot_pass_as_a_crossword():
    assert problems(crossword(kind=[CROSSWORD, "https://libipuz.org/nonogram#1"])) == [("unsupported-kind", "/kind/0")]


@pytest.mark.parametrize(
    ("uri", "name"),
    [
        ("https://ipuz.org/crossword", "crossword"),
        ("http://ipuz.org/crossword/crypticcrossword#1", "cryptic"),
        ("http://libipuz.org/barred#1", "barred"),
    ],
)
def test_a_grid_kind_is_known_under_either_scheme_and_without_its_parent(uri, name):
    assert report(crossword(kind=[uri])).kind == name


def test_only_a_grid_may_be_of_the_first_version():
    assert codes(crossword(version="http://ipuz.org/v1")) == set()
    assert codes(crossword(version="http://ipuz.org/v3")) == {"unsupported-version"}
    assert codes(clue_list(version="http://ipuz.org/v1")) == {"unsupported-version"}
