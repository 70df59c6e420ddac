"""The record, sealing, clue ids, the lifecycle and the release rule. Nothing here does I/O."""
