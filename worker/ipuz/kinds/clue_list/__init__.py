"""The list kind. Start at `reader.py`."""
