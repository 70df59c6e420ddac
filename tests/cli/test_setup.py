"""`init`, `doctor`, `migrate`, and starts that are refused."""

import asyncio
import json
import socket
import tomllib

import pytest
from aiohttp import web

from deploy.local_network import free_port
from tests.support import sqlite
from tests.support.front import Front
from tests.support.puzzles import record
from tests.support.site import COMMAND, run_program
from tests.support.waiting import eventually
from worker import __version__
from worker.settings import load_settings


def stored(folder):
    # SQLite makes and removes its side files on any opening.
    return {file: file.read_bytes() for file in folder.rglob("*") if file.suffix in (".db", ".json", ".toml", ".ipuz")}


async def failed_trials(site):
    status, out, _ = await site.command("doctor", "--json")
    failed = {line["trial"] for line in map(json.loads, out.splitlines()) if line["result"] == "failed"}
    assert status == bool(failed)
    return failed


@pytest.mark.installed
async def test_version_prints_the_name_and_the_release():
    assert await run_program(COMMAND, "--version") == (0, f"puzzling-worker {__version__}\n", "")


@pytest.mark.installed
async def test_h_gives_help_with_an_example_and_the_shell_can_complete_commands():
    assert "puzzling-worker init --allow" in (await run_program(COMMAND, "-h"))[1]
    assert "--config" in (await run_program(COMMAND, "status", "-h"))[1]
    asking = {"_PUZZLING_WORKER_COMPLETE": "complete_bash", "COMP_WORDS": "puzzling-worker res", "COMP_CWORD": "1"}
    assert set((await run_program(COMMAND, **asking))[1].split()) == {"resolve", "restore"}


async def test_outside_a_sites_folder_a_command_says_that_there_is_no_settings_file(tmp_path):
    status, out, err = await run_program(COMMAND, "status", cwd=tmp_path)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"there is no settings file (worker.toml) in {tmp_path}" in err


@pytest.mark.scripted
async def test_doctor_warns_of_deny_entries_that_match_nothing_and_of_a_finite_wait(site):
    async def warnings(changes):
        site.configure(changes).replace(site.workers[-1].config)
        status, out, _ = await site.command("doctor", "--json")
        assert status == 0
        return {t["trial"]: t["detail"] for t in map(json.loads, out.splitlines()) if t["result"] == "warning"}

    await site.start()
    uri = await site.publish()
    assert await warnings({"authors.deny": [uri, site.author.did]}) == {}
    wrong = {
        uri.replace(".puzzle/", ".publication/"): "can match nothing, as it is not a record in us.puzzling.puzzle",
        site.author.did[:-1]: "can match nothing, as its DID is not a whole",
        site.account.did: "can match nothing, as its author is not allowed",
        uri + "x": "matches no stored puzzle",
    }
    found = await warnings({"authors.deny": [uri, *wrong], "publish.unconfirmed_wait": 60})
    assert [entry for entry, why in wrong.items() if f"{entry} {why}" not in found["deny list"]] == []
    assert f"{uri} " not in found["deny list"]
    assert "even if they have postponed or deleted it" in found["release rule"]


async def test_init_writes_private_settings_and_a_key_and_overwrites_neither(tmp_path):
    assert (await run_program(COMMAND, "init", "--allow", "did:web:example.com", cwd=tmp_path))[0] == 0
    settings, before = load_settings(tmp_path / "worker.toml"), stored(tmp_path)
    assert (settings.authors.allow, settings.sealing.required) == (("did:web:example.com",), True)
    assert len(settings.api.token[0].get_secret_value()) >= 32
    assert "unconfirmed_wait" not in tomllib.loads((tmp_path / "worker.toml").read_text())["publish"]
    assert [file.stat().st_mode & 0o777 for file in before] == [0o600, 0o600]
    assert (await run_program(COMMAND, "init", cwd=tmp_path))[0] == 1
    assert (await run_program(COMMAND, "init", "--config", "second.toml", cwd=tmp_path))[0] == 0
    assert before.items() < stored(tmp_path).items()


async def test_init_takes_the_service_did_from_the_sites_address(tmp_path):
    status, _, err = await run_program(COMMAND, "init", "--site", "puzzles.example", cwd=tmp_path)
    assert (status, "--site" in err, stored(tmp_path)) == (2, True, {})
    await run_program(COMMAND, "init", "--site", "https://Puzzles.Example:8443/worker", cwd=tmp_path)
    assert load_settings(tmp_path / "worker.toml").api.service_did == "did:web:puzzles.example"


async def test_migrate_makes_the_database_once(site, database_url):
    site.settings["database.url"] = database_url
    assert (await site.command("status"))[0] == 1
    assert "is now" in (await site.command("migrate"))[1]
    assert "was already" in (await site.command("migrate"))[1]
    assert (await site.command("status"))[0] == 0


