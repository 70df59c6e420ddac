"""The record, sealing, clue ids and the lifecycle: record in, verdict out. Pure."""
