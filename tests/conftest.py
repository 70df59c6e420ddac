import asyncio
import gc
import os
import re
import secrets
from datetime import UTC, datetime

import pytest
import time_machine

from deploy.local_network import ROOT, local_network
from tests.support.front import Front
from tests.support.postgres import postgres_cluster
from tests.support.puzzles import leaked
from tests.support.scripted.network import ScriptedNetwork
from tests.support.site import TOKEN, Site, capture_logs

collect_ignore = ["interop", "deploy/systemd"]  # they need Go and root, so each has a make target of its own


def pytest_collection_finish():
    # Each full collection of garbage would otherwise walk all that was imported.
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path_factory):
    # An author's commands keep their login there.
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state" / secrets.token_hex(8)))
    for name in [name for name in os.environ if name.startswith("PUZZLING_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _forked_commands(request, monkeypatch):
    monkeypatch.setattr("tests.support.site.FORKING", not request.node.get_closest_marker("installed"))


@pytest.fixture(scope="session")
def network():
    with local_network() as started:
        yield started


@pytest.fixture
async def scripted_network():
    async with ScriptedNetwork() as started:
        yield started


@pytest.fixture
def hosts(request):
    """The network behind `front` and `site`: the reference PDS, or the scripted one for a test marked `scripted`."""
    marker = request.node.get_closest_marker("scripted")
    return request.getfixturevalue("scripted_network" if marker and all(marker.args) else "network")


@pytest.fixture(scope="session")
def postgres():
    with postgres_cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
async def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/worker.db"
    return await request.getfixturevalue("postgres").new_database()


@pytest.fixture(params=["firehose", "jetstream"])
def source(request, site):
    site.settings |= {"source.kind": request.param, "source.relay_url": "" if request.param == "jetstream" else None}
    return request.param


@pytest.fixture
async def front(hosts):
    async with Front(hosts) as started:
        yield started


@pytest.fixture
async def site(hosts, front, tmp_path):
    """Every test that has one also holds its workers' logs to their promises."""
    site = Site(hosts, front, tmp_path, *await asyncio.gather(hosts.account(), hosts.account()))
    site.logs = capture_logs()
    site.provoked = set()  # the events that a test brings about on purpose, and that may carry a traceback
    yield site
    await site.close()
    logs = site.logs + [line for worker in site.workers if hasattr(worker, "logs") for line in worker.logs()]
    assert not leaked(logs)
    assert not [secret for secret in (TOKEN, site.account.password, "hunter2", "eyJ") if secret in str(logs)]
    documented = set(re.findall(r"`([a-z]+\.[a-z_]+)`", (ROOT / "docs/monitoring.md").read_text("utf-8")))
    assert {line["event"] for line in logs} <= documented
    assert [line for line in logs if line.get("traceback") and line["event"] not in site.provoked] == []


@pytest.fixture
async def relay(site):
    """A relay on another host than the author's PDS. It repeats that PDS's word until it is given a rule."""
    async with Front(site.network) as started:
        site.settings["source.url"] = started.socket_url
        yield started
        await site.close()


@pytest.fixture
def clock():
    """The wall clock of this process and of the workers in it. It ticks, and `move_to` makes it jump.

    A forked command starts at this clock's time, and does not follow a later jump.
    """
    with time_machine.travel(datetime.now(UTC).timestamp()) as traveller:
        yield traveller
