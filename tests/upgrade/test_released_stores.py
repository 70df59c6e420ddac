"""What each release stored opens whole with today's command, with no repo in reach. make_fixtures.py adds a release."""

import json
import shutil
import socket
import time
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from sqlalchemy import make_url

from deploy.local_network import ROOT, free_port
from tests.ipuz.building import ID, clue_list, crossword, stacked
from tests.support import sqlite
from tests.support.postgres import execute
from tests.support.site import COMMAND, TOKEN, Process, run_program
from tests.support.waiting import eventually
from tests.upgrade.replies import ask_routes, ask_status, differences

HERE = Path(__file__).parent
RELEASES = ["0.1.0", "0.2.0"]
# The replies that have changed on purpose. Each key is a pattern for the paths that a failure here prints, such as
# "/getPuzzle acrostic/body/ipuz". Its value quotes the words of CHANGELOG.md that list the correction.
CORRECTIONS = {
    "/getSolved crossword/body/explanation": "no longer give the explanation for a full grid",
    "/checkSolution crossword*/body/explanation": "no longer give the explanation for a full grid",
    "/listEvents/body/cursor": "gets an event for each puzzle whose problems or stored answers change",
}
# What the changelog has a site change, if it has a short token and takes unsealed records.
UPGRADE_STEPS = {"PUZZLING_API__TOKEN": TOKEN, "PUZZLING_SEALING__REQUIRED": "false"}


class StoredSite:
    """A copy of a fixture. Its commands run on the day it was made, since old deletions are pruned in time."""

    def __init__(self, folder, store, monkeypatch, variables):
        self.folder, self.store, self.config = folder, store, folder / f"{store}.toml"
        self.facts, self.variables, self.workers = self.recorded("site"), variables, []
        self.set_clock(self.facts["madeAt"])
        for name in ("PUZZLING_API__LISTEN", *UPGRADE_STEPS):
            monkeypatch.setenv(name, variables[name])

    def recorded(self, name):
        return json.loads((self.folder / f"{name}.json").read_text("utf-8"))

    def replies(self):
        differing = (self.folder / f"{self.store}-replies.json").exists()
        return self.recorded("replies") | (self.recorded(f"{self.store}-replies") if differing else {})

    def set_clock(self, moment):
        shift = datetime.fromisoformat(moment).timestamp() - time.time()
        self.variables |= {"PYTHONPATH": str(HERE / "shifted_clock"), "CLOCK_SHIFT": str(shift)}

    async def launch(self, **variables):
        self.workers.append(worker := await Process(self.config).launch(**self.variables | variables))
        await eventually(lambda: worker.part("store"), "ok")
        return worker

    async def judged_again(self, old_rules):
        async def is_done():
            return not old_rules & await self.column("SELECT rules FROM revisions")

        await eventually(is_done)

    async def column(self, query):
        url = self.variables.get("PUZZLING_DATABASE__URL")
        return {row[0] for row in await (execute(url, query) if url else sqlite.execute(self, query))}

    def files(self):
        return {file.name: file.read_text("utf-8") for file in self.folder.glob("data/public/*.ipuz")}


@pytest.fixture(params=RELEASES)
async def stored(request, database_url, tmp_path, monkeypatch):
    folder, store = shutil.copytree(HERE / request.param, tmp_path / "site"), make_url(database_url).drivername
    # A port that is bound and not listening refuses every connection, and no other test can take it.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        dead = f"127.0.0.1:{closed.getsockname()[1]}"
        variables = UPGRADE_STEPS | {
            "PUZZLING_SOURCE__URL": f"ws://{dead}",
            "PUZZLING_SOURCE__PLC_URL": f"http://{dead}",
            "PUZZLING_PUBLISH__PDS__URL": f"http://{dead}",
            "PUZZLING_API__LISTEN": f"127.0.0.1:{free_port()}",
        }
        if store == "postgresql":
            psql = request.getfixturevalue("postgres").programs / "psql"
            status, _, err = await run_program(psql, "-vON_ERROR_STOP=1", "-f", folder / "postgresql.sql", database_url)
            assert status == 0, err
            variables["PUZZLING_DATABASE__URL"] = database_url
        site = StoredSite(folder, store, monkeypatch, variables)
        yield site
        for worker in site.workers:
            await worker.stop()
            assert [line for line in worker.logs() if line.get("traceback")] == []


def unlisted(old, new):
    return [found for found in differences(old, new) if not any(fnmatchcase(found[0], path) for path in CORRECTIONS)]


async def test_every_route_and_file_is_unchanged_before_and_after_records_are_judged_again(stored):
    requests, replies, files = stored.recorded("requests"), stored.replies(), stored.files()
    old_rules = await stored.column("SELECT rules FROM revisions")

    worker = await stored.launch()
    assert unlisted(replies, await ask_routes(worker, requests)) == []
    await stored.judged_again(old_rules)
    assert unlisted(replies, await ask_routes(worker, requests)) == []
    assert await worker.stop() == 0
    assert unlisted(files, stored.files()) == []
    assert stored.files().keys() == files.keys()


