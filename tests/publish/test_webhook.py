"""The webhook. The TypeScript example's test checks its signature with the official library."""

import hmac
from base64 import b64encode
from email.utils import format_datetime

import pytest

from tests.support.events import WEBHOOK_SECRET, read_feed, receiving_webhooks
from tests.support.puzzles import ahead
from tests.support.waiting import eventually
from worker.network.client import Client
from worker.publish.webhook import retry_webhook
from worker.runtime.errors import RemoteError, SetupError
from worker.runtime.timing import Timing
from worker.settings import load_settings

pytestmark = pytest.mark.scripted


@pytest.mark.parametrize("status", [500, 307, None], ids=["an error", "a redirect", "no answer"])
async def test_a_failing_webhook_shows_delays_nothing_and_then_gets_every_event_in_order(site, status):
    async with receiving_webhooks(site) as receiver:
        receiver.status = status
        worker = await site.start(webhook_timeout=1 if status is None else 15)
        await site.publish("one")
        await site.publish("two")
        events, _ = await read_feed(worker)
        await eventually(lambda: worker.metric("webhook_backlog"), len(events))
        await eventually(lambda: worker.part("webhook"), "warning")
        assert (await worker.http.get("/readyz")).status_code == 200
        assert await worker.metric("webhook_failures_total") > 0
        assert len({(path, headers["webhook-id"]) for path, headers, _ in receiver.requests}) == 1

        receiver.status = 200
        await eventually(lambda: list({event["seq"]: event for event in receiver.taken}.values()), events)
        await eventually(lambda: worker.metric("webhook_backlog"), 0)
        await eventually(lambda: worker.part("webhook"), "ok")
        assert len(site.events("webhook.failed")) == 1
        assert WEBHOOK_SECRET.removeprefix("whsec_") not in str([site.logs, receiver.requests])


async def test_a_new_webhook_starts_at_the_next_event_and_goes_on_after_a_restart(site, database_url):
    worker = await site.start({"database.url": database_url})
    await site.publish("before")
    _, cursor = await read_feed(worker)
    async with receiving_webhooks(site) as receiver:
        worker = await site.restart()
        await site.publish("one")
        await eventually(lambda: receiver.taken, (await read_feed(worker, cursor=cursor))[0])
        await eventually(lambda: worker.metric("webhook_backlog"), 0)
        receiver.status = 503
        await site.publish("two")
        await worker.stop()
        receiver.status = 204
        worker = await site.start()
        await eventually(lambda: receiver.taken, (await read_feed(worker, cursor=cursor))[0])


@pytest.mark.parametrize("secret", ["hunter2", "whsec_c2hvcnQ=", "whsec_" + "é" * 40, "whsec_"])
def test_a_secret_that_cannot_sign_is_refused_without_being_shown(tmp_path, secret):
    (tmp_path / "secret").write_text(f"{secret}\n")
    (config := tmp_path / "worker.toml").write_text(
        '[authors]\nallow = []\n[webhook]\nurl = "http://127.0.0.1:9/"\nsecret_file = "secret"\n'
    )
    with pytest.raises(SetupError, match=r"webhook\.secret: expected whsec_ and then .* makes one$"):
        load_settings(config)
    (tmp_path / "secret").write_text(f"\ufeff{WEBHOOK_SECRET}\r\n")
    assert list(map(len, load_settings(config).webhook.keys)) == [33]


async def test_a_webhook_that_was_off_for_longer_than_the_feed_lasts_says_what_it_skipped_and_goes_on(site, clock):
    async def feed():
        return (await read_feed(worker))[0]

    async with receiving_webhooks(site) as receiver:
        receiver.status = 503
        worker = await site.start()
        await site.publish("old")
        missed = await feed()
        webhook = {name: site.settings[name] for name in ("webhook.url", "webhook.secret")}
        worker = await site.restart(dict.fromkeys(webhook))
        clock.shift(100 * 24 * 3600)
        await eventually(feed, [])
        receiver.status = 204
        worker = await site.restart(webhook)
        await site.publish("new")
        await eventually(lambda: receiver.taken, await feed())
    assert [line["events"] for line in site.events("webhook.skipped")] == [len(missed)]


async def test_after_a_410_nothing_is_sent_until_a_reload_and_then_nothing_is_lost(site):
    async with receiving_webhooks(site) as receiver:
        receiver.status = 410
        worker = await site.start(first_retry=0.01)
        await site.publish("one")
        await eventually(lambda: site.events("webhook.stopped"))
        receiver.status = 204
        await site.publish("two")
        events, _ = await read_feed(worker)
        await eventually(lambda: worker.metric("webhook_backlog"), len(events))
        assert (len(receiver.requests), await worker.part("webhook")) == (1, "warning")
        await site.reload()
        await eventually(lambda: receiver.taken, events)


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
async def test_the_wait_that_a_receiver_asks_for_is_kept(site, status, as_date):
    async with receiving_webhooks(site) as receiver, Client(Timing(), allow_private_hosts=False) as client:
        receiver.status = status
        receiver.headers = {"Retry-After": format_datetime(ahead(seconds=300), usegmt=True) if as_date else "300"}
        with pytest.raises(RemoteError) as refusal:
            await client.post(site.settings["webhook.url"], {}, b"{}", 15)
    assert 240 < retry_webhook(refusal.value, 1, Timing()) <= 300


async def test_each_secret_signs_while_one_replaces_another(site):
    keys = [b"the new key, of 24 bytes or more", b"the old key, of 24 bytes or more"]
    async with receiving_webhooks(site) as receiver:
        await site.start({"webhook.secret": [f"whsec_{b64encode(key).decode()}" for key in keys]})
        await site.publish()
        (_, headers, body), *_ = await eventually(lambda: receiver.requests)
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    assert headers["webhook-signature"].split() == [
        f"v1,{b64encode(hmac.digest(key, signed, 'sha256')).decode()}" for key in keys
    ]
