"""The site's side of review, the change feed and the webhook."""

import asyncio
import base64
import json
from contextlib import asynccontextmanager

from aiohttp import web

from tests.support.scripted.network import listening
from tests.support.waiting import eventually

NOTE = "Ouagadougou is too hard to spell."
WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"a secret that the tests share....").decode()


async def pending_cids(worker):
    return {each["uri"]: each["cid"] for each in (await worker.get("listPuzzles", state="pending")).json()["puzzles"]}


async def pending_cid(worker, uri):
    """Waits until the puzzle is pending, and returns that revision."""

    async def found():
        return (await pending_cids(worker)).get(uri)

    return await eventually(found)


async def approve(worker, uri):
    (await worker.post("approvePuzzle", uri=uri, cid=await pending_cid(worker, uri))).raise_for_status()


async def decline(worker, uri, note=NOTE):
    """Declines the revision that is pending, and returns it once the leader has applied that."""

    async def is_pending():
        return uri in await pending_cids(worker)

    cid = await pending_cid(worker, uri)
    (await worker.post("declinePuzzle", uri=uri, cid=cid, note=note)).raise_for_status()
    await eventually(is_pending, False)
    return cid


async def take_down(worker, subject, down=True, **more):
    return (await worker.post("setTakedown", subject=subject, down=down, **more)).raise_for_status().json()


async def read_feed(worker, **params):
    """Reads to the end, and returns the events and the cursor."""
    events = []
    while True:
        page = (await worker.get("listEvents", **params)).raise_for_status().json()
        if not page["events"]:
            return events, page["cursor"]
        events, params = events + page["events"], params | {"cursor": page["cursor"]}


class Receiver:
    def __init__(self):
        self.requests, self.taken = [], []
        self.status = 204  # None never answers
        self.on_event = lambda _: asyncio.sleep(0)
        self.headers = {"Location": "/elsewhere"}

    async def handle(self, request):
        body = await request.read()
        self.requests.append((request.path_qs, dict(request.headers), body))
        if self.status is None:
            await asyncio.Event().wait()
        if self.status < 300:
            await self.on_event(json.loads(body))
            self.taken.append(json.loads(body))
        return web.Response(status=self.status, headers=self.headers)


@asynccontextmanager
async def receiving_webhooks(site):
    receiver = Receiver()
    async with listening(receiver.handle) as origin:
        site.settings |= {"webhook.url": f"{origin}/hook?site=1", "webhook.secret": WEBHOOK_SECRET}
        yield receiver
