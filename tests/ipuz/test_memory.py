"""A key is in proportion to its document, and a matcher holds no more than it says."""

import gc
import json
import tracemalloc

import pytest

from tests.ipuz.building import ALTERNATES, EXAMPLES, MATCH, clue_list, crossword, example, nonogram, puzzle, question
from worker.ipuz import AnswerKey, Matcher

EMOJI = [chr(code) for code in range(0x1F400, 0x1F500)]
HANZI = [chr(code) for code in range(0x20000, 0x20200)]


def one_row(values, clues):
    return crossword(puzzle=[[1] + [0] * (len(values) - 1)], solution=[values], clues={"Across": clues})


def escaped(text):
    return "".join("\\" + character for character in text)


SCATTERED = [[x * x % 101, 0] for x in range(500)]
DOCUMENTS = {
    "one entry of symbols, clued often": one_row([EMOJI[:2], EMOJI[2:4]] * 100, [[1, "?"]] * 900),
    "one long cell, linked often": one_row(["🎉" * 1000], [{"numbers": [1] * 390}]),
    "listed cells, linked often": one_row(
        ["A"] * 100 + ["B"], [{"number": 2, "cells": SCATTERED}, *[["1/2", "?"]] * 600]
    ),
    "many hints": one_row(["A"], [{"number": 1, "hints": ["&", "é"] * 2_000}]),
    "a large grid": crossword(puzzle=[[0] * 60] * 60, solution=[[{"Across": "Ж", "Down": "Я"}] * 59 + ["Ю"]] * 60),
    "a chequered picture": nonogram(*["#. " * 20, ".# " * 20] * 30),
    "many short alternates": clue_list({"answer": "x", ALTERNATES: [f"{n}" for n in range(3_000)]}),
    "many clues": clue_list(*(f"w{n}" for n in range(700))),
    "many required symbols": clue_list(
        *({"answer": f"{n}" + "🎉" * 900, MATCH: f"{n}\\" + "🎉" * 900} for n in range(5))
    ),
    "many required letters": clue_list(misses={f"{n}" + escaped(HANZI[:310]): "No." for n in range(5)}),
    "one required letter, often": clue_list(misses={f"{n}\\" + "a" * 310: "No." for n in range(9)}),
    "many short patterns": clue_list(misses={escaped(symbol): "" for symbol in EMOJI}),
    "letters that fold to many": clue_list(*(f"{n}{HANZI[0]}" + "ﷺ" * 900 for n in range(5))),
    "many choices": question(answer="0", choices=[f"{n}{HANZI[0]}ﷺ" for n in range(2_000)] + ["0"]),
    "many final answers": crossword(answers=EMOJI + HANZI),
} | {name: example(name) for name in EXAMPLES}
each_document = pytest.mark.parametrize("document", DOCUMENTS.values(), ids=DOCUMENTS)


@each_document
def test_a_key_is_in_proportion_to_its_document(document):
    written = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    assert len(puzzle(document).key.dumps().encode()) <= 5 * len(written.encode())


def used_in_every_way(stored):
    key = AnswerKey.loads(stored)
    matcher = Matcher(key)
    bound = matcher.memory_bound
    matcher.prepare()
    for clue_id in [None, *(clue.id for clue in key.clues[:20])]:
        matcher.guess("é🎉", clue_id)
    matcher.solved([])
    return matcher, bound


@each_document
def test_a_matcher_never_holds_more_than_its_bound(document):
    stored = puzzle(document).key.dumps()
    # The first use fills the caches of characters, which all matchers share.
    used_in_every_way(stored)
    gc.collect()
    tracemalloc.start()
    try:
        _matcher, bound = used_in_every_way(stored)
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(stored) // 10 < held <= bound


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_bound_of_a_small_puzzle_is_small(name):
    assert Matcher(puzzle(example(name)).key).memory_bound < 20_000
