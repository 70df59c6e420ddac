"""What an editor would query in a grid, and what other tools write that a solver must not lose."""

import pytest

from tests.ipuz.building import (
    CROSSWORD,
    ID,
    codes,
    crossword,
    entries,
    matcher,
    problems,
    public,
    report,
    with_first_clue,
)

ACROSS = [[1, "Pet"], [3, "Grief"]]
DOWN = [[1, "Moo"], [2, "Digit"]]


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ({"clue": "<b> </b>"}, {"empty-clue"}),
        ({"clue": None, "image": "https://example.com/a.png"}, set()),
        ({"enumeration": "4"}, {"enumeration-disagrees"}),
        ({"enumeration": "(1,2)"}, set()),
        ({"enumeration": "two words"}, set()),
        ({"enumeration": "2,1", "answer": "C at"}, {"enumeration-disagrees"}),
        ({"enumeration": "3,3", "continued": [2]}, set()),
        ({"clue": "A <i>cat</i>'s name"}, {"answer-given-away"}),
        ({"clue": "Top C, at last"}, {"answer-given-away"}),
        ({"clue": "Hidden in a locating device"}, set()),
    ],
)
def test_a_clue_is_held_against_its_entry(clue, expected):
    assert codes(with_first_clue(clue)) == expected
    assert report(with_first_clue(clue)).valid


@pytest.mark.parametrize("enumeration", ["3", "5"])
def test_an_enumeration_may_count_cells_or_letters(enumeration):
    solution = [["C", "HEA", "T"], list("O#O"), list("WOE")]
    assert codes(with_first_clue({"enumeration": enumeration}, solution=solution)) == set()


def test_entries_without_clues_are_named_together():
    [problem] = report(crossword(clues={"Across": ACROSS})).problems
    assert (problem.code, problem.path) == ("entry-without-clue", "/puzzle/0/0")
    assert "1 Down; 2 Down." in problem.message


@pytest.mark.parametrize(
    "fields",
    [
        {"clues": {"Across": [{"numbers": [1, 2], "clue": "?"}, ACROSS[1]], "Down": DOWN[:1]}},
        {"clues": {"Rows": [{"clue": "?", "cells": [[0, 0], [1, 0]]}]}},
        {"clues": {"Across": ACROSS}, "kind": [CROSSWORD, "https://libipuz.org/filippine#1"]},
        {"clues": {"Across": [{"clue": "Pet", "answer": "Cat"}]}},
    ],
    ids=["linked", "variety", "filippine", "jigsaw"],
)
def test_an_entry_needs_no_clue_of_its_own_where_the_puzzle_works_otherwise(fields):
    assert codes(crossword(**fields)) == set()


def test_a_clue_whose_number_starts_no_entry_is_named():
    document = crossword(clues={"Across": [*ACROSS, [2, "Stray"]], "Down": DOWN})
    assert problems(document) == [("clue-without-entry", "/clues/Across/2")]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"clues": None}, ("no-clues", "/clues")),
        ({"clues": {"Across": []}}, ("no-clues", "/clues")),
        ({"answer": "Old farm", "title": "The OLD FARM"}, ("answer-given-away", "/title")),
        ({"answer": "Farm", "enumeration": "5"}, ("enumeration-disagrees", "/enumeration")),
    ],
)
def test_an_unfinished_grid_is_valid_with_a_warning(fields, expected):
    assert problems(crossword(**fields)) == [expected]
    assert report(crossword(**fields)).valid


@pytest.mark.parametrize("name", ["Solutions", "ANSWER KEY", "Across:Answers", "Down solutions", "Answers 2"])
def test_a_list_named_like_the_solution_is_withheld(name):
    document = crossword(clues={"Across": ACROSS, "Down": DOWN, name: [[1, "CAT"]]})
    assert list(public(document)["clues"]) == ["Across", "Down"]
    assert problems(document) == [("field-dropped", f"/clues/{name}")]


@pytest.mark.parametrize("name", ["Clues:Answers", "Answers in alphabetical order", "Key"])
def test_a_list_that_only_mentions_answers_is_published(name):
    assert name in public(crossword(clues={name: ["Pet"]}))["clues"]


def test_withholding_a_list_changes_no_other_id():
    assert list(entries(crossword(clues={"Across:Solutions": [[1, "CAT"]], "Across": ACROSS[:1]}))) == ["Across:1#1"]


@pytest.mark.parametrize(
    ("clue", "clue_id"),
    [
        ({"number": ["3", "2"], "label": "3 & 2"}, "Across:3 & 2"),
        ({"number": [3, "2d"]}, "Across:1"),
        ([[3, 2], "?"], "Across:1"),
    ],
)
def test_a_list_in_number_links_entries_and_keeps_the_id_that_it_always_had(clue, clue_id):
    document = crossword(clues={"Across": [clue]})
    assert entries(document) == {clue_id: "WOETOE"}
    assert len(public(document)["clues"]["Across"][0]["numbers"]) == 2


@pytest.mark.parametrize(
    ("written", "clue", "image"),
    [
        ("<IMG alt='A &lt;pet&gt;' src='https://e.com/?a=1&amp;b=2'/>", "A &lt;pet&gt;", "https://e.com/?a=1&b=2"),
        (
            'Who? <img src="data:image/png;base64,' + "A" * 60_000 + '">',
            "Who?",
            "data:image/png;base64," + "A" * 60_000,
        ),
        ('Who?<img src="javascript:go()" alt="x">', "Who?", None),
        ('Who?<img src="data:image/svg+xml;base64,AAAA">', "Who?", None),
        ('Who?<!-- <img src="https://e.com/a.png"> -->', "Who?", None),
    ],
    ids=["address", "data", "script", "svg", "comment"],
)
def test_a_safe_picture_moves_to_the_clues_image(written, clue, image):
    document = with_first_clue([1, written])
    shown = public(document)["clues"]["Across"][0]
    assert (shown["clue"], shown.get("image"), shown[ID]) == (clue, image, "Across:1")
    assert problems(document) == ([] if image else [("markup-removed", "/clues/Across/0/1")])


def test_a_second_picture_is_named_as_lost():
    [problem] = report(with_first_clue({"clue": '<img src="https://e.com/a.png">' * 2})).problems
    assert "picture" in problem.message


@pytest.mark.parametrize(
    ("written", "shown"), [("<b>C</b>A&#84;", "CAT"), ("C<br>AT", "C AT"), ("C&AT", "C&AT"), ("C<AT", "C<AT")]
)
def test_a_clues_answer_is_shown_without_markup(written, shown):
    assert matcher(with_first_clue({"answer": written})).guess("cat", "Across:1")["answer"] == shown
