"""Every write to a puzzle, with the rules of `puzzles` applied. Each change of state goes through `transitions`."""
