"""Replies that the specifications allow, although few hosts send them."""

import json

import pytest
from aiohttp import web

from tests.support.crowd import add_authors
from tests.support.puzzles import record
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


def after_an_empty_page(field, rest=lambda request, forward: forward()):
    async def rule(request, forward):
        if "cursor" in request.query:
            return await rest(request, forward)
        return web.json_response({field: [], "cursor": "~"})  # which sorts after every record key

    return rule


async def test_records_after_an_empty_page_are_found(site):
    uri = await site.author.put("p", record())
    site.front.rules["repo.listRecords"] = after_an_empty_page("records")
    await site.start()
    await site.shows(uri, "Capitals")
    assert not site.front.calls["sync.getRepo"]


async def test_authors_after_an_empty_page_are_found(site):
    (author,) = add_authors(site, 1, {"p": record()}, listed=False)

    async def last_page(request, forward):
        return web.json_response({"repos": [{"did": author.did}]})

    site.front.rules["sync.listReposByCollection"] = after_an_empty_page("repos", last_page)
    await site.start({"authors.allow": ["*"]})
    await site.shows(site.uri("p", author.did), "Capitals")


async def test_an_empty_page_that_repeats_its_cursor_ends_the_list(site):
    async def repeating(request, forward):
        page = json.loads((await forward()).body)
        return web.json_response({"cursor": request.query.get("cursor")} | page)

    uri = await site.author.put("p", record())
    site.front.rules["repo.listRecords"] = repeating
    worker = await site.start()
    await site.shows(uri, "Capitals")
    await eventually(lambda: worker.part("pds-audit"), "ok")
    assert not site.front.calls["sync.getRepo"]


async def test_only_the_entries_that_the_worker_uses_matter_in_a_did_document(site):
    async def with_more(request, forward):
        document = json.loads((await forward()).body)
        document["service"][:0] = [{"id": "#home", "type": ["LinkedDomains"], "serviceEndpoint": {}}, {"id": "#b"}]
        document["verificationMethod"].insert(0, {"id": "#other", "type": "JsonWebKey", "controller": ["did:a:b"]})
        document["alsoKnownAs"] = [{"name": "Ann"}]
        return web.json_response(document)

    site.front.rules[f"/{site.author.did}"] = with_more
    await site.start()
    await site.publish()
    assert site.front.calls[f"/{site.author.did}"]
