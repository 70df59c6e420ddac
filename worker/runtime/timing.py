"""The waits that pace the worker, in seconds. They are not settings; tests shorten them."""

import random
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Timing:
    sweep: float = 2  # every loop asks the database this often, even if nothing woke it
    poll_interval: float = 0.5  # for what another process writes: approvals, takedowns and events
    cache_lease: float = 0.5  # the API's replies are never older, and every worker of a site must agree on it
    lock_interval: float = 1  # between a standby's bids for the leader's lock, and the leader's checks of it
    heartbeat_interval: float = 3
    cursor_interval: float = 3
    cursor_life: float = 3600  # a longer backlog is skipped, and reconciling makes up for it
    source_idle: float = 60  # a silent source is connected afresh
    source_quiet: float = 5  # a replay counts as over
    reconcile_interval: float = 900
    reconcile_spacing: float = 300  # the least time between two rounds
    reconcile_spread: float = 0.5  # between two authors of one round
    audit_interval: float = 3600
    warning_interval: float = 60  # the log is told of puzzles that are at risk or missed
    erase_interval: float = 60  # deleted rows leave SQLite's write-ahead log
    confirm_lead: float = 2  # before publishAt, when few puzzles are due
    confirm_life: float = 5
    request_timeout: float = 10
    download_timeout: float = 60
    webhook_timeout: float = 15
    validation_timeout: float = 60
    first_retry: float = 1
    longest_retry: float = 60
    shutdown_deadline: float = 10

    def backoff(self, failures: int, *, longest: float | None = None) -> float:
        """Returns a wait that doubles from `first_retry`, with jitter so that retries do not come together."""
        wait = min(self.first_retry * 2.0 ** min(failures - 1, 30), longest or self.longest_retry)
        return wait * random.uniform(0.5, 1)
