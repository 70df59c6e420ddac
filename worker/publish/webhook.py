"""Posts each event of the change feed to the site, in order and at least once, signed as Standard Webhooks says."""

import asyncio
import hmac
from base64 import b64encode
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from http import HTTPStatus
from itertools import count
from typing import NoReturn

from pydantic_core import to_json

from worker.network.client import Client
from worker.reports.fields import event_json
from worker.reports.visibility import Visibility
from worker.runtime.clock import now, seconds_until
from worker.runtime.errors import Refused, RemoteError, Throttled
from worker.runtime.logs import log
from worker.runtime.tasks import Wakeup, retry_store
from worker.runtime.timing import Timing
from worker.services import Services
from worker.settings.model import Webhook
from worker.store.feed import FeedEvent, FeedPosition, events_after_number, feed_head
from worker.store.values import WEBHOOK

_EVENTS_PER_READ = 100
_LONGEST_WEBHOOK_WAIT = 600


def signed_headers(keys: Sequence[bytes], message_id: str, sent_at: datetime, body: bytes) -> dict[str, str]:
    timestamp = int(sent_at.timestamp())
    signatures = (hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256") for key in keys)
    return {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": " ".join(f"v1,{b64encode(signature).decode()}" for signature in signatures),
    }


class WebhookSender:
    def __init__(self, services: Services, webhook: Webhook, client: Client, visibility: Visibility) -> None:
        self._visibility = visibility
        self._webhook = webhook
        self._client = client
        self._database = services.database
        self._health = services.health
        self._metrics = services.metrics
        self._timing = services.timing
        self._sent = 0  # the number of the last event that the site took
        self.wakeup = Wakeup()

    async def load_position(self) -> None:
        """Loads the number of the last event that the site took.

        A new webhook starts at the head of the feed, or the site would announce a month of puzzles again.
        After that it goes on from the last event that was delivered, even if the URL changes or it is off for a while.
        """
        if saved := await self._database.read(WEBHOOK.load):
            self._sent = int(saved)
        else:
            await self._save((await self._database.read(feed_head)).seq)

    async def run(self) -> NoReturn:
        self._health.report("webhook", "ok")
        try:
            while True:
                if not await retry_store(self._send_some, self._timing):
                    await self.wakeup.wait(self._timing.sweep)
        finally:
            self._metrics.webhook_backlog.set(0)

    async def _send_some(self) -> bool:
        """Sends one page of events. Returns whether there was anything to send."""
        page = await self._database.read(events_after_number, self._sent, _EVENTS_PER_READ)
        if page is None or not page.events:
            return False
        if page.start.seq > self._sent:
            log.warning("webhook.skipped", events=page.start.seq - self._sent)
            await self._save(page.start.seq)
        await self._count_backlog()
        await self._visibility.in_workers()
        for position, event in page.events:
            await self._visibility.in_directory([event])
            await self._send(position, event)
            await self._save(position.seq)
            self._metrics.webhook_backlog.dec()
        return True

    async def _send(self, position: FeedPosition, event: FeedEvent) -> None:
        """Posts one event, and tries again until the site takes it."""
        body = to_json(event_json(position, event))
        sign = partial(signed_headers, self._webhook.keys, str(position), body=body)
        for failures in count(1):
            try:
                await self._client.post(self._webhook.url, sign(now()), body, self._timing.webhook_timeout)
                break
            except RemoteError as error:
                self._metrics.webhook_failures.inc()
                if isinstance(error, Refused) and error.status == HTTPStatus.GONE:
                    await self._stop_sending(position, error)
                # It is never `failing`: a site that is down must find the worker ready when it comes back.
                if self._health.report("webhook", "warning", str(error)):
                    log.warning("webhook.failed", seq=position.seq, error=str(error))
                await self._count_backlog()
                await asyncio.sleep(retry_webhook(error, failures, self._timing))
        if self._health.report("webhook", "ok"):
            log.info("webhook.recovered", seq=position.seq)

    async def _stop_sending(self, position: FeedPosition, refusal: Refused) -> NoReturn:
        """Only counts the backlog, until a reload or a restart begins again with this event."""
        detail = f"{refusal}, so no event is sent until the worker is reloaded"
        self._health.report("webhook", "warning", detail)
        log.warning("webhook.stopped", seq=position.seq, error=detail)
        while True:
            await retry_store(self._count_backlog, self._timing)
            await self.wakeup.wait()

    async def _save(self, seq: int) -> None:
        await self._database.write(WEBHOOK.save, str(seq))
        self._sent = seq

    async def _count_backlog(self) -> None:
        self._metrics.webhook_backlog.set((await self._database.read(feed_head)).seq - self._sent)


def retry_webhook(error: RemoteError, failures: int, timing: Timing) -> float:
    """Returns the seconds until the next try. An event is never given up, since the rest wait behind it."""
    until = error.until if isinstance(error, Throttled) else error.retry_at if isinstance(error, Refused) else None
    asked_for = min(seconds_until(until), _LONGEST_WEBHOOK_WAIT) if until else 0
    return max(asked_for, timing.backoff(failures))
