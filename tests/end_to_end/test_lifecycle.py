"""Each row of the lifecycle, against the reference PDS."""

import json

import pytest

from tests.support.puzzles import LONG_AGO, ahead, clue, invalid_record, leaked, record, sealed_record, text
from tests.support.waiting import eventually
from worker.puzzles.names import puzzle_id
from worker.puzzles.record import DRAFT_TIME


@pytest.fixture
def site(site, database_url):
    site.settings["database.url"] = database_url
    return site


async def test_a_puzzle_goes_out_at_publish_at_and_not_before(site, clock):
    worker, due = await site.start({"timezone": "Pacific/Kiritimati"}), ahead(hours=1)
    uri = await site.author.put("p", sealed_record(site.keys, site.author.did, at=due))
    await worker.reaches(uri, "scheduled")
    await site.caught_up()
    assert await site.forms(uri) == (None, None)
    assert await worker.guess(uri, "Thimphu") == "PuzzleNotFound"
    assert (await worker.get("getPuzzle", uri=uri)).json() == (await worker.get("getPuzzle", uri=uri + "x")).json()

    clock.move_to(due.timestamp())
    await site.shows(uri, due.astimezone(worker.settings.zone).strftime("%m/%d/%Y"), "date")
    in_file, in_repo = await site.forms(uri)
    served = (await worker.get("getPuzzle", token=None, id=puzzle_id(uri))).json()
    assert in_file == in_repo == served["ipuz"]
    assert not leaked(in_file)
    assert (await site.publications())[puzzle_id(uri)] == {
        "$type": "us.puzzling.publication",
        "puzzle": {"uri": uri, "cid": (await worker.status(uri))["latestCid"]},
        "publishAt": due.strftime("%Y-%m-%dT%H:%M:%S.000Z"),
        "ipuz": in_file,
    }
    assert [await worker.guess(uri, guess) for guess in ("wagadugu", "Timbuktu", "Paro")] == [
        "correct",
        "miss",
        "incorrect",
    ]
    assert site.story(uri) == ["scheduled", "published"]


async def test_an_edit_replaces_the_public_form_and_the_answers_in_place(site):
    worker, uri = await site.start(), await site.publish()
    assert await worker.guess(uri, "Paro") == "incorrect"
    await site.author.put("p", record("Edited", clues=[clue("b", "Of Bhutan", "Paro")]))
    await site.shows(uri, "Edited")
    assert [await worker.guess(uri, guess) for guess in ("Paro", "Thimphu")] == ["correct", "incorrect"]
    assert list(await site.publications()) == list(site.files()) == [puzzle_id(uri)]


async def test_an_invalid_edit_leaves_the_last_good_revision_up(site):
    worker, uri = await site.start(), await site.publish()
    await site.author.put("p", invalid_record())
    await eventually(lambda: worker.codes(uri))
    await site.caught_up()
    status = await worker.status(uri)
    assert (status["state"], await site.shown(uri)) == ("published", ["Capitals", "Capitals"])
    assert status["liveCid"] != status["latestCid"]
    assert await worker.guess(uri, "Thimphu") == "correct"
    assert site.story(uri) == ["published", "edit_rejected"]


async def test_an_invalid_record_is_rejected_with_every_problem_and_no_older_revision_goes_out(site, clock):
    worker, due = await site.start(), ahead(hours=1)
    uri = await site.author.put("p", record(at=due))
    await worker.reaches(uri, "scheduled")
    await site.author.put("p", invalid_record(due))
    await worker.reaches(uri, "rejected")
    clock.move_to(due.timestamp())
    worker = await site.restart()
    await site.caught_up()
    assert await site.forms(uri) == (None, None)
    assert {"/checksum", "/randomize"} <= {problem["path"] for problem in (await worker.status(uri))["problems"]}
    assert site.story(uri) == ["scheduled", "rejected"]


@pytest.mark.parametrize(("edit", "state"), [(record, "scheduled"), (invalid_record, "rejected")])
async def test_a_postponement_takes_a_puzzle_down_whether_the_edit_is_valid_or_not(site, clock, edit, state):
    worker, uri, due = await site.start(), await site.publish(), ahead(hours=1)
    await site.author.put("p", edit(at=due))
    await site.shows(uri, None)
    assert (await worker.state(uri), await worker.guess(uri, "Thimphu")) == (state, "PuzzleNotFound")
    clock.move_to(due.timestamp())
    await site.caught_up()
    await site.shows(uri, "Capitals" if state == "scheduled" else None)


async def test_a_deletion_takes_down_erases_and_frees_the_key(site):
    worker, uri = await site.start(), await site.publish()
    await site.author.delete("p")
    await site.shows(uri, None)
    assert (await worker.state(uri), await worker.guess(uri, "Thimphu")) == ("withdrawn", "PuzzleNotFound")
    assert (await worker.get("getFullForm", uri=uri)).json()["error"] == "PuzzleNotFound"
    await site.author.put("p", record("Again", clues=[clue("z", "Something else", "Entirely")]))
    await site.shows(uri, "Again")


