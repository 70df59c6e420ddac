"""What every task runs on: the clock, tasks, the scheduler, errors, logs, metrics, health and files."""
