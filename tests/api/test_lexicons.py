import json
from pathlib import Path

from deploy.local_network import NODE, ROOT
from tests.support.events import decline
from tests.support.lexicons import LEXICONS
from tests.support.puzzles import COLLECTION, PUBLICATIONS, containers, invalid_record, record, sealed_record, text
from tests.support.site import run_program


def keys_in(value):
    return {key for found in containers(value) if isinstance(found, dict) for key in found}


async def test_real_requests_replies_and_records_fit_their_lexicons(site, tmp_path):
    guest = await site.network.account()
    authors = {"authors.allow": [site.author.did, guest.did], "authors.review": [guest.did]}
    worker = await site.start({"api.service_did": "did:web:puzzles.example.com"} | authors)
    declined = await guest.put("p", record())
    declined_cid = await decline(worker, declined)
    uri = await site.author.put("p", sealed_record(site.keys, site.author.did, text(explanation="Inland.")))
    crossword = (ROOT / "examples/crossword.ipuz").read_text("utf-8")
    grid = await site.author.put("grid", record() | {"ipuz": crossword})
    rejected, deleted = await site.author.put("bad", invalid_record()), await site.publish("deleted")
    await site.author.delete("deleted")
    for puzzle, state in ((uri, "published"), (grid, "published"), (rejected, "rejected"), (deleted, "withdrawn")):
        await worker.reaches(puzzle, state)
    await site.shows(uri, "Capitals")
    await worker.post("setTakedown", subject=rejected, down=True, note="Why")
    size, cid = json.loads(crossword)["dimensions"], (await worker.status(uri))["latestCid"]

    queries = [
        ("getPuzzle", {"uri": uri}),
        ("getPuzzle", {"uri": grid, "entries": True, "revision": "latest"}),
        ("getHints", {"uri": grid, "clueId": "Across:1"}),
        ("describeSite", {}),
        ("listEvents", {"limit": 1000, "wait": 1}),
        ("listPuzzles", {"kind": "list", "date": "2020-03-05", "order": "asc"}),
        ("getFullForm", {"uri": uri, "revision": "live"}),
        *(("listPuzzles", params) for params in ({"limit": 1}, {"state": "rejected"}, {"state": "withdrawn"})),
        *(("getStatus", {"uri": puzzle}) for puzzle in (uri, rejected, deleted, declined)),
    ]
    procedures = [
        *(("checkGuess", {"uri": uri, "guess": guess, "solver": "s"}) for guess in ("Wagadugu", "Timbuktu", "?")),
        ("checkSolution", {"uri": grid, "grid": [["A"] * size["width"]] * size["height"]}),
        ("checkCells", {"uri": grid, "grid": [["A"] * size["width"]] * size["height"]}),
        ("checkGuesses", {"uri": grid, "guesses": [{"guess": "canto"}, {"guess": "cameo", "clueId": "Across:1"}]}),
        ("reveal", {"uri": grid}),
        ("reveal", {"uri": grid, "cells": [[0, 1]]}),
        ("getSolved", {"uri": grid, "clueIds": [], "final": True}),
        ("getSolved", {"uri": uri, "clueIds": ["a", "b"]}),
        ("validatePuzzle", {"ipuz": text(), "guesses": ["Thimphu"], "clueId": "b"}),
        ("validatePuzzle", {"ipuz": "{}"}),
        *((route, {"uri": uri, "cid": cid}) for route in ("approvePuzzle", "releasePuzzle")),
        ("declinePuzzle", {"uri": declined, "cid": declined_cid, "note": "Too easy."}),
        ("setTakedown", {"subject": rejected, "down": False}),
    ]
    samples = [("Record", COLLECTION, value) for value in (await site.author.records(COLLECTION)).values()]
    samples += [("Record", PUBLICATIONS, value) for value in (await site.publications()).values()]
    for calls, send, part in ((queries, worker.get, "XrpcParams"), (procedures, worker.post, "XrpcInput")):
        for route, given in calls:
            reply = (await send(route, **given)).raise_for_status().json()
            samples += [(part, f"us.puzzling.{route}", given), ("XrpcOutput", f"us.puzzling.{route}", reply)]

    (tmp_path / "samples.json").write_text(json.dumps(samples))
    script = Path(__file__).with_name("check_lexicons.mjs")
    status, _, errors = await run_program(NODE, script, LEXICONS, tmp_path / "samples.json")
    assert status == 0, errors

    # The validator lets undeclared fields pass.
    lexicons = {file.stem: json.loads(file.read_text("utf-8")) for file in LEXICONS.glob("us.puzzling.*")}
    shared = {"$type", "cid", "uri", *keys_in(lexicons.pop("us.puzzling.defs"))}
    assert [keys_in(value) - keys_in(lexicons[name]) - shared for _, name, value in samples] == [set()] * len(samples)
    assert {name for _, name, _ in samples} == lexicons.keys()
