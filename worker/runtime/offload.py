"""Runs validation off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from anyio import BrokenWorkerProcess, to_process

T = TypeVar("T")
LARGE_BYTES = 50_000
# Threads of its own, so that a queue of puzzles cannot hold up the writing of a file.
_THREADS = ThreadPoolExecutor(2, thread_name_prefix="validate")


async def off_the_loop(work: Callable[[], T], size: int) -> T:
    """A thread shares the interpreter with the loop, and would slow a release for as long as it ran. So `work` on a
    large input goes to a helper process, which is started when first needed and ends with the worker.
    """
    if size >= LARGE_BYTES:
        to_process.current_default_process_limiter().total_tokens = 1
        # That a process was killed, or could not start, says nothing of the puzzle.
        with suppress(BrokenWorkerProcess, OSError):
            return await to_process.run_sync(work, cancellable=True)
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work)
