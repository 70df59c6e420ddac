"""A few of the histories that `make simulate` runs by the thousand."""

import re
import sys

from deploy.local_network import ROOT
from tests.support.site import run_program


async def simulate(*options):
    arguments = ("-m", "tests.simulation", "--processes", 1, "--seed", 0, *options)
    status, out, err = await run_program(sys.executable, *arguments, cwd=ROOT, PYTHONHASHSEED="0")
    assert (status, err) == (0, ""), out
    return out


async def test_the_promises_hold_through_a_few_random_histories():
    out = await simulate("--histories", 12)
    reached = {"puzzle.published", "puzzle.held", "puzzle.approved", "takedown.applied", "puzzle.adopted"}
    assert reached | {"settings.reloaded"} <= set(out.split())


async def test_the_promises_and_the_feed_hold_through_failovers(postgres):
    out = await simulate("--seed", 1, "--histories", 1, "--postgres", postgres.url("postgres"))
    assert int(re.search(r"(\d+)  leader.elected", out)[1]) >= 2
    assert "settings.stale" in out
