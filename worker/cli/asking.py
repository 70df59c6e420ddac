"""Asks an author for their password, and anyone whether to do what cannot be undone."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Annotated

import typer

from worker.cli.terminal import BAD_USAGE, fail, printable

PASSWORD_VARIABLE = "PUZZLING_APP_PASSWORD"

YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Do what cannot be undone without asking.")]


def given_password() -> str | None:
    return os.environ.get(PASSWORD_VARIABLE) or None


def ask_password() -> str:
    if not sys.stdin.isatty():
        fail(f"set {PASSWORD_VARIABLE} to an app password of your account", BAD_USAGE)
    with _interruptible():
        return str(typer.prompt("App password", hide_input=True, err=True))


def on_terminal() -> bool:
    """Says whether a person can both read a question and answer it."""
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(risks: Sequence[str], *, yes: bool) -> None:
    """Ends the command unless its user accepts the risks, with --yes or by answering on a terminal.

    Each risk is one or more whole sentences that say what would happen and cannot be undone.
    """
    if yes or not risks:
        return
    if not on_terminal():
        fail(f"nothing was changed. {' '.join(risks)} Add --yes to go ahead anyway.", BAD_USAGE)
    print(*map(printable, risks), sep="\n", file=sys.stderr)
    # The prompt's last space would go to stdout, which may hold JSON.
    with _interruptible(), redirect_stdout(sys.stderr):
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
