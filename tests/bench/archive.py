"""A large archive: what a release costs in it, and how soon it is served again after a restore."""

import asyncio
import itertools
import sys
import tempfile
import time
from datetime import timedelta
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from tests.bench.harness import Row, rows_reach, settled, usual_record
from tests.support.puzzles import LONG_AGO, text
from tests.support.recovery import restore
from tests.support.waiting import eventually
from worker.publish.directory import Directory
from worker.publish.listings import Entry, Listings
from worker.puzzles.lifecycle import State
from worker.puzzles.names import RecordUri
from worker.puzzles.publication import Publication
from worker.reports.fields import summary_json
from worker.runtime.tasks import Writes
from worker.store.catalogue import Listed
from worker.store.deliveries import Write

_PER_DAY, _RELEASES = 10, 50
_ZONE = ZoneInfo("UTC")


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


def _live(name, at):
    uri = RecordUri.parse(f"at://did:web:example.com/us.puzzling.puzzle/{name}")
    fields = {"state": State.PUBLISHED, "listed_at": at, "publish_at": at, "updated_at": at}
    return Listed(id=uri.id, uri=str(uri), author=uri.author, cid="cid", title="Daily", kind="list", **fields)


def _filled(folder, count):
    days = {}
    for number in range(count):
        puzzle = _live(number, _moment(number))
        (folder / f"{puzzle.id}.ipuz").touch()
        days.setdefault(f"{puzzle.publish_at:%Y-%m-%d}", {})[puzzle.id] = Entry.of(summary_json(puzzle, _ZONE))
    Listings(folder, _ZONE.key).save(days)
    return folder


async def release_in_an_archive(bench):
    days = itertools.count(1)

    async def trial(folder):
        live = {}
        directory = Directory(folder, _ZONE, lambda ids: asyncio.sleep(0, {i: live[i] for i in ids}), Writes())

        async def release():
            at = LONG_AGO + timedelta(days=next(days) / _PER_DAY)
            puzzle, form = _live(f"new{at.timestamp():.0f}", at), text(date=f"{at:%m/%d/%Y}")
            live[puzzle.id] = "edition", puzzle
            publication = Publication(RecordUri.parse(puzzle.uri), puzzle.cid, at, form)
            (result,) = await directory.write([Write(puzzle.id, "edition", None, 0, None, at, publication)])
            assert result.error is None

        await release()  # the first reads the names of the days, as a worker's first audit does
        before = time.process_time()
        for _ in range(_RELEASES):
            await release()
        return (time.process_time() - before) / _RELEASES * 1000

    count = bench.sized(100_000)
    folders = [_filled(Path(tempfile.mkdtemp(dir=bench.folder)), size) for size in (100, count)]
    few, many = await bench.medians(*(partial(trial, folder) for folder in folders))
    yield Row(
        f"CPU to write a release and its listings, {count:,} live on {count // _PER_DAY:,} days",
        f"{many:.1f} ms",
        f"100 live {few:.1f} ms",
        f"{many / few:.1f} times as much",
        "at most 2",
        many <= 2 * few,
    )
