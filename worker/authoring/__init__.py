"""The side of an author: their login, their repo, and what a site tells them of their puzzles."""
