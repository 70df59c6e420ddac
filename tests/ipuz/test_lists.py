import pytest

from tests.ipuz.building import ALTERNATES, ID, MATCH, clue_list, codes, example, problems, public, puzzle, report
from worker.ipuz import MAX_CLUES, IdSource, TrackedClue
from worker.ipuz.enumerations import show_enumeration


def test_the_public_form_is_the_full_form_without_its_secrets():
    expected = example("list") | {"date": "03/05/2027"}
    del expected["misses"], expected["explanation"]
    expected["clues"]["Clues"] = [
        {name: clue[name] for name in (ID, "clue", "enumeration")} for clue in expected["clues"]["Clues"]
    ]
    assert public(example("list")) == expected


def test_no_day_means_no_date():
    assert '"date"' not in puzzle(clue_list(date="01/02/2003")).public_form(None)


def test_clues_are_tracked_with_their_place():
    assert puzzle(clue_list("Po", "Oder")).tracked_clues[1] == TrackedClue("id1", "/clues/Clues/1", IdSource.AUTHOR)


def test_explanations_are_public_only_on_request():
    form = public(clue_list({"answer": "Po", "explanation": "Short."}, explanation="Wet."), keep_explanations=True)
    assert (form["explanation"], form["clues"]["Clues"][0]["explanation"]) == ("Wet.", "Short.")


def test_a_kept_extension_is_public_but_never_a_secret_field():
    extra = {"com.example:theme": {"tint": "blue", "answer": "Po"}, ALTERNATES: ["Po"], "wordspace": "Po"}
    document = clue_list({"answer": "Po", MATCH: "P\\o"}, volatile={"com.example": "", "org.other:Po": ""}, **extra)
    form = public(document, keep_extensions=frozenset({*extra, MATCH, "answer"}))
    assert form["com.example:theme"] == {"tint": "blue"}
    assert form["volatile"] == {"us.puzzling": "", "com.example": ""}
    assert "Po" not in str(form)
    assert MATCH not in str(form)


def test_a_misspelt_field_gets_a_suggestion():
    [problem] = report(clue_list({"answer": "Po", "us.puzzling:alternate": ["Padus"]})).problems
    assert problem.path == "/clues/Clues/0/us.puzzling:alternate"
    assert f'"{ALTERNATES}"?' in problem.message


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ({"answer": "Łódź"}, {"letter-does-not-fold"}),
        ({"answer": "Łódź", ALTERNATES: ["Lodz"]}, set()),
        ({"answer": "Москва"}, set()),
        ({"answer": "-40"}, {"symbol-ignored"}),
        ({"answer": "C#"}, {"symbol-ignored"}),
        ({"answer": "C++", MATCH: "C\\++"}, set()),
        ({"answer": "Catch-22"}, set()),
        ({"answer": "1/2"}, {"symbol-ignored"}),
        ({"answer": "½"}, {"symbol-ignored"}),
        ({"answer": "3.5", MATCH: "3\\.5"}, set()),
        ({"answer": "St. 5"}, set()),
        ({"answer": "पानी"}, {"mark-ignored"}),
        ({"answer": "पानी", MATCH: "प\\ान\\ी"}, set()),
        ({"answer": "ガラス", MATCH: "\\ガラス"}, set()),
        ({"answer": "한국"}, set()),
        ({"answer": "Αθήνα"}, set()),
        ({"answer": "A–Z", MATCH: "A\\–Z"}, {"dash-required"}),
        ({"answer": "A-Z", MATCH: "A\\-Z", ALTERNATES: ["A\\–Z"]}, set()),
        ({"answer": "we'll", MATCH: "we\\'ll"}, {"apostrophe-required"}),
        ({"answer": "we'll", MATCH: "we\\'ll", ALTERNATES: ["we\\’ll"]}, set()),
        ({"answer": "Five o'clock", "enumeration": "4 1'5"}, set()),
        ({"answer": "Five o'clock", "enumeration": "4 6"}, set()),
        ({"answer": "Five o'clock", "enumeration": "10;2"}, set()),
        ({"answer": "Five o'clock", "enumeration": "6 4"}, {"enumeration-disagrees"}),
        ({"answer": "Cafe\u0301", MATCH: "Caf\\é", "enumeration": 4}, set()),
        ({"answer": "Po", "enumeration": "two"}, {"bad-enumeration"}),
        ({"answer": "Po", "enumeration": True}, {"wrong-type"}),
        ({"answer": "Po", ALTERNATES: ["?!"]}, {"unmatchable-answer"}),
        ({"answer": "o" * 1001}, {"answer-too-long"}),
        ({"answer": "Po", "clue": " "}, {"empty-clue"}),
        ({"answer": "Rio Grande", "clue": "The <b>RÍO</b> grande's name"}, {"answer-given-away"}),
        ({"answer": "Oder", ID: "oder"}, {"answer-given-away"}),
        ({"answer": "Oder", "clue": '<a href="https://example.com/Oder">Map</a>'}, {"answer-given-away"}),
        ({"answer": "Oder", "clue": "A modern border"}, set()),
    ],
)
def test_authors_hear_of_what_would_trip_solvers(clue, expected):
    assert codes(clue_list(clue)) == expected


@pytest.mark.parametrize("name", ["title", "difficulty", "copyright", "origin", "com.example:theme"])
def test_any_public_text_can_give_an_answer_away(name):
    document = clue_list("Oder", explanation="The Oder.", **{name: "By the Oder"})
    found = problems(document, keep_explanations=True, keep_extensions=frozenset({name}))
    assert found == [("answer-given-away", f"/{name}")]


def test_a_miss_that_cannot_show_is_named_by_its_number():
    found = report(clue_list("Po", misses={"Rhine": "a", "?": "b", "RHINE": "c", "p.o.": "d"})).problems
    assert [(problem.code, problem.path, problem.message[:6]) for problem in found] == [
        ("miss-never-matches", "/misses", "Miss 2"),
        ("miss-never-matches", "/misses", "Miss 3"),
        ("miss-solves", "/misses", "Miss 4"),
    ]


def test_a_collision_is_reported_once_at_the_later_clue():
    assert problems(clue_list("Po", "Oder", "P.O.")) == [("answers-collide", "/clues/Clues/2/answer")]


def test_hundreds_of_emoji_answers_do_not_collide():
    emoji = map(chr, range(0x1F400, 0x1F500))
    assert codes(clue_list(*({"answer": symbol, MATCH: "\\" + symbol} for symbol in emoji))) == set()


def test_patterns_that_no_hash_tells_apart_are_bounded():
    assert "too-many-lookalikes" in codes(clue_list(misses={"a" + "\\!" * n: "No." for n in range(1, 70)}))


def test_the_clue_limit_is_exact():
    answers = [f"w{n}" for n in range(MAX_CLUES)]
    assert codes(clue_list(*answers)) == set()
    assert codes(clue_list(*answers, "more")) == {"too-many-clues"}


def test_a_public_form_must_fit_one_request():
    assert codes(clue_list(notes="&" * 200_000)) == {"public-form-too-large"}


@pytest.mark.parametrize(
    ("written", "style", "shown"),
    [
        ("5 1'5 6", "count", "(5, 1'5, 6)"),
        ("*3 +0", "count", "(3, ?)"),
        ("9;2", "count", "(9; 2 words)"),
        ("1-2 2", "blanks", "_ - _ _   _ _"),
    ],
)
def test_an_enumeration_is_shown_in_its_style(written, style, shown):
    assert show_enumeration(written, style) == shown
