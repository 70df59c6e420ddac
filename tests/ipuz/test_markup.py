import pytest

from tests.ipuz.building import clue_list, codes, crossword, public


@pytest.mark.parametrize(
    ("written", "clean", "warnings"),
    [
        ("a<br>b<BR />c", "a<br/>b<br/>c", set()),
        ("1 < 2 & <b>so", "1 &lt; 2 &amp; <b>so</b>", set()),
        ('<b title="x" lang="en">y</b>', "<b>y</b>", {"markup-removed"}),
        ("x<!-- note -->", "x", {"markup-removed"}),
        ("x<y", "x&lt;y", set()),
        ("x<y isn't <b>z's</b>", "x&lt;y isn't <b>z's</b>", set()),
        ("a </b c", "a &lt;/b c", set()),
        ("x<!-- <b>note</b> -->", "x", {"markup-removed"}),
        ("x<!-- a < note", "x", {"markup-removed"}),
        ('<b title="a<note">y</b>', "<b>y</b>", {"markup-removed"}),
        ("<script>if (a<b) note()</script>y", "y", {"markup-removed"}),
        ("<div>a</div>\n<div><h1>b</h1></div>c", "a<br/>b<br/>c", {"markup-removed"}),
        ("<h2>a</h2><p>b</p><hr>c", "a<p>b</p>c", {"markup-removed"}),
        ("<table><tr><td>a<td>b<tr><td>c</table>", "a b<br/>c", {"markup-removed"}),
        ('a <img src="https://example.com/a.png">', "a ", {"markup-removed"}),
        ('<a href="https://example.com/?a=1&b=2">y</a>', '<a href="https://example.com/?a=1&amp;b=2">y</a>', set()),
        ('<a href="javascript:go()">y</a>', "<a>y</a>", {"unsafe-url"}),
    ],
)
def test_html_is_sanitised_and_every_loss_is_reported(written, clean, warnings):
    assert public(clue_list(intro=written))["intro"] == clean
    assert codes(clue_list(intro=written)) == warnings


def test_a_grid_keeps_only_inline_tags():
    assert public(crossword(intro='<p><a href="https://example.com"><i>x</i></a></p>'))["intro"] == "<i>x</i>"


@pytest.mark.parametrize(
    "hostile",
    [
        "<span>" * 8_000,
        "<b " + " ".join(f"a{n}" for n in range(50_000)) + ">",
        "".join(f"<p><b x={n}>" for n in range(1_000)) + "<p>x" * 1_000,
    ],
    ids=["nested", "attributes", "reopened"],
)
def test_markup_that_is_costly_to_parse_is_refused(hostile):
    assert codes(clue_list(intro=hostile)) == {"html-too-complex"}
