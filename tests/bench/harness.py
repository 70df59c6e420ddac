"""What the benchmarks share: sites, peer processes, rounds, and reading a process's costs."""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from deploy.local_network import ROOT
from tests.support import sqlite
from tests.support.site import Site, clean_environment
from tests.support.waiting import eventually
from worker.store.database import Database
from worker.store.inbox import Hint, Inbox


@dataclass(frozen=True)
class Row:
    work: str
    worker: str
    beside: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None


class Bench(AsyncExitStack):
    def __init__(self, name, network, folder, rounds):
        super().__init__()
        self.name, self.network, self.folder, self.rounds = name, network, folder, rounds

    async def site(self, *, author=None, front=None, with_pds=False):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        site = Site(self.network, front, folder, author or await self.network.account(), await self.network.account())
        if not with_pds:
            site.settings = {name: value for name, value in site.settings.items() if ".pds." not in name}
        self.push_async_callback(site.close)
        return site

    async def samples(self, *trials):
        """Runs the trials in turn in each round, so that a slow spell of the machine hits them all."""
        found = []
        for number in range(1, self.rounds + 1):
            found.append([await trial() for trial in trials])
            print(f"{self.name}, round {number} of {self.rounds}: {_rounded(found[-1])}", file=sys.stderr, flush=True)
        return list(zip(*found, strict=True))

    async def medians(self, *trials):
        return [median(column) for column in await self.samples(*trials)]


def median(samples):
    """Of each figure, where a trial gives several."""
    if isinstance(samples[0], tuple):
        return tuple(map(statistics.median, zip(*samples, strict=True)))
    return statistics.median(samples)


def p99(samples):
    return statistics.quantiles(samples, n=100, method="inclusive")[-1]


def _rounded(value):
    return [_rounded(inner) for inner in value] if isinstance(value, list | tuple) else float(f"{value:.4g}")


def cpu_seconds(process):
    # Linux's id for another process's CPU clock. /proc counts only in hundredths of a second.
    return time.clock_gettime(~process.pid << 3 | 2)


def resident_megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


async def gone_quiet(process):
    async with asyncio.timeout(300):
        while True:
            before = cpu_seconds(process)
            await asyncio.sleep(0.1)
            if cpu_seconds(process) - before < 0.005:
                return


async def settled(worker):
    """Until the work of starting, which includes a round of reconciling, is over."""
    await gone_quiet(worker.process)
    await worker.drained()
    await worker.metric("puzzles")
    await gone_quiet(worker.process)


async def synced(site):
    """As the `sync` command, without the time that it takes to start."""
    worker = site.workers[-1]
    async with Database.at(worker.settings.database_url) as database:
        await Inbox(database).file([Hint(site.author.did)])
    await rows_reach(site, "inbox", 0)


async def rows_reach(site, rows, count):
    """Asks the worker's SQLite file, which costs the worker nothing."""
    await eventually(lambda: sqlite.execute(site, f"SELECT count(*) FROM {rows}"), [(count,)], timeout=600)


@asynccontextmanager
async def peer(*arguments, **variables):
    command = (sys.executable, "-m", "tests.bench.peers", *map(str, arguments))
    process = await asyncio.create_subprocess_exec(
        *command, cwd=ROOT, env=clean_environment(**variables), stdout=asyncio.subprocess.PIPE
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
