"""Runs validation, and the API's larger computations, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, fail_after, to_process

from worker.runtime.errors import WorkerError

T = TypeVar("T")
LARGE_BYTES = 50_000
_TRIES = 3
# Threads of its own, so that a queue of puzzles cannot hold up the writing of a file.
_THREADS = ThreadPoolExecutor(2, thread_name_prefix="validate")
# Below this, handing the work to a thread costs about as much as doing it.
SMALL_BYTES = 4000
# The API has a thread of its own, so that it takes none that publishing needs.
_API_THREAD = ThreadPoolExecutor(1, thread_name_prefix="api-compute")


class HelperFailed(WorkerError):
    pass


async def off_the_loop(work: Callable[[], T], size: int, timeout: float = 60) -> T:
    """Runs `work` on a thread or, if its input is large, in a helper process.

    A thread shares the interpreter with the loop, and would slow a release for as long as it ran. The helper is
    started when first needed, and ends with the worker. Raises HelperFailed if it dies or overruns three times.
    """
    if size < LARGE_BYTES:
        return await asyncio.get_running_loop().run_in_executor(_THREADS, work)
    one_at_a_time = to_process.current_default_process_limiter()
    one_at_a_time.total_tokens = 1
    for _ in range(_TRIES):
        try:
            # The deadline starts only once the helper is free.
            async with one_at_a_time:
                with fail_after(timeout):
                    return await to_process.run_sync(work, cancellable=True, limiter=CapacityLimiter(1))
        except (BrokenWorkerProcess, OSError):  # OSError includes TimeoutError
            continue
    raise HelperFailed(f"the helper process died or ran out of time on each of {_TRIES} tries")


async def compute(work: Callable[[], T], size: int) -> T:
    """Runs `work` at once, or on a thread if `size`, the bytes of its input, is large."""
    if size <= SMALL_BYTES:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_API_THREAD, work)
