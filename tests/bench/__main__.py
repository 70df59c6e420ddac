"""Measures the real daemon, as a whole process, beside its peers. docs/performance.md has the method."""

import argparse
import tempfile
from pathlib import Path

import uvloop
from rich import box
from rich.console import Console
from rich.table import Table

from deploy.local_network import local_network
from tests.bench import bulk, faults, firehose, guesses, schedule
from tests.bench.harness import Bench

SPEED = [
    firehose.catch_up,
    firehose.live,
    firehose.million_frames,
    schedule.full_schedule,
    schedule.change_to_file,
    schedule.under_load,
    bulk.due_at_once,
    bulk.backfill,
    bulk.validation,
    guesses.check_guess,
]
FAULTS = [faults.blocked_store, faults.failover]


async def measure(benchmarks, rounds):
    table = Table("Work", "Worker", "Beside", "Result", "Target", box=box.MARKDOWN)
    with local_network() as network:
        for benchmark in benchmarks:
            with tempfile.TemporaryDirectory() as scratch:
                async with Bench(benchmark.__name__, network, Path(scratch), rounds) as bench:
                    async for row in benchmark(bench):
                        verdict = {None: "", True: ": met", False: ": MISSED"}[row.met]
                        table.add_row(row.work, row.worker, row.beside, row.result, row.target + verdict)
    return table


def main():
    known = {benchmark.__name__: benchmark for benchmark in SPEED + FAULTS}
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=known)
    parser.add_argument("--faults", action="store_true", help="measure the figures of the faults instead")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    chosen = [known[name] for name in options.only] if options.only else FAULTS if options.faults else SPEED
    console = Console()
    console.width = console.width if console.is_terminal else 300
    console.print(uvloop.run(measure(chosen, options.rounds)))


if __name__ == "__main__":
    main()
