"""The rush of guesses at release."""

import asyncio
import json
import re
import time
from contextlib import closing

from deploy.local_network import free_port
from tests.bench.harness import Row, cpu_seconds, gone_quiet, peer, synced
from tests.support.puzzles import many_clues, record
from tests.support.site import TOKEN

_CLUES, _CONNECTIONS, _TURNS = 2000, 32, 15
NO_RATE_LIMIT = {"api.guesses_per_minute": 10**6}


async def published_list(site):
    uri = await site.author.put("guessed", record(clues=many_clues(_CLUES)))
    await synced(site)
    await site.workers[-1].reaches(uri, "published")
    return uri


def requests_at(uri):
    """Half are right. Each names its solver, so the rate limit's cost is counted."""
    for number in range(2 * _CLUES):
        body = json.dumps({"uri": uri, "guess": f"Word {number}x", "solver": f"solver-{number}"})
        yield (
            f"POST /xrpc/us.puzzling.checkGuess HTTP/1.1\r\nHost: worker\r\nAuthorization: Bearer {TOKEN}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        ).encode()


async def ask(port, requests, pause=0):
    """On one connection. Returns each reply's wait in milliseconds. An HTTP library would cost more than the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    waits = []
    with closing(writer):
        for request in requests:
            started = time.monotonic()
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), head
            await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
            waits.append((time.monotonic() - started) * 1000)
            if pause:
                await asyncio.sleep(pause)
    return waits


async def check_guess(bench):
    site, port = await bench.site(), free_port()
    worker = await site.launch(NO_RATE_LIMIT)
    requests = list(requests_at(await published_list(site)))
    endpoint = await bench.enter_async_context(peer("empty_endpoint", port))

    servers = {worker.process: worker.settings.api.address[1], endpoint: port}
    for process, its_port in servers.items():
        await gone_quiet(process)
        await ask(its_port, requests)

    async def rates():
        """They take turns within a round too, as this figure is the most moved by what else the machine does."""
        before = list(map(cpu_seconds, servers))
        for _ in range(_TURNS):
            for its_port in servers.values():
                shared = iter(requests)
                await asyncio.gather(*(ask(its_port, shared) for _ in range(_CONNECTIONS)))
        spent = (cpu_seconds(process) - start for process, start in zip(servers, before, strict=True))
        return tuple(_TURNS * len(requests) / seconds for seconds in spent)

    ((ours, empty),) = await bench.medians(rates)
    assert await worker.metric("guesses_total", result="correct") >= bench.rounds * _TURNS * _CLUES
    yield Row(
        f"checkGuess a CPU-second, {_CLUES:,} clues",
        f"{ours:,.0f}",
        f"Empty endpoint {empty:,.0f}",
        f"{ours / empty:.0%} of it",
        "60%",
        ours / empty >= 0.6,
    )
