"""An event loop whose clock jumps to its next timer whenever nothing is ready, so that a day passes in seconds.

Sockets are real. Linux delivers on loopback before `send` returns, so an empty poll means that nothing is on its way.
"""

import asyncio
import selectors
import time
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime

import time_machine

START = datetime(2030, 1, 1, tzinfo=UTC).timestamp()
TURN = 50e-6  # what one turn of the loop takes, so that even a task that spins sees time pass
MOST_TURNS = 2_000_000
THREAD_DELAYS = (0.0002, 0.001, 0.004)
_UPTIME_AT_START = 1000
_running = []


def patch_clocks():
    """Makes the monotonic clocks follow a running loop. Call it before importing what keeps a reference to them."""
    monotonic, clock_gettime = time.monotonic, time.clock_gettime

    def virtual_clock_gettime(clock):
        steady = clock in (time.CLOCK_MONOTONIC, time.CLOCK_BOOTTIME)
        return _running[0].time() if _running and steady else clock_gettime(clock)

    time.monotonic = lambda: _running[0].time() if _running else monotonic()
    time.clock_gettime = virtual_clock_gettime


class Spinning(KeyboardInterrupt):
    """Ends the loop from within, which only an interrupt can."""


class _JumpingSelector(selectors.DefaultSelector):
    def __init__(self, advance):
        super().__init__()
        self._advance, self._turns = advance, 0

    def select(self, timeout=None):
        self._turns += 1
        if self._turns > MOST_TURNS:
            raise Spinning(f"the loop took more than {MOST_TURNS:,} turns")
        ready = super().select(0)
        self._advance(TURN if ready else max(timeout, TURN))
        return ready


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self, chance, traveller):
        self.elapsed = 0.0
        self.jobs = 0  # handed to a thread, and not yet answered
        self.after_job = lambda: None
        self._chance, self._traveller, self._free_at = chance, traveller, Counter()
        super().__init__(_JumpingSelector(self.advance))

    def time(self):
        return _UPTIME_AT_START + self.elapsed

    def advance(self, seconds):
        self.elapsed += seconds
        self._traveller.move_to(START + self.elapsed)

    def run_in_executor(self, executor, func, *args):
        """Runs the job on this thread, in order, a random moment later. Other tasks run before and after it."""
        future = self.create_future()

        def run():
            try:
                outcome = (future.set_result, func(*args)) if not future.cancelled() else (None, None)
            except Exception as error:
                outcome = future.set_exception, error
            self.after_job()
            self.call_later(self._chance.choice(THREAD_DELAYS), answer, *outcome)

        def answer(settle, value):
            self.jobs -= 1
            if not future.done():
                settle(value)

        self.jobs += 1
        self._free_at[executor] = max(self._free_at[executor], self.time()) + self._chance.choice(THREAD_DELAYS)
        self.call_at(self._free_at[executor], run)
        return future


@contextmanager
def virtual_loop(chance):
    with time_machine.travel(START, tick=False) as traveller:
        loop = VirtualLoop(chance, traveller)
        _running.append(loop)
        try:
            yield loop
        finally:
            _running.pop()
