"""The Go programs of the real network, each with every one of its hosts set to loopback."""

import asyncio
import os
import shutil
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from deploy.local_network import ROOT, free_port, http_client
from tests.support.puzzles import COLLECTION
from tests.support.waiting import eventually

INDIGO = ROOT / ".tools/indigo"
JETSTREAM = os.environ.get("JETSTREAM") and Path(os.environ["JETSTREAM"]).absolute()
RELAY_ADMIN = ("admin", "local-admin")


def loopback_address():
    return f"127.0.0.1:{free_port()}"


class Program:
    """A server that keeps its data in a folder of its own, and its port across restarts."""

    def __init__(self, folder, command, address, ready_line="", ready_path=""):
        self._folder, self._command, self._ready_line = folder / Path(command[0]).name, command, ready_line
        self._ready_path = ready_path
        self._log = self._folder.with_suffix(".log")
        self.url, self.socket_url = f"http://{address}", f"ws://{address}"

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.stop()
            raise
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        self.process = None
        interfaces = {name for name, state in psutil.net_if_stats().items() if state.isup}
        assert interfaces == {"lo"}, "their defaults name public hosts, so run this under tests/interop/loopback-only"
        self._folder.mkdir(exist_ok=True)
        with self._log.open("wb") as log:
            # The environment is empty, as each of their options can also come from a variable.
            self.process = await asyncio.create_subprocess_exec(
                *self._command, cwd=self._folder, env={}, stdout=log, stderr=log
            )
        await eventually(self._ready)

    async def stop(self, *, kill=False):
        if self.process:
            with suppress(ProcessLookupError):
                self.process.kill() if kill else self.process.terminate()
            await self.process.wait()

    async def restart(self):
        await self.stop()
        await self.start()

    def erase(self):
        shutil.rmtree(self._folder)

    async def _ready(self):
        log = self._log.read_text()
        assert self.process.returncode is None, log
        with suppress(httpx.TransportError):
            async with http_client() as http:
                return self._ready_line in log and (await http.get(self.url + self._ready_path)).status_code != 503


def relay(folder, plc_url):
    address = loopback_address()
    command = [INDIGO / "relay", "--plc-host", plc_url, "--admin-password", RELAY_ADMIN[1], "serve"]
    command += ["--bind", address, "--metrics-listen", loopback_address(), "--db-url", "sqlite://relay.sqlite"]
    command += ["--allow-insecure-hosts", "--trusted-domains", "localhost"]
    return Program(folder, command, address)


def collectiondir(folder, upstream):
    """It answers `listReposByCollection` for the public relays."""
    address = loopback_address()
    command = [INDIGO / "collectiondir", "serve", "--upstream", upstream, "--pebble", "repos", "--dau-directory", "."]
    command += ["--api-listen", address, "--metrics-listen", loopback_address()]
    return Program(folder, command, address, "event subscription response")


def rainbow(folder, upstream, collectiondir_url):
    """It stands in front of the public relay: it stores and replays the firehose, and passes queries on."""
    address = loopback_address()
    command = [INDIGO / "rainbow", "--upstream-host", upstream, "--collectiondir-host", collectiondir_url]
    command += ["--api-listen", address, "--metrics-listen", loopback_address()]
    return Program(folder, command, address, "event subscription response")


def jetstream(folder, network, did):
    """It reads the PDS as if that were a relay. It serves nothing until it has downloaded one repo, that of `did`."""
    address = loopback_address()
    # It reaches a PDS on loopback only under the very name that it has for the relay.
    command = [JETSTREAM, "serve", "--relay-url", network.pds.replace("127.0.0.1", "localhost")]
    command += ["--plc-url", network.plc, "--backfill-repos", did, "--addr", address]
    return Program(folder, command, address, ready_path="/subscribe")


def tap(folder, relay_url, plc_url, metrics_address):
    """Set up as its README says for an application that follows one collection."""
    address = loopback_address()
    command = [INDIGO / "tap", "run", "--relay-url", relay_url, "--plc-url", plc_url, "--bind", address]
    command += [
        "--signal-collection",
        COLLECTION,
        "--collection-filters",
        COLLECTION,
        "--metrics-listen",
        metrics_address,
    ]
    return Program(folder, command, address)
