"""The whole audience at the moment of release.

The empty endpoint gets the same requests as the worker. Lateness is the worst of all rounds.
"""

import itertools
import json
import time
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from deploy.local_network import free_port
from tests.bench.harness import Row, median, settled, usual_record
from tests.bench.processes import cpu_seconds, gone_quiet, peer
from tests.bench.schedule import releases
from tests.bench.seeding import seed
from tests.support.puzzles import ahead
from tests.support.raw_http import procedure, query
from tests.support.site import TOKEN
from tests.support.waiting import eventually

_PER_DAY = 10


class Crowd(NamedTuple):
    rate: float  # replies a CPU-second
    refused: int
    late: float  # the seconds of the latest release

    @classmethod
    def of(cls, rounds):
        rates, refused, late = zip(*rounds, strict=True)
        return cls(median(rates), sum(refused), max(late))

    @property
    def went_well(self):
        return not self.refused and self.late < 0.25

    def __str__(self):
        return f"{self.refused:,} refused; a release {self.late:.2f} s late at worst"


async def _live_site(bench, host, count):
    """Has ten puzzles a day, up to now."""
    authors = await host.call("add_authors", count=10)
    site, spacing = await bench.site(host, authors=authors), timedelta(days=1) / _PER_DAY
    uris = await seed(site, authors, count // 10, usual_record(), ahead() - count * spacing, spacing)
    worker = await site.launch({"api.guesses_per_minute": 10**6})
    await eventually(lambda: len(site.files()), len(uris), timeout=300)
    await eventually(lambda: worker.metric("deliveries_pending"), 0, timeout=300)
    await settled(site)
    return site, uris


def _visits(uris, days):
    """Each visitor asks for a day's list, the latest ten, that day's puzzle and a guess at it."""
    for number in range(1000):
        back = number % days
        uri, date = uris[-1 - back * _PER_DAY], f"{ahead(days=-back):%Y-%m-%d}" if back else "today"
        yield query("listPuzzles", date=date)
        yield query("listPuzzles", limit=10)
        yield query("getPuzzle", uri=uri)
        yield procedure("checkGuess", TOKEN, uri=uri, guess=f"Word {number % 70}x", solver=f"solver-{number}")


def _distinct_lists():
    return (query("listPuzzles", until=ahead(minutes=-number).isoformat(), limit=100) for number in range(20_000))


async def _crowd(server, port, requests, connections, end):
    """Returns the replies a CPU-second of the server, and how many requests it refused."""
    job = {"port": port, "requests": list(map(bytes.decode, requests)), "connections": connections, "end": end}
    async with peer("crowd") as process:
        before = cpu_seconds(server)
        out, _ = await process.communicate(json.dumps(job).encode())
    answered, refused = json.loads(out)
    return answered / (cpu_seconds(server) - before), refused


async def midnight(bench):
    host, connections, port = await bench.host(), bench.sized(600), free_port()
    (small, few), (large, many) = [await _live_site(bench, host, max(bench.sized(n), 100)) for n in (1000, 10_000)]
    endpoint = await bench.enter_async_context(peer("empty_endpoint", port))
    await gone_quiet(endpoint)

    async def trial(site, requests):
        worker = site.workers[-1]
        crowd = partial(_crowd, worker.process, worker.settings.api.address[1], list(requests()), connections)
        late, (rate, refused) = await releases(site, crowd, count=5, spacing=timedelta(seconds=1))
        return rate, refused, max(late) / 1000

    async def empty():
        return (await _crowd(endpoint, port, itertools.islice(_visits(few, 1), 4), connections, time.time() + 6))[0]

    usual, floors, larger, flood = await bench.samples(
        partial(trial, small, partial(_visits, few, 1)),
        empty,
        partial(trial, large, partial(_visits, many, 10)),
        partial(trial, small, _distinct_lists),
    )
    floor, usual, larger, flood = median(floors), Crowd.of(usual), Crowd.of(larger), Crowd.of(flood)
    for site in (small, large):
        await bench.finish(site.workers[-1])
    yield Row(
        f"Replies a CPU-second to {connections:,} connections, {len(few):,} live",
        f"{usual.rate:,.0f}",
        f"Empty endpoint {floor:,.0f}",
        f"{usual.rate / floor:.0%} of it; {usual}",
        "50%, none refused, under 0.25 s late",
        usual.rate >= floor / 2 and usual.went_well,
    )
    yield Row(
        f"The same, {len(many):,} live and ten days asked for",
        f"{larger.rate:,.0f}",
        "The row above",
        f"{larger.rate / usual.rate:.0%} of it; {larger}",
        "80%",
        larger.rate >= 0.8 * usual.rate,
    )
    yield Row(
        "The same, each request for another list of 100",
        f"{flood.rate:,.0f}",
        result=str(flood),
        target="none refused, under 0.25 s late",
        met=flood.went_well,
    )
