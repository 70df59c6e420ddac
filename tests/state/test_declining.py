"""A declined revision stays in until it is approved, and only its author and the site read the note."""

import json

import pytest

from tests.support.events import NOTE, approve, decline, pending_cid, pending_cids, read_feed
from tests.support.puzzles import ahead, invalid_record, record
from tests.support.recovery import back_up, lose_database, restore
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted
DECLINED = {"severity": "error", "code": "declined", "path": "", "message": NOTE}


async def reviewing(site, changes=None):
    return await site.start({"authors.review": [site.author.did]} | (changes or {}))


async def test_a_declined_puzzle_is_rejected_and_its_next_revision_is_reviewed_afresh(site, database_url):
    worker = await reviewing(site, {"database.url": database_url})
    uri = await site.author.put("p", record("First"))
    cid = await decline(worker, uri)
    status = await worker.status(uri)
    assert (status["state"], status["diagnosis"], status["problems"][0]) == ("rejected", "rejected", DECLINED)
    assert (await worker.get("getPuzzle", uri=uri, revision="latest")).json()["cid"] == cid

    await site.author.put("p", record("Second"))
    await worker.reaches(uri, "pending")
    assert DECLINED not in (await worker.status(uri))["problems"]
    await approve(worker, uri)
    await site.shows(uri, "Second")
    assert site.story(uri)[:5] == ["pending", "declined", "rejected", "pending", "approved"]


async def test_a_declined_edit_leaves_the_live_revision_up_until_the_decision_is_reversed(site):
    worker = await reviewing(site)
    await approve(worker, uri := await site.author.put("p", record("Approved")))
    await site.shows(uri, "Approved")
    await site.author.put("p", record("Edited"))
    cid = await decline(worker, uri)
    status = await worker.status(uri)
    assert (status["state"], status["problems"][0], "declined" in status["why"]) == ("published", DECLINED, True)
    assert (site.story(uri)[-1], await site.shown(uri)) == ("edit_rejected", ["Approved", "Approved"])

    (await worker.post("approvePuzzle", uri=uri, cid=cid)).raise_for_status()
    await site.shows(uri, "Edited")
    assert DECLINED not in (await worker.status(uri))["problems"]


async def test_the_note_is_in_no_log_event_list_or_output(site):
    worker = await reviewing(site, {"log.level": "debug"})
    await approve(worker, live := await site.author.put("live", record()))
    await site.shows(live, "Capitals")
    for rkey in ("live", "new"):
        await decline(worker, await site.author.put(rkey, record("Edited")))
    seen = [
        json.dumps([await read_feed(worker), await site.publications()]),
        (await worker.get("listPuzzles", None)).text,
        (await worker.get("getPuzzle", None, uri=live)).text,
        (await worker.get("getStatus", None, uri=live)).text,
        json.dumps(site.events()),
        *(file.read_text() for file in (site.folder / "data/public").rglob("*.*")),
    ]
    assert (site.events("puzzle.declined") != [], [text for text in seen if "too hard" in text]) == (True, [])


async def test_a_refusal_outlasts_new_rules_and_the_end_of_review_and_sets_off_no_alert(site):
    worker = await reviewing(site)
    await decline(worker, due := await site.author.put("due", record()))
    await decline(worker, await site.author.put("soon", record(at=ahead(hours=1))))
    await pending_cid(worker, other := await site.author.put("other", record()))

    worker = await site.restart({"authors.review": [], "publish.keep_explanations": True})
    await site.shows(other, "Capitals")
    assert ((await worker.status(due))["problems"][0], await site.shown(due)) == (DECLINED, [None, None])
    report = json.loads((await site.command("status", "--json"))[1])
    assert (report["trouble"], [row["problems"] for row in report["rejected"]]) == ([], [["declined"]] * 2)


async def test_only_a_pending_revision_can_be_declined_and_only_with_a_reason(site):
    worker = await reviewing(site)
    await approve(worker, approved := await site.author.put("approved", record(at=ahead(days=1))))
    await worker.reaches(approved, "scheduled")
    await worker.reaches(broken := await site.author.put("broken", invalid_record()), "rejected")
    cid = await pending_cid(worker, uri := await site.author.put("p", record()))
    requests = [
        *[{"uri": each, "cid": (await worker.status(each))["latestCid"], "note": NOTE} for each in (approved, broken)],
        {"uri": uri, "cid": "bafyother", "note": NOTE},
        {"uri": site.uri("unknown"), "cid": cid, "note": NOTE},
        *({"uri": uri, "cid": cid, "note": note} for note in (None, " ", "x" * 1001, "a\0")),
    ]
    errors = [(await worker.post("declinePuzzle", **request)).json()["error"] for request in requests]
    assert errors == ["NotPending", "NotPending", "RevisionChanged", "PuzzleNotFound", *["InvalidRequest"] * 4]
    assert (await pending_cids(worker), await worker.state(approved)) == ({uri: cid}, "scheduled")


@pytest.mark.parametrize(("last", "state"), [("decline", "rejected"), ("approve", "published")])
async def test_the_last_decision_wins_while_no_worker_runs(site, last, state):
    worker = await reviewing(site)
    cid = await pending_cid(worker, uri := await site.author.put("p", record()))
    await worker.stop()
    for command in sorted(("approve", "decline"), key=last.__eq__):
        note = ("--note", NOTE) * (command == "decline")
        assert (await site.command(command, uri, "--cid", cid, *note))[0] == 0
    worker = await site.start()
    await worker.reaches(uri, state)


@pytest.mark.parametrize("still_reviewed", [True, False])
async def test_a_restored_refusal_does_not_take_down_what_was_approved_later(site, still_reviewed):
    worker = await reviewing(site)
    cid = await decline(worker, uri := await site.author.put("p", record()))
    await decline(worker, kept_in := await site.author.put("q", record()))
    archive = await back_up(site)
    await worker.post("approvePuzzle", uri=uri, cid=cid)
    await site.shows(uri, "Capitals")
    await lose_database(site)
    await restore(site, archive)

    worker = await site.start({"authors.review": [site.author.did] * still_reviewed})
    await eventually(lambda: worker.guess(uri, "Thimphu"), "correct")
    assert DECLINED not in (await worker.status(uri))["problems"]
    assert (await site.shown(uri), await worker.state(kept_in)) == (["Capitals", "Capitals"], "rejected")
