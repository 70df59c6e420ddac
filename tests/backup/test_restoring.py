"""A site that is backed up, and goes on from the backup."""

import asyncio
import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support import sqlite
from tests.support.front import answering
from tests.support.puzzles import ahead, clue, invalid_record, leaked, record, sealed_record
from tests.support.recovery import at_rest, back_up, listed, restore
from tests.support.releases import for_the_author
from tests.support.waiting import eventually
from worker.settings.key_file import add_key

pytestmark = pytest.mark.scripted


async def replies(site, worker, uris):
    found = {"keys": (await worker.http.get("/.well-known/jwks.json")).json()}
    for uri in uris:
        found[uri] = [
            (await worker.get("getPuzzle", uri=uri)).json(),
            (await worker.get("getFullForm", uri=uri)).json(),
            await worker.status(uri),
            await worker.guess(uri, "Thimphu"),
        ]
    found["events"] = json.loads((await site.command("status", uris[0], "--json"))[1])["events"]
    return found


def rows(archive, table):
    with ZipFile(archive) as zipped:
        return [json.loads(line) for line in zipped.read(f"tables/{table}.jsonl").splitlines()]


async def test_a_backup_taken_under_edits_restores_on_postgresql_and_back_with_the_same_replies(site, hosts, postgres):
    guest = await hosts.account()
    worker = await site.start({"authors.allow": [site.author.did, guest.did], "authors.review": [guest.did]})
    approved, down = await guest.put("p", record(at=ahead(hours=1))), await site.publish("down")
    (pending,) = await eventually(lambda: site.events("puzzle.pending", approved))
    (await worker.post("approvePuzzle", uri=approved, cid=pending["cid"])).raise_for_status()
    (await worker.post("setTakedown", subject=down, down=True, note="A complaint")).raise_for_status()
    await worker.reaches(approved, "scheduled")
    await site.shows(down, None)
    edited, live = await site.publish("edited"), await site.publish("live", "Café 東京")
    await site.author.put("edited", invalid_record())
    coming = await site.author.put("coming", sealed_record(site.keys, site.author.did, at=ahead(hours=1)))
    await worker.reaches(coming, "scheduled")
    await eventually(lambda: worker.codes(edited))
    await eventually(lambda: worker.metric("deliveries_pending"), 0)
    uris = [edited, live, coming, approved, down]
    before = await replies(site, worker, uris)

    for url in (await postgres.new_database(), None):
        cursor = (await worker.get("listEvents", cursor="now")).json()["cursor"]
        saving, edits = asyncio.create_task(site.command("backup", "backups")), 0
        while not saving.done():
            await site.publish("busy", f"Edit {(edits := edits + 1)}")
        archive = site.folder / (await saving)[1].strip()
        assert edits > 1
        assert archive.stat().st_mode & 0o777 == 0o600
        last_events = {event["puzzle_id"]: event["number"] for event in sorted(rows(archive, "events"), key=by_id)}
        assert {puzzle["id"]: puzzle["event_count"] for puzzle in rows(archive, "puzzles")} == last_events

        await worker.stop()
        (site.folder / "data/keys.json").unlink()
        assert "takedowns.json are applied" in await restore(site, archive, {"database.url": url})
        worker = await site.start()
        for uri, title in ((edited, "Capitals"), (live, "Café 東京"), (site.uri("busy"), f"Edit {edits}")):
            await site.shows(uri, title)
        await at_rest(site)
        assert await replies(site, worker, uris) == before
        assert (await worker.get("listEvents", cursor=cursor)).json()["error"] == "CursorTooOld"

    await site.author.put("live", record(clues=[clue("a", "Of Peru", "Lima")]))
    await eventually(lambda: worker.codes(live), {"clue-id-reused"})


@pytest.mark.installed
async def test_the_clue_ids_of_a_deleted_puzzle_come_along(site, database_url):
    worker, uri = await site.start(), await site.publish()
    await site.author.delete("p")
    await site.shows(uri, None)
    archive = await back_up(site)
    assert (len(kept := rows(archive, "deleted_clues")), leaked(kept)) == (1, [])
    await worker.stop()
    shutil.rmtree(site.folder / "data")
    await restore(site, archive, {"database.url": database_url})
    worker = await site.start()
    await site.author.put("p", record(clues=[clue("a", "Of Peru", "Lima")]))
    await eventually(lambda: worker.codes(uri), {"clue-id-reused"})


