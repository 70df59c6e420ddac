"""`show`, `approve` and `decline`."""

import json
import re

import pytest

from deploy.local_network import ROOT
from tests.support.author import QUESTION, operator_of
from tests.support.events import approve
from tests.support.puzzles import ahead, clue, invalid_record, leaked, record, sealed_record, text
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


@pytest.fixture
async def editor(site):
    return operator_of(site, await site.start({"authors.review": [site.author.did]}))


async def stored(editor, fields, rkey="p"):
    """Writes a record, and returns its URI once the worker has this version of it."""

    async def latest_cid():
        return (await editor.worker.status(editor.site.uri(rkey))).get("latestCid")

    before = await latest_cid()
    uri = await editor.account.put(rkey, fields)

    async def has_changed():
        return await latest_cid() != before

    await eventually(has_changed)
    return uri


@pytest.mark.scripted(False)
@pytest.mark.installed
async def test_a_script_cannot_approve_a_revision_without_naming_it(site, editor):
    await stored(editor, record("Reviewed"))
    uri = await stored(editor, record("Swapped"))
    status, out, err = await site.command("approve", uri)
    assert (status, out, err.count("\n"), "--cid" in err, leaked(err)) == (2, "", 1, True, [])
    assert await editor.worker.state(uri) == "pending"


@pytest.mark.scripted(False)
async def test_a_terminal_is_shown_the_revision_and_approves_only_that_one(site, editor):
    clues = [clue("a", 'Of <a href="https://example.com/spam">Peru</a>', "Lima", explanation="Rude\u202e")]
    uri = await stored(editor, record("First", clues=clues))
    status, screen = await editor.is_asked("approve", uri, answer="n")
    shown = ("title: First", "Of Peru → Lima", "https://example.com/spam", "Rude\\u202e", "That is in Mali.", "at once")
    assert (status, [part for part in shown if part not in screen]) == (1, [])

    async with editor.terminal("approve", uri) as terminal:
        await terminal.shows(QUESTION)
        await stored(editor, sealed_record(site.keys, site.author.did))
        await terminal.answer(QUESTION, "y")
        assert (await terminal.status(), "not the latest revision" in terminal.screen) == (1, True)
    assert await editor.worker.state(uri) == "pending"

    status, screen = await editor.is_asked("approve", uri, answer="y")
    assert (status, "Ouagadougou / Wagadugu" in screen, await site.shown(uri)) == (0, True, ["Capitals", "Capitals"])


async def test_a_grid_is_drawn_for_review_and_a_revision_with_errors_is_not_offered(editor):
    uri = await stored(editor, record() | {"ipuz": (ROOT / "examples/crossword.ipuz").read_text("utf-8")})
    _, screen = await editor.is_asked("approve", uri, answer="n")
    assert ("┼" in screen, "→ CAMEO" in screen) == (True, True)
    await stored(editor, invalid_record())
    async with editor.terminal("approve", uri) as terminal:
        assert (await terminal.status(), "has errors" in terminal.screen) == (1, True)


async def test_the_list_of_pending_puzzles_has_those_of_any_day(site, editor):
    assert (await site.command("list", "--state", "pending"))[1] == "No puzzle waits for approval.\n"
    for rkey, days in (("past", -3), ("soon", 2), ("far", 90)):
        await stored(editor, record(at=ahead(days=days)), rkey)
    for window, expected in (((), ["past", "soon", "far"]), (("--days", "14"), ["soon"])):
        _, out, _ = await site.command("list", "--state", "pending", "--json", *window)
        assert [puzzle["rkey"] for day in map(json.loads, out.splitlines()) for puzzle in day["puzzles"]] == expected
    _, *rows = (await site.command("list", "--state", "pending"))[1].splitlines()
    assert ["  pending  " in row for row in rows] == [True] * 3


