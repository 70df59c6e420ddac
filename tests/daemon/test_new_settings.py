"""New settings bind at once, and old places and old workers do not undo them."""

import json
import re
import shutil
import threading
from datetime import timedelta

import pytest

from tests.support import sqlite
from tests.support.events import pending_cids, take_down
from tests.support.front import answering
from tests.support.puzzles import PUBLICATIONS, ahead, invalid_record, record
from tests.support.recovery import at_rest, lose_database
from tests.support.releases import diagnosis
from tests.support.site import NO_PDS_OUTPUT
from tests.support.waiting import eventually
from worker.publish import directory
from worker.puzzles.names import puzzle_id

pytestmark = pytest.mark.scripted


async def test_a_new_output_gets_no_explanation_that_the_same_reload_turned_off(site):
    account = {name: site.settings[name] for name in NO_PDS_OUTPUT}
    await site.start(NO_PDS_OUTPUT | {"publish.keep_explanations": True})
    await site.author.create_many({f"p{number}": record() for number in range(120)})
    await eventually(lambda: sum("explanation" in form for form in site.files().values()), 120)
    await site.reload(account | {"publish.keep_explanations": False})
    await eventually(lambda: sum("explanation" in form for form in site.files().values()), 0)
    await at_rest(site)
    assert len(await site.publications()) == 120
    theirs = [frame for frame in site.network.events.frames if PUBLICATIONS.encode() in frame]
    assert (bool(theirs), [frame for frame in theirs if b"explanation" in frame]) == (True, [])


async def test_a_form_that_cannot_be_made_again_is_not_sent_with_what_the_settings_withhold(site):
    account = {name: site.settings[name] for name in NO_PDS_OUTPUT}
    worker = await site.start(NO_PDS_OUTPUT | {"publish.keep_explanations": True})
    uri = await site.author.put("p", record())
    await eventually(site.files)
    await site.author.put("p", {"ipuz": "{"} | {name: record()[name] for name in ("createdAt", "publishAt")})
    await lose_database(site)
    worker = await site.start(account | {"publish.keep_explanations": False})
    await eventually(lambda: worker.delivery_state(uri, "pds"), "failed")
    assert await site.publications() == {}


async def test_an_author_who_is_denied_while_a_slow_disk_takes_their_files_keeps_none(site, clock, monkeypatch):
    worker, due = await site.start(NO_PDS_OUTPUT), ahead(hours=1)
    uris = await site.author.create_many({f"p{number}": record(at=due) for number in range(40)})
    await worker.reaches(uris[-1], "scheduled")
    await worker.drained()
    write_whole, began, may_end, ended = directory.write_whole, [], threading.Event(), []

    def slowly(file, *arguments, **options):
        began.append(file)
        may_end.wait(30)
        write_whole(file, *arguments, **options)
        ended.append(file)

    monkeypatch.setattr(directory, "write_whole", slowly)
    clock.move_to(due.timestamp())
    await eventually(lambda: began)
    await site.reload({"authors.deny": [site.author.did]})
    for uri in uris:
        await worker.reaches(uri, "withdrawn")
    may_end.set()
    await eventually(lambda: ended == began)
    await at_rest(site)
    assert (site.files(), len(began)) == ({}, 1)


@pytest.mark.parametrize("database", ["kept", "lost"])
async def test_a_takedown_and_a_deletion_reach_a_former_directory(site, database):
    await site.start()
    down, _, kept = [await site.publish(rkey) for rkey in ("down", "deleted", "kept")]
    await site.reload({"publish.directory": "elsewhere"})
    await eventually(lambda: len(list(site.folder.glob("elsewhere/*.ipuz"))), 3)
    if database == "lost":
        await eventually(lambda: "elsewhere" in (site.folder / "data/takedowns.json").read_text())
        await lose_database(site)
        await site.start()
    await at_rest(site)
    status, out, _ = await site.command("takedown", down)
    assert (status, out.splitlines()[-1], site.file(down).exists()) == (0, "Done.", False)
    await site.author.delete("deleted")
    await eventually(lambda: site.files().keys(), {puzzle_id(kept)})
    listed = json.loads((site.folder / "data/public/index.json").read_text())["puzzles"]
    assert [puzzle["uri"] for puzzle in listed] == [kept]


