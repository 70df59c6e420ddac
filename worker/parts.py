"""What the leader's tasks share."""

from collections.abc import Callable
from dataclasses import dataclass

from worker.health import Health
from worker.loops import Bell, Clockwork
from worker.metrics import Metrics
from worker.network.client import Client
from worker.puzzles.verdict import Rules
from worker.settings import Settings
from worker.store.ledger import Ledger, News
from worker.tuning import Tuning


@dataclass(frozen=True, slots=True, kw_only=True)
class Parts:
    settings: Settings
    rules: Rules
    tuning: Tuning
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
