"""Reads a firehose or Jetstream over a WebSocket, and passes what it announces to the hint buffer."""
