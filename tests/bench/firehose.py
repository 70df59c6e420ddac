"""What it costs to follow the whole network."""

import ssl
from contextlib import asynccontextmanager
from functools import partial

import trustme

from tests.bench.frames import flood, pool
from tests.bench.harness import Row, settled
from tests.bench.processes import cpu_seconds, gone_quiet, peer, resident_megabytes
from tests.bench.relay import Relay
from tests.support.waiting import eventually

# The read buffer doubles until it takes all that the socket holds, which comes to 8 or 16 MB.
FLAT_MEGABYTES = 20


@asynccontextmanager
async def following(site, relay, frames, **variables):
    """A worker that must turn out to have read every frame."""
    worker = await site.launch(relay.settings, **variables)
    await settled(site)
    yield worker.process
    await eventually(lambda: worker.metric("source_frames_total"), frames)
    assert await worker.metric("source_skipped_frames_total") == 0
    await worker.stop()


@asynccontextmanager
async def _sdk(relay, frames, **variables):
    async with peer("sdk", relay.url, frames, **variables) as process:
        yield process
        assert await process.stdout.readline() == b"done\n"


def _bare_socket(relay, _, **variables):
    return peer("bare_socket", relay.url, **variables)


async def _microseconds_a_frame(consumer, frames, tls=None, **variables):
    with Relay(tls) as relay:
        async with consumer(relay, frames, **variables) as process:
            await relay.subscribed
            await gone_quiet(process)
            before = cpu_seconds(process)
            await relay.send(flood(frames))
            await gone_quiet(process)
            return (cpu_seconds(process) - before) / frames * 1e6


async def catch_up(bench):
    worker = partial(following, await bench.site(await bench.host()))
    authority, server = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(server)
    authority.cert_pem.write_to_path(trusted := str(bench.folder / "ca.pem"))
    size = sum(map(len, pool())) / len(pool())
    for name, tls, target in (("plain", None, 8), ("TLS", server, 5)):
        trial = partial(_microseconds_a_frame, tls=tls, SSL_CERT_FILE=trusted)
        ours, sdk, bare = await bench.medians(
            partial(trial, worker, 300_000), partial(trial, _sdk, 20_000), partial(trial, _bare_socket, 300_000)
        )
        yield Row(
            f"CPU a frame of {size / 1000:.1f} KB, catching up, {name}",
            f"{ours:.1f} µs",
            f"SDK {sdk:.0f} µs; bare socket {bare:.1f} µs",
            f"{sdk / ours:.1f} times cheaper",
            f"{target} times",
            sdk / ours >= target,
        )


async def million_frames(bench):
    site = await bench.site(await bench.host())

    async def trial():
        with Relay() as relay:
            async with following(site, relay, 1_000_000) as process:
                await gone_quiet(process)
                at_start = resident_megabytes(process)
                await relay.send(flood(1_000_000))
                await gone_quiet(process)
                return at_start, resident_megabytes(process)

    ((start, end),) = await bench.medians(trial)
    yield Row(
        "Memory after a million frames",
        f"{end:.0f} MB",
        f"At its start {start:.0f} MB",
        f"{end - start:+.1f} MB",
        "flat, under 150 MB",
        end < min(150, start + FLAT_MEGABYTES),
    )
