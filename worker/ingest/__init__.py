"""From sources and reconciling, through the inbox, to the store."""

from worker.ingest.collector import Collector
from worker.ingest.confirm import Confirmer
from worker.ingest.inbox import RecordLoop, RepoLoop
from worker.ingest.intake import Intake
from worker.ingest.judge import Judge
from worker.ingest.quotas import Quotas
from worker.ingest.reconcile import Reconciler, Rounds
from worker.ingest.subscription import Subscription
from worker.network.identity import Resolver
from worker.network.repos import Repos
from worker.parts import Parts
from worker.runtime.tasks import Bell, Job, once
from worker.store.authors import Authors
from worker.store.inbox import Inbox
from worker.store.schedule import Schedule


async def prepare_ingestion(parts: Parts) -> dict[str, Job]:
    ledger, settings = parts.ledger, parts.settings
    authors = Authors(ledger)
    await Schedule(ledger).forget_confirmations()
    await Inbox(ledger.database).hasten()
    await authors.apply_policy((settings.authors.max_puzzles, settings.authors.max_bytes, settings.source.collection))
    followed = dict.fromkeys(ledger.policy.listed, "") | await authors.known()

    records_bell, repos_bell = Bell(), Bell()

    def on_filed() -> None:
        records_bell.ring()
        repos_bell.ring()

    repos = Repos(parts.client, Resolver(parts.client, settings.source.plc_url))
    judge, quotas = Judge(ledger, parts.rules), Quotas(parts)
    intake = Intake(parts, repos, judge, quotas, followed)
    reconciler, rounds = Reconciler(parts, repos, quotas, followed), Rounds(parts, on_filed)
    collector = Collector(parts, followed, on_filed)
    await collector.load_cursor()
    return {
        "source": Subscription(parts, collector, rounds.request).run,
        "collector": collector.run,
        "rounds": rounds.run,
        "records": RecordLoop(parts, followed, records_bell, intake, quotas).run,
        "repos": RepoLoop(parts, followed, repos_bell, reconciler, rounds, records_bell).run,
        "confirm": Confirmer(parts, intake, judge).run,
        "revise": once(judge.catch_up),
    }
