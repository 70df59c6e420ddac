"""Starts `puzzling-worker` as a fork of a process that has imported it already, which saves a second of each run.

The fork is a process like any other, with its own arguments, folder, variables, streams, signals and exit status.
"""

import asyncio
import multiprocessing
import os
import sys
import time
from importlib.metadata import entry_points

import time_machine

_SERVER = multiprocessing.get_context("forkserver")
# Each fork runs the script that started the tests again, as far as its import of pytest.
_SERVER.set_forkserver_preload(["pytest", "tests.support.preloaded"])
(_SCRIPT,) = entry_points(group="console_scripts", name="puzzling-worker")


class Fork:
    """Has the methods of `asyncio.subprocess.Process` that tests use. `streams` are the paths of its three streams."""

    def __init__(self, arguments, cwd, variables, streams):
        if time_machine.escape_hatch.is_travelling():
            variables = {"CLOCK_SHIFT": str(time.time() - time_machine.escape_hatch.time.time())} | variables
        self._process = _SERVER.Process(target=_run, args=(arguments, cwd, variables, streams))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode


def open_stream(path):
    """Opens a file to append to, or a terminal without making it this process's own."""
    return os.fdopen(os.open(path, os.O_RDWR | os.O_APPEND | os.O_NOCTTY), "r+b", buffering=0)


def _run(arguments, cwd, variables, streams):
    for number, path in enumerate(streams):
        with open_stream(path) as stream:
            os.dup2(stream.fileno(), number)
    # multiprocessing has put the null device in its place.
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    if sys.stdin.isatty():
        os.setsid()  # or a password would be read from the terminal that runs the tests
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(variables)
    time.tzset()
    if shift := variables.get("CLOCK_SHIFT"):
        time_machine.travel(time.time() + float(shift)).start()
        time.time()  # the clock stands still until it is first read
    sys.argv = arguments
    _SCRIPT.load()()
