"""How soon after publishAt the file is there."""

import asyncio
import itertools
import time
from contextlib import nullcontext
from datetime import UTC, timedelta
from functools import partial

import aiohttp
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from tests.bench.frames import flood
from tests.bench.guesses import NO_RATE_LIMIT, ask, published_list, requests_at
from tests.bench.harness import Row, median, p99, resident_megabytes, rows_reach, settled, synced
from tests.bench.relay import Relay
from tests.bench.seeding import seed
from tests.support.front import Front
from tests.support.puzzles import ahead, many_clues, record
from tests.support.repo import Repo
from tests.support.waiting import eventually

_RELEASES = 50
_rkeys = (f"r{number}" for number in itertools.count())


def _moments(lead):
    first = ahead(seconds=lead)
    return [first + timedelta(milliseconds=300 * number) for number in range(_RELEASES)]


def _lateness(file, due):
    """In milliseconds. It starts looking ahead of time, so an early file gives a negative figure."""
    time.sleep(max(due - 0.02 - time.time(), 0))
    while not file.exists():
        assert time.time() < due + 60
        time.sleep(0.0005)
    return (time.time() - due) * 1000


async def _releases(site, meanwhile=None):
    """The lateness of puzzles that come due one after another. `meanwhile` is told when the last is due."""
    moments = _moments(8)
    uris = await site.author.create_many({next(_rkeys): record(at=moment) for moment in moments})
    await synced(site)
    assert time.time() < moments[0].timestamp() - 2
    watch = asyncio.to_thread(list, map(_lateness, map(site.file, uris), (moment.timestamp() for moment in moments)))
    return await asyncio.gather(watch, meanwhile(moments[-1].timestamp()) if meanwhile else asyncio.sleep(0))


async def _bare_timer():
    scheduler, late = AsyncIOScheduler(timezone=UTC), []

    async def fire(moment):
        late.append((time.time() - moment.timestamp()) * 1000)

    for moment in _moments(2):
        scheduler.add_job(fire, "date", [moment], run_date=moment)
    scheduler.start()
    await eventually(lambda: len(late), _RELEASES)
    scheduler.shutdown()
    return p99(late)


async def full_schedule(bench):
    front = await bench.enter_async_context(Front(bench.network))
    front.hosted = {repo.did: repo for repo in (Repo() for _ in range(100))}
    full, empty = await bench.site(front=front), await bench.site(front=front)
    for site in (full, empty):
        site.settings["authors.allow"] += front.hosted
    await seed(full, front.hosted, 1000)
    await settled(worker := await empty.launch())
    await worker.stop()

    async def start(site):
        started = time.monotonic()
        worker = await site.launch()
        seconds = time.monotonic() - started
        await settled(worker)
        memory = resident_megabytes(worker.process)
        await worker.stop()
        return seconds, memory

    async def releases():
        late, _ = await _releases(full)
        return p99(late), min(late)

    (seconds, memory), (empty_seconds, empty_memory) = await bench.medians(partial(start, full), partial(start, empty))
    await settled(await full.launch())
    ours, timer = await bench.samples(releases, _bare_timer)
    await rows_reach(full, "puzzles WHERE state = 'scheduled'", 100_001)
    late, earliest = median(ours)[0], min(least for _, least in ours)
    yield Row(
        "publishAt to the file, p99, 100,000 scheduled",
        f"{late:.0f} ms",
        f"Bare timer {median(timer):.1f} ms",
        f"The earliest {earliest:+.0f} ms",
        "under 50 ms, never early",
        late < 50 and earliest >= 0,
    )
    yield Row(
        "Memory, 100,000 scheduled",
        f"{memory:.0f} MB",
        f"Empty store {empty_memory:.0f} MB",
        f"{memory - empty_memory:+.0f} MB",
        "under 20 MB more",
        memory - empty_memory < 20,
    )
    yield Row(
        "Start-up, 100,000 scheduled",
        f"{seconds:.1f} s",
        f"Empty store {empty_seconds:.1f} s",
        f"{seconds / empty_seconds:.1f} times as long",
        "at most 2",
        seconds <= 2 * empty_seconds,
    )


async def change_to_file(bench):
    site = await bench.site()
    await site.launch()
    session = await bench.enter_async_context(aiohttp.ClientSession())
    firehose = await session.ws_connect(f"{bench.network.firehose}/xrpc/com.atproto.sync.subscribeRepos")

    async def trial():
        writing = asyncio.create_task(site.author.put(rkey := next(_rkeys), record()))
        while f"puzzle/{rkey}".encode() not in await firehose.receive_bytes(timeout=30):
            pass
        late = await asyncio.to_thread(_lateness, site.file(site.uri(rkey)), time.time())
        await writing
        return late

    (late,) = await bench.medians(trial)
    yield Row("A new record's frame to its file", f"{late:.0f} ms", target="under 1 s", met=late < 1000)


async def under_load(bench):
    site, drafter = await bench.site(), await bench.network.account()
    site.settings["authors.allow"].append(drafter.did)

    def before(end, items):
        return itertools.takewhile(lambda _: time.time() < end, items)

    async def catching_up(relay, end):
        await relay.send(before(end, flood(10**7)))

    async def validating(_, end):
        for number in before(end, range(100)):
            draft = record(f"No. {number}", ahead(days=1), clues=many_clues(5000))
            uri = await drafter.put(next(_rkeys), draft)
            await site.workers[-1].reaches(uri, "scheduled")

    async def trial(load=None):
        # The relay has no frames of its own, so the drafter's records need the real firehose.
        with Relay() if load is catching_up else nullcontext() as relay:
            source = relay.url if relay else bench.network.firehose
            worker = await site.launch(NO_RATE_LIMIT | {"source.url": source})
            requests = itertools.cycle(list(requests_at(await published_list(site))))

            async def meanwhile(end):
                guessing = ask(worker.settings.api.address[1], before(end, requests), pause=0.02)
                waits, *_ = await asyncio.gather(guessing, *([load(relay, end)] if load else []))
                return waits

            late, waits = await _releases(site, meanwhile)
            await worker.stop()
            return p99(late), p99(waits)

    idle, *loaded = await bench.medians(trial, partial(trial, catching_up), partial(trial, validating))
    for name, figures in zip(("a catch-up", "5,000-clue validations"), loaded, strict=True):
        extra = [busy - calm for busy, calm in zip(figures, idle, strict=True)]
        yield Row(
            f"Publishing and guesses, p99, during {name}",
            "{:.0f} and {:.0f} ms".format(*figures),
            "Idle {:.0f} and {:.0f} ms".format(*idle),
            "{:+.0f} and {:+.0f} ms".format(*extra),
            "within 100 ms",
            max(extra) <= 100,
        )
