"""Runs one history, lets the faults end, and reports what the model found."""

import asyncio
import json
import logging
import random
import tempfile
import uuid
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.simulation.history import HOUR, MINUTE, draw_history
from tests.simulation.hosts import now
from tests.simulation.virtual_time import Spinning, virtual_loop
from tests.simulation.world import World
from worker.runtime.logs import configure_logs

# The longest that the manual allows: a backoff of 5 minutes, 10 more for a record that was long said to be gone, and a
# round's 15.
SETTLING = 31 * MINUTE
CACHED_IDENTITY = HOUR
ON_TIME = 1


@dataclass(frozen=True)
class Result:
    seed: int
    violations: list[str]
    seconds: float
    events: Counter
    history: str
    trace: list[str]


class LogReader(logging.Handler):
    def __init__(self, world, lines):
        super().__init__()
        self._world, self._lines = world, lines
        (real,) = logging.getLogger().handlers
        self.formatter, self.filters = real.formatter, real.filters

    def emit(self, entry):
        line = json.loads(self.format(entry))
        self._lines.append((now(), line))
        self._world.logged(line)


def simulate(seed, postgres=None):
    """With the URL of a PostgreSQL server, the history has two workers, and failovers in place of restarts."""
    history, lines = draw_history(seed, failover=bool(postgres)), []
    random.seed(seed)  # for the worker's jitter
    # In memory, because SQLite and the directory output wait for the disk at every write.
    with (
        tempfile.TemporaryDirectory(dir="/dev/shm") as folder,
        scratch_database(postgres) as url,
        virtual_loop(random.Random(seed)) as loop,
    ):
        world = loop.run_until_complete(make_world(history, Path(folder), url))
        configure_logs("info", "json")
        logging.getLogger().handlers = [LogReader(world, lines)]
        try:
            loop.run_until_complete(play(history, world))
        except Spinning as spinning:
            world.model.violations.append(f"at {loop.elapsed:.3f}, {spinning}")
    events = Counter(" ".join(filter(None, (line["event"], held_reason(line)))) for _, line in lines)
    return Result(seed, world.model.violations, loop.elapsed, events, str(history), trace(history, world, lines))


@contextmanager
def scratch_database(postgres):
    if postgres is None:
        yield None
        return
    name = f"simulation_{uuid.uuid4().hex}"
    with psycopg.connect(postgres, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(postgres)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


async def make_world(history, folder, database_url):
    return World(history, folder, database_url)


async def play(history, world):
    ends = [history.end]

    async def take(step):
        # A pause of the machine puts off the faults that fall in it, so they end later than was drawn.
        ends.append(now() + step.arguments.get("seconds", 0))
        await getattr(world, step.action)(**step.arguments)

    async with world:
        async with asyncio.TaskGroup() as steps:
            for step in history.steps:
                await asyncio.sleep(step.at - now())
                steps.create_task(take(step))
        tombstones = any(author.tombstoned for author in world.evidence.authors.values())
        await asyncio.sleep(max(max(ends) - now(), 0) + SETTLING + (CACHED_IDENTITY if tombstones else 0))
        # These are all that may need the operator once the faults are over.
        await world.finish_recovery()
        await world.overrule_false_announcements()
        await asyncio.sleep(2 * MINUTE)
        await compare_outputs(world)

        # A worker that has recovered is punctual again.
        due = round(now()) + MINUTE
        for author in range(len(history.homes)):
            await world.put(author, "last", due)
        await asyncio.sleep(MINUTE / 2)
        for author in sorted(world.choices.reviewed):
            await world.approve(author, "last")
        await asyncio.sleep(due + ON_TIME - now())
        await compare_outputs(world)


async def compare_outputs(world):
    outputs = world.outputs()
    world.compare_directories()
    await world.read_feed()
    for output, forms in outputs.items():
        world.model.compare(output, forms)
        world.model.compare_feed(output, forms, world.editor.live)


def held_reason(line):
    return line.get("reason") if line["event"] in ("puzzle.held", "puzzle.unconfirmed") else None


def trace(history, world, lines):
    """Returns the steps, frames, requests and log lines of a history in one list, with short names for its DIDs."""
    evidence, unwanted = world.evidence, ("timestamp", "level", "id", "cid")
    entries = [(step.at, f"STEP {str(step)[12:]}") for step in history.steps]
    entries += [(a.at, f"frame {a.uri} {a.rev}") for a in evidence.announcements]
    entries += [(e.ended or e.asked, str(e)) for e in evidence.exchanges]
    entries += [(at, "LOG " + " ".join(f"{k}={v}" for k, v in line.items() if k not in unwanted)) for at, line in lines]
    text = "\n".join(f"{at:10.3f}  {entry}" for at, entry in sorted(entries, key=lambda entry: entry[0]))
    for number, did in enumerate(evidence.authors):
        text = text.replace(did, f"author{number}")
    return text.replace("at://", "").replace("/us.puzzling.puzzle", "").splitlines()
