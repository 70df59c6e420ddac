"""The `role` setting."""

import pytest

from tests.support.lexicons import routes
from tests.support.puzzles import record
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


async def test_an_api_worker_never_leads_and_serves_what_a_publisher_released(site, postgres):
    site.settings["database.url"] = await postgres.new_database()
    api = await site.start({"role": "api"}, wait_for="store")
    uri = await site.author.put("p", record())
    assert await api.guess(uri, "Thimphu") == "PuzzleNotFound"
    assert (await api.http.get("/readyz")).status_code == 200
    assert site.front.calls == {}

    # The API worker has had the database to itself, so it would hold the leader's lock if it wanted it.
    await site.start({"role": "publisher"})
    await site.shows(uri, "Capitals")
    await eventually(lambda: api.guess(uri, "Thimphu"), "correct")
    assert (len(site.events("leader.elected")), await api.metric("leader")) == (1, 0)


async def test_a_publisher_serves_only_health_and_metrics(site, database_url):
    worker = await site.start({"role": "publisher", "database.url": database_url})
    uri = await site.publish()
    replies = [await worker.get(route, uri=uri) for route in routes("query")]
    replies += [await worker.post(route, uri=uri) for route in routes("procedure")]
    assert {reply.status_code for reply in (*replies, await worker.http.get("/.well-known/jwks.json"))} == {404}
    assert {(await worker.http.get(path)).status_code for path in ("/healthz", "/readyz", "/metrics")} == {200}


async def test_an_api_worker_on_sqlite_is_refused_with_the_reason(site):
    site.settings["role"] = "api"
    status, _, err = await site.command("run")
    assert status == 2
    assert "needs PostgreSQL" in err
    assert not (site.folder / "data").exists()
