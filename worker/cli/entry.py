"""The command's entry point."""

import signal
import sys


def main() -> None:
    if sys.argv[1:2] == ["run"]:
        # The imports take a moment, and the daemon's own handlers come after them.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))

    from worker.cli.main import app

    app()
