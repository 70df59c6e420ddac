"""How soon a large archive is served again after a restore.

The site has 100 authors and both outputs, and its backup lacks the last 500 puzzles. One client reads `listPuzzles` to
its end, while the worker has every record proved again.
"""

import itertools
import sys
import time
from datetime import timedelta
from functools import partial

from tests.bench.harness import Row, rows_reach, settled, usual_record
from tests.support.puzzles import LONG_AGO
from tests.support.recovery import restore
from tests.support.waiting import eventually

_PER_DAY = 10


def _moment(number):
    return LONG_AGO - timedelta(days=number // _PER_DAY)


async def _count_listed(worker):
    count, more = 0, {}
    while True:
        page = (await worker.get("listPuzzles", limit=100, **more)).json()
        count, more = count + len(page.get("puzzles", ())), {"cursor": page.get("cursor")}
        if not more["cursor"]:
            return count


async def restoring(bench):
    host, numbers = await bench.host(), itertools.count()
    authors = await host.call("add_authors", count=bench.sized(100))
    site, count = await bench.site(host, authors=authors, with_pds=True), 100 * len(authors)

    async def publish(rkeys):
        for author in authors:
            records = {f"p{rkey}": usual_record(_moment(next(numbers))) for rkey in rkeys}
            await host.call("write", authors=[author], records=records)
        await rows_reach(site, "deliveries WHERE held IS NOT NULL", 2 * rkeys.stop * len(authors))

    async def sites_rev():
        return (await site.account.query("sync.getRepoStatus", did=site.account.did)).json()["rev"]

    await site.launch()
    await publish(range(95))
    archive = (await site.command("backup", "backups"))[1].strip()
    await publish(range(95, 100))
    rev = await sites_rev()

    async def start(*, restored):
        await (restore(site, archive) if restored else site.workers[-1].stop())
        started = time.monotonic()
        worker = await site.launch(wait_for="store")
        await eventually(partial(_count_listed, worker), count, timeout=300)
        seconds = time.monotonic() - started
        await rows_reach(site, "puzzles WHERE objection IS NOT NULL", 0)
        print(f"Every record was proved after {time.monotonic() - started:.0f} s.", file=sys.stderr)
        await settled(site)
        return seconds

    after_restore, plain = await bench.medians(partial(start, restored=True), partial(start, restored=False))
    untouched = await sites_rev() == rev
    yield Row(
        f"From a start after a restore until the API has listed {count:,} live puzzles",
        f"{after_restore:.1f} s",
        f"A plain restart {plain:.1f} s",
        "No write to the site's repo" if untouched else "The site's repo was written to",
        "within 10 s, no write",
        after_restore <= 10 and untouched,
    )
