import pytest

from tests.ipuz.building import (
    ID,
    codes,
    crossword,
    entries,
    example,
    matcher,
    problems,
    public,
    report,
    with_first_clue,
)
from worker.ipuz.folding import compose

WORDS = {"Across:1": "CAT", "Across:3": "WOE", "Down:1": "COW", "Down:2": "TOE"}


def row(puzzle, solution, **fields):
    return crossword(puzzle=[puzzle], solution=[solution], clues={"Across": [[1, "?"]]}, **fields)


def results(document, clue_id, *guesses):
    return [matcher(document).guess(guess, clue_id)["result"] for guess in guesses]


def test_entries_come_from_the_grid():
    assert entries(crossword()) == WORDS


def test_a_grid_is_solved_by_its_folded_letters_whatever_its_blocks_hold():
    check = matcher(crossword(explanation="Done.")).check_solution
    assert check([list("çat"), list("oxo"), list("WOE")]) == {"solved": True, "explanation": "Done."}
    assert check([list("CAT"), list("O#O"), ["W", "", "E"]]) == {"solved": False}


def test_a_guess_without_a_clue_is_for_the_final_answer():
    assert results(example("crossword"), None, "canto", "stanza", "cameo") == ["correct", "miss", "incorrect"]
    assert results(example("crossword"), "Across:1", "canto", "stanza") == ["incorrect", "incorrect"]


def test_any_choice_among_a_cells_values_solves_its_entry():
    document = row([1] + [0] * 39, [["A", "BC"], ["BC", "A"]] * 20)
    assert results(document, "Across:1", "abc" * 20, "a" * 39, "a" * 41) == ["correct", "incorrect", "incorrect"]


def test_a_cell_may_differ_by_direction():
    document = crossword(solution=[[{"Across": "B", "Down": "C"}, "A", "T"], list("O#O"), list("WOE")])
    assert entries(document) == WORDS | {"Across:1": "BAT"}


def test_a_digraph_fills_one_cell():
    assert results(example("filippine"), "Across:2", "dijk", "dĳk") == ["correct", "correct"]
    assert "IJ" in public(example("filippine"))["org.libipuz:charset"]


def test_a_symbol_in_a_cell_must_be_given():
    document = row([1], ["★"])
    assert [matcher(document).check_solution([[text]])["solved"] for text in ("★", "", "!")] == [True, False, False]
    assert results(document, "Across:1", "★", "") == ["correct", "incorrect"]


def test_markers_can_be_changed():
    document = row([1, ":", "*", ":"], [0, {"value": "#", "cell": 1}, None, 7], block="*", empty=":")
    assert entries(document) == {"Across:1": "0#"}


@pytest.mark.parametrize(
    ("second", "third"),
    [({"style": {"barred": "R"}}, 0), (0, {"style": {"barred": "T, L"}}), ({"style": "right"}, 0), (0, None)],
)
def test_a_bar_from_either_side_ends_an_entry(second, third):
    assert entries(row([1, second, third], list("ONE"), styles={"right": {"barred": "R"}})) == {"Across:1": "ON"}


def test_a_barred_grid_gets_the_standard_styles():
    document = example("barred") | {"styles": None}
    assert public(document)["styles"] == {"T": {"barred": "T"}, "L": {"barred": "L"}, "TL": {"barred": "TL"}}
    assert (entries(document)["Down:1"], entries(document)["Down:4"]) == ("COW", "SOUP")


def test_given_letters_and_styles_on_blocks_are_public():
    cells = [{"cell": 1, "value": "O"}, 0, {"cell": "#", "style": {"color": "#2d4ce5"}}]
    assert public(row(cells, list("ON#")))["puzzle"] == [cells]


def test_a_style_that_only_the_solution_uses_is_withheld():
    styles = {"ring": {"shapebg": "circle"}, "reveal": {"label": "ON"}}
    document = row([{"cell": 1, "style": "ring"}, 0], [{"value": "O", "style": "reveal"}, "N"], styles=styles)
    assert public(document)["styles"] == {"ring": {"shapebg": "circle"}}


def test_only_harmless_images_are_public():
    style = {"imagebg": "data:image/png;base64,AAAA", "image": "data:image/svg+xml;base64,AAAA"}
    assert public(row([{"cell": 1, "style": style}], ["A"]))["puzzle"][0][0]["style"] == {"imagebg": style["imagebg"]}


@pytest.mark.parametrize(
    "clue",
    [
        {"number": 1, "continued": [{"direction": "Down", "number": "2"}]},
        {"numbers": [1, 2]},
        ["1/2", "?"],
        {"number": 1, "cells": [[0, 0], [1, 0], [2, 0], [2, 0], [2, 1], [2, 2]], "continued": [2]},
    ],
)
def test_a_linked_clue_takes_all_its_entries(clue):
    assert list(entries(crossword(clues={"Across": [clue]})).values()) == ["CATTOE"]


def test_a_clues_own_cells_outlast_a_link_that_leads_nowhere():
    clue = {"cells": [[0, 0], [1, 0], [2, 0]], "continued": [{"direction": "Rows", "number": 9}]}
    assert entries(crossword(clues={"Across": [clue, {"number": 3, "continued": [9]}]})) == {
        "Across:1": "CAT",
        "Across:3": None,
    }


def test_a_number_may_give_an_entrys_first_and_last_cells():
    document = crossword(clues={"Across": [["1-2", "?"], ["1-3", "?"]], "Down": [["1-3", "?"]]})
    assert entries(document) == {"Across:1-2": "CAT", "Across:1-3": None, "Down:1-3": "COW"}


