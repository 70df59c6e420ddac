"""Entries, checking cells, revealing, hints, the final answer, and judging guesses again."""

import pytest

from tests.ipuz.building import MATCH, clue_list, codes, crossword, example, matcher, nonogram, public, report
from worker.ipuz import BadGuess

FULL_GRID = [list("CAT"), list("O#O"), list("WOE")]
ALL_IDS = ["Across:1", "Across:3", "Down:1", "Down:2"]


def test_entries_give_each_clues_cells_in_order():
    clues = [
        {"numbers": [1, 2], "hints": ["One", "Two"]},
        {"label": "X", "cells": [[2, 2], [1, 1], [0, 0], [1, 2]]},
        {"label": "Back", "cells": [[2, 0], [1, 0], [0, 0]]},
        "Nowhere",
    ]
    assert matcher(crossword(clues={"Across": clues})).entries() == [
        {"clueId": "Across:1", "cells": [[0, 0], [1, 0], [2, 0], [2, 0], [2, 1], [2, 2]], "hintCount": 2},
        {"clueId": "Across:X", "cells": [[2, 2], [0, 0], [1, 2]], "hintCount": 0},
        {"clueId": "Across:Back", "cells": [[2, 0], [1, 0], [0, 0]], "hintCount": 0},
        {"clueId": "Across:4", "cells": [], "hintCount": 0},
    ]


@pytest.mark.parametrize("name", ["list", "nonogram"])
def test_only_a_grid_of_letters_has_entries(name):
    assert matcher(example(name)).entries() == []


def test_hints_are_sanitised_and_never_public():
    document = crossword(clues={"Across": [{"number": 1, "clue": "Pet", "hints": ["<i>Purrs</i><script>x</script>"]}]})
    assert matcher(document).hints("Across:1") == ["<i>Purrs</i>"]
    assert "Purrs" not in str(public(document, keep_explanations=True))


def test_a_hint_that_is_too_complex_is_dropped_and_the_puzzle_stays_valid():
    document = crossword(clues={"Across": [{"number": 1, "hints": ["<span>" * 8_000, "Purrs"]}]}, notes="<b>Easy</b>")
    assert matcher(document).hints("Across:1") == ["Purrs"]
    assert "value-ignored" in codes(document)


def test_only_filled_cells_can_be_wrong():
    check = matcher(crossword()).check_cells
    assert check([["c", "", "X"], [" ", "Z", "O"], ["V", "O", "E"]]) == {"wrong": [[2, 0], [0, 2]], "solved": False}
    assert check([["", "", ""]] * 3) == {"wrong": [], "solved": False}
    assert check(FULL_GRID) == {"wrong": [], "solved": True}


def test_a_nonograms_cells_are_checked_against_its_clues():
    check = matcher(nonogram("#. ", ".#.")).check_cells
    assert check([["#", "#", "#"], ["", "", "#"]]) == {"wrong": [[2, 1]], "solved": False}
    assert check([["", "#", ""], ["#", "", ""]]) == {"wrong": [], "solved": True}


def test_revealing_cells_gives_nothing_else():
    reveal = matcher(crossword(answer="Farm", explanation="FARM.")).reveal
    assert reveal([[2, 0], [1, 1], [2, 0]]) == {"cells": [{"at": [2, 0], "value": "T"}]}
    assert reveal([]) == {"cells": []}


def test_revealing_a_grid_gives_everything():
    grid = matcher(crossword(answer="Farm", explanation="FARM."))
    everything = grid.reveal()
    assert "".join(cell["value"] for cell in everything.pop("cells")) == "CATOOWOE"
    assert everything == {"clues": grid.solved(ALL_IDS)["clues"], "finalAnswer": "Farm", "explanation": "FARM."}


def test_revealing_a_nonogram_gives_its_picture():
    cells = matcher(nonogram("#. R", styles={"R": {}})).reveal()["cells"]
    assert cells == [{"at": [0, 0], "value": "#"}, {"at": [1, 0], "value": ""}, {"at": [3, 0], "value": "R"}]


def test_revealing_a_list_gives_its_answers():
    everything = matcher(clue_list("Po", explanation="Wet.")).reveal()
    assert everything == {"cells": [], "clues": [{"clueId": "id0", "answer": "Po"}], "explanation": "Wet."}