async def test_what_the_release_stored_serves_the_later_routes_without_a_fetch(stored):
    worker, uris = await stored.launch(), stored.facts["uris"]
    kinds = ("acrostic", "arrowword", "barred", "color-nonogram", "crossword", "cryptic", "filippine", "nonogram")

    async def answer(send, route, **given):
        """A key of version 1 answers 503 until its stored record has been validated again."""

        async def attempt():
            reply = await send(route, **given)
            return reply.status_code != 503 and reply.raise_for_status().json()

        return await eventually(attempt)

    for uri in map(uris.get, kinds):
        puzzle = await answer(worker.get, "getPuzzle", uri=uri, entries=True)
        whole, size = await answer(worker.post, "reveal", uri=uri), json.loads(puzzle["ipuz"])["dimensions"]
        values = {tuple(cell["at"]): cell["value"] for cell in whole["cells"]}
        grid = [[values.get((x, y), "") for x in range(size["width"])] for y in range(size["height"])]
        assert await answer(worker.post, "checkCells", uri=uri, grid=grid) == {"wrong": [], "solved": True}
        assert puzzle["hasFinalAnswer"] == ("finalAnswer" in whole)
        assert {entry["clueId"] for entry in puzzle["entries"]} >= {clue["clueId"] for clue in whole["clues"]}
        for entry in puzzle["entries"]:
            hints = await answer(worker.get, "getHints", uri=uri, clueId=entry["clueId"])
            assert len(hints["hints"]) == entry["hintCount"]

    preview = {"uri": uris["sealed-scheduled"], "revision": "latest", "guesses": [{"guess": "Thimphu"}]}
    assert (await answer(worker.post, "checkGuesses", **preview))["results"][0]["result"] == "correct"
    listed = (await answer(worker.get, "listPuzzles", kind="list"))["puzzles"]
    assert {puzzle["uri"] for puzzle in listed if puzzle["updatedAt"]} >= {uris["list"], uris["edit-rejected"]}
    assert (await answer(worker.get, "listPuzzles", state="rejected"))["puzzles"][0]["title"] == "Broken"


async def test_status_reports_what_the_release_reported(stored):
    status, _, err = await run_program(COMMAND, "migrate", "--config", stored.config, **stored.variables)
    assert status == 0, err
    reports = await ask_status(COMMAND, stored.config, stored.facts["uris"], **stored.variables)
    assert unlisted(stored.recorded(f"{stored.store}-status"), reports) == []


async def test_a_sealed_puzzle_that_the_release_scheduled_can_go_out_when_it_is_due(stored):
    uri = stored.facts["uris"]["sealed-scheduled"]
    stored.set_clock(stored.facts["due"])
    worker = await stored.launch()
    cid = (await worker.status(uri))["latestCid"]
    (await worker.post("releasePuzzle", uri=uri, cid=cid)).raise_for_status()
    await eventually(lambda: worker.delivery_state(uri, "directory"), "delivered")
    assert await worker.guess(uri, "Thimphu") == "correct"


async def test_unsealed_puzzles_stay_up_on_a_site_that_now_requires_sealing(stored):
    uri, files = stored.facts["uris"]["list"], stored.files()
    worker = await stored.launch(PUZZLING_SEALING__REQUIRED="true")
    await eventually(lambda: worker.codes(uri), {"record-unsealed"})
    assert (await worker.state(uri), await worker.guess(uri, "Sirius")) == ("published", "correct")
    assert await worker.stop() == 0
    assert stored.files().keys() == files.keys()


@pytest.mark.installed
async def test_the_migration_tells_a_record_that_never_held_a_puzzle_from_one_that_lost_it(stored):
    never, lost = stored.facts["uris"]["rejected"], stored.facts["uris"]["sealed-scheduled"]
    older = json.dumps([{"code": "record-older-format", "severity": "error", "path": "", "message": "Older."}])
    of = "WHERE puzzle_id IN (SELECT id FROM puzzles WHERE uri IN ('{}', '{}')) RETURNING puzzle_id".format
    await stored.column(f"UPDATE revisions SET problems = '{older}' {of(never, lost)}")
    await stored.column(f"UPDATE events SET name = 'puzzle.skipped' {of(never, never)}")
    assert (await run_program(COMMAND, "migrate", "--config", stored.config, **stored.variables))[0] == 0
    assert await stored.column("SELECT uri FROM puzzles WHERE skipped") == {never}