async def test_show_gives_the_latest_or_the_live_revision_with_its_answers(site, editor):
    await approve(editor.worker, uri := await stored(editor, record("Approved")))
    await site.shows(uri, "Approved")
    await stored(editor, sealed_record(site.keys, site.author.did, text("Edited\u202e")))
    found = await editor.worker.status(uri)
    status, out, err = await site.command("show", "p")
    shown = (f"cid: {found['latestCid']}", "title: Edited\\u202e", "→ Ouagadougou / Wagadugu")
    assert (status, err, [part for part in shown if part not in out]) == (0, "", [])

    live = json.loads((await site.command("show", uri, "--live", "--json"))[1])
    assert (live["cid"], live["title"], live["ipuz"]) == (found["liveCid"], "Approved", text("Approved"))
    assert [(each["id"], each["answer"]) for each in live["clues"]] == [("a", "Ouagadougou"), ("b", "Thimphu")]


async def test_show_draws_a_grid_and_gives_the_problems_of_a_broken_revision(site, editor):
    uri = await stored(editor, record() | {"ipuz": (ROOT / "examples/crossword.ipuz").read_text("utf-8")})
    (_, out, _), (_, as_json, _) = await site.command("show", uri), await site.command("show", uri, "--json")
    assert ("┼" in out, "\n".join(json.loads(as_json)["grid"]) in out, "→ CAMEO" in out) == (True, True, True)
    for broken in (invalid_record(), record() | {"ipuz": "{"}, {"publishAt": "soon"}):
        await stored(editor, broken)
        codes = [problem["code"] for problem in (await editor.worker.status(uri))["problems"]]
        status, out, _ = await site.command("show", uri)
        assert (status, codes != [], [code for code in codes if code not in out]) == (0, True, [])
    assert [(await site.command("show", *asked))[0] for asked in ((uri, "--live"), (site.uri("x"),))] == [1, 1]


async def test_show_hides_no_text_that_the_author_has_put_in_the_public_form(site, editor):
    puzzle = json.loads((ROOT / "examples/crossword.ipuz").read_text("utf-8"))
    style = {"imagebg": "https://pics.example/rude1.png", "mark": {"TR": "rude2"}, "label": "rude3"}
    puzzle["puzzle"][0][1] = {"cell": "a long rude4", "style": style}
    puzzle["clues"]["Zones:rude5"] = [
        {"number": "rude6", "label": "rude7", "clue": "Odd", "image": "https://pics.example/rude8.png"}
    ]
    uri = await stored(editor, record() | {"ipuz": json.dumps(puzzle)})
    public = (await editor.worker.get("getPuzzle", uri=uri, revision="latest")).json()["ipuz"]
    _, out, _ = await site.command("show", uri)
    assert [set(re.findall(r"rude\d", text)) for text in (public, out)] == [{f"rude{n}" for n in range(1, 9)}] * 2


@pytest.mark.scripted(False)
@pytest.mark.installed
async def test_decline_refuses_the_revision_that_show_names(site, editor):
    uri = await stored(editor, record())
    cid = json.loads((await site.command("show", uri, "--json"))[1])["cid"]
    for expected, given_cid, note in ((1, "bafyother", "Why"), (2, cid, " ")):
        status, out, err = await site.command("decline", uri, "--cid", given_cid, "--note", note)
        assert (status, out, err.count("\n")) == (expected, "", 1)

    status, out, _ = await site.command("decline", uri, "--cid", cid, "--note", "Dull\x1b[2J")
    assert (status, out.splitlines()[-1]) == (0, "The site's editor declined it.")
    assert "error declined at /: Dull\\x1b[2J" in (await site.command("show", uri))[1]
    assert (await site.command("approve", uri, "--cid", cid))[1].splitlines()[-1] == "It is live."
    status, _, err = await site.command("decline", uri, "--cid", cid, "--note", "Dull")
    assert (status, "`takedown`" in err, "It is live." in err) == (1, True, True)
