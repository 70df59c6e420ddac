"""Authors' own tokens, as the reference PDS signs them."""

import asyncio
import base64
import json
import time

import pytest

from deploy.local_network import http_client
from tests.support.front import answering
from tests.support.lexicons import routes
from tests.support.puzzles import ahead, record, sealed_record, text
from tests.support.repo import random_did
from tests.support.waiting import eventually
from worker.api import auth

SITE = "did:web:puzzles.example.com"
OWN_ROUTES = ("getStatus", "getFullForm", "listPuzzles")


@pytest.fixture(autouse=True)
def _service_did(site):
    site.settings["api.service_did"] = SITE


async def token_of(account, route, audience=SITE, **more):
    params = {"aud": audience, **more} | ({"lxm": f"us.puzzling.{route}"} if route else {})
    async with http_client(headers={"Authorization": f"Bearer {account.token}"}) as http:
        reply = await http.get(f"{account.pds}/xrpc/com.atproto.server.getServiceAuth", params=params)
    return reply.raise_for_status().json()["token"]


async def call(worker, account, route, **params):
    return await worker.get(route, await token_of(account, route), **params)


def altered(token, part=1, **fields):
    parts = token.split(".")
    value = json.loads(base64.urlsafe_b64decode(parts[part] + "==")) | fields
    parts[part] = base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")
    return ".".join(parts)


async def test_an_author_sees_their_own_puzzles_and_cannot_tell_anothers_from_an_unknown_one(site):
    author, other = site.author, await site.network.account()
    worker = await site.start({"authors.allow": [author.did, other.did]})
    own = await author.put("p", sealed_record(site.keys, author.did, at=ahead(hours=1)))
    hidden, live = await other.put("p", record(at=ahead(hours=1))), await other.put("live", record())
    for uri, state in ((own, "scheduled"), (hidden, "scheduled"), (live, "published")):
        await worker.reaches(uri, state)

    assert (await worker.get("describeSite", None)).json()["serviceDid"] == SITE
    assert (await call(worker, author, "getStatus", uri=own)).json() == await worker.status(own)
    assert (await call(worker, author, "getFullForm", uri=own)).json()["ipuz"] == text()
    for params, uris in (({"state": "scheduled"}, [own]), ({"state": "scheduled", "author": other.did}, []), ({}, [])):
        listed = (await call(worker, author, "listPuzzles", **params)).json()["puzzles"]
        assert [puzzle["uri"] for puzzle in listed] == uris
    for route in ("getStatus", "getFullForm"):
        uris = (hidden, live, site.uri("unknown"), site.uri("p", random_did()))
        assert {(await call(worker, author, route, uri=uri)).text for uri in uris} == {
            '{"error":"PuzzleNotFound","message":"There is no such puzzle here."}'
        }


async def test_only_the_site_is_told_why_a_delivery_fails(site):
    site.front.rules["repo.putRecord"] = answering(400, "InvalidRecord")
    worker, uri = await site.start(), await site.author.put("p", record())
    await eventually(lambda: worker.delivery_state(uri, "pds"), "failed")
    assert "InvalidRecord" in (await worker.delivery(uri, "pds"))["error"]
    told = await call(worker, site.author, "getStatus", uri=uri)
    assert [each["state"] for each in told.json()["deliveries"] if each["output"] == "pds"] == ["failed"]
    assert "InvalidRecord" not in told.text


async def test_an_authors_token_opens_no_other_route(site):
    worker, uri = await site.start(), await site.publish()
    replies = [await worker.post(route, await token_of(site.author, route), uri=uri) for route in routes("procedure")]
    for route in routes("query") - {*OWN_ROUTES, "describeSite"}:
        replies.append(await call(worker, site.author, route, uri=uri, revision="latest"))
    assert {reply.status_code for reply in replies} == {401}


async def test_a_token_that_is_expired_or_for_something_else_or_by_another_key_gets_401(site, clock):
    worker, uri = await site.start(), await site.publish()
    good = await token_of(site.author, "getStatus")
    bad = [
        await token_of(site.author, "getStatus", "did:web:other.example.com"),
        await token_of(site.author, "getStatus", f"{SITE}#other"),
        await token_of(site.author, "getStatus", exp=int(time.time()) + 360),
        await token_of(site.author, "getFullForm"),
        await token_of(site.author, None),
        altered(await token_of(site.account, "getStatus"), iss=site.author.did),
        altered(good, 0, alg="none").rpartition(".")[0] + ".",
        altered(good, exp=None),
        altered(good, iss="did:plc:\0"),
        site.author.token,
        "a.b.c",
        "..",
    ]
    assert [(await worker.get("getStatus", token, uri=uri)).status_code for token in bad] == [401] * len(bad)
    assert (await worker.get("getStatus", good, uri=uri)).status_code == 200
    clock.shift(61)
    assert "expired" in (await worker.get("getStatus", good, uri=uri)).json()["message"]


