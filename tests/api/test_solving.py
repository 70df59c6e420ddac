"""Grids, final answers, previews and batches, through the routes."""

import json

import pytest

from deploy.local_network import ROOT
from tests.support.puzzles import LONG_AGO, ahead, clue, invalid_record, record, text
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted
SOLUTION = [list(row) for row in ("CAMEO", "H###N", "ALIBI", "R###O", "TOKEN")]
CLUE_IDS = ["Across:1", "Across:3", "Across:4", "Down:1", "Down:2"]
EXPLANATION = "C, O, T and N, with an A, make CANTO."


def example(name, at=LONG_AGO, **fields):
    document = json.loads((ROOT / f"examples/{name}.ipuz").read_text("utf-8")) | fields
    return record(at=at) | {"ipuz": json.dumps(document)}


async def put(site, value, state="published", rkey="p"):
    uri = await site.author.put(rkey, value)
    await site.workers[-1].reaches(uri, state)
    return uri


async def ask(worker, route, **given):
    return (await (worker.get if route in ("getPuzzle", "getHints") else worker.post)(route, **given)).json()


async def test_entries_and_hints_come_with_the_token_and_leave_the_public_form_alone(site):
    worker = await site.start()
    clues = {"Down": [{"number": 2, "clue": "Bulb", "hints": ["<b>Peel</b> it<script>x</script>", "Tears"]}]}
    uri = await put(site, example("crossword", clues=clues))
    plain, full = await ask(worker, "getPuzzle", uri=uri), await worker.get("getPuzzle", uri=uri, entries=True)
    cells = [[4, row] for row in range(5)]
    assert full.json() == plain | {"entries": [{"clueId": "Down:2", "cells": cells, "hintCount": 2}]}
    assert "private" in full.headers["cache-control"]
    assert await ask(worker, "getHints", uri=uri, clueId="Down:2") == {"hints": ["<b>Peel</b> it", "Tears"]}


async def test_hints_are_kept_out_of_shared_caches(site):
    worker, uri = await site.start(), await site.publish()
    reply = await worker.get("getHints", uri=uri, clueId="a")
    assert (reply.status_code, reply.headers.get("cache-control")) == (200, "private, no-cache")


async def test_a_puzzle_says_whether_it_has_a_final_answer_whatever_its_text_says(site, database_url):
    worker = await site.start({"database.url": database_url})
    puzzles = [example("crossword"), example("nonogram"), record(explanation='"finalAnswers": none')]
    uris = [await put(site, value, rkey=f"p{n}") for n, value in enumerate(puzzles)]
    told = [(await ask(worker, "getPuzzle", uri=uri, token=None))["hasFinalAnswer"] for uri in uris]
    assert json.dumps(told) == "[true, false, false]"


async def test_only_filled_cells_are_wrong_and_checking_them_has_a_rate_limit_of_its_own(site):
    worker = await site.start({"api.guesses_per_minute": 2})
    uri = await put(site, example("crossword"))
    grid = [["c", "X", "", "", ""], *([""] * 5 for _ in range(4))]
    assert await ask(worker, "checkCells", uri=uri, grid=grid, solver="s") == {"wrong": [[1, 0]], "solved": False}
    assert await ask(worker, "checkCells", uri=uri, grid=SOLUTION, solver="s") == {"wrong": [], "solved": True}
    assert (await worker.post("checkCells", uri=uri, grid=grid, solver="s")).status_code == 429
    assert await worker.guess(uri, "Canto", solver="s") == "correct"


async def test_a_reveal_gives_the_cells_asked_for_or_everything(site):
    worker = await site.start()
    grid, listed = await put(site, example("crossword")), await put(site, record(), rkey="list")
    assert await ask(worker, "reveal", uri=grid, cells=[[1, 2]]) == {"cells": [{"at": [1, 2], "value": "L"}]}
    assert await ask(worker, "reveal", uri=grid, cells=[]) == {"cells": []}
    for outside in ([5, 0], [0, -1]):
        refusal = await ask(worker, "reveal", uri=grid, cells=[[0, 0], outside])
        assert refusal["message"].startswith("cells.1: is outside the grid")

    whole = await ask(worker, "reveal", uri=grid)
    assert "".join(cell["value"] for cell in whole["cells"]) == "CAMEOHNALIBIROTOKEN"
    assert whole["clues"] == (await ask(worker, "getSolved", uri=grid, clueIds=CLUE_IDS))["clues"]
    assert (whole["finalAnswer"], whole["explanation"]) == ("Canto", EXPLANATION)
    assert [each["answer"] for each in (await ask(worker, "reveal", uri=listed))["clues"]] == ["Ouagadougou", "Thimphu"]