def test_the_ends_of_an_entry_may_be_shown_by_a_mark_or_a_given_letter():
    cells = [0, {"value": "A"}, 0, {"style": {"mark": {"TR": "7"}}}, 0]
    document = crossword(puzzle=[cells], solution=[list("CARTS")], clues={"Across": [["A-7", "?"]]})
    assert entries(document) == {"Across:A-7": "ART"}


@pytest.mark.parametrize("name", ["answers", "Solution", "hints", "explanation", "annotation", "us.puzzling:match"])
def test_a_secret_field_among_the_clue_lists_is_withheld(name):
    document = crossword(clues=crossword()["clues"] | {name: ["CAT"]})
    assert list(public(document)["clues"]) == ["Across", "Down"]
    assert problems(document) == [("field-dropped", f"/clues/{name}")]


def test_a_zone_keeps_its_path_when_an_earlier_one_is_dropped():
    assert problems(crossword(zones=[None, {"cells": [[9, 9]]}])) == [("cell-not-playable", "/zones/1/cells")]


def test_a_long_run_of_marks_is_not_put_in_order():
    # Ordering these takes minutes.
    marks = "\u0301" * 120_000 + "\u0323" * 120_000
    assert compose(marks) == marks
    assert codes(row([{"cell": 1, "value": marks}, 0], ["A", "B"])) == {"given-differs"}


def test_an_arrowword_entry_starts_beside_its_clue():
    document = example("arrowword") | {"clues": {"Down": [{"clue": "?", "location": [3, 0]}]}}
    assert entries(document) == {"Down:1": "BED"}


def test_a_clues_answer_is_shown_and_the_letters_still_solve_it():
    document = with_first_clue({"answer": "Big cat"})
    assert [matcher(document).guess(text, "Across:1")["answer"] for text in ("cat", "bigcat")] == ["Big cat"] * 2
    assert codes(document) == {"answer-differs-from-grid"}


def test_coordinates_from_one_are_published_from_zero():
    clue = {"cells": [[1, 3], [2, 3], [3, 3]], "location": [2, 2]}
    form = public(crossword(clues={"Rows": [clue]}, zones=[{"rect": [1, 1, 3, 3]}]))
    assert form["clues"] == {"Rows": [{"cells": [[0, 2], [1, 2], [2, 2]], "location": [1, 1], ID: "Rows:1"}]}
    assert form["zones"] == [{"rect": [0, 0, 2, 2]}]


def test_a_tie_counts_from_zero():
    assert entries(crossword(clues={"Clues": [{"cells": [[2, 1]]}]})) == {"Clues:1": "O"}


def test_every_clue_gets_an_id_of_its_own():
    clues = {
        "Zones": [[1, "a"], "b", {"label": "X"}],
        "Zones:Second": [[1, "c"], {ID: "Zones:X"}],
        "Zones:Third": ["d"],
    }
    assert list(entries(crossword(clues=clues))) == [
        *("Zones:1", "Zones:2", "Zones:X#3"),
        *("Zones:1#1", "Zones:X", "Zones:1#1#2"),
    ]


def test_a_clue_without_an_entry_is_published_but_never_remains():
    document = crossword(clues={"Across": [[1, "Pet"], ["", "Anywhere"]]})
    assert problems(document) == [("clue-without-entry", "/clues/Across/1")]
    assert results(document, "Across:2", "", "cat") == ["incorrect", "incorrect"]
    assert matcher(document).solved(["Across:1"])["remaining"] == 0


@pytest.mark.parametrize("place", ["own list", "main list", "absent"])
def test_an_acrostics_quote_is_found_or_worked_out(place):
    document = example("acrostic")
    quote = document["clues"]["Clues:Quote"]
    if place != "own list":
        del document["clues"]["Clues:Quote"]
        document["clues"]["Clues"] += quote if place == "main list" else []
    [shown] = [clue for clues in public(document)["clues"].values() for clue in clues if clue["clue"] == "[QUOTE]"]
    assert shown["cells"] == quote[0]["cells"]
    assert matcher(document).guess("timeflies", shown[ID])["answer"] == "TIME FLIES"
    assert matcher(document).guess("timeflies") == {"result": "correct", "answer": "TIME FLIES", "final": True}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"solution": None}, ("missing-solution", "")),
        ({"solution": [list("CAT"), list("O#O"), ["W", 0, "#"]]}, ("unfilled-cell", "/solution/2/1")),
        ({"solution": [list("CAT"), list("O#"), list("WOE")]}, ("grid-size-mismatch", "/solution/1")),
        ({"dimensions": {"width": 201, "height": 3}}, ("grid-too-large", "/dimensions")),
        ({"clues": {"Across": "]"}}, ("wrong-type", "/clues/Across")),
        ({"kind": "http://ipuz.org/crossword#1"}, ("wrong-type", "/kind")),
        ({"clues": {"Across": [{"numbers": [1] * 140_000}]}}, ("entries-too-large", "/clues")),
    ],
)
def test_an_unplayable_grid_is_refused_with_its_place(fields, expected):
    assert problems(crossword(**fields)) == [expected]
    assert not report(crossword(**fields)).valid


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"dimensions": None}, "dimensions-inferred"),
        ({"showenumerations": "yes"}, "value-ignored"),
        ({"realwords": True}, "unknown-field"),
        ({"clues": {"Rows": [{"clue": "?", "cells": [[0, 0], [9, 9]]}]}}, "cell-not-playable"),
        ({"clues": {"Rows": [{ID: "a", "clue": "?", "cells": [[0, 0]]}] * 2}}, "id-replaced"),
        ({"zones": [{"style": "nowhere"}]}, "undefined-style"),
    ],
)
def test_a_playable_grid_is_accepted_with_a_warning(fields, code):
    assert codes(crossword(**fields)) == {code}
    assert report(crossword(**fields)).valid
