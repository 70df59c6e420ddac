"""Many authors on the scripted network, and a PDS for them that counts and limits requests."""

import time
from collections import Counter

from aiohttp import web

from tests.support.front import Front, error
from tests.support.puzzles import COLLECTION
from tests.support.waiting import eventually


def add_authors(site, count, records=None, *, listed=True):
    """Makes accounts without the cost of HTTP, each with the same `records`."""
    authors = [site.network.host.create("author.test", "") for _ in range(count)]
    for author in authors:
        write(author, records or {})
    if listed:
        site.settings["authors.allow"] += [author.did for author in authors]
    return authors


def write(author, records, collection=COLLECTION):
    author.write([(f"{collection}/{rkey}", {"$type": collection} | value) for rkey, value in records.items()])


async def events_reach(site, name, count):
    await eventually(lambda: len(site.events(name)), count, timeout=120)


class LimitedPds(Front):
    """Allows `limit` reads in a window that outlasts the test. Like the reference PDS, it may count downloads apart."""

    def __init__(self, site, limit, *, counts_downloads=False):
        super().__init__(site.network)
        self._site, self._limit, self._reset = site, limit, int(time.time()) + 3600
        self.reads, self.refused = Counter(), 0  # the reads are by author
        self._counts_downloads = counts_downloads
        self.rules = {"pds": self._limited, "sync.getRepo": self._download}

    def take_in(self, authors):
        self._site.front.pds_of |= {author.did: self.url for author in authors}

    async def _download(self, request, forward):
        """Says nothing of the limit, even when it refuses."""
        self.reads[request.query["did"]] += self._counts_downloads
        if self._counts_downloads and self.reads.total() > self._limit:
            self.refused += 1
            return web.Response(status=429, text="<html>Too Many Requests</html>", content_type="text/html")
        return await forward()

    async def _limited(self, request, forward):
        self.reads[request.query.get("did") or request.query["repo"]] += 1
        left = self._limit - self.reads.total()
        self.refused += left < 0
        reply = error(429, "RateLimitExceeded") if left < 0 else await forward()
        stated = {"limit": self._limit, "remaining": max(left, 0), "reset": self._reset}
        reply.headers.update({f"ratelimit-{name}": str(value) for name, value in stated.items()})
        return reply
