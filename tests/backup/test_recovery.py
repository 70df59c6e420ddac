"""A site that has changed since its backup, or has lost its database. The public must see nothing of either."""

import json
import re
import shutil
from datetime import timedelta

import pytest

from deploy.local_network import ROOT
from tests.support import sqlite
from tests.support.events import approve, pending_cids, take_down
from tests.support.front import answering, only_for, reporting
from tests.support.puzzles import ahead, clue, invalid_record, record, sealed_record
from tests.support.recovery import FeedReader, at_rest, back_up, listed, lose_database, restore, writes_so_far
from tests.support.releases import diagnosis, for_the_author
from tests.support.site import COMMAND, NO_PDS_OUTPUT, run_program
from tests.support.waiting import eventually
from worker.puzzles.names import puzzle_id
from worker.puzzles.record import DRAFT_TIME

pytestmark = pytest.mark.scripted
OUTPUTS = {"both outputs": {}, "the directory": NO_PDS_OUTPUT, "the site's repo": {"publish.directory": False}}


@pytest.fixture(params=OUTPUTS)
def outputs(request, site):
    site.settings |= OUTPUTS[request.param]


@pytest.fixture(params=["restored", "lost"])
def recover(request, site):
    return (lambda archive: restore(site, archive)) if request.param == "restored" else (lambda _: lose_database(site))


async def titles(site, uri):
    """Returns the set of titles that the API and the outputs in use show, where None stands for no puzzle."""
    worker = site.workers[-1]
    form = (await worker.get("getPuzzle", uri=uri)).json().get("ipuz")
    shown = dict(zip(("directory", "pds"), await site.shown(uri), strict=True))
    return {form and json.loads(form)["title"], *(shown[output] for output in worker.settings.outputs)}


async def everywhere(site, uri, title):
    await eventually(lambda: titles(site, uri), {title})
    # A file is listed a moment after it is written.
    await eventually(lambda: site.workers[-1].metric("deliveries_pending"), 0)


async def publish(site, rkey, title="Capitals", **fields):
    uri = await site.author.put(rkey, record(title, **fields))
    await everywhere(site, uri, title)
    return uri


