"""Runs the worker: handles signals, and supervises the API and the leader's tasks."""

import asyncio
import gc
import os
import signal
import sys
from contextlib import AsyncExitStack
from functools import partial
from typing import Any, NoReturn

import uvloop

from worker import __version__
from worker.api.app import build_app
from worker.api.cache import LiveCache
from worker.api.server import serve
from worker.daemon.leadership import Leadership
from worker.daemon.startup import check_role, claim_database, get_ready, listen
from worker.daemon.wiring import LeaderTasks
from worker.network.http.client import Client
from worker.network.http.rationing import Rationer
from worker.network.repo.identity import Resolver
from worker.network.session import PdsSession
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Job, stop, supervise
from worker.runtime.timing import Timing
from worker.settings import Settings
from worker.settings.key_file import read_keys
from worker.store.database import Database

_API_QUEUE = 256


def run(settings: Settings, timing: Timing | None = None) -> None:
    """Runs the worker until SIGTERM or SIGINT. Raises WorkerError if the worker cannot start, or a task dies."""
    # While a thread validates, the loop waits this long for the interpreter each time that it wakes.
    sys.setswitchinterval(0.0005)
    # libuv looks up names on half of these threads. With its default, two dead name servers stall every host.
    os.environ.setdefault("UV_THREADPOOL_SIZE", "128")
    # A full collection would otherwise walk all that was imported, and stall a release for a tenth of a second.
    gc.freeze()
    uvloop.run(_until_signalled(settings, timing or Timing()))


async def _until_signalled(settings: Settings, timing: Timing) -> None:
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_log_stray_error)
    signalled = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, signalled.set)
    worker = asyncio.create_task(work(settings, timing), name="worker")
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


async def work(settings: Settings, timing: Timing) -> NoReturn:
    """Starts the API and, unless its role forbids it, the bid for leadership. Runs until it is cancelled."""
    async with AsyncExitStack() as stack:
        check_role(settings)
        keys = read_keys(settings.key_file)
        stack.enter_context(claim_database(settings))
        listener = stack.enter_context(listen(settings))
        rationer = Rationer(settings.policy.under_quota, settings.authors.max_fetches_per_hour)
        client = await stack.enter_async_context(Client.for_site(settings, timing, rationer))
        session = PdsSession(client, settings.publish.pds) if settings.publish.pds and settings.role != "api" else None
        health, metrics = Health(), Metrics()
        rules = settings.rules(await get_ready(settings, health, keys, session))

        # The API has connections of its own, so that no crowd of readers can hold up a release.
        api_database = await stack.enter_async_context(Database(settings.database_url, health, queue_limit=_API_QUEUE))
        open_database = await stack.enter_async_context(
            Database(settings.database_url, health, readers=1, queue_limit=_API_QUEUE)
        )
        cache = LiveCache(api_database, open_database)
        app = build_app(
            settings=settings,
            rules=rules,
            database=api_database,
            open_database=open_database,
            cache=cache,
            resolver=Resolver(client, settings.source.plc_url),
            health=health,
            metrics=metrics,
        )

        async def leaders_tasks(database: Database) -> dict[str, Job]:
            return await LeaderTasks(
                settings=settings,
                rules=rules,
                timing=timing,
                database=database,
                client=client,
                session=session,
                health=health,
                metrics=metrics,
                on_change=cache.forget,
            ).prepare()

        jobs: dict[str, Job] = {"api": partial(serve, app, listener)}
        if api_database.shared:
            jobs["cache"] = cache.follow
        if settings.role != "api":
            jobs["leadership"] = Leadership(settings.database_url, leaders_tasks, health, metrics, timing).run
        host, port = listener.getsockname()[:2]
        log.info("worker.started", version=__version__, listen=f"{host}:{port}", outputs=list(settings.outputs))
        await supervise(jobs)
