import asyncio
from datetime import timedelta

import pytest

from worker.runtime.scheduler import Scheduler
from worker.runtime.tasks import TaskDied, stop
from worker.runtime.timing import Timing


@pytest.mark.parametrize("years", [70, -30])
async def test_a_periodic_job_goes_on_after_the_clock_jumps_by_decades(clock, years):
    scheduler, runs = Scheduler(Timing(sweep=0.02)), asyncio.Queue()
    scheduler.every(0.05, "job", lambda: runs.put(None))
    running = asyncio.create_task(scheduler.run())
    await runs.get()
    clock.shift(timedelta(days=365 * years))
    for _ in range(3):
        await asyncio.wait_for(runs.get(), 30)
    assert not running.done()
    await stop(running)


async def test_a_periodic_job_that_raises_stops_the_scheduler_and_is_named():
    async def broken():
        raise ValueError

    scheduler = Scheduler(Timing())
    scheduler.every(3600, "prune", broken)
    scheduler.run_within(0, "prune")
    with pytest.raises(TaskDied, match="the prune task died"):
        await scheduler.run()
