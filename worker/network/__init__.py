"""Everything that talks HTTP to another host."""
