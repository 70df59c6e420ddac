"""Guesses and small puzzles with their right results. The results in the data files are model-labelled."""

import datetime
import json
from pathlib import Path

import pytest

from tests.ipuz.building import clue_list, matcher, public, report


def load(name):
    with (Path(__file__).parent / name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize("case", load("matching.jsonl"), ids=lambda case: case["why"])
def test_a_guess_matches_as_the_rules_say(case):
    reply = matcher(clue_list("zzyzx", misses={case["against"]: "Matched."})).guess(case["guess"])
    assert reply["result"] == ("miss" if case["match"] else "incorrect")


@pytest.mark.parametrize("case", load("list.jsonl"), ids=lambda case: case["name"])
def test_a_list_gets_its_verdict_and_keeps_its_secrets(case):
    result = report(case["text"])
    assert result.valid == case["valid"]
    errors = [problem.path for problem in result.problems if problem.severity == "error"]
    for pointer in case.get("errors_at", []):
        assert any(path.startswith(pointer) for path in errors)
    assert not any(word in repr(result).lower() for word in ("danube", "donau", "grande"))
    if "warns" in case:
        assert bool(result.problems) == case["warns"]
    if result.valid:
        form = result.puzzle.public_form(datetime.date(2027, 3, 4))
        assert [text for text in case["absent"] if text.lower() in form.lower()] == []
        assert [text for text in case.get("present", []) if text not in form] == []


@pytest.mark.parametrize("case", load("traits.jsonl"), ids=lambda case: case["name"])
def test_a_puzzle_as_people_write_it_gets_the_right_result(case):
    result = report(case["text"])
    assert result.valid == case["valid"]
    if "warns" in case:
        assert bool(result.problems) == case["warns"]
    if "code" in case:
        assert case["code"] in [problem.code for problem in result.problems]
    if "says" in case:
        assert any(words in problem.message.lower() for words in case["says"] for problem in result.problems)
    if result.valid:
        form = json.dumps(public(case["text"]), ensure_ascii=False)
        assert [text for text in case.get("absent", []) if text in form] == []
        assert [text for text in case.get("present", []) if text not in form] == []
    for guess, clue_id, verdict, *answer in case.get("guesses", []):
        reply = matcher(case["text"]).guess(guess, clue_id)
        assert [reply["result"], reply.get("answer")][: 1 + len(answer)] == [verdict, *answer]
