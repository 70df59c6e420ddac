"""The whole worker behind `network.proxy`."""

import json

from deploy.local_network import free_port
from tests.support.proxy import Proxy
from tests.support.waiting import eventually


async def test_everything_that_the_worker_asks_of_other_hosts_goes_through_the_proxy(site):
    async with Proxy("ann:hunter2") as proxy:
        # The site's own URLs lead nowhere, except by way of this proxy, which takes every host for loopback.
        elsewhere = {
            name: url.replace("127.0.0.1", "127.0.0.2") for name, url in site.settings.items() if name.endswith("url")
        }
        site.front.pds_of[site.author.did] = elsewhere["source.plc_url"]
        worker = await site.launch(elsewhere | {"network.proxy": f"http://ann:hunter2@{proxy.address}"})
        uri = await site.publish()
        await site.author.delete("p")
        await site.shows(uri, None)
        status, out, _ = await site.command("doctor")
        assert status == 0, out
        assert await site.command("resolve", site.author.handle) == (0, f"{site.author.did}\n", "")
        await worker.stop()
    assert ("CONNECT", f"127.0.0.2:{site.front.port}") in proxy.asked


async def test_a_proxy_that_is_down_is_named_by_doctor_and_at_start(site):
    await site.start({"network.proxy": f"http://ann:hunter2@127.0.0.1:{free_port()}"}, wait_for=None)
    assert "check network.proxy" in (await eventually(lambda: site.events("source.disconnected")))[0]["error"]
    status, out, err = await site.command("doctor", "--json")
    failures = [line["detail"] for line in map(json.loads, out.splitlines()) if line["result"] == "failed"]
    assert (status, err) == (1, "")
    assert all("check network.proxy" in detail for detail in failures)
    assert "hunter2" not in out