async def test_a_backup_fails_where_the_key_file_is_one_keygen_behind_the_leaders(site):
    await site.start()
    key_file = site.folder / "data/keys.json"
    older, (newest, _) = key_file.read_text(), add_key(key_file, site.keys).kids
    await site.reload()
    await eventually(
        lambda: sqlite.execute(site, f"SELECT 1 FROM notes WHERE name = 'pulse' AND instr(value, '{newest}')")
    )
    key_file.write_text(older)
    status, _, err = await site.command("backup", "backups")
    assert (status, newest in err, list(site.folder.glob("backups/*"))) == (2, True, [])


def by_id(row):
    return row["id"]


async def test_after_a_restore_nothing_goes_out_or_back_up_without_a_fresh_proof(site, clock):
    worker, due = await site.start({"publish.unconfirmed_wait": 0}), ahead(hours=1)
    kept, deleted = await site.publish("kept"), await site.publish("deleted")
    coming, postponed = [await site.author.put(rkey, record(at=due)) for rkey in ("coming", "postponed")]
    await worker.reaches(coming, "scheduled")
    await worker.reaches(postponed, "scheduled")
    archive = await back_up(site)
    await site.author.delete("deleted")
    await site.author.put("postponed", record(at=ahead(days=2)))
    await site.shows(deleted, None)
    await worker.stop()

    shutil.rmtree(site.folder / "data")
    await restore(site, archive)
    site.front.silent = True
    for method in ("sync.getRecord", "sync.getRepo", "sync.getRepoStatus"):
        site.front.rules[method] = answering(502)
    clock.move_to(due.timestamp())
    worker = await site.start()
    for uri in (coming, postponed):
        assert (await eventually(lambda uri=uri: site.events("puzzle.held", uri)))[0]["reason"] == "restored"
    # The site's repo has one puzzle, which the directory waits for, and each loop has since had its turn.
    await eventually(lambda: worker.metric("deliveries_pending"), 1)
    failures = site.front.calls["sync.getRecord"]
    await eventually(lambda: site.front.calls["sync.getRecord"] > failures + 10)
    assert (site.files(), await site.shown(deleted)) == ({}, [None, None])
    assert await listed(worker) == {kept}
    assert await worker.guess(deleted, "Thimphu") == "PuzzleNotFound"
    assert "restored" in json.loads((await site.command("status", kept, "--json"))[1])["why"]

    site.front.rules.clear()
    await site.shows(kept, "Capitals")
    assert await worker.guess(kept, "Thimphu") == "correct"
    await site.shows(coming, "Capitals")
    await worker.reaches(deleted, "withdrawn")
    await worker.drained()
    assert [await site.shown(uri) for uri in (deleted, postponed)] == [[None, None]] * 2
    assert not site.events("puzzle.published", postponed)


@pytest.mark.parametrize("archive", sorted(Path(__file__).with_name("archives").glob("*.zip")), ids=lambda a: a.stem)
async def test_an_archive_of_each_release_still_restores(site, archive, database_url):
    site.settings |= {"database.url": database_url, "publish.directory": False}
    assert (await site.command("migrate"))[0] == 0
    status, _, err = await site.command("restore", archive)
    assert (status, err) == (0, "")
    worker = await site.start()
    live = [puzzle for puzzle in rows(archive, "puzzles") if puzzle["state"] == "published"]
    assert live
    for puzzle in live:
        # No output has it, so it waits.
        assert (await worker.status(puzzle["uri"]))["latestCid"] == puzzle["latest_cid"]
        assert (await worker.get("getFullForm", uri=puzzle["uri"], revision="latest")).status_code == 200
        assert (await worker.get("getPuzzle", uri=puzzle["uri"])).json()["error"] == "PuzzleNotFound"


async def test_the_operator_can_release_a_restored_puzzle_whose_pds_is_down(site, clock):
    worker, due = await site.start(), ahead(hours=1)
    await worker.reaches(uri := await site.author.put("p", record(at=due)), "scheduled")
    archive = await back_up(site)
    await worker.stop()
    shutil.rmtree(site.folder / "data")
    await restore(site, archive)
    for_the_author(site, answering(502))
    clock.move_to(due.timestamp())
    worker = await site.start()
    await eventually(lambda: site.events("puzzle.held", uri))
    # The relay's answer has the record asked for, which changes the hold.
    await eventually(lambda: sqlite.execute(site, "SELECT 1 FROM inbox WHERE announced_at IS NOT NULL"))
    status = await worker.status(uri)
    reply = await worker.post("releasePuzzle", uri=uri, cid=status["latestCid"], hold=status["hold"])
    assert reply.json()["held"] == "restored"
    await site.shows(uri, "Capitals")
    assert await worker.guess(uri, "Thimphu") == "correct"
