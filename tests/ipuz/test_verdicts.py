"""Guesses that folding alone would judge wrongly."""

import pytest

from tests.ipuz.building import (
    clue_list,
    codes,
    crossword,
    entries,
    matcher,
    nonogram,
    problems,
    public,
    question,
    report,
    solved_grid,
    stacked,
    with_first_clue,
)


def right(document, guesses, clue_id=None):
    guess = matcher(document).guess
    return [text for text in guesses if guess(text, clue_id)["result"] == "correct"]


def one_entry(*cells, **clue):
    clues = {"Across": [{"number": 1, "clue": "What?", **clue}]}
    return crossword(puzzle=[[1] + [0] * (len(cells) - 1)], solution=[list(cells)], clues=clues)


@pytest.mark.parametrize(
    "choices",
    [["C", "C#", "C++"], ["resume", "résumé"], ["1.5", "15", "1/5"], ["Polish", "polish"], ["a lot", "alot"]],
    ids=" ".join,
)
def test_only_the_choice_that_is_the_answer_is_right(choices):
    for answer in choices:
        document = question(answer=answer, choices=choices)
        assert right(document, choices) == right(document, choices, "answer:1") == [answer]
        assert codes(document) == set()


@pytest.mark.parametrize(("answer", "choices"), [("it's", ["it’s", "its"]), ("\\n", ["\\n", "n"])])
def test_the_choice_that_is_typed_most_like_the_answer_is_the_right_one(answer, choices):
    assert right(question(answer=answer, choices=choices), choices) == choices[:1]


def test_a_lone_choice_with_other_symbols_than_the_answer_counts_with_a_warning():
    document = question(answer="50", choices=["$50", "$60"])
    assert (right(document, document["choices"]), codes(document)) == (["$50"], {"choices-disagree"})


def test_a_typed_guess_counts_unless_it_could_as_well_be_a_wrong_choice():
    assert right(question(answer="C++", choices=["C", "C++"]), [" c++ ", "c+", "c."]) == [" c++ "]
    assert right(question(answer="New York", choices=["New York", "Paris"]), ["newyork"]) == ["newyork"]


def test_choices_that_fold_alike_may_be_two_answers_or_have_a_miss_each():
    document = question(answers=["C", "C++"], choices=["C", "C#", "C++", "c--"], misses={"C#": "Too new."})
    replies = map(matcher(document).guess, document["choices"])
    told = [reply.get("clueId") or reply.get("message") for reply in replies]
    assert (told, codes(document)) == (["answer:1", "Too new.", "answer:2", None], set())


@pytest.mark.parametrize("written", ["-40", "−40", "–40", "\\-40"])
@pytest.mark.parametrize("kind", [question, crossword, lambda answer: nonogram("#", answer=answer)])
def test_a_minus_sign_counts_in_each_of_its_forms(kind, written):
    signed = ["-40", "−40", "–40", "—40", "－40", " - 40"]
    assert right(kind(answer=written), [*signed, "40", "+40", "4-0"]) == signed
    assert right(kind(answer="40"), [*signed, "40"]) == ["40"]


@pytest.mark.parametrize(
    ("answer", "same", "other"),
    [
        ("Catch-22", "catch 22", "-22"),
        ("x = -3", "x=−3", "x=3"),
        ("-.5", "−.5", ".5"),
        ("10⁻³", "10^-3", "10³"),
        ("x≥-5", "x ≥ -5", "x≥5"),
        ("6÷-2", "6 ÷ −2", "6÷2"),
        ("−₹50", "-50", "₹50"),
        ("-40", '"-40"', '"40"'),
        ("-40", "➖40", "40"),
    ],
)
def test_a_dash_is_a_minus_sign_only_where_it_starts_a_number(answer, same, other):
    assert right(question(answer=answer), [same, other]) == [same]


@pytest.mark.parametrize(
    ("answer", "same", "other"),
    [("काम", " काम!", "कम"), ("かぎ", "かき\u3099", "かき"), ("ข้าว", "ข้าว.", "ขาว"), ("पान\\ी", "पानी", "पनी")],
)
def test_a_mark_that_makes_another_word_counts_in_a_questions_answer(answer, same, other):
    assert right(question(answer=answer), [same, other]) == [same]
    assert codes(question(answers=[answer, other])) == set()


def test_a_list_still_ignores_a_minus_sign_and_says_so():
    assert (right(clue_list("-40"), ["40"]), codes(clue_list("-40"))) == (["40"], {"symbol-ignored"})