async def test_a_token_may_name_the_service_and_last_five_minutes_but_not_be_the_end_of_an_hour(site, clock):
    worker, uri = await site.start(), await site.publish()
    good = await token_of(site.author, "getStatus", f"{SITE}#puzzling", exp=int(time.time()) + 300)
    long = await token_of(site.author, "getStatus", exp=int(time.time()) + 3500)
    assert (await worker.get("getStatus", good, uri=uri)).status_code == 200
    clock.shift(3400)
    assert "5 minutes" in (await worker.get("getStatus", long, uri=uri)).json()["message"]


@pytest.mark.parametrize("route", OWN_ROUTES)
async def test_a_browser_can_use_an_authors_token_but_not_the_sites(site, route):
    worker, uri = await site.start(), await site.publish()
    asking = {"Origin": "https://app.example", "Access-Control-Request-Method": "GET"}
    preflight = await worker.http.options(f"/xrpc/us.puzzling.{route}", headers=asking)
    assert (preflight.status_code, "Authorization" in preflight.headers["access-control-allow-headers"]) == (204, True)
    params = {"state": "published"} if route == "listPuzzles" else {"uri": uri}
    authors, sites = await call(worker, site.author, route, **params), await worker.get(route, **params)
    assert [(reply.status_code, reply.headers.get("access-control-allow-origin")) for reply in (authors, sites)] == [
        (200, "*"),
        (200, None),
    ]
    assert authors.headers["cache-control"].startswith("private")


async def test_without_the_setting_no_authors_token_is_taken(site):
    worker, uri = await site.start({"api.service_did": None}), await site.publish()
    replies = [await call(worker, site.author, route, uri=uri, state="published") for route in OWN_ROUTES]
    assert {reply.status_code for reply in replies} == {401}


async def test_a_stranger_is_never_looked_up_and_forgeries_cost_one_lookup_of_a_known_author(site):
    worker, uri = await site.start({"authors.allow": ["*"]}), await site.publish()
    await worker.drained()
    token, looked_up = await token_of(site.account, "getStatus"), []

    async def noting(request, forward):
        looked_up.append(request.path[1:])
        return await forward()

    site.front.rules["plc"] = noting
    stranger, messages = random_did(), set()
    for issuer in (stranger, site.author.did):
        forged = [worker.get("getStatus", altered(token, iss=issuer), uri=uri) for _ in range(20)]
        messages |= {(reply.status_code, reply.text) for reply in await asyncio.gather(*forged)}
    assert [status for status, _ in messages] == [401]
    assert (await call(worker, site.author, "getStatus", uri=uri)).status_code == 200
    assert (looked_up.count(stranger), looked_up.count(site.author.did)) == (0, 1)


async def test_a_forger_cannot_learn_whom_a_closed_site_lists(site):
    worker, token = await site.start(), await token_of(site.account, "listPuzzles")
    replies = [await worker.get("listPuzzles", altered(token, iss=did)) for did in (site.author.did, random_did())]
    assert replies[0].text == replies[1].text
    assert (replies[0].status_code, replies[0].json()["reason"]) == (401, "listed-authors-only")


async def test_a_token_is_taken_again_after_the_directory_fails_and_after_its_key_is_rotated(site, monkeypatch):
    monkeypatch.setattr(auth, "LOOKUP_SPACING", 0.1)
    worker = await site.start()

    async def status():
        return (await call(worker, site.author, "listPuzzles")).status_code

    site.front.rules["plc"] = answering(503)
    assert await status() == 401
    del site.front.rules["plc"]
    await eventually(status, 200)
    await asyncio.to_thread(site.network.rotate_key, site.author.did)
    await eventually(status, 200)


async def test_a_rotated_key_opens_nothing_a_minute_later_on_any_worker(site, postgres, monkeypatch):
    async def statuses(token):
        return [(await worker.get("getFullForm", token, uri=uri)).status_code for worker in site.workers]

    monkeypatch.setattr(auth, "LOOKUP_SPACING", 0)
    await site.start({"database.url": await postgres.new_database()})
    await site.start({"role": "api"}, wait_for="store")
    uri, old = await site.publish(), await token_of(site.author, "getFullForm")
    assert await statuses(old) == [200, 200]
    await asyncio.to_thread(site.network.rotate_key, site.author.did)
    # Only the clock by which lookups age is moved, so the token itself does not expire.
    monkeypatch.setattr(time, "clock_gettime", lambda which, real=time.clock_gettime: real(which) + 59)
    assert await statuses(old) == [401, 401]
    assert await statuses(await token_of(site.author, "getFullForm")) == [200, 200]
