"""What the leader's tasks share."""

from collections.abc import Callable
from dataclasses import dataclass

from worker.network.client import Client
from worker.puzzles.verdict import Rules
from worker.runtime.health import Health
from worker.runtime.metrics import Metrics
from worker.runtime.tasks import Bell, Clockwork
from worker.runtime.timing import Timing
from worker.settings import Settings
from worker.store.ledger import Ledger, News


@dataclass(frozen=True, slots=True, kw_only=True)
class Parts:
    settings: Settings
    rules: Rules
    timing: Timing
    ledger: Ledger
    client: Client
    clockwork: Clockwork
    health: Health
    metrics: Metrics
    listeners: list[Callable[[News], None]]

    def bell_for(self, concerns: Callable[[News], bool]) -> Bell:
        bell = Bell()
        self.listeners.append(lambda news: bell.ring() if concerns(news) else None)
        return bell
