"""What readers without a token can and cannot hold up."""

import asyncio
import resource
import threading

import psutil
import pytest

from deploy.local_network import http_client
from tests.support.waiting import eventually
from worker.api import browsing
from worker.daemon import main as daemon

pytestmark = pytest.mark.scripted


async def test_a_crowd_of_readers_is_refused_past_the_limit_and_holds_up_no_release_or_guess(site, monkeypatch):
    monkeypatch.setattr(daemon, "_API_QUEUE", 5)
    may_finish = threading.Event()
    monkeypatch.setattr(browsing, "list_puzzles", lambda *_: may_finish.wait(60) and [])
    worker = await site.start()
    async with http_client(base_url=worker.url) as crowd:
        readers = [asyncio.create_task(crowd.get("/xrpc/us.puzzling.listPuzzles")) for _ in range(30)]
        try:
            await eventually(lambda: sum(reader.done() for reader in readers), 24)
            assert await worker.guess(await site.publish(), "Thimphu") == "correct"
            assert (await worker.http.get("/readyz")).status_code == 200
        finally:
            may_finish.set()
        replies = await asyncio.gather(*readers)
    assert sorted(reply.status_code for reply in replies) == [200] * 6 + [503] * 24
    assert {(reply.headers["retry-after"], reply.text) for reply in replies if reply.is_error} == {
        ("1", '{"error":"StoreBusy","message":"The API is over the limit of 5 waiting queries."}')
    }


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
