"""Asks an author for their password, or whether to go on."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import typer

from worker.cli.terminal import BAD_USAGE, fail, printable

PASSWORD_VARIABLE = "PUZZLING_APP_PASSWORD"


def given_password() -> str | None:
    return os.environ.get(PASSWORD_VARIABLE) or None


def ask_password() -> str:
    if not sys.stdin.isatty():
        fail(f"set {PASSWORD_VARIABLE} to an app password of your account", BAD_USAGE)
    with _interruptible():
        return str(typer.prompt("App password", hide_input=True, err=True))


def may_ask(*, as_json: bool) -> bool:
    """Says whether a person is there. A script must never wait for an answer, even if it was started on a terminal."""
    return sys.stdin.isatty() and sys.stderr.isatty() and not as_json and not given_password()


def confirm(risks: Sequence[str]) -> None:
    """Shows the risks, if there are any, and ends the command unless the author accepts them."""
    if not risks:
        return
    print(*map(printable, risks), sep="\n", file=sys.stderr)
    with _interruptible():
        if not typer.confirm("Go ahead?", default=False, err=True):
            fail("nothing was changed")


@contextmanager
def _interruptible() -> Iterator[None]:
    # asyncio's handler only cancels the running task, which cannot notice that while it waits for a line.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
