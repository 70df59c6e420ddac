"""Starts processes, and reads what they cost. Linux only."""

import asyncio
import re
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from deploy.local_network import ROOT
from tests.support.site import clean_environment


@asynccontextmanager
async def program(module, *arguments, **variables):
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", module, *map(str, arguments), cwd=ROOT, env=clean_environment(**variables), **pipes
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


def peer(*arguments, **variables):
    return program("tests.bench.peers", *arguments, **variables)


def cpu_seconds(process):
    # Linux's id for another process's CPU clock. /proc counts only in hundredths of a second.
    return time.clock_gettime(~process.pid << 3 | 2)


def postgres_cpu_seconds():
    """Of the PostgreSQL server that this process started, if any, with its running and finished children."""
    seconds = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4]) if process.name() == "postgres" else 0
    return seconds


def resident_megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


def peak_megabytes(process):
    """The most that the process has held, added to the most that each of its children has."""
    pids = [process.pid, *(child.pid for child in psutil.Process(process.pid).children(recursive=True))]
    return sum(int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) for pid in pids) * 1024e-6


async def gone_quiet(process):
    async with asyncio.timeout(300):
        while True:
            before = cpu_seconds(process)
            await asyncio.sleep(0.1)
            if cpu_seconds(process) - before < 0.005:
                return
