"""What would spoil a puzzle, what may be a slip, and what only looks like either."""

import json
import re

import pytest

from tests.ipuz.building import (
    ALTERNATES,
    ID,
    clue_list,
    crossword,
    example,
    matcher,
    nonogram,
    problems,
    public,
    question,
    report,
    stacked,
    with_first_clue,
)

PICTURE = '<img src="https://example.com/1.png">'
GIVEN = [[{"cell": 1, "value": "C"}, {"value": "A"}, {"cell": 2, "value": "T"}], [{"value": "O"}, "#", {"value": "O"}]]
LAST_ROW_GIVEN = [{"cell": 3, "value": "W"}, {"value": "O"}, {"value": "E"}]
BEASTS = ("HERON", "OTTER", "STOAT")


def beasts(*texts, **fields):
    texts = texts or ("Wader", "Swimmer", "Hunter")
    return stacked(*BEASTS, clues=[[number, text] for number, text in enumerate(texts, 1)], **fields)


def found(document):
    """Also holds every message to quoting no answer."""
    listed = report(document).problems
    assert not re.search(r"\b(lima|rimac|york|cat|cow|heron|otter|farm)\b", repr(listed), re.IGNORECASE)
    return [(problem.severity, problem.code, problem.path) for problem in listed]


@pytest.mark.parametrize(
    "hidden",
    [
        "<span hidden>Lima</span>",
        "<B HIDDEN>Li<b>m</b>Lima</B>",
        '<div style="DISPLAY : none !important"><div>x</div>Lima</div>',
        '<span style="visibility:hidden">Lima</span>',
        '<span style="opacity:0">Lima</span>',
        '<span style="font-size:0px">Lima</span>',
        '<span style="color:#000;background:black">Lima</span>',
        '<font color="white">Lima</font>',
        '<span style="color:#ffffff;background-color:transparent">Lima</span>',
        "<font color=FFFFFF>Lima</font>",
        '<span style="color: rgba(255, 255, 255, 1)">Lima</span>',
        '<span style="color: rgb(0 0 0 / 0.0)">Lima</span>',
        '<span style="color:#0000">Lima</span>',
        '<span style="background-color:black">Lima</span>',
        '<span style="color:#000000;background-color:rgb(0, 0, 0)">Lima</span>',
        '<span style="background:navy"><font color="navy">Lima</font></span>',
        '<span style="filter: blur(6px)">Lima</span>',
        '<span style="font-size:1px">Lima</span>',
        '<span style="transform:scale(0)">Lima</span>',
        '<span style="clip: rect(0, 0, 0, 0)">Lima</span>',
        "<tg-spoiler>Lima</tg-spoiler>",
        '<span class="spoiler_text">Lima</span>',
        '<span class="md-spoiler-text">Lima</span>',
        '<style>.a{display:none}</style><i class="a">Lima</i>',
        "<details>Lima</details>",
        "<template>Lima</template>",
        "<noscript>Lima</noscript>",
        "<svg><title>Lima</title></svg>",
        '<object data="a.png">Lima</object>',
    ],
)
def test_hidden_text_is_dropped_from_every_kind_with_a_warning(hidden):
    text = f"Before {hidden} after"
    for document in (
        clue_list({"clue": text, "answer": "Po"}),
        question(answer="Po", intro=text),
        crossword(title=text),
    ):
        assert re.search("Before +after", form := json.dumps(public(document)))
        assert "Lima" not in form
        assert "hidden-text-removed" in {code for _, code, _ in found(document)}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("a<details><summary>Show</summary>Lima</details>", "a<br/>Show"),
        ("<details open><summary>Show</summary>more</details>", "Show<br/>more"),
        ("a<span hidden>Lima", "a"),
        ("<ul><li hidden>Lima<li>b</ul>", "<ul><li>b</li></ul>"),
        ('<span aria-hidden="true" class="overflow-hidden" style="opacity:0.5">a</span>', "a"),
        ('<span style="color:white;background:navy">a</span>', "a"),
        ('<div style="background:black"><font color="white">a</font></div>', "a"),
        ('<font color="white"><span style="background:navy">a</span></font>', "a"),
        ('<span style="background:#000">Lima</span><span style="color:#000;background:none">a</span>', "a"),
        ('background music<font color="white">Lima</font>', "background music"),
        ('<span style="font-size:11pt;color:#000000;background-color:transparent">a</span>', "a"),
        ("List<Object> or <head> here", "List or  here"),
    ],
)
def test_what_a_browser_shows_is_kept(written, shown):
    assert public(clue_list(intro=written))["intro"] == shown


