# Prometheus alert rules for one site. docs/on-call.md says what to do for each.
groups:
  - name: puzzling-worker
    rules:
      - alert: PuzzlingNoLeader
        expr: absent(puzzling_leader == 1)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No worker is publishing

      - alert: PuzzlingPuzzleOverdue
        expr: max(puzzling_overdue_seconds) > 30
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A puzzle is due and has not been released

      - alert: PuzzlingPuzzleAtRisk
        expr: max(puzzling_at_risk) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A puzzle that is due within 24 hours will not go out as things stand

      - alert: PuzzlingPuzzleMissed
        expr: max(puzzling_missed) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A puzzle has come due and has not gone out

      - alert: PuzzlingScheduleEmpty
        expr: max(puzzling_next_release_timestamp_seconds) == 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: No puzzle is scheduled

      - alert: PuzzlingOutputFailing
        expr: max by (output) (puzzling_deliveries_failing) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Writes to the {{ $labels.output }} output are failing"

      - alert: PuzzlingWebhookFailing
        expr: puzzling_webhook_backlog > 0
        for: 20m
        labels: {severity: warning}
        annotations:
          summary: The site is not taking the webhook's events

      - alert: PuzzlingSourceSilent
        expr: time() - puzzling_source_last_frame_timestamp_seconds > 300 and puzzling_leader == 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: The source has sent nothing for five minutes

      - alert: PuzzlingSourceLagging
        expr: puzzling_source_lag_seconds > 300 and puzzling_leader == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The worker is over five minutes behind its source

      - alert: PuzzlingNotReady
        expr: puzzling_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A part of the worker is failing
