"""What nearly every task of the leader needs, as one value. A stage is handed any other stage by name."""

from dataclasses import dataclass

from worker.runtime.health import Health
from worker.runtime.metrics import Metrics
from worker.runtime.scheduler import Scheduler
from worker.runtime.timing import Timing
from worker.store.database import Database


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    scheduler: Scheduler
    health: Health
    metrics: Metrics
    timing: Timing
