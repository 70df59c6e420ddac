"""What readers without a token can and cannot hold up."""

import asyncio
import resource
import threading

import psutil
import pytest

from tests.support.raw_http import exchange, query
from worker.api import cache

pytestmark = pytest.mark.scripted


async def test_a_crowd_that_the_database_keeps_waiting_is_never_refused_and_holds_up_no_release_or_guess(
    site, monkeypatch
):
    may_finish = threading.Event()
    monkeypatch.setattr(cache, "list_puzzles", lambda *_: may_finish.wait(60) and [])
    worker = await site.start()
    requests = [query("listPuzzles", kind=f"kind{n}") for n in range(300)]
    requests += [query("getPuzzle", id=f"{n:032x}") for n in range(300)]
    ends = [await asyncio.open_connection(*worker.settings.api.address) for _ in requests]
    replies = asyncio.gather(*(exchange(*end, request) for end, request in zip(ends, requests, strict=True)))
    try:
        assert await worker.guess(await site.publish(), "Thimphu") == "correct"
        assert (await worker.http.get("/readyz")).status_code == 200
        assert not replies.done()
    finally:
        may_finish.set()
    assert await replies == [200] * 300 + [400] * 300
    for _, writer in ends:
        writer.close()


@pytest.mark.installed
async def test_more_silent_connections_than_descriptors_do_not_make_a_delivery_fail(site):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        worker = await site.launch()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    silent = [await asyncio.open_connection(*worker.settings.api.address) for _ in range(400)]
    try:
        await site.publish()
        assert psutil.Process(worker.process.pid).num_fds() < 200
        assert [line for line in worker.logs() if line["event"].endswith("failed")] == []
    finally:
        for _, writer in silent:
            writer.close()
