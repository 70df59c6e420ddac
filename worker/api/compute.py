"""Keeps the API's larger computations off the loop, and off the threads that publishing uses."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
# Below this, handing the work to a thread costs about as much as doing it.
SMALL_BYTES = 4000
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="api-compute")


async def compute(work: Callable[[], T], size: int) -> T:
    """Runs `work` at once, or on a thread if `size`, the bytes of its input, is large."""
    if size <= SMALL_BYTES:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work)
