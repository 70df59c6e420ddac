import asyncio
import inspect
import time


async def eventually(check, equals=..., timeout=40):
    """Waits until `check()` is true, or gives `equals`, and returns what it gave."""
    deadline, pause = time.monotonic() + timeout, 0.02
    while True:
        value = check()
        if inspect.isawaitable(value):
            value = await value
        if value if equals is ... else value == equals:
            return value
        assert time.monotonic() < deadline, f"still {value!r}, not {'true' if equals is ... else repr(equals)}"
        await asyncio.sleep(pause)
        # Most checks are requests to a worker, which take the CPU that it needs to make them true.
        pause = min(pause * 1.5, 0.1)