def test_hidden_text_in_a_grid_clues_answer_is_not_shown():
    document = with_first_clue({"answer": "Cat<i hidden>, or is it</i>"})
    assert matcher(document).guess("cat", "Across:1")["answer"] == "Cat"
    assert found(document) == [("warning", "hidden-text-removed", "/clues/Across/0/answer")]


@pytest.mark.parametrize(
    ("clue", "shown"),
    [
        ({"clue": 'What? <img src="https://example.com/1.png" alt="Two cats">'}, {"clue": "What?"}),
        ({"clue": 'What? <img src="https://example.com/1.png" alt="blackCat1">'}, {"clue": "What?"}),
        ({"clue": "Cat", "image": "https://example.com/1.png"}, {"clue": ""}),
        ({"clue": f"What?<span hidden>{PICTURE}</span>"}, {"clue": "What?", "image": None}),
        ({"enumeration": "CAT"}, {"enumeration": None}),
        ({"enumeration": "`C`A`T"}, {"enumeration": None}),
    ],
)
def test_a_grid_drops_what_would_show_a_clues_entry(clue, shown):
    published = public(with_first_clue(clue))["clues"]["Across"][0]
    assert {name: published.get(name) for name in shown} == shown
    assert [severity for severity, _, _ in found(with_first_clue(clue))] == ["warning"]


@pytest.mark.parametrize("fields", [{"enumeration": "Farm"}, {"enumerations": ["farm=4"]}])
def test_a_grid_drops_an_enumeration_that_spells_its_final_answer(fields):
    assert public(crossword(answer="Farm", **fields)) == public(crossword())


@pytest.mark.parametrize(
    ("document", "code", "path"),
    [
        *(
            (clue_list({ID: name, "answer": "New York"}), "answer-given-away", f"/clues/Clues/0/{ID}")
            for name in ("newyork", "NewYork", "q1-new-york", "7newYork", "4b0f6c52-8a3e-4d1a-new-york")
        ),
        (
            clue_list({ID: "rimac", "answer": "Lima", ALTERNATES: ["Rimac"]}),
            "answer-given-away",
            f"/clues/Clues/0/{ID}",
        ),
        (with_first_clue({ID: "1a-cat"}), "answer-given-away", f"/clues/Across/0/{ID}"),
        (clue_list({"answer": "1984", "enumeration": "1984"}), "answer-given-away", "/clues/Clues/0/enumeration"),
        (clue_list({"answer": "Lima", "enumeration": "`L`i`m`a0"}), "answer-given-away", "/clues/Clues/0/enumeration"),
        (question(answer="Lima", enumeration="Lima"), "answer-given-away", "/enumeration"),
        (crossword(puzzle=[*GIVEN, LAST_ROW_GIVEN]), "grid-given-away", "/puzzle"),
        (crossword(puzzle=[list("CAT"), list("O#O"), list("WOE")]), "grid-given-away", "/puzzle"),
        (nonogram(" # ", "###"), "grid-given-away", "/puzzle"),
        (beasts(notes="1 Heron, 2 otter"), "entries-given-away", "/notes"),
        (crossword(intro="Cat, cow, woe"), "entries-given-away", "/intro"),
        (beasts("Otter", "Stoat (5)", "Heron"), "entries-given-away", "/clues/Across"),
        (beasts(*(f"A beast, namely {name}" for name in BEASTS)), "entries-given-away", "/clues/Across"),
        (stacked(*BEASTS, clues=list(BEASTS), fakeclues=True), "entries-given-away", "/clues/Across"),
        (crossword(solution=[list("CAT"), list("?#?"), list("WOE")]), "placeholder-solution", "/solution/1/0"),
        (crossword(solution=[list("AAA")] * 3), "placeholder-solution", "/solution"),
        (question(answer="Lima", choices=["Quito"]), "choices-disagree", "/choices"),
        (question(answer="1.5", choices=["15", "1/5", "2"]), "choices-disagree", "/choices"),
        (clue_list({"clue": PICTURE, "answer": "Po"}), "empty-clue", "/clues/Clues/0/clue"),
        (question(answer="Lima", intro=f"<p>{PICTURE}</p>"), "empty-clue", "/intro"),
        (with_first_clue({"clue": None, "image": "1.png"}), "empty-clue", "/clues/Across/0"),
    ],
)
def test_what_surely_spoils_a_puzzle_is_an_error_that_leaves_a_live_one_playable(document, code, path):
    assert [problem for problem in found(document) if problem[0] == "error"] == [("error", code, path)]
    assert (report(document).puzzle, report(document).playable is not None) == (None, True)


