"""How soon after publishAt the file is there."""

import asyncio
import itertools
import time
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from functools import partial

import aiohttp
import libipld
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from deploy.local_network import local_network
from tests.bench.frames import flood
from tests.bench.guesses import NO_RATE_LIMIT, guessed_list
from tests.bench.harness import Row, median, p99, rkeys, rows_reach, settled
from tests.bench.processes import resident_megabytes
from tests.bench.raw_http import ask
from tests.bench.relay import Relay
from tests.bench.seeding import seed
from tests.support.puzzles import ahead, many_clues, record
from tests.support.waiting import eventually

_RELEASES, _SPACING = 50, timedelta(milliseconds=300)


def _moments(first, count=_RELEASES):
    return [first + _SPACING * number for number in range(count)]


def _lateness(file, due):
    """In milliseconds. It starts looking ahead of time, so an early file gives a negative figure."""
    time.sleep(max(due - 0.02 - time.time(), 0))
    while not file.exists():
        assert time.time() < due + 60
        time.sleep(0.0005)
    return (time.time() - due) * 1000


async def releases(site, meanwhile=None, *, count=_RELEASES, first=None, announced=True):
    """Returns the lateness of puzzles that come due one after another, and the result of `meanwhile(end)`."""
    moments = _moments(first or ahead(seconds=8 if announced else 15), count)
    uris = await site.author.create_many({next(rkeys): record(at=moment) for moment in moments})
    if not announced:
        assert (await site.command("sync", site.author.did))[0] == 0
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
        started = time.monotonic()
        worker = await site.launch()
        seconds = time.monotonic() - started
        await settled(site)
        memory = resident_megabytes(worker.process)
        await worker.stop()
        return seconds, memory

    async def side_by_side():
        """The worker and the timer take turns, so that a slow moment of the machine hits them both."""
        first = ahead(seconds=10)
        (late, _), timer = await asyncio.gather(releases(full, first=first), _bare_timer(first + _SPACING / 2))
        return median(late), p99(late), min(late), timer

    await start(empty)
    (seconds, memory), (empty_seconds, empty_memory) = await bench.medians(partial(start, full), partial(start, empty))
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
    yield Row(
        f"Start-up, {count:,} scheduled",
        f"{seconds:.1f} s",
        f"Empty store {empty_seconds:.1f} s",
        f"{seconds / empty_seconds:.1f} times as long",
        "at most 2",
        seconds <= 2 * empty_seconds,
    )


async def change_to_file(bench):
    network = bench.enter_context(local_network())
    site = await bench.site(network)
    await site.launch()
    session = await bench.enter_async_context(aiohttp.ClientSession())
    firehose = await session.ws_connect(f"{network.firehose}/xrpc/com.atproto.sync.subscribeRepos")

    async def trial():
        writing = asyncio.create_task(site.author.put(rkey := next(rkeys), record()))
        while f"puzzle/{rkey}".encode() not in (frame := await firehose.receive_bytes(timeout=30)):
            pass
        sent_at = datetime.fromisoformat(libipld.decode_dag_cbor_multi(frame)[1]["time"])
        late = await asyncio.to_thread(_lateness, site.file(site.uri(rkey)), sent_at.timestamp())
        await writing
        return late

    (late,) = await bench.medians(trial)
    yield Row("A new record's frame to its file", f"{late:.0f} ms", target="under 1 s", met=late < 1000)


async def under_load(bench):
    host = await bench.host()
    site, drafter = await bench.site(host), await host.account()
    guessed, guesses = await guessed_list(site)
    site.settings["authors.allow"].append(drafter.did)

    def before(end, items):
        return itertools.takewhile(lambda _: time.time() < end, items)

    async def catching_up(relay, end):
        await relay.send(before(end, flood(10**7)))

    async def validating(_, end):
        for number in before(end, range(100)):
            draft = record(f"No. {number}", ahead(days=1), clues=many_clues(5000))
            uri = await drafter.put(next(rkeys), draft)
            await site.workers[-1].reaches(uri, "scheduled")

    async def trial(load=None):
        # The relay has no frames of its own, so the drafter's records need the host's firehose.
        with Relay() if load is catching_up else nullcontext() as relay:
            source = relay.settings if relay else {"source.url": host.firehose, "source.relay_url": None}
            worker = await site.launch(NO_RATE_LIMIT | source)
            await worker.reaches(guessed, "published")
            await settled(site)
            await ask(worker.settings.api.address[1], guesses[:1])

            async def meanwhile(end):
                guessing = ask(worker.settings.api.address[1], before(end, itertools.cycle(guesses)), pause=0.02)
                waits, *_ = await asyncio.gather(guessing, *([load(relay, end)] if load else []))
                return waits

            late, waits = await releases(site, meanwhile, announced=not relay)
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
