rule_files: [../../deploy/alerts.yml]
tests:
  - name: a healthy leader and its standby raise nothing
    interval: 1m
    input_series:
      - {series: 'puzzling_leader{instance="a"}', values: 1+0x60}
      - {series: 'puzzling_leader{instance="b"}', values: 0+0x60}
      - {series: 'puzzling_ready{instance="a"}', values: 1+0x60}
      - {series: 'puzzling_source_last_frame_timestamp_seconds{instance="a"}', values: 0+60x60}
      - {series: 'puzzling_source_last_frame_timestamp_seconds{instance="b"}', values: 0+0x60}
      - {series: 'puzzling_source_lag_seconds{instance="b"}', values: 900+0x60}
      - {series: 'puzzling_overdue_seconds{instance="a"}', values: 0+0x58 50 0}
      - {series: 'puzzling_deliveries_failing{instance="a", output="pds"}', values: 0+0x57 1+0x2}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 60m, exp_samples: []}

  - name: a leader with every fault raises each
    interval: 1m
    input_series:
      - {series: 'puzzling_leader{instance="a"}', values: 1+0x60}
      - {series: 'puzzling_ready{instance="a"}', values: 0+0x60}
      - {series: 'puzzling_source_last_frame_timestamp_seconds{instance="a"}', values: 0+0x60}
      - {series: 'puzzling_source_lag_seconds{instance="a"}', values: 900+0x60}
      - {series: 'puzzling_overdue_seconds{instance="a"}', values: 0+60x60}
      - {series: 'puzzling_deliveries_failing{instance="a", output="pds"}', values: 1+0x60}
      - {series: 'puzzling_deliveries_failing{instance="a", output="directory"}', values: 0+0x60}
    promql_expr_test:
      - expr: count by (alertname, output) (ALERTS{alertstate="firing"})
        eval_time: 60m
        exp_samples:
          - {labels: '{alertname="PuzzlingPuzzleOverdue"}', value: 1}
          - {labels: '{alertname="PuzzlingOutputFailing", output="pds"}', value: 1}
          - {labels: '{alertname="PuzzlingSourceSilent"}', value: 1}
          - {labels: '{alertname="PuzzlingSourceLagging"}', value: 1}
          - {labels: '{alertname="PuzzlingNotReady"}', value: 1}

  - name: a webhook raises its alert only while its events wait
    interval: 1m
    input_series:
      - {series: 'puzzling_webhook_backlog{instance="a"}', values: 3+0x30 0+0x10}
    alert_rule_test:
      - alertname: PuzzlingWebhookFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: The site is not taking the webhook's events}
      - {alertname: PuzzlingWebhookFailing, eval_time: 33m, exp_alerts: []}

  - name: a broken puzzle is at risk, then missed, and raises one alert however many workers report it
    interval: 1m
    input_series:
      - {series: 'puzzling_at_risk{instance="a"}', values: 0 1+0x4 0+0x13 1+0x19 0+0x20}
      - {series: 'puzzling_at_risk{instance="b"}', values: 0 1+0x4 0+0x13 1+0x19 0+0x20}
      - {series: 'puzzling_missed{instance="a"}', values: 0+0x39 1+0x20}
      - {series: 'puzzling_missed{instance="b"}', values: 0+0x39 1+0x20}
    alert_rule_test:
      - {alertname: PuzzlingPuzzleAtRisk, eval_time: 5m, exp_alerts: []}
      - alertname: PuzzlingPuzzleAtRisk
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A puzzle that is due within 24 hours will not go out as things stand}
      - {alertname: PuzzlingPuzzleMissed, eval_time: 35m, exp_alerts: []}
      - alertname: PuzzlingPuzzleMissed
        eval_time: 42m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: A puzzle has come due and has not gone out}

  - name: a schedule that stays empty for an hour is reported
    interval: 1m
    input_series:
      - {series: 'puzzling_next_release_timestamp_seconds{instance="a"}', values: 4200+0x69 0+0x70}
    alert_rule_test:
      - {alertname: PuzzlingScheduleEmpty, eval_time: 65m, exp_alerts: []}
      - {alertname: PuzzlingScheduleEmpty, eval_time: 120m, exp_alerts: []}
      - alertname: PuzzlingScheduleEmpty
        eval_time: 135m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: No puzzle is scheduled}

  - name: a standby alone is no leader
    interval: 1m
    input_series:
      - {series: 'puzzling_leader{instance="b"}', values: 0+0x10}
    alert_rule_test:
      - alertname: PuzzlingNoLeader
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No worker is publishing}