@pytest.mark.parametrize("stored", RELEASES[1:], indirect=True)
async def test_the_archive_of_the_release_restores_every_puzzle_with_its_answers(stored, request):
    for file in (*stored.folder.glob("data/worker.db*"), stored.folder / "data/keys.json"):
        file.unlink()
    if stored.store == "postgresql":
        stored.variables["PUZZLING_DATABASE__URL"] = await request.getfixturevalue("postgres").new_database()
    archive = stored.folder / "backup.zip"
    status, _, err = await run_program(COMMAND, "restore", archive, "--config", stored.config, **stored.variables)
    assert status == 0, err
    kept = ("jwks", "getFullForm", "getStatus", "getPuzzle", "listPuzzles", "checkGuess")
    requests = {name: asked for name, asked in stored.recorded("requests").items() if name.startswith(kept)}
    old = {name: reply for name, reply in stored.recorded("replies").items() if name in requests}
    changed = unlisted(old, await ask_routes(await stored.launch(), requests))
    # A backup's word that an account is inactive is not taken, and no PDS is in reach to repeat it.
    assert {path.partition("/body")[0] for path, *_ in changed} == {"/getStatus deactivated"}


@pytest.mark.parametrize("stored", [f"{release}-verdicts" for release in RELEASES], indirect=True)
async def test_stored_puzzles_get_todays_verdicts_without_a_fetch_and_keep_their_ids(stored):
    uris, ids = stored.facts["uris"], clue_ids_in(stored.files())
    old_rules = await stored.column("SELECT rules FROM revisions")
    worker = await stored.launch()
    await stored.judged_again(old_rules)

    async def results(name, *guesses, **more):
        return [await worker.guess(uris[name], guess, **more) for guess in guesses]

    await eventually(lambda: results("sum", "1-2=3", "1+2=3", clueId="Across:1"), ["incorrect", "correct"])
    await eventually(lambda: results("fake", "cat", clueId="Across:1"), ["incorrect"])
    assert await results("sum", "40", "−40") == ["incorrect", "correct"]
    assert await results("choices", "C", "C#", "C++", revision="latest") == ["incorrect", "incorrect", "correct"]
    assert await results("blocks", "cat", clueId="Across:1", revision="latest") == ["correct"]
    second_solution = await worker.post("checkCells", uri=uris["two-ways"], grid=[["", "#", "#"], ["", "", ""]])
    assert second_solution.json()["wrong"] == [[2, 0]]

    for name, state in (("spoilt", "published"), ("spoilt-scheduled", "rejected")):
        assert (await worker.state(uris[name]), await worker.codes(uris[name])) == (state, {"answer-given-away"})
    assert await results("spoilt", "lima") == ["correct"]

    renumbered = stacked("CAT", "DOG", clues=[[2, "Purrer"], [1, "Barker"]])
    draft = {"ipuz": json.dumps(renumbered | {"puzzle": renumbered["puzzle"][::-1]}), "guesses": ["cat"]}
    preview = await worker.post("validatePuzzle", uri=uris["pets"], clueId="Across:1", **draft)
    assert preview.json()["results"][0]["result"] == "correct"

    await eventually(lambda: "Lima" in str(stored.files()), False)
    assert ids.items() <= clue_ids_in(stored.files()).items()


def clue_ids_in(files):
    lists = {name: json.loads(text).get("clues", {}).values() for name, text in files.items()}
    return {name: [clue[ID] for clues in listed for clue in clues] for name, listed in lists.items()}


# A worker in the role "api" judges no stored record again, and needs PostgreSQL.
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_ids_that_a_release_published_are_protected_before_their_puzzle_is_judged_again(stored):
    status, _, err = await run_program(COMMAND, "migrate", "--config", stored.config, **stored.variables)
    assert status == 0, err
    worker = await stored.launch(PUZZLING_ROLE="api")
    for name, other in (("crossword", crossword(answer="Farm")), ("list", clue_list({ID: "c1", "answer": "Po"}))):
        preview = await worker.post("validatePuzzle", uri=stored.facts["uris"][name], ipuz=json.dumps(other))
        assert [problem["code"] for problem in preview.json()["problems"]] == ["clue-id-reused"]


def test_the_changelog_lists_every_correction():
    page = " ".join((ROOT / "CHANGELOG.md").read_text("utf-8").split())
    assert [words for words in CORRECTIONS.values() if words not in page] == []


@pytest.mark.parametrize(
    ("new", "paths"),
    [
        ({"state": "live", "why": "Other words.", "more": 1, "events": [{"n": 1}, {"n": 9}, {"n": 2}]}, []),
        ({"state": "gone", "why": "Words.", "events": [{"n": 1}, {"n": 2}]}, ["/state"]),
        ({"state": "live", "events": [{"n": 2}, {"n": 1}]}, ["/why", "/events/1"]),
    ],
)
def test_a_reply_may_only_gain_fields_and_events_or_be_reworded(new, paths):
    old = {"state": "live", "why": "Words.", "events": [{"n": 1}, {"n": 2}]}
    assert [path for path, *_ in differences(old, new)] == paths
