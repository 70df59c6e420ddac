"""Keeps to the points that the site's PDS allows. It charges failed writes too, and a refused batch costs the hour."""

import sys
from dataclasses import replace
from datetime import datetime, timedelta

from prometheus_client import Gauge

from worker.network.rationing import Budget
from worker.runtime.clock import now
from worker.runtime.errors import BudgetSpent

CREATE, UPDATE, DELETE = 3, 2, 1
_TAKEDOWN_RESERVE = 0.05
# Others may write to the same account, so an older figure is not built on.
_TRUSTED_FOR = timedelta(seconds=30)


class WriteBudget:
    def __init__(self, gauge: Gauge) -> None:
        self._gauge = gauge
        self._budget: Budget | None = None
        self._unlimited = False

    def allowance(self, *, takedown: bool) -> int:
        """Returns the points that a batch may cost. With 0, make a single write, whose reply tells what is left."""
        budget, moment = self._budget, now()
        if budget is None or not budget.seen_at <= moment < budget.reset_at:
            return sys.maxsize if self._unlimited else 0
        spare = budget.spare(0 if takedown else _TAKEDOWN_RESERVE)
        if spare < (DELETE if takedown else UPDATE):
            raise BudgetSpent("the write budget of the site's PDS is used up until it resets", budget.reset_at)
        return spare if moment - budget.seen_at < _TRUSTED_FOR else 0

    def heard(self, budget: Budget | None) -> None:
        self._budget, self._unlimited = budget, budget is None
        self._gauge.set(budget.remaining if budget else float("nan"))

    def charge(self, points: int) -> None:
        if self._budget:
            self.heard(replace(self._budget, remaining=max(self._budget.remaining - points, 0)))

    def exhausted(self, until: datetime) -> None:
        self.heard(Budget(0, 0, until, now()))
