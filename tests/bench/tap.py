"""The worker beside Tap, which a site would otherwise run to follow one collection. `make bench-tap` runs it.

Both get the same 100,000 frames, none of them a puzzle. Tap runs on SQLite, with the puzzles as its signal collection
and its filter, as its README advises.
"""

import argparse
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import uvloop

from deploy.local_network import http_client
from tests.bench.__main__ import measure
from tests.bench.firehose import following
from tests.bench.frames import flood
from tests.bench.harness import Row
from tests.bench.processes import cpu_seconds, gone_quiet, resident_megabytes
from tests.bench.relay import Relay
from tests.interop import programs

FRAMES = 100_000


class FirehoseOnly(Relay):
    def _accept(self):
        """Hangs up on a request that has no WebSocket key: Tap also asks its relay for a list of repos."""
        while True:
            with suppress(TypeError):
                return super()._accept()


@asynccontextmanager
async def _tap(bench, plc, relay, frames):
    """A Tap that must turn out to have read every frame."""
    folder, metrics = Path(tempfile.mkdtemp(dir=bench.folder)), programs.loopback_address()
    async with programs.tap(folder, relay.url.replace("ws", "http", 1), plc, metrics) as tap:
        yield tap.process
        async with http_client() as http:
            assert (
                f"\ntap_firehose_events_received_total {frames}\n" in (await http.get(f"http://{metrics}/metrics")).text
            )


async def _microseconds_and_megabytes(consumer):
    with FirehoseOnly() as relay:
        async with consumer(relay, FRAMES) as process:
            await relay.subscribed
            await gone_quiet(process)
            before = cpu_seconds(process)
            await relay.send(flood(FRAMES))
            await gone_quiet(process)
            return (cpu_seconds(process) - before) / FRAMES * 1e6, resident_megabytes(process)


async def beside_tap(bench):
    host = await bench.host()
    consumers = partial(following, await bench.site(host)), partial(_tap, bench, host.plc)
    (cpu, memory), (taps_cpu, taps_memory) = await bench.medians(
        *(partial(_microseconds_and_megabytes, consumer) for consumer in consumers)
    )
    yield Row(
        "CPU a frame, catching up", f"{cpu:.1f} µs", f"Tap {taps_cpu:.0f} µs", f"{taps_cpu / cpu:.1f} times cheaper"
    )
    yield Row(
        f"Memory after {FRAMES:,} frames",
        f"{memory:.0f} MB",
        f"Tap {taps_memory:.0f} MB",
        f"{memory / taps_memory:.1f} times Tap's",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.bench.tap", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.set_defaults(scale=1)
    sys.exit(bool(uvloop.run(measure([beside_tap], parser.parse_args()))))
