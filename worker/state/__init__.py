"""Applies the rules of `puzzles` to the store. Every change to a puzzle's state goes through `transitions`."""
