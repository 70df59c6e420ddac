"""The units in deploy/, under a real systemd."""

import pytest

from deploy.local_network import free_port
from tests.support.puzzles import ahead, many_clues, record, sealed_record, text
from tests.support.site import Worker
from tests.support.waiting import eventually
from worker.runtime.offload import LARGE_BYTES


class Service(Worker):
    def alive(self):
        """systemd may be about to start it."""
        return True


async def configure(site, machine, changes=None):
    """Puts a new file in the place of the settings, as most editors do."""
    name = site.configure(changes).name
    await machine.run(f"cd /var/lib/puzzling-worker; chown puzzling: {name}; chmod 600 {name}; mv {name} worker.toml")


@pytest.fixture
async def worker(site, machine, tmp_path):
    await configure(site, machine, {"api.listen": f"127.0.0.1:{free_port()}"})
    copy = tmp_path / "worker.toml"
    copy.write_bytes((site.folder / "worker.toml").read_bytes())
    service = Service(copy)
    yield service
    await service.http.aclose()


@pytest.fixture
async def running(machine, worker):
    await machine.run("systemctl enable --now puzzling-worker")
    await eventually(lambda: worker.part("source"), "ok")
    return worker


async def test_it_starts_in_its_sandbox_and_publishes_on_schedule(site, machine, running):
    process = await machine.show("MainPID")
    assert await machine.run(f"ps -o user= {process}") == "puzzling"
    assert "NoNewPrivs:\t1" in await machine.run(f"cat /proc/{process}/status")
    assert (await machine.run(f"findmnt --task {process} --noheadings --output OPTIONS /")).startswith("ro")
    uri = await site.author.put("p", sealed_record(site.keys, site.author.did, at=ahead(seconds=5)))
    await site.shows(uri, "Capitals")
    assert await running.guess(uri, "Thimphu") == "correct"
    assert '"title"' in await machine.run("runuser -u nobody -- cat /var/lib/puzzling-worker/data/public/*.ipuz")


async def test_a_large_puzzle_goes_through_the_helper_process_which_ends_with_the_worker(site, machine, running):
    assert len(text(clues=many_clues(2000))) > LARGE_BYTES
    await site.shows(await site.author.put("p", record("Long", clues=many_clues(2000))), "Long")
    assert "anyio" in await machine.run(f"ps -ww -o args= --ppid {await machine.show('MainPID')}")
    await machine.run("systemctl stop puzzling-worker")
    assert (await machine.show("Result"), await machine.show("ExecMainStatus")) == ("success", "0")
    assert await machine.run("pgrep --uid puzzling || true") == ""


async def test_a_reload_applies_new_settings_in_the_same_process(site, machine, running):
    uri, process = await site.publish(), await machine.show("MainPID")
    for denied, title in (([uri], None), ([], "Capitals")):
        await configure(site, machine, {"authors.deny": denied})
        await machine.run("systemctl reload puzzling-worker")
        await site.shows(uri, title)
    assert await machine.show("MainPID") == process


async def test_after_a_crash_it_is_started_again_and_catches_up(site, machine, running):
    await site.publish()
    await machine.run("systemctl kill --signal KILL puzzling-worker")
    await site.publish("later")
    assert await machine.show("NRestarts") == "1"


async def test_after_exit_status_2_it_is_not_started_again(site, machine, worker):
    await configure(site, machine, {"publish.pds.password": "wrong"})
    await machine.run("systemctl start puzzling-worker")
    # A unit that awaits its restart is "activating".
    await eventually(lambda: machine.show("ActiveState"), "failed")
    assert (await machine.show("ExecMainStatus"), await machine.show("NRestarts")) == ("2", "0")
    assert site.front.calls["server.createSession"] == 1


async def test_in_a_container_it_does_not_wait_for_the_clock(machine, running):
    assert await machine.show("ConditionResult", "puzzling-clock") == "no"


async def with_an_unset_clock(machine, tries):
    """Has the clock's unit run as it does outside a container."""
    if await machine.run("timeout 2 /lib/systemd/systemd-time-wait-sync >&2 && echo set || true"):
        pytest.skip("The wait for the clock was not tried: this host's clock is synchronized")
    folder = machine.path("/run/systemd/system/puzzling-clock.service.d")
    folder.mkdir()
    (folder / "test.conf").write_text(f"[Unit]\nConditionVirtualization=\n[Service]\nEnvironment=TRIES={tries}\n")
    await machine.run("systemctl daemon-reload")


async def test_it_starts_only_once_the_clock_is_set(site, machine, worker):
    async def asked_again():
        return (await machine.journal("puzzling-clock")).count("adjtime state") > 1

    await with_an_unset_clock(machine, tries=30)
    await machine.run("systemctl start --no-block puzzling-worker")
    await eventually(asked_again)
    assert await machine.show("ActiveState") == "inactive"
    # This is how systemd-timesyncd says that it has set the clock.
    await machine.run("mkdir -p /run/systemd/timesync; touch /run/systemd/timesync/synchronized")
    await site.publish()
    assert "not synchronized" not in await machine.journal("puzzling-clock")


async def test_a_clock_that_is_never_set_delays_only_the_first_start(site, machine, worker):
    await with_an_unset_clock(machine, tries=1)
    await machine.run("systemctl start puzzling-worker")
    await site.publish()
    await machine.run("systemctl kill --signal KILL puzzling-worker")
    await site.publish("later")
    assert (await machine.journal("puzzling-clock")).count("The clock is not synchronized") == 1
