"""The times and sizes that the guarantees state for faults."""

import asyncio
import time
from functools import partial
from urllib.parse import urlsplit

from deploy.local_network import local_network
from tests.bench.firehose import FLAT_MEGABYTES, following
from tests.bench.frames import flood, framed
from tests.bench.harness import Row, median, rows_reach
from tests.bench.processes import gone_quiet, resident_megabytes
from tests.bench.relay import Relay
from tests.support import sqlite
from tests.support.postgres import postgres_cluster
from tests.support.puzzles import COLLECTION, ahead, record
from tests.support.repo import commit_frame
from tests.support.tcp_proxy import TcpProxy
from tests.support.waiting import eventually

# More hints than the worker holds in memory.
_PUZZLES = 5000


async def blocked_store(bench):
    network = bench.enter_context(local_network())

    def traffic(author):
        rkeys = iter(range(_PUZZLES))
        for write in flood(1_000_000):
            yield write
            yield b"".join(framed(commit_frame(author, f"{COLLECTION}/p{next(rkeys)}")) for _ in range(5))

    async def trial():
        site = await bench.site(network)
        with Relay() as relay:
            async with following(site, relay, 1_000_000 + _PUZZLES) as process:
                await gone_quiet(process)
                await site.author.create_many({f"p{number}": record(at=ahead(days=1)) for number in range(_PUZZLES)})
                at_start = resident_megabytes(process)
                async with sqlite.blocked(site.folder / "data/worker.db"):
                    offer = asyncio.create_task(relay.send(traffic(site.author.did)))
                    await asyncio.wait([offer], timeout=20)
                    blocked = resident_megabytes(process)
                await offer
                await rows_reach(site, "puzzles", _PUZZLES)
                return at_start, blocked

    ((start, blocked),) = await bench.medians(trial)
    yield Row(
        "Memory, the store blocked for 20 s, a million frames on offer",
        f"{blocked:.0f} MB",
        f"At its start {start:.0f} MB",
        f"{blocked - start:+.1f} MB; all {_PUZZLES:,} puzzles stored",
        "flat, nothing lost",
        blocked < start + FLAT_MEGABYTES,
    )


async def failover(bench):
    network, postgres = bench.enter_context(local_network()), bench.enter_context(postgres_cluster())

    async def trial(*, kill):
        site, url = await bench.site(network), await postgres.new_database()
        async with TcpProxy(postgres.port) as proxy:
            leader = await site.launch({"database.url": postgres.url(urlsplit(url).path[1:], proxy.port)})
            standby = await site.launch({"database.url": url}, wait_for="store")
            # Asking all along keeps "not found" in its cache, which is what has to be dropped.
            seen = asyncio.create_task(eventually(lambda: standby.guess(site.uri("p"), "Thimphu"), "correct"))
            await asyncio.sleep(1)
            await leader.reaches(await site.author.put("p", record()), "published")
            published = time.monotonic()
            await seen
            lost = time.monotonic()
            leader.process.kill() if kill else proxy.stall()
            await eventually(lambda: standby.part("leader"), "ok")
            seconds = time.monotonic() - lost
        await site.close()
        return seconds, lost - published

    killed, cut_off = await bench.samples(partial(trial, kill=True), partial(trial, kill=False))
    for work, figures, target in (
        ("A standby leads after the leader is killed", [seconds for seconds, _ in killed], 10),
        ("A standby leads after the leader is cut off", [seconds for seconds, _ in cut_off], 10),
        ("A standby sees a change", [seconds for _, seconds in killed + cut_off], 2),
    ):
        slowest = max(figures)
        yield Row(work, f"{median(figures):.1f} s", "", f"At worst {slowest:.1f} s", f"{target} s", slowest <= target)
