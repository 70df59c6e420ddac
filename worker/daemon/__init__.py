"""The running worker: start-up checks, wiring and leadership."""
