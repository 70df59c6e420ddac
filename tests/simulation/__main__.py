"""`make simulate`: runs the real worker through many random histories, and checks its promises in each."""

import argparse
import gc
import multiprocessing
import random
import sys
from collections import Counter
from functools import partial

from tests.simulation.virtual_time import patch_clocks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seed", type=int, default=random.randrange(2**31), help="the first history's; random by default"
    )
    parser.add_argument("--histories", type=int, default=1000)
    parser.add_argument("--processes", type=int, help="one for each core by default")
    parser.add_argument("--trace", action="store_true", help="print every step, frame, request and log line")
    parser.add_argument("--postgres", metavar="URL", help="run a leader and a standby in new databases on this server")
    options = parser.parse_args()

    print(f"Starting at seed {options.seed}.", flush=True)
    patch_clocks()
    from tests.simulation.running import simulate

    # What the worker and its libraries set up on first use is then done once, and no short process collects garbage.
    simulate(0)
    gc.disable()
    failed, seconds, events = [], 0, Counter()
    # Each history has a fresh process, so that it runs the same alone as among others.
    with multiprocessing.get_context("fork").Pool(options.processes, maxtasksperchild=1) as pool:
        for result in pool.imap(
            partial(simulate, postgres=options.postgres), range(options.seed, options.seed + options.histories)
        ):
            seconds, events = seconds + result.seconds, events + result.events
            if options.trace:
                print(*result.trace, sep="\n")
            if result.violations:
                failed.append(result.seed)
                print(f"Seed {result.seed} failed:", *result.violations[:5], result.history, sep="\n")
                again = f"--seed {result.seed} --histories 1 --trace" + " --postgres URL" * bool(options.postgres)
                print(f'See it with: make simulate ARGS="{again}"\n', flush=True)
    print(*(f"{count:8,}  {event}" for event, count in sorted(events.items())), sep="\n")
    print(f"{options.histories:,} histories, {seconds / 86_400:.1f} simulated days, {len(failed)} failed", *failed)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
