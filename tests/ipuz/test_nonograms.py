import itertools
import random

import pytest

from tests.ipuz.building import codes, matcher, nonogram, problems, public
from worker.ipuz.kinds.line_logic import undecided_cells
from worker.ipuz.solutions import PictureSolution

STYLES = {"R": {"color": "#ff0000"}, "B": {"color": "#0000ff"}}


def solves(document, *rows):
    return matcher(document).check_solution([[cell.strip(".") for cell in row] for row in rows])["solved"]


def test_the_public_form_has_clues_in_place_of_the_picture():
    assert public(nonogram("## #", "....")) == {
        "version": "http://ipuz.org/v2",
        "kind": ["https://puzzling.us/ipuz/nonogram#1"],
        "dimensions": {"width": 4, "height": 2},
        "us.puzzling:rowclues": [[{"count": 2}, {"count": 1}], []],
        "us.puzzling:columnclues": [[{"count": 1}], [{"count": 1}], [], [{"count": 1}]],
        "us.puzzling:omitted": [[2, 0]],
        "volatile": {"us.puzzling": ""},
        "date": "03/05/2027",
    }


def test_colours_need_no_gap_and_must_be_right():
    document = nonogram("RRB", styles=STYLES)
    assert public(document)["us.puzzling:rowclues"] == [[{"count": 2, "style": "R"}, {"count": 1, "style": "B"}]]
    assert public(document)["styles"] == STYLES
    assert [solves(document, row) for row in ("RRB", "RBB", "###")] == [True, False, False]


def test_any_picture_that_fits_the_clues_is_a_solution():
    document = nonogram("#.", ".#")
    assert solves(document, ".#", "#.")
    assert not solves(document, "##", "..")


def test_an_omitted_cell_is_ignored():
    assert solves(nonogram("# #."), "###.")


@pytest.mark.parametrize(("row", "code"), [("..", "missing-solution"), ("#x", "bad-picture-cell")])
def test_a_picture_that_cannot_be_played_is_refused(row, code):
    assert codes(nonogram(row)) == {code}


@pytest.mark.parametrize("uri", ["https://libipuz.org/colornonogram#1", "http://libipuz.org/nonogram/colornonogram#1"])
def test_a_colour_without_a_style_is_left_to_the_site(uri):
    assert problems(nonogram("x#", kind=[uri])) == [("undefined-style", "/styles/x")]


def test_problems_do_not_draw_a_picture_made_with_the_wrong_marker():
    assert problems(nonogram(".x.", "xxx")) == [("bad-picture-cell", "/puzzle/0/1")]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [(["#.", ".#"], {"not-line-solvable"}), (["R.", ".B"], set()), (["# ", ".#"], set())],
    ids=["two solutions", "told apart by colour", "told apart by an omitted cell"],
)
def test_a_picture_that_line_logic_cannot_finish_gets_a_warning(rows, expected):
    assert codes(nonogram(*rows, styles=STYLES)) == expected


def undecided_by_trying_every_line(picture, omitted):
    def runs(line):
        return [(colour, len(list(cells))) for colour, cells in itertools.groupby(line) if colour]

    height, width = len(picture), len(picture[0])
    options = {(x, y): {""} if (x, y) in omitted else {"", "R", "B"} for x in range(width) for y in range(height)}
    lines = [[(x, y) for x in range(width)] for y in range(height)] + [
        [(x, y) for y in range(height)] for x in range(width)
    ]
    before = None
    while options != before:
        before = dict(options)
        for line in lines:
            wanted = runs(picture[y][x] for x, y in line)
            fits = [each for each in itertools.product(*map(options.get, line)) if runs(each) == wanted]
            options |= dict(zip(line, map(set, zip(*fits, strict=True)), strict=True))
    return sum(len(colours) > 1 for colours in options.values())


def test_line_logic_finds_what_trying_every_line_finds():
    chance, counts = random.Random(1), []
    for _ in range(80):
        colours = chance.choice([["", "", "R"], ["", "R", "R"], ["", "", "", "R", "B"]])
        width, height = chance.randint(1, 6), chance.randint(2, 5)
        omitted = frozenset({(chance.randrange(width), chance.randrange(height))})
        solution = PictureSolution.of([chance.choices(colours, k=width) for _ in range(height)], omitted)
        counts.append(undecided_cells(solution).left_open)
        assert counts[-1] == undecided_by_trying_every_line(solution.picture, omitted)
    assert min(counts) == 0 < max(counts)


@pytest.mark.parametrize(("colours", "width", "height"), [(".#", 4, 3), (".RB", 3, 3)])
def test_a_cell_is_wrong_only_if_no_solution_has_it_and_always_if_all_solutions_agree_on_another(
    colours, width, height
):
    pictures = {}
    for cells in itertools.product(colours, repeat=width * height):
        rows = ["".join(cells[y * width : (y + 1) * width]) for y in range(height)]
        solution = PictureSolution.of([[cell.strip(".") for cell in row] for row in rows], frozenset())
        pictures.setdefault((solution.rows, solution.columns), []).append(rows)
    ambiguous = [alike for alike in pictures.values() if len(alike) > 1]
    for alike in random.Random(1).sample(ambiguous, 100):
        check = matcher(nonogram(*alike[0], styles=STYLES)).check_cells
        options = {(x, y): {rows[y][x] for rows in alike} for y in range(height) for x in range(width)}
        for colour in colours[1:]:
            wrong = set(map(tuple, check([[colour] * width] * height)["wrong"]))
            ruled_out = {point for point, seen in options.items() if colour not in seen}
            assert {point for point in ruled_out if len(options[point]) == 1} <= wrong <= ruled_out


def test_nothing_is_claimed_of_a_picture_that_takes_too_long():
    chance = random.Random(1)
    rows = ["".join(chance.choices("#.", [3, 1], k=200)) for _ in range(200)]
    solution = PictureSolution.of([[cell.strip(".") for cell in row] for row in rows], frozenset())
    assert undecided_cells(solution).left_open is None
    assert codes(nonogram(*rows)) == set()


def test_a_final_answer_in_the_title_is_given_away():
    assert problems(nonogram("#", title="A dot", answer="Dot")) == [("answer-given-away", "/title")]