async def test_takedown_and_status_say_that_a_former_account_is_out_of_reach_until_it_is_cleaned(site):
    worker, uri = await site.start(), await site.publish()
    await at_rest(site)
    await site.reload(NO_PDS_OUTPUT)
    status, out, _ = await site.command("takedown", uri)
    name = f"delete at://{site.account.did}/{PUBLICATIONS}/{puzzle_id(uri)}"
    assert (status, "Done." in out, name in out, await site.shown(uri)) == (1, False, True, [None, "Capitals"])
    assert name in (await site.command("status"))[1]
    assert name in str(await diagnosis(site, uri))
    assert (await worker.http.get("/readyz")).status_code == 200

    await site.account.delete(puzzle_id(uri), PUBLICATIONS)
    assert (await site.command("retry", uri))[0] == 0
    await eventually(lambda: worker.metric("deliveries_pending"), 0)
    assert name not in (await site.command("status"))[1]


async def test_an_output_that_is_used_again_loses_what_was_taken_down_meanwhile(site):
    account, worker = {name: site.settings[name] for name in NO_PDS_OUTPUT}, await site.start()
    down, edited = await site.publish("down"), await site.publish("edited")
    await site.reload(NO_PDS_OUTPUT)
    await take_down(worker, down)
    await site.author.put("edited", record("Edited"))
    await eventually(lambda: site.shown(edited), ["Edited", "Capitals"])
    await site.reload(account)
    await site.shows(down, None)
    await site.shows(edited, "Edited")
    assert site.story(edited) == ["published", "updated"]


async def test_an_output_that_is_used_again_does_not_bring_back_a_deleted_puzzle(site):
    account, worker = {name: site.settings[name] for name in NO_PDS_OUTPUT}, await site.start()
    uri = await site.publish()
    await at_rest(site)
    await site.reload(NO_PDS_OUTPUT)
    await site.author.delete("p")
    await worker.reaches(uri, "withdrawn")
    await site.author.put("p", invalid_record())
    await worker.reaches(uri, "rejected")
    await site.reload(account)
    await site.shows(uri, None)
    await at_rest(site)
    assert site.story(uri) == ["published", "withdrawn", "rejected"]


async def test_a_former_account_that_does_not_answer_is_out_of_reach_until_it_is_forgotten(site):
    worker, uris = await site.start(), [await site.publish(rkey) for rkey in "abc"]
    await at_rest(site)
    await site.reload(NO_PDS_OUTPUT)
    site.front.rules["repo.getRecord"] = answering(400, "RepoDeactivated")
    status, out, _ = await site.command("takedown", uris[0])
    (name,) = re.findall(r"`forget (\S+)`", out)
    assert status == 1
    status, _, err = await site.command("forget", "pds")
    assert (status, name in err) == (2, True)
    assert (await site.command("forget", name))[0] == 0
    assert (await site.command("takedown", uris[1]))[0] == 0
    await lose_database(site)
    worker = await site.start()
    assert (await site.command("takedown", uris[2]))[0] == 0
    await eventually(lambda: worker.metric("deliveries_pending"), 0)


async def test_after_a_lost_database_the_sites_account_is_not_also_a_former_one(site):
    await site.start()
    uri = await site.publish()
    await eventually(lambda: site.account.did in (site.folder / "data/takedowns.json").read_text())
    await lose_database(site)
    worker = await site.start()
    await at_rest(site)
    await take_down(worker, uri)
    await site.shows(uri, None)
    assert await sqlite.execute(site, "SELECT output FROM deliveries ORDER BY 1") == [("directory",), ("pds",)]


async def test_a_former_directory_that_was_away_is_named_and_is_cleaned_when_it_is_back(site):
    await site.start(audit_interval=0.5)
    uri, public = await site.publish(), site.folder / "data/public"
    await site.reload({"publish.directory": "elsewhere"})
    await eventually(lambda: list(site.folder.glob("elsewhere/*.ipuz")))
    away = public.rename(site.folder / "away")
    status, out, _ = await site.command("takedown", uri)
    assert (status, f"{public} is not there" in out) == (0, True)
    away.rename(public)
    await eventually(site.files, {})