@pytest.mark.parametrize(
    ("document", "ask", "field"),
    [
        (crossword(), lambda m: m.reveal([[0, 0], [3, 0]]), "cells.1"),
        (crossword(), lambda m: m.reveal([[0, -1]]), "cells.0"),
        (clue_list(), lambda m: m.reveal([[0, 0]]), "cells"),
        (crossword(), lambda m: m.check_cells([["A"]]), "grid"),
        (crossword(), lambda m: m.hints("Across:9"), "clueId"),
        (clue_list(), lambda m: m.check_guesses([("a", None), ("b", "gone")]), "guesses.1.clueId"),
    ],
)
def test_a_bad_request_names_its_field(document, ask, field):
    with pytest.raises(BadGuess) as caught:
        ask(matcher(document))
    assert caught.value.field == field


@pytest.mark.parametrize("answer", ["Farm", "Cow"])
def test_the_explanation_waits_for_the_final_answer(answer):
    grid = matcher(crossword(answer=answer, explanation="Told."))
    assert grid.has_final_answer
    assert grid.check_solution(FULL_GRID) == {"solved": True}
    assert grid.solved(ALL_IDS).keys() == {"clues", "remaining", "finished"}
    assert grid.guess(answer) == {"result": "correct", "answer": answer, "final": True, "explanation": "Told."}
    assert grid.solved([], final=True)["explanation"] == "Told."


def test_finishing_takes_every_clue_and_the_final_answer():
    solved = matcher(crossword(answer="Farm")).solved
    progress = [(ALL_IDS, False), (ALL_IDS[1:], True), (ALL_IDS, True)]
    assert [solved(ids, final=final)["finished"] for ids, final in progress] == [False, False, True]


def test_a_final_answer_that_the_puzzle_lacks_earns_nothing():
    grid = matcher(crossword(explanation="Told."))
    assert not grid.has_final_answer
    assert grid.solved([], final=True) == {"clues": [], "remaining": 4, "finished": False}


def test_a_nonogram_holds_its_explanation_for_its_final_answer_and_is_never_finished():
    picture = matcher(nonogram("#", answer="Dot", explanation="A dot."))
    assert picture.check_solution([["#"]]) == {"solved": True}
    assert not picture.solved([], final=True)["finished"]


@pytest.mark.parametrize(("answer", "is_told"), [(None, True), ("Time flies!", True), ("Virgil", False)])
def test_an_acrostic_is_explained_by_its_grid_if_the_final_answer_is_its_quote(answer, is_told):
    acrostic = matcher(example("acrostic") | {"answer": answer, "explanation": "Told."})
    assert ("explanation" in acrostic.check_solution([list("TIME#"), list("FLIES")])) == is_told
    assert acrostic.solved([entry["clueId"] for entry in acrostic.entries()])["finished"] == is_told


def test_guesses_are_judged_again_with_their_folded_forms():
    puzzle = matcher(clue_list("Boötes", "Lyra", {"answer": "🎉", MATCH: "\\🎉"}))
    reply = puzzle.check_guesses([("BOO-TES", None), ("bootes", "id0"), ("Végà!", "id1"), (" 🎈", None)])
    assert [(result["result"], result["folded"]) for result in reply["results"]] == [
        *[("correct", "bootes")] * 2,
        ("incorrect", "vega"),
        ("incorrect", "🎈"),
    ]
    assert reply["remaining"] == 2


@pytest.mark.parametrize(
    ("document", "kind", "title"),
    [
        (clue_list({}, title="<b onclick='x'>Draft"), "list", "<b>Draft</b>"),
        (crossword(solution=None, title="Dra\0ft\ud800"), "crossword", "Draft?"),
        (crossword(kind=["http://ipuz.org/sudoku"], title="Draft"), None, "Draft"),
        (clue_list(title=["Draft"]), "list", None),
        ("{", None, None),
    ],
    ids=["list", "bad characters", "unsupported kind", "title of the wrong type", "not JSON"],
)
def test_a_document_with_errors_keeps_its_title_and_kind(document, kind, title):
    result = report(document)
    assert (result.valid, result.kind, result.title) == (False, kind, title)
