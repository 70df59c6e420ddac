import pytest

from tests.ipuz.building import ALTERNATES, MATCH, clue_list, crossword, example, matcher, nonogram, puzzle, question
from worker.ipuz import AnswerKey, BadGuess, Matcher, OutdatedKey
from worker.ipuz.answer_key import ClueKey

INCORRECT = {"result": "incorrect"}


def test_each_result_has_exactly_its_fields():
    guess = matcher(example("list")).guess
    assert guess("dogstar") == {
        "result": "correct",
        "clueId": "c1",
        "answer": "Sirius",
        "explanation": "Sirius is 8.6 light years away.",
    }
    assert guess("bootes") == {"result": "correct", "clueId": "c3", "answer": "Boötes"}
    assert guess("polaris") == {"result": "miss", "message": "Famous, but far from the brightest."}
    assert guess("milkyway") == INCORRECT


def test_a_clue_id_narrows_the_answers_but_not_the_misses():
    guess = matcher(example("list")).guess
    assert [guess(text, "c3")["result"] for text in ("sirius", "bootes", "polaris")] == ["incorrect", "correct", "miss"]


def test_answers_come_before_alternates_and_alternates_before_misses():
    clues = (ClueKey("a", "One", alternates=("\\Two", "Uno")), ClueKey("b", "Two"))
    guess = Matcher(AnswerKey(clues, open_clues=True, misses=(("uno", "No."),))).guess
    assert (guess("two")["clueId"], guess("uno")["clueId"]) == ("b", "a")


def test_a_required_letter_binds_only_its_own_places():
    guess = matcher(clue_list({"answer": "résume", MATCH: "r\\ésume"})).guess
    assert [guess(text)["result"] for text in ("RÉSUMÉ", "resumé")] == ["correct", "incorrect"]


def test_changing_a_reply_does_not_change_the_next():
    guess = matcher(clue_list("Po")).guess
    guess("po").clear()
    assert guess("po")["answer"] == "Po"


def test_the_explanation_comes_when_no_clue_remains():
    solved = matcher(example("list")).solved
    assert solved(["c3", "gone", "c3"]) == {
        "clues": [{"clueId": "c3", "answer": "Boötes"}],
        "remaining": 2,
        "finished": False,
    }
    assert solved(["c1", "c2", "c3"])["explanation"] == "None of them needs a telescope."
    assert matcher(example("nonogram")).solved([]) == {"clues": [], "remaining": 0, "finished": False}


@pytest.mark.parametrize(
    ("document", "ask", "field"),
    [
        (clue_list(), lambda m: m.guess("marker" * 200), "guess"),
        (clue_list(), lambda m: m.guess("marker", "marker"), "clueId"),
        (clue_list(), lambda m: m.check_solution([["marker"]]), "grid"),
        (crossword(), lambda m: m.check_solution([["marker"] * 3] * 2), "grid"),
        (crossword(), lambda m: m.check_solution([["marker" * 200] * 3] * 3), "grid"),
    ],
)
def test_a_bad_request_names_its_field_and_quotes_nothing(document, ask, field):
    with pytest.raises(BadGuess, match=field) as caught:
        ask(matcher(document))
    assert caught.value.field == field
    assert "marker" not in str(caught.value)


