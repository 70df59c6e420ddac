"""Steps that tests of the release rule share."""

import asyncio
import json
from datetime import UTC

import libipld

from tests.support.front import answering, error, only_for
from tests.support.puzzles import COLLECTION, ahead, record
from tests.support.waiting import eventually

WAIT = 0.5
SHORT_WAIT = {"publish.unconfirmed_wait": WAIT}
DEFAULT_WAIT = {"publish.unconfirmed_wait": None}


async def started(site, changes=None, **timing):
    """Starts a worker with a short wait, and lets it finish the comparison that a first connection calls for."""
    worker = await site.start(SHORT_WAIT | (changes or {}), **timing)
    await site.caught_up()
    await worker.drained()
    return worker


async def scheduled(site, worker, rkey="p", due=None, title="Capitals"):
    due = due or ahead(hours=1)
    uri = await site.author.put(rkey, record(title, due))

    async def publish_at():
        return (await worker.status(uri)).get("publishAt")

    await eventually(publish_at, due.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.000Z"))
    return uri, due


async def proof_of(site, rkey="p"):
    return (await site.author.query("sync.getRecord", did=site.author.did, collection=COLLECTION, rkey=rkey)).content


async def heard(site, worker, news):
    """Awaits `news`, which makes the source send a frame, and then waits for the worker to have read it."""
    before = await worker.metric("source_frames_total")
    await news

    async def read():
        return await worker.metric("source_frames_total") > before

    await eventually(read)


async def stays_in(site, worker, uri):
    """Asserts that a due puzzle is still not out when it has been overdue for several waits more."""

    async def overdue():
        return "published" in site.story(uri) or await worker.metric("overdue_seconds") > 0

    await eventually(overdue)
    await asyncio.sleep(4 * WAIT)
    assert "published" not in site.story(uri)
    assert await site.forms(uri) == (None, None)


async def held_for(site, worker, uri):
    """Asserts that a due puzzle stays in, and returns the reason of each `puzzle.held` event."""
    await eventually(lambda: {"held", "published"} & set(site.story(uri)))
    await stays_in(site, worker, uri)
    return [line["reason"] for line in site.events("puzzle.held", uri)]


async def cut_off(site):
    """Takes the source down until the front's rules are cleared."""
    site.front.rules["source"] = answering(503)
    await site.front.close()
    await eventually(lambda: site.events("source.disconnected"))


async def diagnosis(site, uri):
    status, out, err = await site.command("status", uri, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)


def for_the_author(site, rule):
    """Applies a rule to every request about the author's repo. The site's own repo is on the same host."""
    site.front.rules["pds"] = only_for(site.author.did, rule)


def without_proofs_of_absence(site, status, name):
    """Makes the PDS answer `sync.getRecord` for a missing record with an error, as some others do."""

    async def rule(request, forward):
        # It goes by the reply, since the repo can change between a look at it and the PDS's answer.
        reply = await forward()
        if reply.status != 200:
            return reply
        _, blocks = libipld.decode_car(reply.body)
        return reply if any(block.get("$type") == COLLECTION for block in blocks.values()) else error(status, name)

    site.front.rules["sync.getRecord"] = rule
