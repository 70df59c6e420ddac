import pytest

from tests.ipuz.building import ALTERNATES, MATCH, clue_list, crossword, example, matcher, nonogram, puzzle
from worker.ipuz import AnswerKey, BadGuess, Matcher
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
    assert solved(["c3", "gone", "c3"]) == {"clues": [{"clueId": "c3", "answer": "Boötes"}], "remaining": 2}
    assert solved(["c1", "c2", "c3"])["explanation"] == "None of them needs a telescope."
    assert matcher(example("nonogram")).solved([]) == {"clues": [], "remaining": 0}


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
            '{"version":1,"clues":[{"id":"id0","answer":"Pó","match":"P\\\\ó","alternates":["Padus"],'
            '"explanation":"E"}],"openClues":true,"misses":[["Ob","No"]]}',
        ),
        (
            crossword(
                puzzle=[[1, 0, "#"]], solution=[["A", ["B", "C"], "#"]], clues={"Across": [[1, "?"]]}, answer="Z"
            ),
            '{"version":1,"clues":[{"id":"Across:1","answer":"AB","cells":["A",["B","C"]]}],"finalAnswers":["Z"],'
            '"board":{"type":"letters","rows":[["A",["B","C"],[]]]}}',
        ),
        (
            nonogram("# ", explanation="E"),
            '{"version":1,"board":{"type":"runs","rows":[[[1,"#"]]],"columns":[[[1,"#"]],[]],"omitted":[[1,0]]},'
            '"explanation":"E"}',
        ),
    ],
    ids=["list", "crossword", "nonogram"],
)
def test_the_stored_key_keeps_its_format(document, stored):
    assert puzzle(document).key.dumps() == stored
    assert AnswerKey.loads(stored) == puzzle(document).key


def test_a_key_of_a_later_version_is_not_misread():
    with pytest.raises(ValueError, match="version"):
        AnswerKey.loads('{"version":2}')
