import pytest

from tests.ipuz.building import crossword, matcher


def word(cells, **fields):
    puzzle = [[1] + [0] * (len(cells) - 1)]
    return matcher(crossword(puzzle=puzzle, solution=[list(cells)], clues={"Across": [[1, "?"]]}, **fields))


@pytest.mark.parametrize(
    ("cells", "charset", "right", "wrong"),
    [
        ("AÑO", "AÑO", ["año", "an\u0303o", "áñó"], ["ano", "ańo"]),
        ("ANO", "an\u0303o", ["ano", "ańo"], ["año"]),
        ("AÑO", "ANO", ["año", "ano"], []),
        ("ÅR", "ÅÄÖ", ["år", "\u212br"], ["ar", "är"]),
        ("МОЙ", "ИЙ", ["мой"], ["мои"]),
        ("ЁЖ", "", ["еж"], []),
        ("CẤP", "Â", ["cấp", "câp"], ["cáp"]),
        ("İKİ", "Iİ", ["iki", "İKİ"], []),
        ("ΦΩΣ", "", ["φώς"], []),
        ("שלום", "", ["שָׁלוֹם"], []),
        ("كتب", "", ["كَتَبَ"], []),
        (["पा", "नी"], "", ["पानी"], ["पेन", "पन"]),
        ("पानी", "", ["पानी"], ["पन"]),
        ("ガラス", "", ["ガラス", "ｶﾞﾗｽ", "カ゛ラス"], ["カラス"]),
        (["ป่", "า"], "", ["ป่า"], ["ปา", "ป้า"]),
        ("葛1", "", ["葛\U000e01001\ufe0f\u20e3"], []),
    ],
)
def test_a_mark_counts_if_the_charset_lists_it_or_the_script_needs_it(cells, charset, right, wrong):
    grid = word(cells, charset=charset)
    assert [text for text in right + wrong if grid.guess(text, "Across:1")["result"] == "correct"] == right


def test_a_mark_counts_in_cells_final_answers_and_misses_too():
    grid = word("AÑO", answer="Caña", misses={"Cana": "Grey."}, **{"org.libipuz:charset": ["Ñ", "LL"]})
    assert [grid.check_solution([list(text)])["solved"] for text in ("año", "ano")] == [True, False]
    assert grid.check_cells([list("án ")])["wrong"] == [[1, 0]]
    assert [grid.guess(text)["result"] for text in ("CAÑA", "cana")] == ["correct", "miss"]
    assert grid.folded("¡CÁÑA!") == "caña"
