"""The copy of the takedowns beside the key file."""

import json

import pytest

from tests.support.events import take_down
from tests.support.recovery import at_rest, back_up, listed, lose_database
from tests.support.waiting import eventually
from worker.runtime.errors import SetupError

pytestmark = pytest.mark.scripted


def subjects_in(file):
    return file.exists() and {each["subject"]: each["down"] for each in json.loads(file.read_text())["takedowns"]}


async def test_every_worker_keeps_a_copy_and_an_old_copy_undoes_nothing(site, postgres):
    leader, uri = await site.start({"database.url": await postgres.new_database()}), await site.publish()
    (folder := site.folder / "other").mkdir()
    (folder / "keys.json").write_bytes((site.folder / "data/keys.json").read_bytes())
    other = await site.start({"sealing.key_file": "other/keys.json", "role": "api"}, wait_for="store")
    await take_down(leader, uri)
    await eventually(lambda: subjects_in(folder / "takedowns.json"), {uri: True})
    await other.stop()
    await take_down(leader, uri, down=False)
    await site.shows(uri, "Capitals")

    other = await site.start(wait_for="takedown-file")
    assert (subjects_in(folder / "takedowns.json"), await listed(other)) == ({uri: False}, {uri})


@pytest.mark.parametrize("content", [b"", b'{"takedowns": [{"subject": "at://', b"\xff\x00", b'{"mine": 1}'])
async def test_a_damaged_file_is_named_and_left_alone_and_changes_no_puzzle(site, content):
    worker, file = await site.start(), site.folder / "data/takedowns.json"
    down, kept = await site.publish("down"), await site.publish("kept")
    await take_down(worker, down)
    archive = await back_up(site)
    await worker.stop()
    file.write_bytes(content)
    worker = await site.start()
    await at_rest(site)
    assert [str(file) in line["error"] for line in site.events("takedown.file_failed")] == [True]
    assert (await listed(worker), file.read_bytes()) == ({kept}, content)
    status, out, _ = await site.command("doctor")
    assert (status, f"{file} is damaged" in out) == (1, True)
    status, out, _ = await site.command("takedown", kept)
    assert (status, "recorded only in the database" in out, site.files()) == (0, True, {})

    await lose_database(site)
    status, _, err = await site.command("restore", archive)
    assert (status, f"{file} is damaged" in err) == (2, True)
    with pytest.raises(SetupError, match="is damaged"):
        await site.start()
    site.workers.pop()


async def test_a_file_that_is_moved_aside_is_written_again(site):
    worker, file = await site.start(), site.folder / "data/takedowns.json"
    await take_down(worker, site.author.did)
    file.unlink()
    await eventually(lambda: subjects_in(file), {site.author.did: True})


async def test_a_takedown_that_is_recorded_while_no_worker_runs_is_in_the_file_at_once(site):
    worker, uri = await site.start(), await site.publish()
    await worker.stop()
    assert (await site.command("takedown", uri))[0] == 0
    await lose_database(site)
    await site.start()
    await site.shows(uri, None)
