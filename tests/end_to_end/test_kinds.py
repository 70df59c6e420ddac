"""Each kind's example, from its author's repo to its solution."""

import json

import pytest

from tests.ipuz.building import EXAMPLES, example, public, solved_grid
from tests.support.puzzles import LONG_AGO, sealed_record


@pytest.mark.parametrize("name", EXAMPLES)
async def test_each_kind_is_published_without_its_answers_and_matched(site, name):
    worker, document = await site.start(), example(name)
    uri = await site.author.put(name, sealed_record(site.keys, site.author.did, json.dumps(document)))
    await site.shows(uri, document["title"])
    form = public(document) | {"date": LONG_AGO.strftime("%m/%d/%Y")}
    assert [json.loads(text) for text in await site.forms(uri)] == [form, form]
    assert [word for word in ('"solution"', '"answer"', '"misses"') if word in json.dumps(form)] == []
    assert ("puzzle" in form) == ("solution" in document)

    ids = [clue["us.puzzling:id"] for clues in form.get("clues", {}).values() for clue in clues]
    ids += [f"answer:{number}" for number, _ in enumerate(document.get("answers", ()), 1)]
    solved = (await worker.post("getSolved", uri=uri, clueIds=ids)).json()
    assert (len(solved["clues"]), solved["remaining"]) == (len(ids), 0)
    for clue in solved["clues"]:
        guesses = (clue["answer"].lower(), clue["answer"] + "x")
        assert [await worker.guess(uri, guess, clueId=clue["clueId"]) for guess in guesses] == ["correct", "incorrect"]

    if "puzzle" in document:
        grid = solved_grid(document)
        blank = [[""] * len(row) for row in grid]
        replies = [(await worker.post("checkSolution", uri=uri, grid=rows)).json() for rows in (grid, blank, grid[1:])]
        assert [reply.get("solved", reply.get("error")) for reply in replies] == [True, False, "InvalidRequest"]