async def test_doctor_passes_a_sound_site_before_its_first_start_and_beside_its_worker(site, source):
    assert await failed_trials(site) == set()
    assert not (site.folder / "data").exists()
    await site.start()
    logins = site.front.calls["server.createSession"]
    assert await failed_trials(site) == set()
    assert site.front.calls["server.createSession"] == logins + 1


@pytest.mark.parametrize(("shift", "result"), [("60", "early"), ("-60", "late")])
async def test_doctor_fails_a_clock_that_no_host_agrees_with(site, shift, result):
    status, out, _ = await site.command("doctor", CLOCK_SHIFT=shift)
    (line,) = [line for line in out.splitlines() if line.startswith("failed")]
    assert (status, line.split()[1], f"would go out {result}" in line) == (1, "clock", True)


async def test_doctor_passes_the_clock_when_only_one_hosts_is_wrong(site):
    async def in_the_past(request, forward):
        return web.json_response({}, headers={"Date": "Mon, 01 Jan 2001 00:00:00 GMT"})

    async with Front(site.network) as plc:
        plc.rules["/_health"] = in_the_past
        site.front.rules["/xrpc/_health"] = lambda *_: healthy()
        site.settings["source.plc_url"] = plc.url
        assert f"clock          agrees with {site.front.url}" in (await site.command("doctor"))[1]


async def healthy():
    return web.json_response({})


async def test_a_site_whose_own_account_is_taken_down_starts_and_only_that_output_fails(site):
    account = {"$type": "com.atproto.admin.defs#repoRef", "did": site.account.did}
    await site.network.admin("updateSubjectStatus", subject=account, takedown={"applied": True})
    worker, uri = await site.start(), await site.author.put("p", record())
    await eventually(site.file(uri).exists)
    await eventually(lambda: worker.part("pds"), "failing")
    assert await worker.guess(uri, "Thimphu") == "correct"
    assert "has taken the account" in (await worker.delivery(uri, "pds"))["error"]
    assert site.front.calls["server.createSession"] == 1
    out = (await site.command("doctor"))[1]
    assert ("has taken the account" in out, "password" in out) == (True, False)


async def test_doctor_names_every_setting_that_does_not_work(site):
    nowhere, a_file = f"127.0.0.1:{free_port()}", site.folder / "a-file"
    a_file.write_text("not a key")
    site.settings |= {
        "database.url": f"postgresql://puzzling:hunter2@{nowhere}/puzzling",
        "sealing.key_file": str(a_file),
        "source.url": f"ws://{nowhere}",
        "source.plc_url": f"http://{nowhere}",
        "source.relay_url": f"http://{nowhere}",
        "publish.pds.password": "hunter2",
        "publish.directory": str(a_file / "public"),
        "api.listen": f"127.0.0.1:{site.front.port}",
    }
    everything = {
        "database",
        "key file",
        "source",
        "relay",
        "PLC directory",
        "authors",
        "PDS login",
        "directory",
        "API",
    }
    # Without the database, nothing says whether it is the site's own worker that has the port.
    assert await failed_trials(site) == everything - {"API"}
    assert "hunter2" not in str(await site.command("doctor"))
    site.settings["database.url"] = None
    assert await failed_trials(site) == everything - {"database"}
    site.settings["timzone"] = "UTC"
    assert (await site.command("doctor"))[0] == 2


@pytest.mark.parametrize(
    ("fault", "cause", "fix"),
    [
        ("misspelt setting", "api.tokn is not a setting", "did you mean api.token?"),
        ("short token", "api.token: expected at least 24 characters", "openssl rand -hex 24"),
        ("Jetstream with no relay", "source.relay_url", 'set it to ""'),
        ("port in use", "Address already in use", "change api.listen"),
        ("unreadable key file", "cannot use the key file", "restore it from a backup"),
        ("wrong password", "was refused", "publish.pds.password"),
        ("newer database", "from a newer release", "install that release"),
    ],
)
async def test_a_start_that_is_refused_says_why_in_one_line_and_changes_nothing(site, fault, cause, fix):
    worker = await site.start()
    await site.publish()
    await worker.stop()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        changes = {
            "misspelt setting": {"api.tokn": "hunter2"},
            "short token": {"api.token": "hunter2"},
            "Jetstream with no relay": {"source.kind": "jetstream"},
            "port in use": {"api.listen": f"127.0.0.1:{taken.getsockname()[1]}"},
            "wrong password": {"publish.pds.password": "hunter2"},
        }
        config = site.configure(changes.get(fault))
        if fault == "unreadable key file":
            (site.folder / "data/keys.json").write_text('{"keys": [{"kty": "EC", "d": "hunter2"')
        if fault == "newer database":
            await sqlite.execute(site, "UPDATE alembic_version SET version_num = '9999'")
        before = stored(site.folder)
        status, out, err = await asyncio.wait_for(run_program(COMMAND, "run", "--config", config), 30)
    assert (status, out, err.count("\n")) == (1 if fault == "port in use" else 2, "", 1)
    assert cause in err
    assert fix in err
    assert "hunter2" not in err
    assert stored(site.folder) == before
