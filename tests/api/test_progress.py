"""What a solver has recorded stays on its clue, whatever becomes of the record."""

import json
from datetime import timedelta

import pytest

from tests.ipuz.building import ID, nonogram, stacked
from tests.support import sqlite
from tests.support.front import answering
from tests.support.puzzles import clue, document, record
from tests.support.releases import without_proofs_of_absence
from tests.support.waiting import eventually
from worker.runtime.clock import now
from worker.state.expiry import forget_deleted_puzzles
from worker.store.database import Database

pytestmark = pytest.mark.scripted
PETS = stacked("CAT", "DOG", clues=[[1, "Purrer"], [2, "Barker"]], explanation="Pets.")
RENUMBERED = PETS | {"puzzle": PETS["puzzle"][::-1], "clues": {"Across": [[2, "Purrer"], [1, "Barker"]]}}
BIRDS = stacked("EMU", "OWL", clues=[[1, "Runner"], [2, "Hooter"]], explanation="Birds.")
BOTH = ["Across:1", "Across:2"]
REUSE = document(clues=[clue("a", "Of Peru", "Lima")])


async def put(site, puzzle, title):
    return await site.author.put("p", record() | {"ipuz": json.dumps(puzzle | {"title": title})})


async def publish(site, puzzle, title):
    uri = await put(site, puzzle, title)
    await site.shows(uri, title)
    return uri


async def refused(site, puzzle):
    uri = await put(site, puzzle, "Refused")
    return await eventually(lambda: site.workers[-1].codes(uri))


async def solved(worker, uri, clue_ids, **more):
    return (await worker.post("getSolved", uri=uri, clueIds=clue_ids, **more)).json()


async def answers(worker, uri, clue_ids):
    return [each["answer"] for each in (await solved(worker, uri, clue_ids)).get("clues", ())]


async def test_old_progress_opens_nothing_of_a_grid_that_replaces_the_live_one(site):
    worker, uri = await site.start(), await publish(site, PETS, "First")
    assert (await solved(worker, uri, BOTH))["finished"]
    await publish(site, BIRDS, "Second")
    assert await solved(worker, uri, BOTH) == {"clues": [], "remaining": 2, "finished": False}
    ids = [each[ID] for each in json.loads(site.file(uri).read_text())["clues"]["Across"]]
    assert await worker.guess(uri, "emu", clueId=ids[0]) == "correct"
    assert (await solved(worker, uri, ids))["explanation"] == "Birds."


async def test_a_grid_with_another_final_answer_does_not_replace_the_live_one(site):
    worker, uri = await site.start(), await publish(site, PETS | {"answer": "Home"}, "First")
    assert await refused(site, BIRDS | {"answer": "Nest"}) == {"clue-id-reused"}
    assert (await solved(worker, uri, BOTH, final=True))["finalAnswer"] == "Home"


async def test_progress_stays_on_its_entry_when_the_numbers_are_corrected_and_the_settings_change(site):
    worker, uri = await site.start(), await publish(site, PETS, "First")
    await publish(site, RENUMBERED, "Second")
    assert await answers(worker, uri, ["Across:1"]) == ["CAT"]
    worker = await site.restart({"publish.keep_explanations": True})
    await site.shows(uri, "Pets.", "explanation")
    assert await answers(worker, uri, ["Across:1"]) == ["CAT"]


async def test_progress_stays_on_its_entry_when_numbers_are_corrected_under_the_authors_ids(site):
    def with_ids(first, second, puzzle):
        clues = [{ID: first, "number": 1, "clue": "Barker"}, {ID: second, "number": 2, "clue": "Purrer"}]
        return puzzle | {"clues": {"Across": clues}}

    worker, uri = await site.start(), await publish(site, with_ids("x", "y", PETS), "First")
    assert await refused(site, with_ids("x", "y", RENUMBERED)) == {"clue-id-reused"}
    assert await answers(worker, uri, ["x"]) == ["CAT"]
    await publish(site, with_ids("y", "x", RENUMBERED), "Second")
    assert await answers(worker, uri, ["x"]) == ["CAT"]


async def test_the_ids_stay_when_a_direction_is_saved_in_capitals(site):
    worker, uri = await site.start(), await publish(site, PETS, "First")
    await publish(site, PETS | {"clues": {"ACROSS": PETS["clues"]["Across"]}}, "Second")
    assert [each[ID] for each in json.loads(site.file(uri).read_text())["clues"]["ACROSS"]] == BOTH
    assert await answers(worker, uri, BOTH) == ["CAT", "DOG"]


async def test_a_deleted_lists_ids_are_refused_to_another_even_once_its_row_is_forgotten(site, database_url):
    worker, uri = await site.start({"database.url": database_url}), await site.publish()
    await site.author.delete("p")
    await site.shows(uri, None)
    preview = (await worker.post("validatePuzzle", uri=uri, ipuz=json.dumps(REUSE))).json()
    assert "clue-id-reused" in [problem["code"] for problem in preview["problems"]]
    await forget(worker)
    assert await refused(site, REUSE) == {"clue-id-reused"}
    await site.publish()
    assert await answers(worker, uri, ["b"]) == ["Thimphu"]


async def test_a_deletion_that_was_never_proved_keeps_the_ids_too(site):
    without_proofs_of_absence(site, 400, "RecordNotFound")
    site.front.rules["sync.getRepo"] = answering(501)
    worker, uri = await site.start(), await site.publish()
    await site.author.delete("p")
    await site.shows(uri, None)
    assert await sqlite.execute(site, "SELECT count(*) FROM answers") == [(1,)]
    await forget(worker)
    assert await refused(site, REUSE) == {"clue-id-reused"}


async def forget(worker):
    async with Database.at(worker.settings.database_url) as database:
        await eventually(lambda: database.write(forget_deleted_puzzles, now() + timedelta(days=1), most=10), 1)


async def test_the_ids_of_deleted_puzzles_count_toward_their_authors_quota(site):
    await site.start({"authors.allow": ["*"], "authors.max_bytes": 30_000})
    long_ids = document(clues=[clue("x" * 6_000, "Of Peru", "Lima")])
    uri = await publish(site, long_ids, "First")
    await site.author.delete("p")
    await site.shows(uri, None)
    assert await refused(site, long_ids) == {"record-over-quota"}


@pytest.mark.scripted(False)
async def test_a_renumbered_grid_that_is_adopted_after_a_lost_database_keeps_its_ids(site):
    worker, uri = await site.start(), await publish(site, PETS, "First")
    await publish(site, RENUMBERED, "Second")
    await worker.stop()
    for file in site.folder.glob("data/worker.db*"):
        file.unlink()
    for method in ("sync.getRecord", "sync.getRepo"):
        site.front.rules[method] = answering(503)
    worker = await site.start()
    await worker.reaches(uri, "published")
    site.front.rules.clear()
    assert await eventually(lambda: answers(worker, uri, ["Across:1"])) == ["CAT"]


async def test_no_cell_of_a_nonograms_second_solution_is_called_wrong(site):
    worker, uri = await site.start(), await publish(site, nonogram("#..", ".#."), "Two ways")

    async def ask(route, *rows):
        return (await worker.post(route, uri=uri, grid=[[cell.strip(".") for cell in row] for row in rows])).json()

    assert await ask("checkSolution", ".#.", "#..") == {"solved": True}
    assert await ask("checkCells", ".#.", "...") == {"wrong": [], "solved": False}
    assert await ask("checkCells", ".##", "...") == {"wrong": [[2, 0]], "solved": False}
