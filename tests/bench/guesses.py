"""The rush of guesses at release."""

from deploy.local_network import free_port
from tests.bench.harness import Row
from tests.bench.processes import cpu_seconds, gone_quiet, peer
from tests.bench.raw_http import ask, ask_together, procedure
from tests.support.puzzles import many_clues, record
from tests.support.site import TOKEN

_CLUES, _TURNS = 2000, 6
NO_RATE_LIMIT = {"api.guesses_per_minute": 10**6}


async def guessed_list(site):
    """Writes a long list, and returns its URI with guesses at it. Half are right, and each names its solver."""
    uri = await site.author.put("guessed", record(clues=many_clues(_CLUES)))
    numbers = range(2 * _CLUES)
    return uri, [procedure("checkGuess", TOKEN, uri=uri, guess=f"Word {n}x", solver=f"solver-{n}") for n in numbers]


async def check_guess(bench):
    site, port = await bench.site(await bench.host()), free_port()
    uri, requests = await guessed_list(site)
    worker = await site.launch(NO_RATE_LIMIT)
    await worker.reaches(uri, "published")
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
                await ask_together(its_port, requests)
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