async def test_a_full_grid_does_not_spoil_the_final_answer(site):
    worker = await site.start()
    uri = await put(site, example("crossword"))
    filled = await ask(worker, "getSolved", uri=uri, clueIds=CLUE_IDS)
    assert (filled["remaining"], filled["finished"], "canto" in str(filled).lower()) == (0, False, False)
    assert await ask(worker, "checkSolution", uri=uri, grid=SOLUTION) == {"solved": True}
    guessed = await ask(worker, "checkGuess", uri=uri, guess="canto")
    assert guessed == {"result": "correct", "answer": "Canto", "final": True, "explanation": EXPLANATION}
    done = await ask(worker, "getSolved", uri=uri, clueIds=CLUE_IDS, final=True)
    assert (done["finished"], done["explanation"]) == (True, EXPLANATION)


async def test_a_test_solver_gets_from_an_unpublished_puzzle_what_a_solver_will(site):
    worker = await site.start()
    live = await put(site, example("crossword"))
    scheduled = await put(site, example("crossword", ahead(hours=1)), "scheduled", "scheduled")
    draft = await put(site, example("crossword", LONG_AGO.replace(year=3000)), "draft", "draft")
    requests = {
        "getPuzzle": {"entries": True},
        "getHints": {"clueId": "Down:1"},
        "checkGuess": {"guess": "canto"},
        "checkGuesses": {"guesses": [{"guess": "stanza"}]},
        "checkSolution": {"grid": SOLUTION},
        "checkCells": {"grid": SOLUTION},
        "getSolved": {"clueIds": CLUE_IDS},
        "reveal": {},
    }
    its_own = dict.fromkeys(("uri", "id", "cid", "publishAt", "ipuz"))
    for route, given in requests.items():
        expected = await ask(worker, route, uri=live, **given)
        assert "error" not in expected
        for uri in (scheduled, draft):
            assert await ask(worker, route, uri=uri, revision="latest", **given) | its_own == expected | its_own
            assert (await ask(worker, route, uri=uri, **given))["error"] == "PuzzleNotFound"
    assert await worker.metric("guesses_total", result="correct") == 2


async def test_a_preview_follows_each_edit_until_one_is_invalid_or_the_record_is_deleted(site):
    worker = await site.start()
    uri, later = await put(site, record(at=ahead(hours=1)), "scheduled"), ahead(hours=2)
    assert await worker.guess(uri, "Paro", revision="latest") == "incorrect"
    await site.author.put("p", record(at=later, clues=[clue("b", "Of Bhutan", "Paro")]))
    await eventually(lambda: worker.guess(uri, "Paro", revision="latest"), "correct")
    await site.author.put("p", invalid_record(later))
    await eventually(lambda: worker.guess(uri, "Paro", revision="latest"), "PuzzleInvalid")
    await site.author.delete("p")
    await eventually(lambda: worker.guess(uri, "Paro", revision="latest"), "PuzzleNotFound")


async def test_after_a_rejected_edit_the_live_revision_can_be_played_and_got_back(site):
    worker, uri = await site.start(), await site.publish()
    await site.author.put("p", invalid_record())
    await eventually(lambda: worker.codes(uri))
    assert (await ask(worker, "getPuzzle", uri=uri, revision="latest"))["error"] == "PuzzleInvalid"
    assert await worker.guess(uri, "Thimphu", revision="live") == "correct"
    live = (await worker.get("getFullForm", uri=uri, revision="live")).json()
    assert (live["ipuz"], live["cid"]) == (text(), (await worker.status(uri))["liveCid"])


async def test_old_guesses_are_judged_again_by_the_revision_that_adds_an_alternate(site):
    worker, uri = await site.start({"api.guesses_per_minute": 1}), await site.publish()
    guesses = [{"guess": "Thimbu!"}, {"guess": "THIMBU", "clueId": "b"}, {"guess": "Timbuktu"}]
    before = await ask(worker, "checkGuesses", uri=uri, guesses=guesses)
    assert [each["result"] for each in before["results"]] == ["incorrect", "incorrect", "miss"]
    assert before["results"][0]["folded"] == before["results"][1]["folded"] != before["results"][2]["folded"]

    clues = [clue("a", "Of Burkina Faso", "Ouagadougou"), clue("b", "Of Bhutan", "Thimphu")]
    clues[1]["us.puzzling:alternates"] = ["Thimbu"]
    await site.author.put("p", record("Edited", clues=clues))
    await site.shows(uri, "Edited")
    after = await ask(worker, "checkGuesses", uri=uri, guesses=guesses * 333)
    assert [each["result"] for each in after["results"]] == ["correct", "correct", "miss"] * 333
    assert (before["remaining"], after["remaining"]) == (2, 1)
    assert before["cid"] != after["cid"] == (await worker.status(uri))["liveCid"]


async def test_an_editor_tries_a_guess_at_one_clue_of_an_unsaved_grid(site):
    worker = await site.start()
    draft = {"ipuz": example("crossword")["ipuz"], "guesses": ["cameo", "chart"], "clueId": "Down:1"}
    results = (await ask(worker, "validatePuzzle", **draft))["results"]
    assert [each["result"] for each in results] == ["incorrect", "correct"]
