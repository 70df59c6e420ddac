"""`listEvents`: the change feed, with a wait for what comes next."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from aiohttp import web
from pydantic import BaseModel, Field, PlainValidator

from worker.api.xrpc import PRIVATE, Route, XrpcError, query, read_query, reply
from worker.reports.fields import event_json
from worker.reports.visibility import Visibility
from worker.runtime.clock import uptime
from worker.runtime.tasks import Wakeup
from worker.store.database import Database
from worker.store.feed import FeedPage, FeedPosition, events_after, feed_head

MAX_WAITING = 100


def _cursor(text: str) -> FeedPosition | Literal["now"]:
    return "now" if text == "now" else FeedPosition.parse(text)


class EventQuery(BaseModel):
    cursor: Annotated[FeedPosition | Literal["now"] | None, PlainValidator(_cursor)] = None
    limit: int = Field(100, ge=1, le=1000)
    wait: int = Field(0, ge=0, le=30)


class Feed:
    def __init__(self, database: Database, visibility: Visibility, poll_interval: float) -> None:
        self._database = database
        self._visibility = visibility
        self._poll_interval = poll_interval
        self._waiting: set[Wakeup] = set()

    def routes(self) -> list[Route]:
        return [query("listEvents", self.list_events)]

    def wake(self) -> None:
        """Tells waiting requests that this process has written events. They poll for those of another."""
        for news in self._waiting:
            news.set()

    async def list_events(self, request: web.BaseRequest) -> web.Response:
        asked = read_query(request, EventQuery)
        deadline = uptime() + asked.wait
        start = await self._database.read(feed_head) if asked.cursor == "now" else asked.cursor
        page = await self._page(start, asked.limit)
        if asked.wait and not page.events:
            with self._waiter() as news:
                news.set()  # an event may have come since that read
                # Without a transport, the client has gone.
                while not page.events and (left := deadline - uptime()) > 0 and request.transport:
                    await news.wait(min(left, self._poll_interval))
                    page = await self._page(page.end, asked.limit)
        # After `now`, the site lists the puzzles, perhaps at another worker, and must miss none before this cursor.
        if page.events or asked.cursor == "now":
            await self._visibility.in_workers()
            await self._visibility.in_directory([event for _, event in page.events])
        return reply({"events": [event_json(*each) for each in page.events], "cursor": str(page.end)}, headers=PRIVATE)

    async def _page(self, start: FeedPosition | None, limit: int) -> FeedPage:
        page = await self._database.read(events_after, start, limit)
        if page is None:
            raise XrpcError(
                400,
                "CursorTooOld",
                "The cursor is over 30 days old, or from before the database was restored or rebuilt. "
                "Take cursor=now, list the puzzles again, and read on from there.",
            )
        return page

    @contextmanager
    def _waiter(self) -> Iterator[Wakeup]:
        if len(self._waiting) >= MAX_WAITING:
            message = f"At most {MAX_WAITING} requests may wait for events at once."
            raise XrpcError(429, "RateLimitExceeded", message, {"Retry-After": "1"})
        self._waiting.add(news := Wakeup())
        try:
            yield news
        finally:
            self._waiting.discard(news)
