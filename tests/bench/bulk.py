"""Many puzzles at once, and large ones."""

import asyncio
import time
from functools import partial
from zoneinfo import ZoneInfo

from deploy.local_network import http_client, local_network
from tests.bench.harness import Row, rows_reach, usual_record
from tests.support.puzzles import LONG_AGO, PUBLICATIONS, ahead, many_clues, text
from worker.puzzles.verdict import Rules, validate_document


def records(count, at):
    return {f"p{number}": usual_record(at, f"No. {number}") for number in range(count)}


async def due_at_once(bench):
    network, count, published = bench.enter_context(local_network()), bench.sized(1000), {}

    async def by_the_worker():
        site, due = await bench.site(network, with_pds=True), ahead(seconds=40)
        await site.author.create_many(records(count, due))
        worker = await site.launch()
        await rows_reach(site, "puzzles", count)
        assert time.time() < due.timestamp() - 5, "the records were not stored in time"
        await asyncio.sleep(due.timestamp() - time.time())
        await rows_reach(site, "deliveries WHERE output = 'pds' AND held IS NOT NULL", count)
        seconds = time.time() - due.timestamp()
        await worker.stop()
        published.clear()
        published.update(await site.publications())
        assert len(published) == count
        return seconds

    async def one_by_one():
        account = await network.account()
        async with http_client(base_url=account.pds, headers={"Authorization": f"Bearer {account.token}"}) as http:
            started = time.monotonic()
            for rkey, value in published.items():
                write = {"repo": account.did, "collection": PUBLICATIONS, "rkey": rkey, "record": value}
                (await http.post("/xrpc/com.atproto.repo.putRecord", json=write)).raise_for_status()
            return time.monotonic() - started

    ours, singly = await bench.medians(by_the_worker, one_by_one)
    yield Row(
        f"{count:,} of one author due at once, to the reference PDS",
        f"{ours:.1f} s",
        f"putRecord one by one {singly:.1f} s",
        f"{singly / ours:.1f} times faster",
        "4 times",
        singly / ours >= 4,
    )


async def backfill(bench):
    async def trial(author, count):
        site = await bench.site(host, authors=[author])
        worker = await site.launch(wait_for="leader")
        started = time.monotonic()
        await rows_reach(site, "puzzles", count)
        seconds = time.monotonic() - started
        await worker.stop()
        return seconds

    host, counts = await bench.host(), (bench.sized(1000), bench.sized(10_000))
    authors = dict(zip(counts, await host.call("add_authors", count=2), strict=True))
    for count, author in authors.items():
        writes = list(records(count, ahead(days=30)).items())
        for start in range(0, count, 2000):
            await host.call("write", authors=[author], records=dict(writes[start : start + 2000]))
    few, many = await bench.medians(*(partial(trial, author, count) for count, author in authors.items()))
    yield Row(
        f"Backfill of {counts[1]:,} records",
        f"{many:.1f} s",
        f"{counts[0]:,} records {few:.1f} s",
        f"{many / few:.1f} times as long",
        "at most 12",
        many / few <= 12,
    )


async def validation(bench):
    async def trial(count):
        full_form, repeats = text(clues=many_clues(count)), 10_000 // count
        before = time.thread_time()
        for _ in range(repeats):
            assert validate_document(full_form, LONG_AGO, Rules(ZoneInfo("UTC"))).valid
        return (time.thread_time() - before) / repeats * 1000

    few, many = await bench.medians(partial(trial, 500), partial(trial, 5000))
    yield Row(
        "CPU to validate 5,000 clues",
        f"{many:.0f} ms",
        f"500 clues {few:.0f} ms",
        f"{many / few:.1f} times as much",
        "about 10",
        many / few < 15,
    )
