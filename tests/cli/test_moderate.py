"""`approve` and `takedown`."""

import pytest

from deploy.local_network import ROOT
from tests.support.author import QUESTION, operator_of
from tests.support.front import answering
from tests.support.puzzles import clue, invalid_record, leaked, record, sealed_record
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


async def test_each_command_returns_once_the_outputs_have_followed(site):
    worker = await site.start({"authors.review": [site.author.did]})
    await worker.reaches(uri := await site.author.put("p", record()), "pending")
    status, _, err = await site.command("approve", uri, "--cid", "bafyother")
    assert (status, "not the latest revision" in err) == (1, True)

    status, out, _ = await site.command("approve", uri, "--cid", (await worker.status(uri))["latestCid"])
    assert (status, out.splitlines()[-1], await site.shown(uri)) == (0, "It is live.", ["Capitals", "Capitals"])
    assert (await site.command("takedown", site.author.did, "--note", "Spam\x1b[2J"))[0] == 0
    assert await site.shown(uri) == [None, None]
    assert "Spam\\x1b[2J" in (await site.command("status", uri))[1]
    assert f"{site.author.did} stays down" in (await site.command("takedown", uri, "--undo"))[1]
    assert (await site.command("takedown", site.author.did, "--undo"))[0] == 0
    assert await site.shown(uri) == ["Capitals", "Capitals"]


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


async def test_requests_made_while_no_worker_runs_hold_when_one_starts(site):
    worker = await site.start({"authors.review": [site.author.did]})
    await worker.reaches(uri := await site.author.put("p", record()), "pending")
    cid = (await worker.status(uri))["latestCid"]
    await worker.stop()
    assert "No worker is publishing" in (await site.command("approve", uri, "--cid", cid))[1]
    status, out, _ = await site.command("takedown", site.uri("unknown"))
    assert (status, "holds if one appears" in out) == (0, True)

    worker = await site.start()
    await site.shows(uri, "Capitals")
    await worker.reaches(await site.author.put("unknown", record()), "withdrawn")


async def test_a_takedown_that_an_output_has_not_followed_fails_and_says_so(site):
    await site.start()
    uri = await site.publish()
    site.front.rules["repo.applyWrites"] = site.front.rules["repo.deleteRecord"] = answering(503)
    status, _, err = await site.command("takedown", uri)
    assert (status, "held up" in err) == (1, True)


async def test_bad_input_gets_one_line(site):
    await site.start()
    for expected, *arguments in (
        (2, "takedown", "not a subject"),
        (2, "takedown", f"https://app.example/profile/{site.author.did}/post/3k"),
        (2, "takedown", site.uri("p").replace(".puzzle/", ".publication/")),
        (2, "takedown", site.uri("p"), "--note", "x" * 1001),
        (1, "approve", site.uri("p")),
    ):
        status, out, err = await site.command(*arguments)
        assert (status, out, err.count("\n")) == (expected, "", 1)
