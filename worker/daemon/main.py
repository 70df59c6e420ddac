"""Runs the worker: handles signals, opens what it needs, and supervises its tasks."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any, NoReturn

import uvloop

from worker import __version__
from worker.daemon.reload import Reloads, Setup
from worker.daemon.startup import check_role, claim_database, get_ready, listen, session_for
from worker.daemon.wiring import ProcessTasks
from worker.network.client import Client
from worker.network.rationing import Rationer
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.tasks import stop, supervise
from worker.runtime.timing import Timing
from worker.settings import Settings
from worker.settings.key_file import read_keys
from worker.store.database import Database
from worker.store.health import StoreHealth


def run(settings: Settings, timing: Timing | None = None, reload: Callable[[], Settings] | None = None) -> None:
    """Runs the worker until SIGTERM or SIGINT. On SIGHUP it takes new settings from `reload`.

    Raises WorkerError if the worker cannot start, or a task dies.
    """
    # While a thread validates, the loop waits this long for the interpreter each time that it wakes.
    sys.setswitchinterval(0.0005)
    # libuv looks up names on half of these threads. With its default, two dead name servers stall every host.
    os.environ.setdefault("UV_THREADPOOL_SIZE", "128")
    # A full collection would otherwise walk all that was imported, and stall a release for a tenth of a second.
    gc.freeze()
    # With the default of 700, the objects of each batch are walked many times before the batch ends and frees them.
    gc.set_threshold(5000)
    uvloop.run(_until_signalled(settings, timing or Timing(), Reloads(reload or (lambda: settings))))


async def _until_signalled(settings: Settings, timing: Timing, reloads: Reloads) -> None:
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_log_stray_error)
    signalled = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, signalled.set)
    loop.add_signal_handler(signal.SIGHUP, reloads.requested.set)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGHUP})
    worker = asyncio.create_task(work(settings, timing, reloads), name="worker")
    waiter = asyncio.create_task(signalled.wait(), name="signals")
    await asyncio.wait((worker, waiter), return_when=asyncio.FIRST_COMPLETED)
    if worker.done():
        await stop(waiter)
        worker.result()
    # Every step is safe to repeat, so one that will not stop can be abandoned.
    worker.cancel()
    await asyncio.wait([worker], timeout=timing.shutdown_deadline)
    log.info("worker.stopped")
    if not worker.done():
        os._exit(0)


def _log_stray_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    log.error("worker.stray_error", exc_info=context.get("exception"))


async def work(settings: Settings, timing: Timing, reloads: Reloads | None = None) -> NoReturn:
    """Starts the API and, unless its role forbids it, the bid for leadership. Runs until it is cancelled."""
    async with AsyncExitStack() as stack:
        check_role(settings)
        keys = read_keys(settings.key_file)
        stack.enter_context(claim_database(settings))
        listener = stack.enter_context(listen(settings))
        rationer = Rationer(settings.policy.under_quota, settings.authors.max_fetches_per_hour)
        client = await stack.enter_async_context(Client.for_site(settings, timing, rationer))
        session = session_for(settings, client)
        health = Health()
        store_health = StoreHealth(health)
        setup = Setup(settings, await get_ready(settings, store_health, keys, session), session)

        # The API has connections of its own, so that no crowd of readers can hold up a release.
        api_database = await stack.enter_async_context(Database(settings.database_url, store_health))
        open_database = await stack.enter_async_context(Database(settings.database_url, store_health, readers=1))
        tasks = ProcessTasks(
            setup=setup,
            timing=timing,
            client=client,
            api_database=api_database,
            open_database=open_database,
            health=health,
            store_health=store_health,
        )
        host, port = listener.getsockname()[:2]
        log.info("worker.started", version=__version__, listen=f"{host}:{port}", outputs=list(settings.outputs))
        await supervise(tasks.jobs(listener, reloads))
