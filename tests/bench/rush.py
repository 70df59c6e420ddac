"""Many authors' puzzles that arrive together, and come due in the same second.

Each author has one puzzle, and all share a PDS. The worker's CPU is counted from 5 s before they are due until it is
idle again. The PostgreSQL server's CPU is shown, but is not part of the ratio. The bare script is given the authors'
keys, and its start-up is not counted. It is so cheap that the ratio moves a good deal between rounds.
"""

import asyncio
import json
import time
from functools import partial

from tests.bench.harness import Row, file_times, median, rkeys, rows_reach, settled, usual_record
from tests.bench.host import scripted_host
from tests.bench.processes import cpu_seconds, gone_quiet, peer, postgres_cpu_seconds
from tests.support.postgres import postgres_cluster
from tests.support.puzzles import ahead

# The worker may start confirming this many seconds ahead, so its CPU is counted from then.
_LEAD = 5


class Crowd:
    """A running site whose authors all write at once. CPU is in milliseconds an author, and lateness in seconds."""

    def __init__(self, site, authors):
        self.site, self._host, self._authors = site, site.network, authors
        self._process, self._stored, self._seconds_each = site.workers[-1].process, 0, 0.01

    async def bare_script(self):
        """Does the bare work for the records that were last written."""
        keys = await self._host.call("signing_keys", authors=self._authors)
        (folder := self.site.folder / next(rkeys)).mkdir()
        job = {"pds": self._host.pds, "keys": keys, "rkey": self._rkey, "folder": str(folder)}
        async with peer("bare_script") as process:
            out, _ = await process.communicate(json.dumps(job).encode())
        return float(out) / len(keys) * 1000

    async def schedule(self):
        """Returns shortly before the puzzles are due, with their URIs and that time."""
        authors = self._authors
        while True:
            due = ahead(seconds=1.2 * self._seconds_each * len(authors) + _LEAD + 2)
            self._rkey = rkey = await self._write(authors, due)
            uris, spare = [self.site.uri(rkey, author) for author in authors], due.timestamp() - _LEAD - time.time()
            if spare > 0:
                await asyncio.sleep(spare)
                return uris, due.timestamp()
            # Storing them took longer than it did before, so these are let out and new ones get more time.
            await file_times(self.site, uris)

    async def release(self):
        """Returns the worker's CPU, the database server's, and the files' lateness."""
        uris, due = await self.schedule()
        before, server_before = cpu_seconds(self._process), postgres_cpu_seconds()
        times = await file_times(self.site, uris)
        await gone_quiet(self._process)
        spent = cpu_seconds(self._process) - before, postgres_cpu_seconds() - server_before
        return *(seconds / len(uris) * 1000 for seconds in spent), _spread(times, due)

    async def _write(self, authors, due):
        started = time.monotonic()
        await self._host.call("write", authors=authors, records={(rkey := next(rkeys)): usual_record(due)})
        self._stored += len(authors)
        await rows_reach(self.site, "puzzles", self._stored)
        await gone_quiet(self._process)
        self._seconds_each = (time.monotonic() - started) / len(authors)
        return rkey


def _spread(times, due):
    # A file's time comes from a clock that may be 10 ms behind.
    assert times[0] >= due - 0.01, "a puzzle went out early"
    return times[0] - due, median(times) - due, times[-1] - due


def _lateness(spread):
    return "First {:.2f}, median {:.2f}, last {:.2f} s late".format(*spread)


async def _started(bench, host, settings):
    authors = await host.call("add_authors", count=bench.sized(1000))
    site = await bench.site(host, authors=authors)
    worker = await site.launch(settings)
    await settled(site)
    return Crowd(site, authors), worker


async def rush(bench):
    count, postgres = bench.sized(1000), bench.enter_context(postgres_cluster())

    async def trial(store):
        async with scripted_host() as host:
            url = await postgres.new_database() if store == "PostgreSQL" else None
            crowd, worker = await _started(bench, host, {"database.url": url})
            figures = await crowd.release(), await crowd.bare_script()
            await bench.finish(worker)
            return figures

    for store in ("SQLite", "PostgreSQL"):
        (((cpu, server, late), bare),) = await bench.medians(partial(trial, store))
        yield Row(
            f"CPU each, {count:,} authors due at once, {store}",
            f"{cpu:.2f} ms" + (f", and the server {server:.2f} ms" if store == "PostgreSQL" else ""),
            f"Bare script {bare:.2f} ms",
            f"{cpu / bare:.1f} times as much. {_lateness(late)}",
            "at most 2.5",
            cpu / bare <= 2.5,
        )
