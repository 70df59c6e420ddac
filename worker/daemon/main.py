"""Wires the worker together and supervises it."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import uvloop

from worker import __version__
from worker.api.cache import LiveCache
from worker.api.server import build_app, serve
from worker.daemon.startup import check_keys, check_login, claim_database, listen
from worker.ingest import prepare_ingestion
from worker.network.client import Client
from worker.network.session import Session
from worker.parts import Parts
from worker.publish import prepare_publishing
from worker.puzzles.sealing import KeyRing
from worker.puzzles.verdict import Rules
from worker.runtime.errors import Deposed, RemoteError, StoreError
from worker.runtime.logs import log
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Clockwork, Job, TaskDied, persistently, stop, supervise
from worker.runtime.timing import Timing
from worker.settings import Settings
from worker.settings.key_file import add_key, is_exposed, read_keys
from worker.store.database import Database
from worker.store.leadership import try_to_lead
from worker.store.ledger import Ledger, News
from worker.store.notes import Topic, note_kids, noted_kids, read_note
from worker.store.pulse import keep_pulse
from worker.store.schema import migrate, stored_version

_CAMPAIGN_INTERVAL = 1
_LOGIN_PATIENCE = 3


def run(settings: Settings, timing: Timing | None = None) -> None:
    """Returns on SIGTERM or SIGINT. Raises WorkerError if the worker cannot start, or a task dies."""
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
    async with AsyncExitStack() as stack:
        keys = read_keys(settings.key_file)
        stack.enter_context(claim_database(settings))
        listener = stack.enter_context(listen(settings))
        database = await stack.enter_async_context(Database.at(settings.database_url))
        client = await stack.enter_async_context(
            Client(timing, allow_private_hosts=settings.source.allow_private_hosts)
        )
        session = Session(client, settings.publish.pds) if settings.publish.pds else None
        rules = settings.rules(await _get_ready(settings, database, keys, session))

        cache, metrics = LiveCache(database), Metrics()
        leadership = _Leadership(settings, rules, timing, client, session, cache, metrics)
        jobs: dict[str, Job] = {"api": partial(serve, build_app(settings, rules, database, cache, metrics), listener)}
        if database.shared:
            jobs |= {"cache": cache.follow, "leadership": partial(leadership.campaign, database)}
        else:
            jobs |= {"leadership": partial(leadership.lead, database)}
        host, port = listener.getsockname()[:2]
        log.info("worker.started", version=__version__, listen=f"{host}:{port}", outputs=list(settings.outputs))
        await supervise(jobs)


async def _get_ready(settings: Settings, database: Database, keys: KeyRing | None, session: Session | None) -> KeyRing:
    """Whatever can refuse the start comes before the first write."""
    has_tables = await stored_version(database) is not None
    check_keys(settings.key_file, keys, await noted_kids(database) if has_tables else {})
    if session:
        session.resume(await read_note(database, Topic.LOGIN) if has_tables else None)
        # A PDS that is down is no reason not to start: its deliveries wait.
        with suppress(RemoteError, TimeoutError):
            await asyncio.wait_for(check_login(session), _LOGIN_PATIENCE)
    if await migrate(database):
        log.info("store.migrated")
    if keys is None:
        keys = add_key(settings.key_file, None)
        log.warning("keys.created", file=str(settings.key_file), advice="back this file up")
    elif is_exposed(settings.key_file):
        log.warning("keys.exposed", file=str(settings.key_file), advice="chmod 600")
    await note_kids(database, keys.kids)
    return keys


@dataclass(frozen=True, slots=True)
class _Leadership:
    settings: Settings
    rules: Rules
    timing: Timing
    client: Client
    session: Session | None
    cache: LiveCache
    metrics: Metrics

    async def campaign(self, database: Database) -> NoReturn:
        while True:
            database.health.keep_only("store", "leader")
            if database.health.report("leader", "standby"):
                log.info("leader.standby")
            try:
                async with try_to_lead(database) as leader:
                    if leader:
                        await supervise({"lock": leader.hold, "leadership": partial(self.lead, leader)})
            except StoreError:
                pass
            except TaskDied as death:
                if not isinstance(death.cause, Deposed):
                    raise
                log.warning("leader.deposed", error=str(death.cause))
            await asyncio.sleep(_CAMPAIGN_INTERVAL)

    async def lead(self, database: Database) -> NoReturn:
        database.health.report("leader", "ok")
        log.info("leader.elected")
        self.metrics.leader.set(1)
        try:
            await supervise(await persistently(partial(self._jobs, database), self.timing))
        finally:
            self.metrics.leader.set(0)

    async def _jobs(self, database: Database) -> dict[str, Job]:
        listeners: list[Callable[[News], None]] = [lambda news: self.cache.forget(news.ids)]

        def on_change(news: News) -> None:
            for listener in listeners:
                listener(news)

        parts = Parts(
            settings=self.settings,
            rules=self.rules,
            timing=self.timing,
            ledger=Ledger(database, self.settings.policy, self.settings.outputs, self.timing, on_change),
            client=self.client,
            clockwork=Clockwork(self.timing),
            health=database.health,
            metrics=self.metrics,
            listeners=listeners,
        )
        return {
            "clockwork": parts.clockwork.run,
            "pulse": partial(keep_pulse, database, self.metrics, self.timing),
            **await prepare_ingestion(parts),
            **await prepare_publishing(parts, self.session),
        }
