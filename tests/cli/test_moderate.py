"""`takedown`, and what it shares with `approve`."""

import pytest

from tests.support.front import answering
from tests.support.puzzles import record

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