@pytest.mark.usefixtures("outputs")
async def test_a_takedown_outlives_the_database(site, recover):
    worker, early, undone = await site.start(), await publish(site, "early"), await publish(site, "undone")
    await take_down(worker, undone)
    archive = await back_up(site)
    late = await publish(site, "late")
    await take_down(worker, undone, down=False)
    await take_down(worker, early, note="A complaint")
    assert (await site.command("takedown", late))[0] == 0
    for uri, title in ((early, None), (late, None), (undone, "Capitals")):
        await everywhere(site, uri, title)
    before = writes_so_far(site)

    await recover(archive)
    worker = await site.start()
    await worker.reaches(late, "withdrawn")
    await at_rest(site)
    assert (writes_so_far(site), await listed(worker)) == (before, {undone})
    assert [(each["subject"], each["note"]) for each in (await worker.status(early))["takedowns"]] == [
        (early, "A complaint")
    ]
    assert (site.folder / "data/takedowns.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.usefixtures("outputs")
async def test_what_has_left_the_outputs_since_the_backup_stays_down_until_it_is_released(site):
    worker, uri, kept = await site.start(), await publish(site, "p"), await publish(site, "kept")
    archive = await back_up(site)
    await take_down(worker, uri)
    await everywhere(site, uri, None)
    await worker.stop()
    (site.folder / "data/takedowns.json").unlink()
    before = writes_so_far(site)

    assert "repeat any takedown" in await restore(site, archive)
    worker = await site.start()
    await site.author.put("p", record("Edited"))
    await eventually(lambda: site.story(uri).count("scheduled"), 2)
    await at_rest(site)
    assert (writes_so_far(site), await listed(worker)) == (before, {kept})
    assert [line["reason"] for line in site.events("puzzle.held", uri)] == ["removed"]
    assert json.loads((await site.command("status", "--json"))[1])["removed"] == [{"uri": uri}]
    assert (await site.command("release", uri, "--yes"))[0] == 0
    await everywhere(site, uri, "Edited")


@pytest.mark.usefixtures("outputs")
async def test_a_reader_of_the_feed_ends_with_the_live_set_though_no_author_answers(site, recover):
    reader, worker = FeedReader(), await site.start()
    kept, deleted = await publish(site, "kept"), await publish(site, "deleted")
    archive = await back_up(site)
    new = await publish(site, "new")
    await site.author.delete("deleted")
    await everywhere(site, deleted, None)
    assert await reader.live(worker) == {kept, new}

    await recover(archive)
    for_the_author(site, answering(503))
    worker = await site.start(wait_for=None)
    await eventually(lambda: worker.part("store"), "ok")
    await eventually(lambda: reader.live(worker), {kept, new})
    assert await listed(worker) == {kept, new}
    site.front.rules.clear()
    await eventually(lambda: worker.guess(new, "Thimphu"), "correct")
    await at_rest(site)
    assert await reader.live(worker) == {kept, new}


async def test_the_first_reply_after_a_restore_is_the_live_set(site):
    await site.start()
    kept, deleted = await publish(site, "kept"), await publish(site, "deleted")
    archive = await back_up(site)
    new = await publish(site, "new")
    await site.author.delete("deleted")
    await everywhere(site, deleted, None)
    await restore(site, archive)
    for_the_author(site, answering(503))
    worker = await site.start(wait_for="store")
    assert await listed(worker) == {kept, new}
    assert [await worker.guess(uri, "Thimphu") for uri in (kept, new)] == ["correct", "AnswersUnavailable"]


@pytest.mark.usefixtures("outputs")
async def test_what_has_gone_out_since_the_backup_stays_up(site, clock):
    worker, due = await site.start(), ahead(hours=1)
    draft, later = await site.author.put("draft", record(at=DRAFT_TIME)), await site.author.put("later", record(at=due))
    moved = await site.author.put("moved", record(at=ahead(days=9)))
    await worker.reaches(moved, "scheduled")
    archive = await back_up(site)
    await publish(site, "draft")
    await publish(site, "moved")
    clock.move_to(due.timestamp())
    await everywhere(site, later, "Capitals")
    before = writes_so_far(site)

    await restore(site, archive)
    site.logs.clear()
    worker = await site.start()
    await at_rest(site)
    assert writes_so_far(site) == before
    assert [await worker.guess(uri, "Thimphu") for uri in (draft, later, moved)] == ["correct"] * 3
    assert not site.events("puzzle.withdrawn") + site.events("puzzle.published")


@pytest.mark.usefixtures("outputs")
async def test_an_edit_that_was_approved_since_the_backup_stays(site, recover):
    worker = await site.start({"authors.review": [site.author.did]})
    uri = await site.author.put("p", record("First"))
    await approve(worker, uri)
    await everywhere(site, uri, "First")
    archive = await back_up(site)
    await site.author.put("p", record("Second"))
    await approve(worker, uri)
    await everywhere(site, uri, "Second")
    before = writes_so_far(site)

    await recover(archive)
    worker = await site.start()
    await eventually(lambda: worker.guess(uri, "Thimphu"), "correct")
    await at_rest(site)
    assert (writes_so_far(site), await titles(site, uri), await pending_cids(worker)) == (before, {"Second"}, {})


async def test_an_older_proof_does_not_take_an_edit_back(site):
    await site.start()
    uri = await publish(site, "p", "First")
    archive, older = await back_up(site), site.network.host.accounts[site.author.did].head
    await publish(site, "p", "Second")
    before = writes_so_far(site)

    await restore(site, archive)
    site.network.host.lagging[site.author.did], proofs = older, site.front.calls["sync.getRecord"]
    worker = await site.start()
    await eventually(lambda: site.front.calls["sync.getRecord"] > proofs + 2)
    assert await titles(site, uri) == {"Second"}
    site.network.catch_up(site.author.did)
    await eventually(lambda: worker.guess(uri, "Thimphu"), "correct")
    assert writes_so_far(site) == before


@pytest.mark.parametrize("directory", ["survives", "is lost"])
async def test_nothing_is_written_for_an_account_that_the_relay_took_down_since(site, relay, recover, directory, clock):
    worker, due = await site.start(NO_PDS_OUTPUT), ahead(hours=1)
    live, coming = await publish(site, "live"), await site.author.put("coming", record(at=due))
    await worker.reaches(coming, "scheduled")
    archive = await back_up(site)
    relay.rules["sync.getRepoStatus"] = reporting("takendown")
    await site.restart()
    await everywhere(site, live, None)

    await recover(archive)
    if directory == "is lost":
        shutil.rmtree(site.folder / "data/public")
    clock.move_to(due.timestamp())
    site.logs.clear()
    # The author's PDS is well, and answers long before the relay does.
    relay.rules["sync.getRepoStatus"], asked = answering(503), relay.calls["sync.getRepoStatus"]
    worker = await site.start()
    await site.author.put("coming", record("Edited", due))
    await eventually(lambda: relay.calls["sync.getRepoStatus"] > asked + 3 or site.files())
    relay.rules["sync.getRepoStatus"] = reporting("takendown")
    await worker.reaches(coming, "withdrawn")
    await at_rest(site)
    assert (site.files(), site.events("puzzle.published")) == ({}, [])


async def restore_until_at_rest(site, archive, directory, uri, state):
    await restore(site, archive)
    if directory == "is lost":
        shutil.rmtree(site.folder / "data/public")
    worker = await site.start()
    await worker.reaches(uri, state)
    await at_rest(site)


@pytest.mark.parametrize("directory", ["survives", "is lost"])
async def test_a_deleted_puzzle_does_not_return_behind_an_invalid_record(site, directory):
    worker, uri = await site.start(NO_PDS_OUTPUT), await publish(site, "p")
    archive = await back_up(site)
    await site.author.delete("p")
    await everywhere(site, uri, None)
    await site.author.put("p", invalid_record())
    await worker.reaches(uri, "rejected")

    await restore_until_at_rest(site, archive, directory, uri, "rejected")
    assert (await titles(site, uri), site.story(uri).count("published")) == ({None}, 1)


@pytest.mark.parametrize("directory", ["survives", "is lost"])
async def test_a_deleted_puzzle_does_not_return_behind_a_pending_record(site, directory):
    worker = await site.start(NO_PDS_OUTPUT | {"authors.review": [site.author.did]})
    uri = await site.author.put("p", record("Deleted", ahead(hours=-5)))
    await approve(worker, uri)
    await everywhere(site, uri, "Deleted")
    archive = await back_up(site)
    await site.author.delete("p")
    await everywhere(site, uri, None)
    await site.author.put("p", record("New", ahead(hours=-1)))

    await restore_until_at_rest(site, archive, directory, uri, "pending")
    assert (await titles(site, uri), site.story(uri).count("published")) == ({None}, 1)


async def test_a_directory_that_is_older_than_the_backup_takes_no_edit_back(site):
    await site.start()
    uri, public = await publish(site, "p", "First"), site.folder / "data/public"
    await at_rest(site)
    older = shutil.copytree(public, site.folder / "older")
    await publish(site, "p", "Second")
    await restore(site, await back_up(site))
    shutil.rmtree(public)
    older.rename(public)
    worker = await site.start()
    await everywhere(site, uri, "Second")
    assert (await worker.guess(uri, "Thimphu"), site.events("puzzle.adopted")) == ("correct", [])


@pytest.mark.parametrize("directory", [True, False])
async def test_an_author_can_save_the_backups_record_again(site, directory, clock):
    await site.start({} if directory else {"publish.directory": False})
    uri = await publish(site, "p", "First")
    archive = await back_up(site)
    await publish(site, "p", "Second")
    await restore(site, archive)
    await site.author.put("p", record("First"))
    await site.start()
    if not directory:
        # A record in the site's repo does not say when it went out, so for a while the proof may be an old one.
        await eventually(lambda: site.events("fetch.failed"))
        clock.shift(timedelta(hours=1))
    await everywhere(site, uri, "First")


async def test_a_stranger_whom_the_relay_took_down_since_the_backup_is_not_replayed(site, relay, hosts):
    await site.start(NO_PDS_OUTPUT | {"authors.allow": ["*"]})
    await publish(site, "kept")
    await eventually(lambda: sqlite.execute(site, "SELECT 1 FROM notes WHERE name = 'cursor'"))
    archive, guest = await back_up(site), await hosts.account()
    await everywhere(site, uri := await guest.put("p", record()), "Capitals")
    relay.rules["sync.getRepoStatus"] = only_for(guest.did, reporting("takendown"))
    await site.restart()
    await everywhere(site, uri, None)
    await restore(site, archive)
    await (await site.start()).reaches(uri, "withdrawn")
    assert site.story(uri).count("published") == 1


async def test_a_directory_that_has_moved_is_still_a_witness(site):
    worker = await site.start(NO_PDS_OUTPUT)
    down, kept = await publish(site, "down"), await publish(site, "kept")
    archive = await back_up(site)
    await take_down(worker, down)
    await everywhere(site, down, None)
    await restore(site, archive, {"data_dir": "moved"})
    (site.folder / "data/public").rename(site.folder / "moved/public")
    worker = await site.start()
    await at_rest(site)
    assert (await listed(worker), len(list(site.folder.glob("moved/public/*.ipuz")))) == ({kept}, 1)


async def test_outputs_that_never_had_the_sites_puzzles_get_them_all(site, hosts):
    await site.start()
    uri, public = await publish(site, "p"), site.folder / "data/public"
    archive, site.account = await back_up(site), await hosts.account()
    login = {"publish.pds.identifier": site.account.handle, "publish.pds.password": site.account.password}
    await restore(site, archive, login)
    shutil.rmtree(public)
    public.mkdir()
    for name in ("sample.ipuz", "index.json"):
        (public / name).write_text('{"mine": true}')
    await site.start()
    await everywhere(site, uri, "Capitals")


async def test_a_backup_that_is_tried_out_elsewhere_leaves_the_sites_directory_alone(site):
    await site.start(NO_PDS_OUTPUT)
    uri = await publish(site, "p")
    await restore(site, await back_up(site), {"data_dir": "trial"})
    worker = await site.start({"authors.deny": [uri]})
    await worker.reaches(uri, "withdrawn")
    await at_rest(site)
    assert site.file(uri).exists()


async def test_while_a_pds_serves_an_old_proof_the_puzzle_is_served_and_status_says_what_waits(site):
    await site.start()
    older = site.network.host.accounts[site.author.did].head
    uri = await publish(site, "p")
    await restore(site, await back_up(site))
    site.network.host.lagging[site.author.did], proofs = older, site.front.calls["sync.getRecord"]
    worker = await site.start(first_retry=0.01)
    await eventually(lambda: site.front.calls["sync.getRecord"] > proofs + 7)
    assert (await titles(site, uri), await worker.guess(uri, "Thimphu")) == ({"Capitals"}, "correct")
    assert "may have changed" in (await diagnosis(site, uri))["why"]
    site.network.catch_up(site.author.did)
    await at_rest(site)
    assert "may have changed" not in (await diagnosis(site, uri))["why"]


async def test_a_file_whose_record_was_deleted_while_the_database_was_away_is_removed(site, recover):
    await site.start(NO_PDS_OUTPUT)
    kept, archive = await publish(site, "kept"), await back_up(site)
    uri = await publish(site, "p")
    await recover(archive)
    await site.author.delete("p")
    await site.start()
    await everywhere(site, uri, None)
    await at_rest(site)
    assert [each["uri"] for each in json.loads((site.folder / "data/public/index.json").read_text())["puzzles"]] == [
        kept
    ]


async def test_a_former_authors_live_puzzles_return_to_a_lost_directory_but_not_their_others(site, clock):
    worker, due = await site.start(NO_PDS_OUTPUT), ahead(hours=1)
    live, coming = await publish(site, "live"), await site.author.put("coming", record(at=due))
    await worker.reaches(coming, "scheduled")
    await site.restart({"authors.allow": []})
    await restore(site, await back_up(site))
    shutil.rmtree(site.folder / "data/public")
    clock.move_to(due.timestamp())
    worker = await site.start()
    await everywhere(site, live, "Capitals")
    await at_rest(site)
    assert await listed(worker) == {live}


async def test_status_says_why_a_rebuilt_puzzle_with_a_pending_edit_takes_no_guesses(site):
    worker = await site.start({"authors.review": [site.author.did]})
    uri = await site.author.put("p", record("Approved"))
    await approve(worker, uri)
    await everywhere(site, uri, "Approved")
    await site.author.put("p", record("Edited"))
    await lose_database(site)
    worker = await site.start()
    await eventually(lambda: pending_cids(worker))
    assert await worker.guess(uri, "Thimphu") == "AnswersUnavailable"
    told = await diagnosis(site, uri)
    assert ("guesses at it get 503" in told["why"], "approve" in told["advice"]) == (True, True)
    assert f"taking no guesses; `status URI` says what to do\n  {uri}" in (await site.command("status"))[1]
    await approve(worker, uri)
    await eventually(lambda: worker.guess(uri, "Thimphu"), "correct")
    assert json.loads((await site.command("status", "--json"))[1])["withoutAnswers"] == []


async def test_the_backup_pages_steps_lose_nothing_on_a_site_that_has_changed(site):
    steps = (ROOT / "docs/running.md").read_text("utf-8").partition("## Back up")[2]
    backing_up, *restoring = re.findall(r"```sh\n(.*?)```", steps, re.DOTALL)

    async def follow(*steps, **variables):
        script = f'PATH="{COMMAND.parent}:$PATH"\n{"".join(steps)}\necho "$ARCHIVE"'
        config = str(site.workers[-1].config)
        status, out, err = await run_program(
            "bash", "-ec", script, cwd=site.folder, PUZZLING_CONFIG=config, **variables
        )
        assert (status, err) == (0, ""), out
        return out.strip()

    worker = await site.start()
    kept, edited, deleted, down = [await publish(site, rkey) for rkey in ("kept", "edited", "deleted", "down")]
    archive = await follow(backing_up)
    assert (await site.command("keygen"))[0] == 0
    worker = await site.restart()
    new = await site.author.put("new", sealed_record(site.keys, site.author.did))
    await everywhere(site, new, "Capitals")
    await publish(site, "edited", "Edited", clues=[clue("b", "Of Bhutan", "Thimphu"), clue("c", "Of Peru", "Lima")])
    await site.author.delete("deleted")
    await take_down(worker, down)
    for uri in (deleted, down):
        await everywhere(site, uri, None)
    await at_rest(site)
    before = writes_so_far(site), site.keys.kids, (await worker.get("listPuzzles")).json()
    await worker.stop()

    await follow(*restoring, ARCHIVE=archive)
    worker = await site.start()
    await at_rest(site)
    assert (writes_so_far(site), site.keys.kids, (await worker.get("listPuzzles")).json()) == before
    assert site.files().keys() == set(map(puzzle_id, (kept, edited, new)))
    assert [await worker.guess(*pair) for pair in ((kept, "Thimphu"), (edited, "Lima"), (new, "Thimphu"))] == [
        "correct"
    ] * 3
    assert [(await worker.status(uri))["reason"] for uri in (deleted, down)] == ["deleted", "taken-down"]