def test_a_final_answer_takes_escapes_and_is_never_shown_with_them():
    judge = matcher(crossword(answer="C\\+`+"))
    assert judge.guess("c") == {"result": "incorrect"}
    shown = [judge.guess("c++")["answer"], judge.solved([], final=True)["finalAnswer"], judge.reveal()["finalAnswer"]]
    assert shown == ["C++"] * 3
    assert problems(crossword(answer="C++")) == [("symbol-ignored", "/answer")]


@pytest.mark.parametrize(
    ("cells", "correct", "incorrect"),
    [
        ("1+2=3", ["1+2=3", "1 + 2 = 3"], ["1-2=3", "123", "1=2+3", "1+2=-3", "1++2=3"]),
        ("3−1=2", ["3-1=2", "3−1=2"], ["31=2", "3+1=2"]),
        ("R&B", ["r & b", "R&B!"], ["RB", "R+B"]),
        ("I♥NY", ["i ♥ ny"], ["INY", "I♠NY"]),
        ("+-+", ["+-+"], ["+", "-+-", ""]),
        (["5", "-3"], ["5-3", "5 −3"], ["53"]),
    ],
)
def test_a_symbol_that_fills_a_cell_counts_in_its_entry(cells, correct, incorrect):
    assert right(one_entry(*cells), correct + incorrect, "Across:1") == correct


@pytest.mark.parametrize("clue", [{}, {"answer": "CAT"}])
def test_an_entry_that_reads_two_ways_is_shown_as_it_was_guessed(clue):
    guess = matcher(one_entry(["C", "D"], ["A", "OO"], ["T", "R"], **clue)).guess
    assert [guess(text, "Across:1")["answer"] for text in ("cat", "door")] == ["CAT", "DOOR"]


@pytest.mark.parametrize("clue", [[2, "Stray"], {"number": 1, "continued": [{"direction": "Down", "number": 3}]}])
def test_one_cell_of_a_crossing_entry_solves_no_clue(clue):
    assert list(entries(crossword(clues={"Across": [clue]})).values()) == [None]


def test_a_cell_that_stands_alone_is_an_entry():
    assert entries(one_entry("A")) == {"Across:1": "A"}


@pytest.mark.parametrize(
    ("fields", "tied"),
    [
        ({"fakeclues": True}, []),
        ({"fakeclues": "true"}, []),
        ({"fakeclues": "false"}, ["CAT", "WOE", "COW", "TOE"]),
        ({"fakecluegroups": ["down"]}, ["CAT", "WOE"]),
    ],
)
def test_fake_clues_are_tied_to_no_entry_and_the_grid_still_solves(fields, tied):
    document = crossword(**fields)
    assert list(filter(None, entries(document).values())) == tied
    assert sum(bool(entry["cells"]) for entry in matcher(document).entries()) == len(tied)
    assert matcher(document).check_solution(solved_grid(document)) == {"solved": True}
    assert codes(document) == set()


def test_a_fake_clue_loses_its_cells_and_is_solved_by_its_own_answer():
    document = with_first_clue({"cells": [[0, 0], [1, 0], [2, 0]], "answer": "Woe"}, fakeclues=True)
    assert right(document, ["cat", "woe"], "Across:1") == ["woe"]
    assert "cells" not in public(document)["clues"]["Across"][0]


def test_a_fake_group_that_is_no_list_is_named():
    assert problems(crossword(fakecluegroups=["Rows"])) == [("value-ignored", "/fakecluegroups")]


@pytest.mark.parametrize(
    ("puzzle", "warnings"),
    [
        ([[1, 0, 2], [0, 0, 0], [3, 0, 0]], {"blocks-inferred"}),
        ([[0, 0, 0], [0, "#", 0], [0, 0, 0]], {"numbers-inferred"}),
        ([[0, 0, 0]] * 3, {"blocks-inferred", "numbers-inferred"}),
    ],
)
def test_blocks_and_numbers_that_a_tool_left_out_are_published(puzzle, warnings):
    document = crossword(puzzle=puzzle)
    assert (public(document), entries(document)) == (public(crossword()), entries(crossword()))
    assert codes(document) == warnings


def test_a_grid_is_not_numbered_if_the_standard_numbers_do_not_fit():
    document = stacked("CAT", "DOG", clues=[[1, "Purrer"], [3, "Barker"]]) | {"puzzle": [[0] * 3, ["#"] * 3, [0] * 3]}
    assert (public(document)["puzzle"], set(entries(document).values())) == (document["puzzle"], {None})


def test_a_block_in_the_solution_alone_is_an_error_where_the_puzzle_has_blocks_of_its_own():
    result = report(crossword(solution=[list("CAT"), list("O##"), list("WOE")]))
    assert ([problem.code for problem in result.problems], result.valid) == (["unfilled-cell"], False)
