"""Crosswords and their relatives. Start at `reader.py`."""
