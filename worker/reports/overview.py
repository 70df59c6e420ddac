"""The report of `status` on the whole site."""

from typing import Any

from worker.reports.fields import json_fields
from worker.reports.leader import leaders_heartbeat
from worker.reports.workers import running_workers
from worker.runtime.clock import now
from worker.settings import Settings
from worker.store.database import Database
from worker.store.outlook import Trouble, outlook
from worker.store.reports import SHOWN, overview, store_counts


async def site_status(database: Database, settings: Settings) -> dict[str, Any]:
    heartbeat, moment = await leaders_heartbeat(database), now()
    found, lists = await database.read(store_counts, settings.outputs), await database.read(overview, settings.outputs)
    ahead = await database.read(outlook, settings.policy, moment, beyond_window=True)
    upcoming = [trouble for trouble in ahead.at_risk if trouble.publish_at > moment] + ahead.later
    # Each has rows of its own, so that today's trouble cannot hide tomorrow's.
    troubles = ahead.missed[:SHOWN] + upcoming[:SHOWN]
    return {
        "running": heartbeat is not None,
        **(heartbeat.model_dump(by_alias=True, exclude={"at", "worker"}) if heartbeat else {}),
        "workers": await running_workers(database, settings, heartbeat),
        "atRisk": len(ahead.at_risk),
        "atRiskLater": len(ahead.later),
        "missed": len(ahead.missed),
        "trouble": [_trouble(trouble) | {"missed": trouble.publish_at <= moment} for trouble in troubles],
        "puzzles": {state.value: count for state, count in found.states.items()},
        "inbox": found.inbox,
        "pendingDeliveries": found.pending,
        "overdueSeconds": round(ahead.overdue),
        "coming": [json_fields(uri=uri, publishAt=at, title=title) for uri, at, title in lists.coming.rows],
        "rejected": [
            {"uri": uri, "problems": sorted({p["code"] for p in problems if p["severity"] == "error"})}
            for uri, problems in lists.rejected.rows
        ],
        "failingDeliveries": [
            json_fields(uri=uri, output=output, error=error) for uri, output, error in lists.failing_deliveries.rows
        ],
        "failingFetches": [json_fields(author=author, error=error) for author, error in lists.failing_fetches.rows],
        "leftOut": {
            "trouble": len(ahead.missed) + len(upcoming) - len(troubles),
            "coming": lists.coming.left_out,
            "rejected": lists.rejected.left_out,
            "failingDeliveries": lists.failing_deliveries.left_out,
            "failingFetches": lists.failing_fetches.left_out,
        },
    }


def _trouble(trouble: Trouble) -> dict[str, Any]:
    return json_fields(
        uri=trouble.uri,
        publishAt=trouble.publish_at,
        title=trouble.title,
        state=trouble.state.value,
        reason=trouble.reason,
        problems=trouble.errors,
    )