@pytest.mark.parametrize(
    ("document", "stored"),
    [
        (
            clue_list({"answer": "Pó", MATCH: "P\\ó", ALTERNATES: ["Padus"], "explanation": "E"}, misses={"Ob": "No"}),
            '{"version":2,"clues":[{"id":"id0","answer":"Pó","match":"P\\\\ó","alternates":["Padus"],'
            '"explanation":"E"}],"openClues":true,"misses":[["Ob","No"]]}',
        ),
        (
            crossword(
                puzzle=[[1, 0, "#"]], solution=[["A", ["B", "C"], "#"]], clues={"Across": [[1, "?"]]}, answer="Z"
            ),
            '{"version":2,"clues":[{"id":"Across:1","entry":[0]}],"finalAnswers":["Z"],'
            '"board":{"type":"letters","rows":[["A",["B","C"],[]]],"segments":[["",0,2,1]]},"markedLetters":[]}',
        ),
        (
            nonogram("#. ", ".#.", explanation="E"),
            '{"version":2,"board":{"type":"runs","picture":[["#","",""],["","#",""]],"omitted":[[2,0]],'
            '"undecided":[3,3]},"explanation":"E","markedLetters":[]}',
        ),
        (
            question(answer="C", choices=["C", "C#"], misses={"C#": "No"}),
            '{"version":2,"clues":[{"id":"answer:1","answer":"C"}],"openClues":true,'
            '"choices":[["C",0,null],["C#",null,0]],"misses":[["C#","No"]],"markedLetters":[]}',
        ),
    ],
    ids=["list", "crossword", "nonogram", "answer"],
)
def test_the_stored_key_keeps_its_format(document, stored):
    assert puzzle(document).key.dumps() == stored
    assert AnswerKey.loads(stored) == puzzle(document).key


def test_a_list_key_of_version_1_still_matches():
    old = Matcher(
        AnswerKey.loads(
            '{"version":1,"clues":[{"id":"id0","answer":"Pó","match":"P\\\\ó","alternates":["Padus"],'
            '"explanation":"E"}],"openClues":true,"misses":[["Ob","No"]]}'
        )
    )
    assert [old.guess(text)["result"] for text in ("pó", "po", "padus", "ob")] == [
        "correct",
        "incorrect",
        "correct",
        "miss",
    ]
    assert old.reveal() == {"cells": [], "clues": [{"clueId": "id0", "answer": "Pó", "explanation": "E"}]}
    assert (old.entries(), old.hints("id0")) == ([], [])


def test_a_grid_key_of_version_1_still_matches_and_says_what_it_lacks():
    old = Matcher(
        AnswerKey.loads(
            '{"version":1,"clues":[{"id":"Across:1","answer":"AB","cells":["A",["B","C"]]}],"finalAnswers":["Z"],'
            '"board":{"type":"letters","rows":[["A",["B","C"],[]]]},"explanation":"Z!"}'
        )
    )
    assert [old.guess(text, "Across:1").get("answer") for text in ("ab", "ac", "ad")] == ["AB", "AC", None]
    assert old.check_solution([["a", "c", ""]]) == {"solved": True}
    assert old.check_cells([["a", "d", ""]])["wrong"] == [[1, 0]]
    assert old.guess("z")["explanation"] == "Z!"
    for ask in (old.entries, lambda: old.hints("Across:1")):
        with pytest.raises(OutdatedKey):
            ask()


def test_a_nonogram_key_of_version_1_still_matches_and_says_what_it_lacks():
    old = Matcher(
        AnswerKey.loads(
            '{"version":1,"board":{"type":"runs","rows":[[[1,"#"]]],"columns":[[[1,"#"]],[]],"omitted":[[1,0]]},'
            '"explanation":"E"}'
        )
    )
    assert old.check_solution([["#", "#"]]) == {"solved": True, "explanation": "E"}
    assert old.check_solution([["", ""]]) == {"solved": False}
    for ask in (old.reveal, lambda: old.check_cells([["", ""]])):
        with pytest.raises(OutdatedKey):
            ask()


def test_a_grid_key_with_the_pattern_that_release_0_2_0_stored_still_matches():
    old = Matcher(
        AnswerKey.loads(
            '{"version":2,"clues":[{"id":"Across:1","answer":"+=","match":"\\\\+\\\\=","entry":[0]}],'
            '"finalAnswers":["Z"],"board":{"type":"letters","rows":[["+","=",[]]],"segments":[["",0,2,1]]},'
            '"markedLetters":[]}'
        )
    )
    assert [old.guess(text, "Across:1").get("answer") for text in ("+=", "+")] == ["+=", None]
    assert (old.guess("z")["answer"], old.check_solution([["+", "=", ""]])) == ("Z", {"solved": True})


def test_a_key_of_a_later_version_is_not_misread():
    with pytest.raises(ValueError, match="version"):
        AnswerKey.loads('{"version":3}')
