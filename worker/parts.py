"""What the leader's tasks share."""

from dataclasses import dataclass

from worker.health import Health
from worker.loops import Bell, Clockwork
from worker.metrics import Metrics
from worker.network.client import Client
from worker.puzzles.verdict import Rules
from worker.settings import Settings
from worker.store.ledger import Ledger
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
    change_bells: list[Bell]

    def bell_for_changes(self) -> Bell:
        """A bell that rings whenever a puzzle changes."""
        bell = Bell()
        self.change_bells.append(bell)
        return bell
