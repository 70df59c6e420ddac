"""Talks to other hosts: `http` makes the requests, `repo` reads repos with them, and `session` writes to one."""
