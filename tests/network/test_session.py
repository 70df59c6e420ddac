"""The site's login: where it writes, and how often it is tried."""

import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from aiohttp import web

from tests.support.front import Front, answering
from tests.support.repo import Repo, did_document
from worker.network.client import Client
from worker.network.session import PdsSession
from worker.runtime.errors import RemoteError, Throttled
from worker.runtime.timing import Timing
from worker.settings import Pds


@pytest.fixture
async def account(network):
    return await network.account()


@pytest.fixture
async def client():
    async with Client(Timing(), allow_private_hosts=False) as client:
        yield client


@pytest.fixture
def session(client, front, account):
    return PdsSession(client, Pds(url=front.url, identifier=account.handle, password=account.password))


def naming(pds):
    """Adds the DID document to a login, as a service that only handles logins does."""

    async def rule(request, forward):
        login = json.loads((await forward()).body)
        return web.json_response(login | {"didDoc": did_document(login["did"], Repo().signing_key, pds)})

    return rule


async def write(session):
    record = {"repo": await session.did(), "collection": "com.example.note", "rkey": "n", "record": {}}
    await session.call("com.atproto.repo.putRecord", record)


async def test_writes_go_to_the_pds_that_the_login_names_also_after_a_restart(site):
    async with Front(site.network) as pds:
        site.front.rules["server.createSession"] = naming(pds.url)
        await site.start()
        await site.publish("first")
        await site.restart()
        await site.publish("second")
        logins = site.front.calls["server.createSession"]
        assert f"whose repo is at {pds.url}" in (await site.command("doctor"))[1]
        await site.close()
    assert (logins, site.front.calls["repo.putRecord"]) == (1, 0)
    assert pds.calls["repo.putRecord"] >= 2


async def test_a_pds_that_the_login_names_is_under_the_address_guard(session, front, network):
    async with Front(network) as pds:
        front.rules["server.createSession"] = naming(pds.url)
        with pytest.raises(RemoteError, match="allow_private_hosts"):
            await write(session)
    assert not pds.calls


async def test_the_configured_host_stays_trusted_when_the_login_names_it(session, front):
    front.rules["server.createSession"] = naming(f"{front.url}/")
    await write(session)
    assert front.calls["repo.putRecord"] == 1


async def test_a_429_at_login_says_when_to_try_again_and_is_heeded(session, front, clock):
    clock.move_to(datetime(2030, 1, 2, 3, tzinfo=UTC), tick=False)
    front.rules["server.createSession"] = answering(429, retry_after=7200)
    for _ in range(2):
        with pytest.raises(Throttled, match="429 to the login; try again after 2030-01-02T05:00:00"):
            await session.did()
    assert front.calls["server.createSession"] == 1
    front.rules.clear()
    clock.shift(7201)
    assert await session.did()


@pytest.mark.parametrize("status", [401, 429, 500, 200])
async def test_a_login_that_keeps_failing_is_tried_under_100_times_a_day(session, front, clock, status):
    front.rules["server.createSession"] = answering(status)
    for _ in range(24 * 60):
        with suppress(RemoteError):
            await session.did()
        clock.shift(60)
    assert 50 < front.calls["server.createSession"] < 100