async def test_a_denial_reaches_a_former_directory_whose_puzzles_a_lost_database_never_fetches(site):
    other = await site.network.account()
    await site.start(NO_PDS_OUTPUT | {"authors.allow": [site.author.did, other.did]})
    _, kept = await site.author.put("p", record()), await other.put("p", record())
    await eventually(lambda: len(site.files()), 2)
    await at_rest(site)
    await lose_database(site)
    await site.start({"publish.directory": "elsewhere", "authors.deny": [site.author.did]})
    await eventually(lambda: site.files().keys(), {puzzle_id(kept)})


async def test_a_folder_that_a_link_led_to_is_cleaned_after_the_link_was_turned(site):
    (site.folder / "old").mkdir()
    (link := site.folder / "link").symlink_to("old")
    await site.start({"publish.directory": "link"})
    uri = await site.author.put("p", record())
    await eventually(lambda: list(link.glob("days/*.json")))
    shutil.copytree(site.folder / "old", site.folder / "new")
    link.unlink()
    link.symlink_to("new")
    assert (await site.command("takedown", uri))[0] == 0
    await site.restart()
    await eventually(lambda: list(site.folder.glob("*/*.ipuz")), [])


async def test_a_directory_that_was_moved_behind_a_link_has_one_writer(site):
    worker, public = await site.start(NO_PDS_OUTPUT), site.folder / "data/public"
    uris = await site.author.create_many({f"p{n}": record(at=ahead(days=-n)) for n in range(1, 7)})
    await eventually(lambda: len(list(public.glob("days/*.json"))), 6)
    await worker.stop()
    public.symlink_to(public.rename(site.folder / "moved"))
    await site.start()
    for uri in uris:
        assert (await site.command("takedown", uri))[0] == 0
        days = sorted((file.stem for file in public.glob("days/*.json")), reverse=True)
        assert json.loads((public / "index.json").read_text())["days"] == days


async def test_a_record_that_the_old_pds_refused_is_offered_to_the_new_one(site, hosts):
    worker = await site.start()
    site.front.rules["repo.putRecord"] = answering(400, "InvalidRequest")
    uri = await site.author.put("p", record())
    await eventually(lambda: worker.delivery_state(uri, "pds"), "failed")
    site.front.rules.clear()
    site.account = await hosts.account()
    await site.reload({"publish.pds.identifier": site.account.handle, "publish.pds.password": site.account.password})
    await site.shows(uri, "Capitals")


async def test_a_failover_lifts_no_denial_or_review_until_the_new_leader_is_reloaded(site, hosts, postgres):
    guest = await hosts.account()
    leader = await site.start({"database.url": await postgres.new_database(), "authors.allow": ["*"]})
    standby = await site.start(wait_for=None)
    await eventually(lambda: standby.part("leader"), "standby")
    denied = await site.publish()
    await site.reload({"authors.deny": [denied], "authors.review": [guest.did]}, leader)
    await site.shows(denied, None)
    reviewed = await guest.put("p", record())
    await leader.reaches(reviewed, "pending")

    await leader.stop()
    await eventually(lambda: standby.part("settings"), "warning")
    await site.caught_up()
    assert (len(site.events("settings.stale")), list(await pending_cids(standby))) == (1, [reviewed])
    assert [await site.shown(uri) for uri in (denied, reviewed)] == [[None, None]] * 2

    await site.reload({"authors.deny": None, "authors.review": None}, standby)
    for uri in (denied, reviewed):
        await site.shows(uri, "Capitals")
    assert await standby.part("settings") is None


async def test_a_worker_that_never_runs_for_an_hour_still_prunes(site, clock):
    await site.start()
    uri = await site.publish()
    await site.author.delete("p")
    await site.shows(uri, None)
    await at_rest(site)
    await site.workers[-1].stop()
    clock.shift(timedelta(days=31))
    await site.start()
    await eventually(lambda: sqlite.execute(site, "SELECT count(*) FROM puzzles"), [(0,)])


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_worker_stops_when_its_sqlite_file_is_gone(site, replaced):
    worker, file = await site.launch(), site.folder / "data/worker.db"
    if replaced:
        (copy := site.folder / "copy").write_bytes(file.read_bytes())
        copy.replace(file)
    else:
        file.unlink()
    await eventually(worker.alive, False)
    assert (worker.process.returncode, worker.logs()[-1]["event"]) == (1, "store.lost")
