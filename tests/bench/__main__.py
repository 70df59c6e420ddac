"""Measures the real daemon, as a whole process, beside its peers. docs/performance.md has the figures."""

import argparse
import sys
import tempfile
import time
import traceback
from pathlib import Path

import uvloop

from tests.bench import faults, firehose, first_start, midnight, restore, rush, schedule, validation
from tests.bench.harness import Bench, Row

# A benchmark is an async generator that takes a `Bench` and yields `Row`s. To add one, list it here.
SPEED = [
    midnight.midnight,
    rush.rush,
    validation.validation,
    schedule.full_schedule,
    firehose.catch_up,
    firehose.million_frames,
    first_start.first_start,
    restore.restoring,
]
FAULTS = [faults.blocked_store, faults.failover]


def show(row):
    verdict = {None: "", True: ": met", False: ": **MISSED**"}[row.met]
    print(f"| {row.work} | {row.worker} | {row.beside} | {row.result} | {row.target}{verdict} |", flush=True)


async def measure(benchmarks, options):
    """Prints a Markdown table, a row at a time. Returns the names of the benchmarks that could not be run."""
    print("| Work | Worker | Beside | Result | Target |\n|---|---|---|---|---|", flush=True)
    peaks, broken = {}, []
    for benchmark in benchmarks:
        name, started = benchmark.__name__, time.monotonic()
        try:
            with tempfile.TemporaryDirectory() as scratch:
                async with Bench(name, Path(scratch), options, peaks) as bench:
                    async for row in benchmark(bench):
                        show(row)
        except Exception:
            traceback.print_exc()
            broken.append(name)
        print(f"{name} took {time.monotonic() - started:.0f} s", file=sys.stderr, flush=True)
    if peaks:
        name, most = max(peaks.items(), key=lambda peak: peak[1])
        show(Row("Peak memory on a big site", f"{most:.0f} MB", "", f"In `{name}`", "under 250 MB", most < 250))
    return broken


def main():
    known = {benchmark.__name__: benchmark for benchmark in SPEED + FAULTS}
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=known)
    parser.add_argument("--faults", action="store_true", help="measure the figures of the faults instead")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="of the numbers of authors and puzzles, for a quick try")
    options = parser.parse_args()
    chosen = [known[name] for name in options.only] if options.only else FAULTS if options.faults else SPEED
    if broken := uvloop.run(measure(chosen, options)):
        sys.exit(f"These benchmarks failed to run: {', '.join(broken)}")


if __name__ == "__main__":
    main()
