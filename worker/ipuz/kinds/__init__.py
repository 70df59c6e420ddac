"""One reader for each kind of puzzle, and the parts that they share. `registry.py` lists the kinds."""
