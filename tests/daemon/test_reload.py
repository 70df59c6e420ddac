"""SIGHUP, sent to the real command."""

import asyncio
import signal
from contextlib import asynccontextmanager

import pytest

from deploy.local_network import free_port, http_client
from tests.support.puzzles import ahead, record, sealed_record
from tests.support.site import TOKEN
from tests.support.waiting import eventually
from worker.runtime.errors import StoreError
from worker.settings.key_file import add_key
from worker.store.database import Database
from worker.store.schema import migrate
from worker.store.values import POLICY

pytestmark = pytest.mark.scripted
NEW_TOKEN = "another-token-of-the-same-site"


def lines(worker, event):
    return [line for line in worker.logs() if line["event"] == event]


async def hang_up(worker, event):
    """Returns the line that answers the signal."""
    before = len(lines(worker, event))
    worker.process.send_signal(signal.SIGHUP)
    (line,) = await eventually(lambda: lines(worker, event)[before:])
    return line


async def reload(site, worker, changes, event="settings.reloaded"):
    site.configure({"api.listen": worker.settings.api.listen} | changes).replace(worker.config)
    return await hang_up(worker, event)


@asynccontextmanager
async def steady_guesses(worker, uri):
    """Guesses on one kept connection and on ever new ones. Any failure is raised at the end."""
    results, done = [], asyncio.Event()

    async def guess(**headers):
        async with http_client(base_url=worker.url, headers={"Authorization": f"Bearer {TOKEN}", **headers}) as http:
            while not done.is_set():
                reply = await http.post("/xrpc/us.puzzling.checkGuess", json={"uri": uri, "guess": "Thimphu"})
                results.append(reply.json().get("result"))

    async with asyncio.TaskGroup() as group:
        group.create_task(guess())
        group.create_task(guess(Connection="close"))
        await eventually(lambda: len(results) > 10)
        yield
        done.set()
    assert set(results) == {"correct"}


async def test_a_reload_adds_an_author_under_steady_requests_and_keeps_the_lead(site, hosts, database_url):
    worker, guest = await site.launch({"database.url": database_url}), await hosts.account()
    live, theirs = await site.publish(), await guest.put("p", record("Guest"))
    logins = site.front.calls["server.createSession"]
    async with steady_guesses(worker, live):
        line = await reload(site, worker, {"authors.allow": [site.author.did, guest.did]})
        await site.shows(theirs, "Guest")
    assert line["changed"] == ["authors.allow"]
    assert [line["event"] for line in worker.logs() if line["event"].startswith("leader.")][-1] == "leader.elected"
    assert len(lines(worker, "leader.elected")) == 1
    assert site.front.calls["server.createSession"] == logins == 1

    await reload(site, worker, {"authors.deny": [theirs]})
    await site.shows(theirs, None)
    assert await worker.guess(theirs, "Thimphu") == "PuzzleNotFound"
    assert await worker.stop() == 0


async def test_files_that_do_not_load_leave_the_old_settings_running_with_one_line_each(site):
    worker, key_file = await site.launch(), site.folder / "data/keys.json"
    await site.shows(await site.author.put("sealed", sealed_record(site.keys, site.author.did)), "Capitals")
    keys, good = key_file.read_text(), dict(site.settings)
    for changes, cause in (
        ({"authors.alow": []}, "authors.allow?"),
        ({"publish.pds.password": "hunter2"}, "refused"),
        ({"publish.directory": "~no-such-user"}, "publish.directory"),
        ({"publish.directory": "a\0b"}, "NUL"),
        ({"sealing.key_file": "a\0b"}, "NUL"),
        ({"network.proxy_file": "a\0b"}, "NUL"),
    ):
        site.settings = dict(good)
        assert cause in (await reload(site, worker, changes | {"api.token": NEW_TOKEN}, "settings.refused"))["error"]
    site.settings = good
    key_file.unlink()
    assert "is missing" in (await reload(site, worker, {}, "settings.refused"))["error"]
    add_key(key_file, None)
    assert "which stored records need" in (await hang_up(worker, "settings.refused"))["error"]
    assert len([line for line in worker.logs() if line["event"].startswith("settings.")]) == 8
    assert await worker.guess(await site.publish(), "Thimphu") == "correct"

    key_file.write_text(keys)
    assert (await hang_up(worker, "settings.reloaded"))["changed"] == []
    assert len(site.front.cursors) == 1


async def test_a_file_that_the_parser_fails_on_is_refused_too(site):
    worker = await site.launch()
    site.provoked.add("settings.refused")
    worker.config.write_text("a = " + "[" * 10_000)
    assert "RecursionError" in (await hang_up(worker, "settings.refused"))["error"]
    await site.publish()


@pytest.mark.installed
async def test_a_signal_that_comes_while_the_commands_are_imported_waits_for_the_worker(site):
    (site.folder / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "sys.addaudithook(lambda event, details: event == 'import' and details[0] == 'typer' and 'run' in sys.argv"
        " and os.kill(os.getpid(), signal.SIGHUP))"
    )
    worker = await site.launch(PYTHONPATH=str(site.folder))
    await eventually(lambda: lines(worker, "settings.reloaded"))
    await site.publish()


@pytest.mark.parametrize(("content", "cause"), [("", "is empty"), ("\n", "is empty"), ("x", "openssl rand -hex 24")])
async def test_a_token_file_that_is_empty_or_too_short_is_refused_and_the_old_token_goes_on(site, content, cause):
    (token_file := site.folder / "token").write_text(TOKEN)
    worker = await site.launch({"api.token": None, "api.token_file": "token"})
    uri = await site.publish()
    token_file.write_text(content)
    worker.process.send_signal(signal.SIGHUP)
    (line,) = await eventually(lambda: lines(worker, "settings.refused") + lines(worker, "settings.reloaded"))
    assert (line["event"], cause in line.get("error", "")) == ("settings.refused", True)
    assert await worker.guess(uri, "Thimphu") == "correct"


async def test_a_setting_that_needs_a_restart_is_named_and_the_others_apply(site):
    worker, uri = await site.launch(), await site.publish()
    changes = {"api.listen": f"127.0.0.1:{free_port()}", "data_dir": "elsewhere", "api.token": NEW_TOKEN}
    line = await reload(site, worker, changes, "settings.restart_needed")
    assert line["settings"] == ["api.listen", "data_dir"]
    assert await worker.guess(uri, "Thimphu") == "AuthenticationRequired"
    assert await worker.guess(uri, "Thimphu", token=NEW_TOKEN) == "correct"
    assert not (site.folder / "elsewhere").exists()


async def test_a_reload_takes_up_a_new_key_and_opens_what_was_sealed_to_it(site):
    worker = await site.launch()
    keys = add_key(site.folder / "data/keys.json", site.keys)
    uri = await site.author.put("p", sealed_record(keys, site.author.did, at=ahead(hours=1)))
    await eventually(lambda: worker.codes(uri), {"sealed-unknown-key"})
    assert (await hang_up(worker, "settings.reloaded"))["changed"] == ["keys"]
    await worker.reaches(uri, "scheduled")
    assert (await worker.http.get("/.well-known/jwks.json")).json()["keys"][0]["kid"] == keys.kids[0]


async def test_work_that_outlives_its_settings_cannot_write(tmp_path):
    async with Database.at(f"sqlite:///{tmp_path}/worker.db") as database:
        await migrate(database)
        with database.borrowed() as borrowed:
            await borrowed.write(POLICY.save, "in time")
        with pytest.raises(StoreError):
            await borrowed.write(POLICY.save, "late")
        assert await database.read(POLICY.load) == "in time"
