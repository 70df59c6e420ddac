"""Many puzzles at once, and large ones."""

import asyncio
import time
from functools import partial
from zoneinfo import ZoneInfo

from deploy.local_network import http_client
from tests.bench.harness import Row, rows_reach
from tests.support.puzzles import LONG_AGO, PUBLICATIONS, ahead, many_clues, record, text
from worker.puzzles.verdict import Rules, validate_document


def records(count, at, prefix="p"):
    """Each is about 3 KB."""
    return {f"{prefix}{number}": record(f"No. {number}", at, clues=many_clues(35)) for number in range(count)}


async def due_at_once(bench):
    published = {}

    async def by_the_worker():
        site, due = await bench.site(with_pds=True), ahead(seconds=30)
        await site.author.create_many(records(1000, due))
        worker = await site.launch()
        await rows_reach(site, "puzzles WHERE state = 'scheduled'", 1000)
        await asyncio.sleep(due.timestamp() - time.time())
        await rows_reach(site, "deliveries WHERE output = 'pds' AND held IS NOT NULL", 1000)
        seconds = time.time() - due.timestamp()
        await worker.stop()
        published.clear()
        published.update(await site.publications())
        assert len(published) == 1000
        return seconds

    async def one_by_one():
        account = await bench.network.account()
        async with http_client(base_url=account.pds, headers={"Authorization": f"Bearer {account.token}"}) as http:
            started = time.monotonic()
            for rkey, value in published.items():
                write = {"repo": account.did, "collection": PUBLICATIONS, "rkey": rkey, "record": value}
                (await http.post("/xrpc/com.atproto.repo.putRecord", json=write)).raise_for_status()
            return time.monotonic() - started

    ours, singly = await bench.medians(by_the_worker, one_by_one)
    yield Row(
        "1,000 due at once, to the reference PDS",
        f"{ours:.1f} s",
        f"putRecord one by one {singly:.1f} s",
        f"{singly / ours:.1f} times faster",
        "4 times",
        singly / ours >= 4,
    )


async def backfill(bench):
    async def trial(author, count):
        site = await bench.site(author=author)
        worker = await site.launch(wait_for="leader")
        started = time.monotonic()
        await rows_reach(site, "puzzles", count)
        seconds = time.monotonic() - started
        await worker.stop()
        return seconds

    authors = {count: await bench.network.account() for count in (1000, 10_000)}
    for count, author in authors.items():
        await author.create_many(records(count, ahead(days=30)))
    few, many = await bench.medians(*(partial(trial, author, count) for count, author in authors.items()))
    yield Row(
        "Backfill of 10,000 records",
        f"{many:.1f} s",
        f"1,000 records {few:.1f} s",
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
