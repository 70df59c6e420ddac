import pytest

from tests.ipuz.building import codes, matcher, nonogram, problems, public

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
    assert solves(nonogram("# #"), "###")


@pytest.mark.parametrize(("row", "code"), [("..", "missing-solution"), ("#x", "bad-picture-cell")])
def test_a_picture_that_cannot_be_played_is_refused(row, code):
    assert codes(nonogram(row)) == {code}


@pytest.mark.parametrize("uri", ["https://libipuz.org/colornonogram#1", "http://libipuz.org/nonogram/colornonogram#1"])
def test_a_colour_without_a_style_is_left_to_the_site(uri):
    assert problems(nonogram("x#", kind=[uri])) == [("undefined-style", "/styles/x")]


def test_problems_do_not_draw_a_picture_made_with_the_wrong_marker():
    assert problems(nonogram(".x.", "xxx")) == [("bad-picture-cell", "/puzzle/0/1")]
