"""How soon after publishAt the file is there.

It polls for the files of 50 puzzles a round, due 0.3 s apart, so the p99 is close to the worst of the round.
"""

import asyncio
import time
from datetime import UTC, timedelta
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from tests.bench.harness import Row, median, p99, rkeys, rows_reach, settled
from tests.bench.processes import resident_megabytes
from tests.bench.seeding import seed
from tests.support.puzzles import ahead, record
from tests.support.waiting import eventually

_RELEASES, _SPACING = 50, timedelta(milliseconds=300)


def _moments(first, count=_RELEASES, spacing=_SPACING):
    return [first + spacing * number for number in range(count)]


def _lateness(file, due):
    """In milliseconds. It starts looking ahead of time, so an early file gives a negative figure."""
    time.sleep(max(due - 0.02 - time.time(), 0))
    while not file.exists():
        assert time.time() < due + 60
        time.sleep(0.0005)
    return (time.time() - due) * 1000


async def releases(site, meanwhile=None, *, count=_RELEASES, first=None, spacing=_SPACING):
    """Returns the lateness of puzzles that come due one after another, and the result of `meanwhile(end)`."""
    moments = _moments(first or ahead(seconds=5), count, spacing)
    uris = await site.author.create_many({next(rkeys): record(at=moment) for moment in moments})
    await site.workers[-1].reaches(uris[-1], "scheduled")
    assert time.time() < moments[0].timestamp() - 2, "the records were not stored in time"
    watch = asyncio.to_thread(list, map(_lateness, map(site.file, uris), (moment.timestamp() for moment in moments)))
    return await asyncio.gather(watch, meanwhile(moments[-1].timestamp()) if meanwhile else asyncio.sleep(0))


async def _bare_timer(first):
    scheduler, late = AsyncIOScheduler(timezone=UTC), []

    async def fire(moment):
        late.append((time.time() - moment.timestamp()) * 1000)

    for moment in _moments(first):
        scheduler.add_job(fire, "date", [moment], run_date=moment)
    scheduler.start()
    await eventually(lambda: len(late), _RELEASES)
    scheduler.shutdown()
    return p99(late)


async def full_schedule(bench):
    host, tomorrow = await bench.host(), ahead(days=1)
    authors = await host.call("add_authors", count=bench.sized(100))
    full = await bench.site(host, authors=authors)
    count = len(await seed(full, authors, 1000, record(at=tomorrow), tomorrow))
    empty = await bench.site(host, authors=await host.call("add_authors", count=len(authors)))

    async def start(site):
        worker = await site.launch()
        await settled(site)
        memory = resident_megabytes(worker.process)
        await worker.stop()
        return memory

    async def side_by_side():
        """The worker and the timer take turns, so that a slow moment of the machine hits them both."""
        first = ahead(seconds=10)
        (late, _), timer = await asyncio.gather(releases(full, first=first), _bare_timer(first + _SPACING / 2))
        return median(late), p99(late), min(late), timer

    await start(empty)
    memory, empty_memory = await bench.medians(partial(start, full), partial(start, empty))
    await full.launch()
    await settled(full)
    (rounds,) = await bench.samples(side_by_side)
    await rows_reach(full, "puzzles WHERE state = 'scheduled'", count)
    usual, late, _, timer = median(rounds)
    earliest = min(least for _, _, least, _ in rounds)
    yield Row(
        f"publishAt to the file, p99, {count:,} scheduled",
        f"{late:.0f} ms",
        f"Bare timer {timer:.1f} ms",
        f"The median {usual:.0f} ms, the earliest {earliest:+.0f} ms",
        "under 50 ms, never early",
        late < 50 and earliest >= 0,
    )
    yield Row(
        f"Memory, {count:,} scheduled",
        f"{memory:.0f} MB",
        f"Empty store {empty_memory:.0f} MB",
        f"{memory - empty_memory:+.0f} MB",
        "under 20 MB more",
        memory - empty_memory < 20,
    )
