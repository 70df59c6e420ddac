"""The site's server in a history: it approves, releases, takes down and reads the feed, all through the HTTP API."""

import asyncio
import math
from collections import Counter, defaultdict

import aiohttp

from tests.simulation.evidence import Order
from tests.simulation.hosts import now
from tests.support.site import TOKEN


class Editor:
    def __init__(self, evidence, model, find_api):
        """`find_api` returns the origin of a running worker, or None."""
        self._evidence, self._model, self._find_api = evidence, model, find_api
        self._turns = defaultdict(asyncio.Lock)
        self._cursor, self._seq, self._firsts = None, 0, Counter()
        self.live = set()  # the ids that the feed says are live

    async def approve(self, version, cid):
        async with self._turns[version.uri]:
            asked_before = version in self._evidence.approvals
            self._evidence.approvals.add(version)
            reply, repeated = await self._call("POST", "approvePuzzle", json={"uri": version.uri, "cid": cid})
            if "error" not in reply:
                self._evidence.granted.add(version)
            elif reply["error"] not in ("RevisionChanged", "PuzzleNotFound"):
                self._model.violated(f"the approval of {version.title} got {reply}")
            elif not (asked_before or repeated):
                self._evidence.approvals.remove(version)

    async def release(self, version, cid):
        status, _ = await self._call("GET", "getStatus", params={"uri": version.uri})
        self._evidence.orders.append(order := Order(version))
        asked = {"uri": version.uri, "cid": cid, "hold": status.get("hold")}
        reply, repeated = await self._call("POST", "releasePuzzle", json=asked)
        if reply.get("error") not in (None, "RevisionChanged", "HoldChanged", "PuzzleNotFound", "NotReleasable"):
            self._model.violated(f"the release of {version.title} got {reply}")
        if repeated:
            return
        if "error" in reply:
            self._evidence.orders.remove(order)
        else:
            order.held = reply.get("held")

    async def set_takedown(self, subject, down):
        async with self._turns[subject]:
            if not down:
                self._evidence.taken_down.pop(subject, None)
            else:
                self._evidence.barred_until[subject, "takedown"] = math.inf
            reply, _ = await self._call("POST", "setTakedown", json={"subject": subject, "down": down})
            if "error" in reply:
                self._model.violated(f"the takedown of {subject} got {reply}")
            if down:
                self._evidence.taken_down[subject] = min(self._evidence.taken_down.get(subject, math.inf), now())
            elif (subject, "takedown") in self._evidence.barred_until:
                self._evidence.barred_until[subject, "takedown"] = now()

    async def read_feed(self):
        async with self._turns["feed"]:
            while True:
                cursor = {"cursor": self._cursor} if self._cursor else {}
                page, _ = await self._call("GET", "listEvents", params={"limit": 20, **cursor})
                if page.get("error") == "CursorTooOld" and self._evidence.recovered_at:
                    await self._list_afresh()
                    continue
                if "error" in page:
                    return self._model.violated(f"the feed gave {page}")
                self._cursor = page["cursor"]
                if not page["events"]:
                    return None
                for event in page["events"]:
                    self._take(event)

    async def _list_afresh(self):
        page, _ = await self._call("GET", "listEvents", params={"cursor": "now"})
        listed, _ = await self._call("GET", "listPuzzles", params={"limit": 100})
        self._cursor, self._seq, self._firsts = page["cursor"], None, Counter()
        self.live = {puzzle["id"] for puzzle in listed["puzzles"]}

    def _take(self, event):
        if self._seq not in (None, event["seq"] - 1):
            self._model.violated(f"the feed gave event {event['seq']} after {self._seq}")
        self._seq = event["seq"]
        self._firsts[event["id"]] += event.get("first", False)
        # The first publication may have been before a recovery.
        right = (0, 1) if self._evidence.recovered_at else (1,)
        if event["type"] == "puzzle.published" and self._firsts[event["id"]] not in right:
            self._model.violated(f"{event['uri']} is live with {self._firsts[event['id']]} first publications")
        (self.live.add if event["live"] else self.live.discard)(event["id"])

    async def _call(self, method, route, **request):
        """Asks until a worker answers. Returns its reply, and whether an earlier request may have arrived too."""
        headers, repeated = {"Authorization": f"Bearer {TOKEN}"}, False
        while True:
            if origin := self._find_api():
                stops = len(self._evidence.stops)
                try:
                    url = f"{origin}/xrpc/us.puzzling.{route}"
                    async with aiohttp.request(method, url, headers=headers, **request) as response:
                        reply = await response.json()
                    # A crash takes back what a worker did while it was stopping, so such a reply never came.
                    if stops == len(self._evidence.stops) and not self._is_opening(reply):
                        return reply, repeated
                except (aiohttp.ClientError, TimeoutError):
                    pass
                repeated = True
            await asyncio.sleep(3)

    def _is_opening(self, reply):
        return self._evidence.recovered_at and reply.get("error") == "StoreUnavailable"