@pytest.mark.parametrize(
    ("document", "code", "path"),
    [
        (clue_list("<i>Lima</i>"), "markup-in-answer", "/clues/Clues/0/answer"),
        (clue_list({"answer": "A &amp; B", ALTERNATES: ["A and B"]}), "markup-in-answer", "/clues/Clues/0/answer"),
        (question(answer="Caf&eacute;"), "markup-in-answer", "/answer"),
        (crossword(answer="<b>Farm</b>"), "markup-in-answer", "/answer"),
        (question(answer="Itâ€™s"), "wrong-encoding", "/answer"),
        (question(answer="Caf\ufffd"), "wrong-encoding", "/answer"),
        (crossword(solution=[["Ã‡", "A", "T"], list("O#O"), list("WOE")]), "wrong-encoding", "/solution/0/0"),
        (question(answer="Hawaiʻi"), "letter-does-not-fold", "/answer"),
        (crossword(answer="№ 5"), "symbol-folds", "/answer"),
        (crossword(puzzle=[[1, {"value": "U"}, 2], [0, "#", 0], [3, 0, 0]]), "given-differs", "/puzzle/0/1"),
        (crossword(puzzle=[*GIVEN, [3, 0, 0]]), "grid-given-away", "/puzzle"),
        (with_first_clue({"image": "https://example.com/my%20Cat2.png?s=1"}), "answer-given-away", "/clues/Across/0"),
        (with_first_clue({"clue": "Pet (2,2)"}), "enumeration-disagrees", "/clues/Across/0"),
        (clue_list({"clue": "Of Peru (5)", "answer": "Lima"}), "enumeration-disagrees", "/clues/Clues/0/clue"),
        (question(intro="Of Peru (5)", answer="Lima"), "enumeration-disagrees", "/intro"),
        (with_first_clue({"clue": "Chaser of 1- and 3-Down"}), "missing-reference", "/clues/Across/0"),
        (with_first_clue({"clue": "See 9"}), "missing-reference", "/clues/Across/0"),
        (with_first_clue({"references": [{"direction": "Down", "number": 3}]}), "missing-reference", "/clues/Across/0"),
        (clue_list({"clue": "Upstream of clue 2", "answer": "Po"}), "missing-reference", "/clues/Clues/0/clue"),
        (question(answers=["Lima", "Po"], choices=["Po"]), "choices-disagree", "/answers/0"),
    ],
)
def test_what_may_be_a_slip_gets_a_warning(document, code, path):
    assert found(document) == [("warning", code, path)]


def test_two_clues_that_hold_their_own_answers_get_a_warning_each():
    document = stacked("HERON", "OTTER", clues=[[1, "A test clue for heron"], [2, "A test clue for otter"]])
    assert found(document) == [("warning", "answer-given-away", f"/clues/Across/{index}") for index in (0, 1)]


@pytest.mark.parametrize(
    "document",
    [
        clue_list({ID: "4b0f6c52-8a3e-4d1a-9f0e-2c7d1ace9b31", "answer": "Ace"}),
        clue_list({ID: "climate", "answer": "Lima"}),
        stacked("DOWN", "SNOW", clues=[{ID: f"down-{n}", "number": n, "clue": "Soft stuff"} for n in (1, 2)]),
        clue_list({"answer": "1 1 1", "enumeration": "1 1 1"}),
        clue_list("AT&T", "São Tomé", {"answer": "Hawaiʻi", ALTERNATES: ["Hawaii"]}),
        beasts(notes="With thanks to the otter sanctuary."),
        beasts("Heron", "Otter", "Stoat", **{"us.puzzling:wordlist": True}),
        stacked("12", "24", "36", clues=[[1, "36 - 24"], [2, "12 + 12"], [3, "12 + 24"]]),
        stacked("12", "36", clues=[[1, "36 ÷ 3"], [2, "12 * 3"]]),
        stacked("WHO?", clues=[[1, "Query"]], charset="HOW?"),
        stacked("WHO?", clues=[[1, "Query"]]) | {"puzzle": [[1, 0, 0, {"value": "?"}]]},
        example("color-nonogram") | {"dimensions": {"width": 2, "height": 2}, "puzzle": [[None, "G"], ["B", "G"]]},
        nonogram(" #.", "###"),
        with_first_clue({"clue": "Note (1) / Preposition (2)"}),
        with_first_clue({"clue": "Film (1998)"}),
        with_first_clue({"clue": "2 down, 9 to go, unlike 3-Across"}),
        with_first_clue({"image": "https://cat.example.com/location.png"}),
    ],
)
def test_what_only_looks_like_a_fault_gets_no_problem(document):
    assert problems(document) == []


def test_a_public_nonogram_is_told_from_an_unknown_kind():
    assert problems(public(nonogram("#."))) == [("missing-solution", "/kind")]
