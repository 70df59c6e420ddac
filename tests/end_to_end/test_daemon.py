"""The real command, on the real clock."""

import json
import time

import pytest

from deploy.local_network import free_port
from tests.support.puzzles import ahead, leaked, record, sealed_record
from tests.support.site import BRISK, InProcess
from tests.support.waiting import eventually
from worker.publish.directory import Directory
from worker.runtime.tasks import TaskDied


@pytest.mark.installed
async def test_the_command_does_the_main_job_and_sigterm_ends_it_with_0(site, source, database_url):
    worker = await site.launch({"database.url": database_url, "sealing.required": None})
    due = ahead(seconds=4)
    uri = await site.author.put("p", sealed_record(site.keys, site.author.did, at=due))
    plain = await site.author.put("plain", record())
    await eventually(lambda: site.file(uri).exists())
    assert time.time() >= due.timestamp()
    await site.shows(uri, due.strftime("%m/%d/%Y"), "date")
    assert not leaked(await site.forms(uri))
    assert await worker.guess(uri, "thimphu") == "correct"
    await eventually(lambda: worker.codes(plain), {"record-unsealed"})
    assert await worker.stop() == 0
    assert worker.logs()[-1]["event"] == "worker.stopped"


async def test_a_site_that_is_set_up_from_variables_alone_rejects_an_unsealed_record(site, monkeypatch):
    listen = f"127.0.0.1:{free_port()}"
    for name, value in (site.settings | {"api.listen": listen, "data_dir": str(site.folder / "data")}).items():
        if name != "sealing.required":
            monkeypatch.setenv(
                f"PUZZLING_{name.upper().replace('.', '__')}", value if isinstance(value, str) else json.dumps(value)
            )
    site.workers.append(worker := InProcess(None, BRISK))
    await eventually(lambda: worker.part("source"), "ok")
    uri = await site.author.put("p", record(at=ahead(hours=1)))
    assert await eventually(lambda: worker.state(uri)) == "rejected"
    assert await worker.codes(uri) == {"record-unsealed"}


async def test_after_keygen_the_new_key_is_offered_and_records_sealed_to_the_old_one_still_open(site):
    await site.start()
    old = site.keys
    assert (await site.command("keygen"))[0] == 0
    worker = await site.restart()
    (offered,) = (await worker.http.get("/.well-known/jwks.json")).json()["keys"]
    assert site.keys.kids == [offered["kid"], *old.kids]
    assert "d" not in offered
    assert (site.folder / "data/keys.json").stat().st_mode & 0o777 == 0o600
    for rkey, keys in (("old", old), ("new", site.keys)):
        await site.shows(await site.author.put(rkey, sealed_record(keys, site.author.did)), "Capitals")


async def test_a_dead_task_stops_the_worker(site, monkeypatch):
    worker = await site.start()
    monkeypatch.setattr(Directory, "write", lambda *_: 1 / 0)
    await site.author.put("p", record())
    with pytest.raises(TaskDied, match="deliver-directory"):
        await worker.task
    await site.workers.pop().http.aclose()


async def test_an_idle_worker_logs_nothing(site):
    worker = await site.start({"log.level": "info"}, source_idle=0.5, reconcile_interval=0.3, audit_interval=0.3)
    uri = await site.publish()
    await eventually(lambda: worker.delivery_state(uri, "pds"), "delivered")
    lines, before = len(site.logs), site.front.calls.copy()
    periodic = ("source", "sync.getRepoStatus", "repo.listRecords")
    await eventually(lambda: all(site.front.calls[name] >= before[name] + 2 for name in periodic))
    assert [line for line in site.logs[lines:] if line["level"] != "debug"] == []


async def test_the_metrics_follow_a_puzzle(site):
    worker, uri = await site.start(), await site.publish()
    await site.author.put("coming", record(at=ahead(hours=1)))
    assert await worker.guess(uri, "Timbuktu") == "miss"
    await eventually(lambda: worker.metric("puzzles", state="scheduled"), 1)
    await eventually(lambda: worker.metric("lateness_seconds_count"), 2)
    await eventually(lambda: worker.metric("source_frames_total"))
    assert await worker.metric("puzzles", state="published") == await worker.metric("guesses_total", result="miss") == 1
    assert await worker.metric("leader") == await worker.metric("ready") == 1
    assert site.author.did not in (await worker.http.get("/metrics")).text