async def test_a_strangers_puzzle_a_draft_and_the_older_format_never_go_out(site):
    worker, stranger = await site.start(), await site.network.account()
    strange = await stranger.put("p", record())
    draft = await site.author.put("draft", record(at=DRAFT_TIME))
    broken_draft = await site.author.put("broken", invalid_record(DRAFT_TIME))
    older = await site.author.put("older", {"createdAt": LONG_AGO.isoformat(), "text": "# Capitals"})
    await site.caught_up()
    await worker.drained()
    assert [await worker.state(uri) for uri in (strange, draft, broken_draft)] == [None, "draft", "draft"]
    assert await worker.codes(broken_draft)
    assert await worker.codes(older) == {"record-older-format"}
    assert [line["level"] for line in site.events(uri=older)] == ["debug"]
    assert len(site.files()) == len(await site.publications()) == 1


async def test_what_was_written_before_the_first_start_is_found(site):
    uris = await site.author.create_many({f"p{n}": record() for n in range(130)})
    # On a busy machine, the download would be too old for the last records by the time that they are stored.
    await site.start(confirm_life=60)
    await eventually(lambda: set(site.files()), set(map(puzzle_id, uris)))
    await site.shows(uris[-1], "Capitals")
    assert (site.front.calls["sync.getRepo"], site.front.calls["sync.getRecord"]) == (1, 0)


async def test_a_restart_writes_nothing_again(site):
    await site.start()
    uri = await site.publish()
    await eventually(lambda: site.workers[0].delivery_state(uri, "pds"), "delivered")
    written = site.file(uri).stat().st_mtime_ns
    worker = await site.restart()
    await site.caught_up()
    assert await worker.guess(uri, "Thimphu") == "correct"
    assert (site.file(uri).stat().st_mtime_ns, site.story(uri)) == (written, ["published"])
    assert site.front.calls["repo.putRecord"] == 2


@pytest.mark.parametrize("denied", ["author", "uri"])
async def test_deny_withdraws_until_it_is_lifted(site, denied):
    await site.start()
    uri = await site.publish()
    worker = await site.restart({"authors.deny": [site.author.did if denied == "author" else uri]})
    await site.shows(uri, None)
    assert (await worker.status(uri))["reason"] == "denied"
    await site.restart({"authors.deny": []})
    await site.shows(uri, "Capitals")


async def test_an_author_no_longer_allowed_adds_nothing_but_can_still_delete(site, clock):
    worker, live, due = await site.start(), await site.publish(), ahead(hours=1)
    coming = await site.author.put("coming", record(at=due))
    await worker.reaches(coming, "scheduled")
    worker = await site.restart({"authors.allow": []})
    clock.move_to(due.timestamp())
    new = await site.author.put("new", record())
    await site.author.put("p", record("Edited"))
    await eventually(lambda: site.story(live), ["published", "edit_waiting"])
    await worker.drained()
    assert [await site.shown(uri) for uri in (live, coming, new)] == [["Capitals"] * 2, [None] * 2, [None] * 2]
    await site.author.delete("p")
    await site.shows(live, None)

    await site.restart({"authors.allow": [site.author.did]})
    await site.shows(coming, "Capitals")
    await site.shows(new, "Capitals")


async def test_clue_ids_stay_on_their_clues_across_edits_and_a_postponement(site):
    worker, uri = await site.start(), await site.publish()
    await site.author.put("p", record("Shorter", clues=[clue("b", "Of Bhutan", "Thimphu")]))
    await site.shows(uri, "Shorter")
    reuse = [clue("a", "Of Peru", "Lima")]
    await site.author.put("p", record(at=ahead(hours=1), clues=reuse))
    await worker.reaches(uri, "rejected")
    assert await worker.codes(uri) == {"clue-id-reused"}
    previews = [
        (await worker.post("validatePuzzle", ipuz=text(clues=reuse), **more)).json() for more in ({"uri": uri}, {})
    ]
    assert [preview["valid"] for preview in previews] == [False, True]


async def test_changed_settings_rewrite_live_public_forms_in_place(site):
    worker = await site.start()
    uri = await site.author.put("p", record(explanation="All capitals.", **{"com.example:theme": "dark"}))
    await site.shows(uri, "03/05/2020", "date")
    await site.author.put("p", invalid_record())
    await eventually(lambda: worker.codes(uri))
    changes = {"publish.keep_explanations": True, "publish.keep_extensions": ["com.example:theme"]}
    await site.restart(changes | {"timezone": "America/New_York", "sealing.required": True})
    await site.shows(uri, "03/04/2020", "date")
    form = json.loads(site.file(uri).read_text())
    assert (form["explanation"], form["com.example:theme"]) == ("All capitals.", "dark")
    await site.restart({"publish.keep_explanations": False})
    await site.shows(uri, None, "explanation")
    assert await site.shown(uri) == ["Capitals", "Capitals"]
    assert list(await site.publications()) == [puzzle_id(uri)]
