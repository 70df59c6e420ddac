"""Every Prometheus metric. Each label takes values from a fixed set."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]


def value_of(gauge: Gauge) -> float:
    return next(iter(gauge.collect())).samples[0].value


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.leader = self._gauge("leader", "1 on the worker that ingests and publishes")
        self.ready = self._gauge("ready", "0 while /readyz answers 503")
        self.frames = self._counter("source_frames", "Frames read from the source")
        self.skipped_frames = self._counter(
            "source_skipped_frames", "Frames that were unreadable, too-large, unknown-type or incomplete", "reason"
        )
        self.source_lag = self._gauge("source_lag_seconds", "Median age of recent frames when they were read")
        self.last_frame = self._gauge("source_last_frame_timestamp_seconds", "When a frame last came")
        self.inbox = self._gauge("inbox", "Records and repos that wait to be looked at")
        self.inbox_failing = self._gauge("inbox_failing", "Those of them whose last attempt failed")
        self.puzzles = self._gauge("puzzles", "Puzzles in each state", "state")
        self.overdue = self._gauge("overdue_seconds", "How long the most overdue puzzle has waited for release")
        self.at_risk = self._gauge("at_risk", "Puzzles due within 24 hours that would not go out as things stand")
        self.missed = self._gauge("missed", "Puzzles that came due in the last 24 hours and have not gone out")
        self.next_release = self._gauge("next_release_timestamp_seconds", "When the next puzzle is due; 0 if none is")
        self.deliveries_pending = self._gauge("deliveries_pending", "Writes that an output still lacks", "output")
        self.deliveries_failing = self._gauge("deliveries_failing", "Writes whose last attempt failed", "output")
        self.delivery_failures = self._counter("delivery_failures", "Failed attempts to write", "output")
        self.write_budget = self._gauge("write_budget_points", "What the site's PDS last said is left; NaN if unknown")
        self.write_budget.set(float("nan"))
        self.webhook_backlog = self._gauge("webhook_backlog", "Events that the webhook has yet to deliver")
        self.webhook_failures = self._counter("webhook_failures", "Failed attempts to deliver an event")
        self.guesses = self._counter("guesses", "Guesses, by result", "result")
        self.lateness = Histogram(
            "puzzling_lateness_seconds",
            "From when a puzzle was due, or was fetched if that is later, to its first write to an output",
            ["output"],
            buckets=(0.05, 0.25, 1, 5, 30, 120, 600, 3600),
            registry=self.registry,
        )

    def _gauge(self, name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(f"puzzling_{name}", meaning, labels, registry=self.registry)

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"puzzling_{name}", meaning, labels, registry=self.registry)
