"""Boots Debian's systemd in a container, and installs the worker there as docs/running.md says."""

import asyncio
import subprocess
from pathlib import Path

import psutil
import pytest

from deploy.local_network import ROOT
from tests.support.waiting import eventually

INSTALL = """
useradd --system --home-dir /var/lib/puzzling-worker puzzling
python3 -m venv /opt/puzzling-worker
/opt/puzzling-worker/bin/pip install --quiet --no-index --find-links /mnt/wheels puzzling-worker
cp /mnt/deploy/*.service /etc/systemd/system/
"""
INIT = """
install -d -o puzzling -g puzzling /var/lib/puzzling-worker
cd /var/lib/puzzling-worker
runuser -u puzzling -- /opt/puzzling-worker/bin/puzzling-worker init
"""
RESET = """
systemctl disable --now puzzling-worker puzzling-clock
rm -rf /var/lib/puzzling-worker /run/systemd/system/puzzling-clock.service.d /run/systemd/timesync
systemctl daemon-reload
systemctl reset-failed
journalctl --rotate --vacuum-time=1us
"""


class Machine:
    """A container that shares the tests' loopback, and whose changes to its files are kept in memory."""

    def __init__(self, nspawn):
        self._nspawn = nspawn
        self._init = None

    async def booted(self):
        async def state():
            assert self._nspawn.poll() is None, "systemd-nspawn has exited"
            for child in psutil.Process(self._nspawn.pid).children():
                if child.name() == "systemd":
                    self._init = child.pid
                    return await self.run("systemctl is-system-running || true") in ("running", "degraded")
            return False

        await eventually(state)

    def path(self, name):
        return Path(f"/proc/{self._init}/root{name}")

    async def run(self, script):
        command = ["nsenter", "--all", "--target", str(self._init), "env", "-i", "PATH=/usr/sbin:/usr/bin"]
        done = await asyncio.to_thread(
            subprocess.run, [*command, "sh", "-ec", script], capture_output=True, text=True, timeout=240
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    async def show(self, name, unit="puzzling-worker"):
        return await self.run(f"systemctl show --value --property {name} {unit}")

    async def journal(self, unit="puzzling-worker"):
        return await self.run(f"journalctl --output cat --unit {unit}")


@pytest.fixture(scope="session")
def installed_machine():
    interfaces = {name for name, state in psutil.net_if_stats().items() if state.isup}
    assert interfaces == {"lo"}, "run this under tests/interop/loopback-only, as `make systemd-test` does"
    command = ["systemd-nspawn", "--quiet", "--boot", "--directory", ROOT / ".tools/debian", "--volatile=overlay"]
    command += ["--bind-ro", f"{ROOT}/.tools/wheels:/mnt/wheels", "--bind-ro", f"{ROOT}/deploy:/mnt/deploy"]
    # These let it run on a host that has no systemd of its own.
    command += ["--register=no", "--keep-unit", "--link-journal=no", "--resolv-conf=off", "--console=pipe"]
    # The container may ask whether the host's clock is synchronized. It has no right to set it.
    command += ["--system-call-filter=adjtimex clock_adjtime", "--drop-capability=CAP_SYS_TIME"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as nspawn:
        try:
            machine = Machine(nspawn)
            asyncio.run(machine.booted())
            asyncio.run(machine.run(INSTALL))
            yield machine
        finally:
            nspawn.terminate()


@pytest.fixture
async def machine(installed_machine, site):
    """The site's folder is the unit's, in which `init` has been run."""
    await installed_machine.run(INIT)
    site.folder = installed_machine.path("/var/lib/puzzling-worker")
    yield installed_machine
    print(await installed_machine.journal())
    await installed_machine.run(RESET)
