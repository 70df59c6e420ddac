"""Builds the tasks that a worker runs whether or not it leads, and puts reloaded settings into effect."""

import socket
from functools import partial

from worker.api.app import Api, build_routes
from worker.api.cache import LiveCache
from worker.api.feed import Feed
from worker.api.server import serve
from worker.api.xrpc import Route
from worker.daemon.leadership import Leadership
from worker.daemon.presence import PresenceReporter
from worker.daemon.reload import Reloader, Reloads, Setup
from worker.daemon.wiring import LeaderTasks
from worker.network.client import Client
from worker.network.identity import Resolver
from worker.runtime.health import Health
from worker.runtime.logs import configure_logs
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Job, Wakeup
from worker.runtime.timing import Timing
from worker.store.database import Database
from worker.store.notes import try_writing


class ProcessTasks:
    def __init__(
        self,
        *,
        setup: Setup,
        timing: Timing,
        client: Client,
        api_database: Database,
        open_database: Database,
        health: Health,
    ) -> None:
        """`open_database` serves the routes that need no token, and `api_database` the others."""
        self._setup, self._timing, self._client = setup, timing, client
        self._api_database, self._open_database = api_database, open_database
        self._health, self._metrics = health, Metrics()
        self._cache = LiveCache(api_database, open_database)
        self._feed, self._moderator = Feed(api_database, timing.poll_interval), Wakeup()
        self._presence = PresenceReporter(lambda: self._setup)
        self._api = Api(self._routes())
        self._leadership = Leadership(setup.settings.database_url, self._leaders_tasks, health, self._metrics, timing)

    def jobs(self, listener: socket.socket, reloads: Reloads | None) -> dict[str, Job]:
        """Returns the tasks to supervise, by name."""
        database = self._api_database
        jobs: dict[str, Job] = {"api": partial(serve, self._api.handle, listener)}
        if database.shared:
            jobs["cache"] = partial(self._cache.follow, self._timing.poll_interval)
            jobs["presence"] = partial(self._presence.run, database, self._health, self._timing)
        if self._setup.settings.role != "api":
            jobs["leadership"] = self._leadership.run
        if reloads:
            jobs["reload"] = partial(Reloader(self._setup, database, self._client, self._apply).run, reloads)
        return jobs

    def _routes(self) -> list[Route]:
        return build_routes(
            settings=self._setup.settings,
            rules=self._setup.rules,
            database=self._api_database,
            open_database=self._open_database,
            cache=self._cache,
            feed=self._feed,
            moderator=self._moderator,
            resolver=Resolver(self._client, self._setup.settings.source.plc_url),
            health=self._health,
            metrics=self._metrics,
        )

    async def _leaders_tasks(self, database: Database) -> dict[str, Job]:
        # A transaction whose task was stopped by a reload commits without telling the cache. This one follows it.
        await database.write(try_writing)
        self._cache.forget_all()
        self._api.give_way_to(database.activity)
        self._open_database.give_way_to(database.activity)
        return await LeaderTasks(
            settings=self._setup.settings,
            rules=self._setup.rules,
            timing=self._timing,
            database=database,
            client=self._client,
            session=self._setup.session,
            health=self._health,
            metrics=self._metrics,
            presence=self._presence.describe,
            on_change=self._cache.forget,
            on_events=self._feed.wake,
            moderator=self._moderator,
        ).prepare()

    def _apply(self, setup: Setup, changed: list[str]) -> None:
        self._setup, settings = setup, setup.settings
        sections = {name.partition(".")[0] for name in changed}
        if "log" in sections:
            configure_logs(settings.log.level, settings.log.format)
        self._client.rationer.set_quota(settings.policy.under_quota, settings.authors.max_fetches_per_hour)
        self._api.replace_routes(self._routes())
        if sections - {"api", "log"}:
            self._leadership.restart_tasks()
