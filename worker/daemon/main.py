"""Runs the worker: handles signals, and supervises the API and the leader's tasks."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any, NoReturn

import uvloop

from worker import __version__
from worker.api.app import Api, build_routes
from worker.api.cache import LiveCache
from worker.api.feed import Feed
from worker.api.server import serve
from worker.api.xrpc import Route
from worker.daemon.leadership import Leadership
from worker.daemon.presence import PresenceReporter
from worker.daemon.reload import Reloader, Reloads, Setup
from worker.daemon.startup import check_role, claim_database, get_ready, listen, session_for
from worker.daemon.wiring import LeaderTasks
from worker.network.http.client import Client
from worker.network.http.rationing import Rationer
from worker.network.repo.identity import Resolver
from worker.runtime.health import Health
from worker.runtime.logs import configure_logs, log
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Job, Wakeup, stop, supervise
from worker.runtime.timing import Timing
from worker.settings import Settings
from worker.settings.key_file import read_keys
from worker.store.database import Database
from worker.store.notes import try_writing

_API_QUEUE = 256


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
        health, metrics = Health(), Metrics()
        setup = Setup(settings, await get_ready(settings, health, keys, session), session)

        # The API has connections of its own, so that no crowd of readers can hold up a release.
        api_database = await stack.enter_async_context(Database(settings.database_url, health, queue_limit=_API_QUEUE))
        open_database = await stack.enter_async_context(
            Database(settings.database_url, health, readers=1, queue_limit=_API_QUEUE)
        )
        cache = LiveCache(api_database, open_database)
        feed, moderator = Feed(api_database, timing.poll_interval), Wakeup()
        presence = PresenceReporter(lambda: setup)

        def routes() -> list[Route]:
            return build_routes(
                settings=setup.settings,
                rules=setup.rules,
                database=api_database,
                open_database=open_database,
                cache=cache,
                feed=feed,
                moderator=moderator,
                resolver=Resolver(client, setup.settings.source.plc_url),
                health=health,
                metrics=metrics,
            )

        async def leaders_tasks(database: Database) -> dict[str, Job]:
            # A transaction whose task was stopped by a reload commits without telling the cache. This one follows it.
            await database.write(try_writing)
            cache.forget_all()
            api.give_way_to(database.activity)
            open_database.give_way_to(database.activity)
            return await LeaderTasks(
                settings=setup.settings,
                rules=setup.rules,
                timing=timing,
                database=database,
                client=client,
                session=setup.session,
                health=health,
                metrics=metrics,
                presence=presence.describe,
                on_change=cache.forget,
                on_events=feed.wake,
                moderator=moderator,
            ).prepare()

        api, leadership = Api(routes()), Leadership(settings.database_url, leaders_tasks, health, metrics, timing)

        def apply(new: Setup, changed: list[str]) -> None:
            nonlocal setup
            setup, sections = new, {name.partition(".")[0] for name in changed}
            if "log" in sections:
                configure_logs(new.settings.log.level, new.settings.log.format)
            rationer.set_quota(new.settings.policy.under_quota, new.settings.authors.max_fetches_per_hour)
            api.replace_handlers(routes())
            if sections - {"api", "log"}:
                leadership.restart_tasks()

        jobs: dict[str, Job] = {"api": partial(serve, api.app, listener)}
        if api_database.shared:
            jobs["cache"] = partial(cache.follow, timing.poll_interval)
            jobs["presence"] = partial(presence.run, api_database, health, timing)
        if settings.role != "api":
            jobs["leadership"] = leadership.run
        if reloads:
            jobs["reload"] = partial(Reloader(setup, api_database, client, apply).run, reloads)
        host, port = listener.getsockname()[:2]
        log.info("worker.started", version=__version__, listen=f"{host}:{port}", outputs=list(settings.outputs))
        await supervise(jobs)
