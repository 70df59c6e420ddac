"""Builds the worker's tasks, and hands each what it needs.

`ProcessTasks` run whether or not the worker leads. `LeaderTasks` last for one term, which a reload or the loss of the
lock ends. Read from its top, that class is the path of a record.
"""

import socket
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from worker.api.app import Api, build_routes
from worker.api.cache import LiveCache
from worker.api.feed import Feed
from worker.api.server import serve
from worker.api.xrpc import Route
from worker.daemon.leadership import Leadership
from worker.daemon.reload import Reloader, Reloads, Setup
from worker.daemon.upkeep import PresenceReporter, ScheduleWarnings, prune, watch_sqlite_file
from worker.ingest.fetch import Fetcher, ProofSaver
from worker.ingest.inbox import InboxWorker, ItemResults
from worker.ingest.intake import CursorStore, Intake, KnownAuthors
from worker.ingest.quotas import Quotas
from worker.ingest.reconcile import Reconciler, RelayModeration, Rounds
from worker.ingest.source import Subscription
from worker.ingest.validate import Validator
from worker.network.client import Client
from worker.network.identity import Resolver
from worker.network.repos import Repos
from worker.publish.audit import Auditor, denied_ids, recover
from worker.publish.delivery import Deliverer, Output, Writable
from worker.publish.directory import Directory, place_of_folder
from worker.publish.former import FormerOutput
from worker.publish.pds import SitePds, WriteBudget, place_of_account
from worker.publish.release import AuthorConfirmer, Confirmer, Releaser
from worker.publish.webhook import WebhookSender
from worker.puzzles.release_rule import Limits
from worker.reports.visibility import Visibility
from worker.runtime.clock import after, now
from worker.runtime.health import Health
from worker.runtime.logs import configure_logs, log
from worker.runtime.metrics import Metrics
from worker.runtime.scheduler import Scheduler
from worker.runtime.tasks import Job, Wakeup, Writes, once, retry_store
from worker.runtime.timing import Timing
from worker.services import Services
from worker.settings import Settings
from worker.state.accounts import Accounts
from worker.state.approvals import Approvals
from worker.state.evidence import Evidence
from worker.state.moderation import Moderator
from worker.state.takedown_file import TakedownFile
from worker.state.takedowns import Takedowns
from worker.state.transitions import Changes, SiteRules, Transitions, restart_waits
from worker.store import authors, inbox, values
from worker.store.catalogue import live_puzzles
from worker.store.database import Database
from worker.store.engines import sqlite_file
from worker.store.health import StoreHealth
from worker.store.outputs import (
    Kind,
    Place,
    UsedPlace,
    former_places,
    is_restoring,
    load_outputs,
    use_places,
)
from worker.store.sqlite_files import truncate_write_ahead_log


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
        store_health: StoreHealth,
    ) -> None:
        """`open_database` serves the routes that need no token, and `api_database` the others."""
        self._setup = setup
        self._timing = timing
        self._client = client
        self._api_database = api_database
        self._open_database = open_database
        self._health = health
        self._metrics = Metrics()
        self._cache = LiveCache(api_database, open_database, timing.cache_lease)
        self._visibility = Visibility(
            api_database, timing.cache_lease, self._cache.expire, lambda: "directory" in self._setup.settings.outputs
        )
        self._feed = Feed(api_database, self._visibility, timing.poll_interval)
        self._moderator = Wakeup()
        self._presence = PresenceReporter(lambda: self._setup)
        self._takedown_file = TakedownFile(api_database, health, lambda: self._setup.settings.takedown_file)
        self._writes = Writes()
        self._recovery_ended = Wakeup()
        self._is_stricter = False  # whether the leader follows more denials or reviews than its settings have
        self._api = Api(self._routes())
        self._leadership = Leadership(
            open_database=partial(Database, setup.settings.database_url, store_health),
            prepare_tasks=self._leaders_tasks,
            heartbeat=partial(self._presence.run_as_leader, health=health, metrics=self._metrics, timing=timing),
            health=health,
            metrics=self._metrics,
            timing=timing,
            writes=self._writes,
        )

    def jobs(self, listener: socket.socket, reloads: Reloads | None) -> dict[str, Job]:
        """Returns the tasks to supervise, by name."""
        database = self._api_database
        jobs: dict[str, Job] = {"api": partial(serve, self._api.application, listener)}
        jobs["recovery"] = once(self._open_api)
        jobs["takedown-file"] = partial(self._takedown_file.run, self._timing.poll_interval)
        if file := sqlite_file(self._setup.settings.database_url):
            jobs["database-file"] = partial(watch_sqlite_file, file, self._timing.poll_interval)
        else:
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
            takedown_file=self._takedown_file,
            resolver=Resolver(self._client, self._setup.settings.source.plc_url),
            health=self._health,
            metrics=self._metrics,
        )

    async def _open_api(self) -> None:
        """Waits until a restored database has been compared with an output. Before that it may show what is gone."""
        while await retry_store(partial(self._api_database.read, is_restoring), self._timing):
            await self._recovery_ended.wait(self._timing.poll_interval)
        self._api.open.set()

    async def _leaders_tasks(self, database: Database) -> dict[str, Job]:
        self._api.give_way_to(database.activity)
        setup = replace(self._setup, settings=await self._settings_to_lead_by(database))
        await database.write(use_places, _places_of(setup.settings), now())
        # A transaction whose task was stopped by a reload commits without telling the cache. That write followed it.
        self._cache.expire()
        jobs = await LeaderTasks(
            Services(database, Scheduler(self._timing), self._health, self._metrics, self._timing),
            setup,
            self._client,
            await database.read(former_places),
            writes=self._writes,
            visibility=self._visibility,
            on_events=self._on_events,
            moderator=self._moderator,
        ).prepare()
        self._recovery_ended.set()
        self._takedown_file.wakeup.set()
        return jobs

    def _on_events(self) -> None:
        self._cache.expire()
        self._feed.wake()

    async def _settings_to_lead_by(self, database: Database) -> Settings:
        """Returns the settings. After a failover they keep the last leader's denials and reviews."""
        settings, last = self._setup.settings, await database.read(values.AUTHOR_LISTS.load)
        policy = settings.policy.no_looser_than(last.policy) if last and self._leadership.took_over else settings.policy
        self._is_stricter = policy != settings.policy
        if not self._is_stricter:
            return settings
        detail = (
            "the last leader denied or reviewed more authors, which holds until this worker is reloaded or restarted"
        )
        self._health.report("settings", "warning", detail)
        log.warning("settings.stale", error=detail)
        lists = {"deny": tuple(sorted(policy.denied)), "review": tuple(sorted(policy.reviewed))}
        return settings.model_copy(update={"authors": settings.authors.model_copy(update=lists)})

    def _apply(self, setup: Setup, changed: list[str]) -> None:
        self._setup, settings = setup, setup.settings
        sections = {name.partition(".")[0] for name in changed}
        if "log" in sections:
            configure_logs(settings.log.level, settings.log.format)
        if changed:
            self._client.rationer.set_quota(settings.policy.under_quota, settings.authors.max_fetches_per_hour)
            self._api.replace_handlers(self._routes())
        self._leadership.took_over = False
        if sections - {"api", "log"} or self._is_stricter or self._health.state_of("webhook") == "warning":
            self._leadership.restart_tasks()


