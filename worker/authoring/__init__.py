"""Does the work of an author's commands: logs in, reads and writes their repo, and asks a site about their puzzles."""
