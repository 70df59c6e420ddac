"""The waits that pace the worker, in seconds. They are not settings; tests shorten them."""

import random
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Timing:
    sweep: float = 2  # every loop asks the database this often, nudged or not
    cursor_interval: float = 3
    source_idle: float = 60
    reconcile_interval: float = 900
    reconcile_spacing: float = 0.1  # for each author, between two rounds
    audit_interval: float = 3600
    confirm_lead: float = 2  # before publishAt
    confirm_life: float = 5
    request_timeout: float = 10
    download_timeout: float = 60
    first_retry: float = 1
    longest_retry: float = 60
    shutdown_deadline: float = 10

    def backoff(self, failures: int, *, longest: float | None = None) -> float:
        """Doubles from `first_retry`, with jitter so that those who failed together do not retry together."""
        wait = min(self.first_retry * 2.0 ** min(failures - 1, 30), longest or self.longest_retry)
        return wait * random.uniform(0.5, 1)
