"""A first start with many authors on one host. The PDS has the reference PDS's rate limit.

Every author has one puzzle that is already due.
"""

import asyncio
import time

from tests.bench.harness import Row, file_times, new_puzzle_delay, rkeys, usual_record
from tests.bench.host import LIMIT, scripted_host
from tests.support.puzzles import ahead


async def _worst_delay(site, probes=5):
    delays = []
    for _ in range(probes):
        delays.append(await new_puzzle_delay(site))
        await asyncio.sleep(0.5)
    return max(delays)


async def _release_lateness(site):
    due = ahead(seconds=5)
    uri = await site.author.put(next(rkeys), usual_record(due))
    return (await file_times(site, [uri], 35))[0] - due.timestamp()


async def _no_more_files(site):
    """The worker's CPU cannot tell this, because a round over many authors never leaves it idle."""
    before = None
    async with asyncio.timeout(300):
        while (count := len(site.files())) != before:
            before = count
            await asyncio.sleep(3)


async def first_start(bench):
    few, many = bench.sized(1000), bench.sized(10_000)

    async def new_site(host, count):
        authors = await host.call("add_authors", count=count)
        await host.call("write", authors=authors, records={"p": usual_record()})
        site = await bench.site(host, authors=authors)
        return site, [site.uri("p", author) for author in authors], await host.call("start_limiting")

    async def within_one_window():
        async with scripted_host() as host:
            site, uris, reset_at = await new_site(host, few)
            started, worker = time.time(), await site.launch()
            last = (await file_times(site, uris, reset_at - time.time()))[-1]
            requests = await host.call("requests")
            await bench.finish(worker)
            return last - started, requests["pds"], requests["refused"]

    async def over_many_windows():
        async with scripted_host() as host:
            site, *_ = await new_site(host, many)
            worker = await site.launch()
            # Once while the worker is busy, and once when it has spent what it may of the host's budget.
            busy = await asyncio.gather(_worst_delay(site), _release_lateness(site))
            await _no_more_files(site)
            waiting = await asyncio.gather(_worst_delay(site), _release_lateness(site))
            await bench.finish(worker)
            return *map(max, busy, waiting), len(site.files())

    ((seconds, requests, refused),) = await bench.medians(within_one_window)
    yield Row(
        f"A first start with {few:,} authors on one PDS",
        f"All out in {seconds:.0f} s",
        f"The PDS allows {LIMIT:,} requests in 5 minutes",
        f"{requests:,.0f} requests, {refused:.0f} refused",
        "no wait for a reset",
        seconds < float("inf") and not refused,
    )
    ((new, late, out),) = await bench.medians(over_many_windows)
    yield Row(
        f"A new puzzle and a release, during a first start with {many:,}",
        f"{new:.2f} and {late:.2f} s at worst",
        "",
        f"{out:,.0f} puzzles out so far",
        "not held up: within 2 s",
        max(new, late) <= 2,
    )
