import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ipuz.building import ALTERNATES, EXAMPLES, MATCH, clue_list, example, matcher, public, question, report
from tests.support import properties
from tests.support.puzzles import containers
from worker.ipuz import AnswerKey, Matcher, fold, validate
from worker.ipuz.folding import fold_character
from worker.ipuz.patterns import unescape

seeded = settings(properties.seeded, max_examples=60)

MARKER = "Zq7marker"
SECRET_FIELDS = ["answer", "answers", "misses", "solution", "saved", "checksum", "guesses", "annotation", "explanation"]
SECRET_FIELDS += ["hints", "type", "tags", MATCH, ALTERNATES, "org.libipuz:quote", "spoiler", "com.example:x", MARKER]
KNOWN_FIELDS = [
    "cell",
    "cells",
    "style",
    "value",
    "number",
    "numbers",
    "continued",
    "location",
    "zones",
    "rect",
    "mark",
]
KNOWN_FIELDS += ["barred", "color", "block", "empty", "volatile", "date", "url", "Across", "direction", *SECRET_FIELDS]
KNOWN_FIELDS += ["choices", "randomize", "requiredanswers", "enumeration", "enumerations", "charset", "clue"]


def json_values(leaves, keys):
    return st.recursive(
        leaves, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=3), max_leaves=6
    )


any_json = json_values(
    st.none()
    | st.booleans()
    | st.integers(-2, 5)
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["#", "T", "1"]),
    st.sampled_from(KNOWN_FIELDS),
)
marked_json = json_values(
    st.sampled_from([MARKER, f"<{MARKER}>", f"{MARKER}\0", f"\\{MARKER}", f"({MARKER})"]),
    st.sampled_from([MARKER, MARKER.lower(), f"{MARKER}\0"]),
)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_is_valid_without_warnings(name):
    result = report(example(name))
    assert (result.kind, result.problems) == (name, ())


@pytest.mark.parametrize("name", EXAMPLES)
@seeded
@given(data=st.data())
def test_a_marker_in_a_secret_or_unknown_field_gets_nowhere(name, data):
    document = example(name)
    # The keys of a grid's `clues` are the public names of its lists, not fields.
    lists = None if name == "list" else document.get("clues")
    objects = [value for value in containers(document) if isinstance(value, dict) and value is not lists]
    for _ in range(data.draw(st.integers(1, 3))):
        objects[data.draw(st.integers(0, len(objects) - 1))][data.draw(st.sampled_from(SECRET_FIELDS))] = data.draw(
            marked_json
        )
    result = report(document, keep_extensions=frozenset({MATCH, ALTERNATES, "answer", "org.libipuz:quote"}))
    visible = repr(result) + (result.puzzle.public_form(None) if result.valid else "")
    assert MARKER.lower() not in visible.lower()


@pytest.mark.parametrize("name", [name for name in EXAMPLES if "solution" in example(name)])
def test_a_marker_in_the_solution_gets_nowhere(name):
    document = example(name)
    document["solution"] = [[f"{MARKER}{x}{y}" for x in range(len(row))] for y, row in enumerate(document["solution"])]
    assert MARKER not in repr(report(document)) + json.dumps(public(document))


@seeded
@given(answers=st.lists(marked_json, max_size=3), required=st.integers(-1, 4), miss=marked_json)
def test_a_marker_among_a_questions_answers_gets_nowhere(answers, required, miss):
    fields = {"answers": answers, "requiredanswers": required, "misses": {f"{MARKER}2": miss}, "enumeration": "3"}
    result = report(question(answer=f"{MARKER} 1.5", choices=["Other"], **fields))
    assert MARKER.lower() not in (repr(result) + (result.puzzle.public_form(None) if result.valid else "")).lower()


@pytest.mark.parametrize("name", EXAMPLES)
@seeded
@given(data=st.data())
def test_no_json_value_makes_validation_raise(name, data):
    document = example(name)
    places = list(containers(document))
    for _ in range(data.draw(st.integers(1, 3))):
        place = places[data.draw(st.integers(0, len(places) - 1))]
        keys = [*place, *KNOWN_FIELDS] if isinstance(place, dict) else range(len(place))
        place[data.draw(st.sampled_from(keys))] = data.draw(any_json)
    result = report(document)
    assert result.valid == all(problem.severity == "warning" for problem in result.problems)
    if result.valid:
        assert AnswerKey.loads(result.puzzle.key.dumps()) == result.puzzle.key
        assert Matcher(result.puzzle.key).guess("") == {"result": "incorrect"}
        assert len(result.puzzle.preview().clues) == len(result.puzzle.key.clues)


@seeded
@given(st.text(st.characters() | st.sampled_from('{}[]":,\\\ud800')))
def test_no_text_makes_validation_raise(text):
    assert validate(text).problems[0].severity == "error"


TAGS = [
    "b",
    "p",
    "a",
    "li",
    "ul",
    "table",
    "td",
    "button",
    "svg",
    "pre",
    "br",
    "script",
    "div",
    "img",
    'a href="https://e.com/<br>"',
]
FRAGMENTS = [f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")] + [
    "x",
    "&",
    "<",
    "&#13;",
    "\n",
    "\ufeff",
    "\xa0",
]


@settings(seeded, max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_sanitising_twice_equals_sanitising_once(markup):
    once = public(clue_list(intro=markup))["intro"]
    assert public(clue_list(intro=once))["intro"] == once


patterns = st.text(
    st.sampled_from("aeÉßı \t-'+\\\\`\u0301™🎉ﬁ한") | st.characters(codec="utf-8"), min_size=1, max_size=6
)


@settings(seeded, max_examples=300)
@given(st.lists(st.tuples(patterns, st.lists(patterns, max_size=2)), min_size=1, max_size=3))
def test_every_answer_and_alternate_solves_its_own_clue(written):
    document = clue_list(*({"answer": unescape(match), MATCH: match, ALTERNATES: others} for match, others in written))
    if report(document).valid:
        guess = matcher(document).guess
        for index, (match, others) in enumerate(written):
            for text in map(unescape, (match, *others)):
                assert guess(text)["clueId"] == guess(text, f"id{index}")["clueId"] == f"id{index}"


def test_the_ascii_shortcut_folds_as_the_long_way_does():
    text = "".join(map(chr, range(128)))
    assert fold(text) == "".join(map(fold_character, text))