def _places_of(settings: Settings) -> dict[Kind, Place | None]:
    folder, account = settings.directory, settings.publish.pds
    return {
        "directory": place_of_folder(folder) if folder else None,
        "pds": place_of_account(account) if account else None,
    }


class LeaderTasks:
    """One term of leadership. Only this class sees all of the parts; no part is handed it."""

    def __init__(
        self,
        services: Services,
        setup: Setup,
        client: Client,
        former: Sequence[UsedPlace],
        *,
        writes: Writes,
        visibility: Visibility,
        on_events: Callable[[], None],
        moderator: Wakeup,
    ) -> None:
        """`on_events` is called after each commit that has events.

        The API sets `moderator` when it has recorded an approval, an order or a takedown.
        """
        database = services.database
        timing = services.timing
        settings = setup.settings
        rules = setup.rules
        self._services = services
        self._database = database
        self._timing = timing
        self._settings = settings
        self._session = setup.session
        self._client = client
        self._former = [used.place for used in former]
        self._writes = writes
        self._visibility = visibility
        self._rules = rules
        self._policy = settings.policy
        self._collection = settings.source.collection
        self._evidence = Evidence()
        self._known_authors = KnownAuthors()

        limits = Limits(timing.confirm_life, settings.publish.unconfirmed_wait)
        site = SiteRules(
            policy=self._policy,
            outputs=settings.outputs,
            former_outputs={used.place.former_name: None if used.in_use else used.since for used in former},
            limits=limits,
            fingerprint=rules.fingerprint,
        )
        self._transitions = Transitions(database, site, self._evidence)
        self._transitions.subscribe(lambda changes: on_events() if changes.events else None)
        self._takedowns = Takedowns(services, self._transitions)
        self._moderator = Moderator(services, self._takedowns, Approvals(services, self._transitions), moderator)
        self._accounts = Accounts(database, self._transitions, self._policy)

        self._resolver = Resolver(client, settings.source.plc_url)
        self._repos = Repos(client, self._resolver, timing)
        self._quotas = Quotas(database, settings.authors, self._policy, self._collection)
        self._validator = Validator(services, self._transitions, rules)
        saver = ProofSaver(
            services,
            transitions=self._transitions,
            evidence=self._evidence,
            validator=self._validator,
            quotas=self._quotas,
            policy=self._policy,
        )
        self._fetcher = Fetcher(self._repos, saver, self._accounts)

    async def prepare(self) -> dict[str, Job]:
        """Applies today's settings to the store, and returns the tasks to supervise, by name."""
        database, quotas = self._database, self._settings.authors
        await database.write(restart_waits, after(3600))
        await database.write(inbox.end_waits)
        webhook = await self._webhook()  # before the first event of this term
        await self._accounts.apply_policy((quotas.max_puzzles, quotas.max_bytes, self._collection))
        # Before any delivery starts, so that nothing is written that was taken down while no leader ran.
        await self._moderator.apply_all()
        delivering = await self._delivering()  # first, since after a restore the outputs say what is live
        outdated = await self._validator.find_outdated()
        return {
            **await self._ingesting(),
            "revalidate": once(partial(self._validator.revalidate, outdated)),
            "moderate": self._moderator.run,
            **self._releasing(),
            **delivering,
            **webhook,
            **self._upkeep(),
        }

    async def _ingesting(self) -> dict[str, Job]:
        database = self._database
        source = self._settings.source
        known_authors = self._known_authors
        wakeup = Wakeup()
        stored = await database.read(authors.all_authors)
        for did in self._policy.listed | {did for did, author in stored.items() if author.has_puzzles}:
            known_authors.add(did, stored[did].reconciled_rev if did in stored else None)

        def on_commit(changes: Changes) -> None:
            for did, rev in changes.new_authors.items():
                known_authors.add(did, rev)
            if changes.inbox:
                wakeup.set()

        self._transitions.subscribe(on_commit)
        rounds = Rounds(
            self._services,
            client=self._client,
            known_authors=known_authors,
            policy=self._policy,
            source=source,
            inbox_wakeup=wakeup,
        )
        intake = Intake(
            cursors=CursorStore(database, self._quotas, (source.kind, source.url, source.collection)),
            evidence=self._evidence,
            known_authors=known_authors,
            resolver=self._resolver,
            policy=self._policy,
            timing=self._timing,
            inbox_wakeup=wakeup,
            request_round=rounds.request,
        )
        reconciler = Reconciler(
            self._services,
            repos=self._repos,
            resolver=self._resolver,
            rationer=self._client.rationer,
            fetcher=self._fetcher,
            accounts=self._accounts,
            moderation=RelayModeration(self._client, self._accounts, source.relay),
            known_authors=known_authors,
            quotas=self._quotas,
            policy=self._policy,
            collection=self._collection,
        )
        worker = InboxWorker(
            self._services,
            transitions=self._transitions,
            fetcher=self._fetcher,
            reconciler=reconciler,
            rounds=rounds,
            results=ItemResults(self._services, known_authors, self._resolver),
            wakeup=wakeup,
            collection=self._collection,
        )
        subscription = Subscription(
            self._services,
            source=source,
            proxy=self._settings.proxy,
            intake=intake,
            evidence=self._evidence,
        )
        await intake.load_cursor()
        rounds.schedule()
        return {
            "source": subscription.run,
            "intake": intake.run,
            "discovery": rounds.file_unknown_authors,
            "inbox": worker.run,
        }

    def _releasing(self) -> dict[str, Job]:
        one_author = AuthorConfirmer(
            self._services,
            transitions=self._transitions,
            evidence=self._evidence,
            fetcher=self._fetcher,
            validator=self._validator,
            repos=self._repos,
            unconfirmed_wait=self._settings.publish.unconfirmed_wait,
        )
        confirmer = Confirmer(self._services, authors=one_author, evidence=self._evidence, resolver=self._resolver)
        releaser = Releaser(self._services, self._transitions, self._evidence)

        def on_commit(changes: Changes) -> None:
            # Anything later is found by a sweep.
            soon = after(2 * self._timing.sweep + self._timing.confirm_life)
            if changes.earliest_due and changes.earliest_due < soon:
                confirmer.wakeup.set()
                releaser.wakeup.set()

        self._transitions.subscribe(on_commit)
        self._moderator.on_orders(confirmer.wakeup.set)
        return {"confirm": confirmer.run, "release": releaser.run}

    async def _delivering(self) -> dict[str, Job]:
        state = await self._database.read(load_outputs)
        deliverers: dict[str, Deliverer] = {}
        auditors = []
        for output in await self._outputs():
            deliverer = deliverers[output.name] = self._deliverer_for(output, read=output.name not in state.unread)
            auditors.append(self._auditor_for(output, deliverer))
        former = list(map(self._former_output, self._former))
        deliverers |= {output.name: self._deliverer_for(output, read=True) for output in former}
        if state.recovery:
            await recover(self._database, self._transitions, auditors, self._policy)
        for auditor in auditors:
            auditor.schedule()
        for each in former:
            self._services.scheduler.every(self._timing.audit_interval, f"audit-{each.name}", each.audit)
            self._services.scheduler.run_within(0, f"audit-{each.name}")
        return {f"deliver-{name}": deliverer.run for name, deliverer in deliverers.items()}

    async def _outputs(self) -> list[Output]:
        database, outputs = self._database, list[Output]()
        if self._settings.directory:
            outputs.append(self._directory(self._settings.directory))
        if self._session:
            saved = await database.read(values.LOGIN.load)
            self._session.resume(saved, lambda login: database.write(values.LOGIN.save, login))
            budget = WriteBudget(self._services.metrics.write_budget)
            outputs.append(SitePds(self._client, self._session, budget, self._writes))
        return outputs

    def _directory(self, folder: Path) -> Directory:
        return Directory(folder, self._rules.zone, lambda ids: self._database.read(live_puzzles, ids), self._writes)

    def _former_output(self, place: Place) -> FormerOutput:
        return FormerOutput(
            place,
            database=self._database,
            transitions=self._transitions,
            client=self._client,
            current_folder=self._settings.directory,
            open_directory=self._directory,
        )

    def _deliverer_for(self, output: Writable, *, read: bool) -> Deliverer:
        deliverer = Deliverer(self._services, output, self._rules, read=read)
        self._transitions.subscribe(lambda changes: deliverer.wakeup.set() if changes.deliveries else None)
        return deliverer

    def _auditor_for(self, output: Output, deliverer: Deliverer) -> Auditor:
        auditor = Auditor(
            self._services,
            output=output,
            deliverer=deliverer,
            transitions=self._transitions,
            denied_ids=partial(denied_ids, self._database, self._repos, self._policy, self._collection),
        )
        self._takedowns.on_applied(auditor.look_at_orphans)
        if isinstance(output, Directory):
            output.on_damage = auditor.run_soon
        return auditor

    async def _webhook(self) -> dict[str, Job]:
        if (webhook := self._settings.webhook) is None:
            return {}
        sender = WebhookSender(self._services, webhook, self._client, self._visibility)
        self._transitions.subscribe(lambda changes: sender.wakeup.set() if changes.events else None)
        await sender.load_position()
        return {"webhook": sender.run}

    def _upkeep(self) -> dict[str, Job]:
        database = self._database
        scheduler = self._services.scheduler
        timing = self._timing
        scheduler.every(timing.audit_interval, "prune", partial(prune, database, self._collection))
        scheduler.run_within(0, "prune")  # or a worker that is often reloaded would never get to it
        scheduler.every(timing.warning_interval, "warn", ScheduleWarnings(database, self._policy).check)
        if not database.shared:
            scheduler.every(timing.erase_interval, "erase", partial(database.write, truncate_write_ahead_log))
        return {"scheduler": scheduler.run}
