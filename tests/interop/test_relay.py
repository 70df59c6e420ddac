"""indigo's relay itself. It crawls no PDS on loopback, so these tests meet it empty."""

import pytest

from deploy.local_network import http_client
from tests.interop import programs
from tests.support.puzzles import record
from tests.support.waiting import eventually


@pytest.fixture
async def relay(site, tmp_path):
    async with programs.relay(tmp_path, site.network.plc) as started:
        site.settings["source.url"] = started.socket_url
        yield started


async def test_the_relay_still_refuses_a_pds_on_loopback(relay, network):
    """When a newer version accepts it, the relay belongs between the PDS and rainbow in the other tests."""
    async with http_client(base_url=relay.url, auth=programs.RELAY_ADMIN) as http:
        reply = await http.post(
            "/admin/pds/requestCrawl", json={"hostname": network.pds.replace("127.0.0.1", "localhost")}
        )
    assert (reply.status_code, reply.json()["error"]) == (400, "HostNotFound")
    assert "is not a public IP address" in reply.json()["message"]


async def test_an_author_whom_the_relay_does_not_know_is_not_taken_for_deleted(site, relay):
    uri = await site.author.put("p", record())
    worker = await site.start()
    await site.shows(uri, "Capitals")
    await worker.drained()
    assert site.story(uri) == ["published"]


async def test_the_worker_connects_again_after_a_restart_of_the_relay(site, relay):
    worker = await site.start()
    await relay.stop()
    await eventually(lambda: worker.part("source"), "failing")
    uri = await site.author.put("p", record())
    await relay.start()
    await eventually(lambda: worker.part("source"), "ok")
    await site.shows(uri, "Capitals")


async def test_a_relay_without_a_collection_directory_is_only_a_warning_to_an_open_site(site, relay):
    worker = await site.start({"authors.allow": ["*"]})
    await eventually(lambda: site.events("source.cannot_list"))
    assert await worker.part("discovery") == "warning"
    assert (await worker.http.get("/readyz")).status_code == 200
