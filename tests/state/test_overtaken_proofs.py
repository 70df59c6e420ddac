"""A proof that is overtaken on its way undoes nothing that a later request found."""

import asyncio

import pytest

from tests.support.front import answering, in_turn
from tests.support.puzzles import COLLECTION, ahead
from tests.support.releases import scheduled, started, stays_in
from tests.support.repo import commit_frame
from tests.support.waiting import eventually

pytestmark = pytest.mark.scripted


async def proof_on_its_way(site):
    """Has the worker fetch the record, and holds the reply until the event that it returns is set."""
    made, may_arrive = asyncio.Event(), asyncio.Event()

    async def holding(request, forward):
        reply = await forward()
        made.set()
        await may_arrive.wait()
        return reply

    site.front.rules["sync.getRecord"] = in_turn(holding)
    await site.front.send(commit_frame(site.author.did, f"{COLLECTION}/p", rev=None))
    await eventually(made.is_set)
    return may_arrive


async def test_an_earlier_proof_does_not_lift_the_hold_of_a_later_refusal(site, clock):
    worker = await started(site, request_timeout=3600)
    uri, due = await scheduled(site, worker, due=ahead(minutes=5))
    await worker.drained()
    may_arrive = await proof_on_its_way(site)
    site.front.rules["sync.getRecord"] = answering(403, "Forbidden")
    clock.move_to(due.timestamp())
    await eventually(lambda: "held" in site.story(uri))
    # From now on nothing speaks against the puzzle, so without the hold it would go out unconfirmed.
    site.front.rules["sync.getRecord"], asked = answering(503), site.front.calls["sync.getRecord"]
    await eventually(lambda: site.front.calls["sync.getRecord"] > asked)
    may_arrive.set()
    await worker.drained()
    await stays_in(site, worker, uri)


async def test_an_earlier_proof_does_not_bring_back_a_record_that_was_since_not_found(site, clock):
    worker = await started(site, request_timeout=3600)
    uri, due = await scheduled(site, worker, due=ahead(minutes=5))
    await worker.drained()
    may_arrive = await proof_on_its_way(site)
    site.front.silent = True
    await site.author.delete("p")
    site.front.rules = {"sync.getRecord": answering(400, "RecordNotFound"), "sync.getRepo": answering(501)}
    clock.move_to(due.timestamp())
    await worker.reaches(uri, "withdrawn")
    may_arrive.set()
    site.front.rules.pop("sync.getRecord")
    site.front.silent = False
    await site.caught_up()
    assert site.story(uri)[-1] == "withdrawn"
    assert site.story(uri).count("scheduled") == 1
