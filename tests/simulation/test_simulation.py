"""A few of the histories that `make simulate` runs by the thousand."""

import sys

from deploy.local_network import ROOT
from tests.support.site import run_program


async def test_the_promises_hold_through_a_few_random_histories():
    arguments = ("-m", "tests.simulation", "--histories", 12, "--processes", 1)
    status, out, err = await run_program(sys.executable, *arguments, cwd=ROOT, PYTHONHASHSEED="0")
    assert (status, err) == (0, ""), out
    assert "puzzle.published" in out
    assert "puzzle.held" in out
