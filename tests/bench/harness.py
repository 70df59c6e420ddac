"""What the benchmarks share: sites, rounds, rows of results, and waiting for a worker from outside."""

import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from tests.bench.host import scripted_host
from tests.bench.processes import gone_quiet, peak_megabytes
from tests.support import postgres, sqlite
from tests.support.puzzles import LONG_AGO, many_clues, record
from tests.support.site import Site

rkeys = (f"r{number}" for number in itertools.count())


@dataclass(frozen=True)
class Row:
    work: str
    worker: str
    beside: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None


class Bench(AsyncExitStack):
    """One benchmark's resources. `peaks` is shared by the whole run, and gathers memory by the name of the work."""

    def __init__(self, name, folder, options, peaks):
        super().__init__()
        self.name, self.folder, self.rounds, self._scale, self._peaks = (
            name,
            folder,
            options.rounds,
            options.scale,
            peaks,
        )

    def sized(self, count):
        return max(round(count * self._scale), 1)

    async def host(self):
        return await self.enter_async_context(scripted_host())

    async def site(self, network, *, authors=(), with_pds=False):
        """Allows `authors`, and one more as `site.author`. `network` is a scripted host or the reference network."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        site = Site(network, None, folder, await network.account(), await network.account())
        site.settings["authors.allow"] += authors
        if not with_pds:
            site.settings = {name: value for name, value in site.settings.items() if ".pds." not in name}
        self.push_async_callback(site.close)
        return site

    async def finish(self, worker):
        """Stops a worker whose memory counts towards the bound on a big site."""
        self._peaks[self.name] = max(self._peaks.get(self.name, 0), peak_megabytes(worker.process))
        await worker.stop()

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
        return tuple(map(median, zip(*samples, strict=True)))
    return statistics.median(samples)


def p99(samples):
    return statistics.quantiles(samples, n=100, method="inclusive")[-1]


def _rounded(value):
    return [_rounded(inner) for inner in value] if isinstance(value, list | tuple) else float(f"{value:.4g}")


def usual_record(at=LONG_AGO, title="Daily"):
    """About 3 KB."""
    return record(title, at, clues=many_clues(35))


async def until(check, seconds=300):
    """Returns whether `check` came true in time. It asks seldom, as the worker shares the machine."""
    deadline = time.monotonic() + seconds
    while not await check():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.1)
    return True


async def rows_reach(site, rows, count):
    """Asks the worker's database, which costs the worker nothing."""
    url, query = site.settings.get("database.url"), f"SELECT count(*) FROM {rows}"

    async def reached():
        return (await (postgres.execute(url, query) if url else sqlite.execute(site, query)))[0][0] == count

    assert await until(reached), f"{rows} did not come to {count}"


async def settled(site):
    """Waits until the work of starting, which includes a round of reconciling, is over."""
    worker = site.workers[-1]
    await gone_quiet(worker.process)
    await rows_reach(site, "inbox", 0)
    await worker.metric("puzzles")
    await gone_quiet(worker.process)


async def file_times(site, uris, seconds=120):
    """When each puzzle's file appeared, earliest first. One that did not appear in time counts as never."""
    missing, times = [site.file(uri) for uri in uris], []

    async def all_there():
        while missing and missing[-1].exists():
            times.append(missing.pop().stat().st_ctime)
        return not missing

    await until(all_there, seconds)
    return sorted(times + [file.stat().st_ctime if file.exists() else float("inf") for file in missing])


async def new_puzzle_delay(site, author=None):
    """Seconds from the start of writing a puzzle that is due to its file."""
    author, rkey, started = author or site.author.did, next(rkeys), time.time()
    await site.network.call("write", authors=[author], records={rkey: usual_record()})
    return (await file_times(site, [site.uri(rkey, author)], 30))[0] - started
