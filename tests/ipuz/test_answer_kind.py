import json

import pytest

from tests.ipuz.building import clue_list, codes, example, matcher, problems, public, question, report
from tests.puzzles.editing import RULES, Record
from worker.puzzles.verdict import validate_document


@pytest.mark.parametrize("uris", [[""], ["/riddle"], ["", "/choice"], ["/flat"]])
def test_each_subkind_is_the_answer_kind(uris):
    result = report(question(answer="Po", kind=[f"http://ipuz.org/answer{uri}#1" for uri in uris]))
    assert (result.kind, result.problems) == ("answer", ())


def test_the_public_form_is_the_full_form_without_its_secrets():
    expected = example("answer") | {"date": "03/05/2027", "volatile": {"us.puzzling": ""}}
    del expected["answers"], expected["misses"], expected["explanation"]
    assert public(example("answer") | {"checksum": ["x"], "guesses": ["Saturn"]}) == expected


def test_answers_are_numbered_and_guessed_in_any_order():
    guess = matcher(question(answer="Po", answers=["Oder", 7], misses={"Ob": "No."})).guess
    assert [guess(text)["clueId"] for text in ("7", "oder", "po")] == ["answer:3", "answer:2", "answer:1"]
    assert [guess(text, "answer:1")["result"] for text in ("po", "oder", "ob")] == ["correct", "incorrect", "miss"]


def test_an_escape_makes_a_character_required_and_is_not_shown():
    guess = matcher(question(answer="C\\++")).guess
    assert (guess("c++")["answer"], guess("c")["result"]) == ("C++", "incorrect")


@pytest.mark.parametrize(
    ("required", "remaining"), [(None, [2, 1, 0]), (0, [2, 1, 0]), (2, [1, 0, 0]), ("1", [0, 0, 0])]
)
def test_the_required_number_of_answers_finishes_the_puzzle(required, remaining):
    solved = matcher(question(answers=["Po", "Ob", "Oder"], requiredanswers=required, explanation="Wet.")).solved
    replies = [solved(["answer:3", "answer:1", "answer:2"][:count]) for count in (1, 2, 3)]
    assert [reply["remaining"] for reply in replies] == remaining
    assert [(reply["finished"], "explanation" in reply) for reply in replies] == [(not n, not n) for n in remaining]
    assert "explanation" not in solved([])


def test_choices_are_sorted_only_if_they_are_to_be_shuffled():
    document = question(answer="Neon", choices=["Neon", "iron", "Érbium"])
    assert public(document)["choices"] == ["Neon", "iron", "Érbium"]
    assert public(document | {"randomize": True})["choices"] == ["Érbium", "iron", "Neon"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"answer": "Neon", "intro": "Neon or iron?", "choices": ["neon", "Iron"]}, []),
        ({"answer": "Neon", "intro": "Neon or iron?"}, [("answer-given-away", "/intro")]),
        ({"answer": "Resumé", "choices": ["Resume", "Résumé"]}, [("choices-disagree", "/answer")]),
        ({"answer": "Po", "intro": None}, [("empty-clue", "/intro")]),
        ({"answers": ["Po", "Rio Grande"], "enumerations": [2, "3,6"]}, []),
        ({"answers": ["Po", "Oder"], "enumerations": [2, 5]}, [("enumeration-disagrees", "/enumerations/1")]),
        ({"answer": "3.5"}, [("symbol-ignored", "/answer")]),
    ],
)
def test_authors_hear_of_what_would_trip_solvers(fields, expected):
    assert problems(question(**fields)) == expected
    assert report(question(**fields)).valid


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ("missing-solution", "")),
        ({"answers": "Po"}, ("wrong-type", "/answers")),
        ({"answers": [None, "Po"]}, ("wrong-type", "/answers/0")),
        ({"answers": ["Po", "P.O."]}, ("answers-collide", "/answers/1")),
        ({"answer": "?"}, ("unmatchable-answer", "/answer")),
        ({"answer": "Po", "requiredanswers": 2}, ("wrong-type", "/requiredanswers")),
        ({"answers": list(range(5_001))}, ("too-many-clues", "/answers")),
        ({"clues": clue_list()["clues"]}, ("wrong-kind-pair", "/kind")),
    ],
)
def test_an_unplayable_question_is_refused_with_its_place(fields, expected):
    assert problems(question(**fields)) == [expected]
    assert not report(question(**fields)).valid


def test_a_list_cannot_be_a_riddle():
    assert codes(clue_list(kind=["http://ipuz.org/answer/riddle#1", clue_list()["kind"][1]])) == {"unsupported-kind"}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"answers": ["Po", "Oder", "Ob"], "intro": "Reworded?"}, []),
        ({"answers": ["Po", "Elbe"]}, []),
        ({"answers": ["Oder"]}, [("clue-id-replaced", "/answers/0")]),
        ({"answers": ["Ob", "Oder", "Po"], "intro": "Which?!"}, [("clue-id-replaced", "/answers/2")]),
        ({"answer": "Paris", "intro": "Another question?"}, [("clue-id-reused", "/answer")]),
    ],
)
def test_a_published_answer_keeps_its_place(fields, expected):
    record = Record(question(answers=["Po", "Oder"]))
    record.save(question(**fields))
    assert [(problem.code, problem.path) for problem in record.problems] == expected


def test_a_moved_answer_is_traced_to_its_line():
    text = json.dumps(question(answers=["Oder"]), indent=1)
    [problem] = validate_document(text, None, RULES, Record(question(answers=["Po", "Oder"])).stored).problems
    assert text.splitlines()[problem.position.line - 1].strip() == '"Oder"'
