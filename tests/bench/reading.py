"""The API on a large store."""

import json
import time
from datetime import timedelta
from functools import partial

from tests.bench.harness import Row, settled, usual_record
from tests.bench.processes import cpu_seconds, peer
from tests.bench.raw_http import ask_together, procedure, query
from tests.bench.schedule import releases
from tests.bench.seeding import seed
from tests.support.puzzles import LONG_AGO, record
from tests.support.site import TOKEN
from tests.support.waiting import eventually

_NO_OUTPUT = {"publish.directory": ""}


async def _live_site(bench, host, authors, each, template):
    dids = await host.call("add_authors", count=authors)
    site = await bench.site(host, authors=dids)
    site.settings |= _NO_OUTPUT
    return site, await seed(site, dids, each, template, LONG_AGO)


async def _milliseconds_each(worker, requests, connections=32):
    before = cpu_seconds(worker.process)
    await ask_together(worker.settings.api.address[1], requests, connections)
    return (cpu_seconds(worker.process) - before) / len(requests) * 1000


async def uncached(bench):
    site, uris = await _live_site(bench, await bench.host(), 10, bench.sized(500), usual_record())

    async def trial():
        """A fresh worker is asked once about each puzzle, by one route or the other."""
        worker = await site.launch()
        await settled(site)
        gets = [query("getPuzzle", uri=uri) for uri in uris[::2]]
        guesses = [procedure("checkGuess", TOKEN, uri=uri, guess="Word 7x", solver="s") for uri in uris[1::2]]
        rates = [1000 / await _milliseconds_each(worker, requests) for requests in (gets, guesses)]
        assert await worker.metric("guesses_total", result="correct") == len(guesses)
        await bench.finish(worker)
        return tuple(rates)

    for route, rate in zip(("getPuzzle", "checkGuess"), *await bench.medians(trial), strict=True):
        yield Row(f"{route} a CPU-second, over {len(uris):,} puzzles, none cached", f"{rate:,.0f}")


async def listing(bench):
    host, sites = await bench.host(), []
    for authors, each in ((max(bench.sized(100), 2), 1000), (2, 50)):
        site, uris = await _live_site(bench, host, authors, each, record())
        worker = await site.launch()
        await settled(site)
        sites.append((worker, await _filters(worker, uris), len(uris)))

    async def trial(name):
        costs = []
        for worker, filters, _ in sites:
            request = query("listPuzzles", TOKEN, limit=20, **filters[name])
            await _milliseconds_each(worker, [request] * 10, 1)
            costs.append(await _milliseconds_each(worker, [request] * 300, 4))
        return tuple(costs)

    (worker, filters, many), (*_, few) = sites
    costs = await bench.medians(*(partial(trial, name) for name in filters))
    await bench.finish(worker)
    for name, (large, small) in zip(filters, costs, strict=True):
        yield Row(
            f"CPU of listPuzzles with {name}, {many:,} live",
            f"{large:.2f} ms",
            f"{few:,} live {small:.2f} ms",
            f"{large / small:.1f} times as much",
            "at most 2",
            large / small <= 2,
        )


async def _filters(worker, uris):
    """The author is the one whose puzzles are listed last, and the times and the cursor fall in the middle."""
    author, middle = uris[0].split("/")[2], (LONG_AGO + timedelta(minutes=len(uris) // 2)).isoformat()
    return {
        "no filter": {},
        "author": {"author": author},
        "since": {"since": middle},
        "until": {"until": middle},
        "date": {"date": middle[:10]},
        "ascending order": {"order": "asc"},
        "kind": {"kind": "list"},
        "a kind that none has": {"kind": "nonogram"},
        "a state that none has": {"state": "draft"},
        "cursor": {"cursor": (await worker.get("listPuzzles", until=middle, limit=1)).json()["cursor"]},
        "author, state and both times": {
            "author": author,
            "state": "published",
            "since": LONG_AGO.isoformat(),
            "until": middle,
        },
    }


async def crowded_api(bench):
    connections = bench.sized(600)
    site, uris = await _live_site(bench, await bench.host(), 10, bench.sized(500), usual_record())
    worker = await site.launch({"publish.directory": None})
    await eventually(lambda: site.file(uris[-1]).exists(), timeout=300)
    await eventually(lambda: worker.metric("deliveries_pending"), 0, timeout=300)
    await settled(site)

    async def readers(end):
        job = {"port": worker.settings.api.address[1], "uris": uris, "connections": connections, "end": end}
        async with peer("readers") as process:
            started = time.time()
            out, _ = await process.communicate(json.dumps(job).encode())
        return tuple(count / (end - started) for count in json.loads(out))

    async def trial(load=None):
        late, rates = await releases(site, load, count=20)
        return max(late), *(rates or ())

    (idle,), (late, answered, refused) = await bench.medians(trial, partial(trial, readers))
    await bench.finish(worker)
    yield Row(
        f"A release, while {connections:,} connections ask the open routes",
        f"{late:.0f} ms late at worst",
        f"Idle {idle:.0f} ms",
        f"{answered:,.0f} answered and {refused:,.0f} refused a second",
        "under 500 ms",
        late < 500,
    )
