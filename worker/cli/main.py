"""The commands. Each imports what it needs when it runs, so that the offline ones start at once."""

from collections.abc import Callable
from typing import Annotated

import typer

from worker import __version__
from worker.cli import (
    accounts,
    backup,
    calendar,
    doctor,
    importing,
    lexicons,
    moderate,
    my,
    offline,
    review,
    service,
    status,
    submit,
    sync,
)
from worker.cli.terminal import say

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="For example, to set up a site in this folder and start it:\n\n"
    "puzzling-worker init --allow ann.example.com\n\n"
    "puzzling-worker doctor\n\n"
    "puzzling-worker run",
)
_COMMANDS: dict[str, list[Callable[..., None]]] = {
    "For authors": [importing.import_, offline.check, offline.public, offline.guess, submit.submit],
    "For operators": [
        service.init,
        doctor.doctor,
        service.run,
        status.status,
        calendar.list_,
        review.show,
        review.approve,
        review.decline,
        moderate.release,
        moderate.takedown,
        moderate.forget,
        sync.sync,
        sync.retry,
        accounts.resolve,
        backup.backup,
        backup.restore,
        service.keygen,
        service.migrate,
        lexicons.lexicons,
    ],
}
for panel, commands in _COMMANDS.items():
    for command in commands:
        app.command(command.__name__.removesuffix("_"), rich_help_panel=panel)(command)
app.add_typer(my.app, name="my", rich_help_panel="For authors")


def _show_version(asked: bool) -> None:
    if asked:
        say(f"puzzling-worker {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Publishes ipuz puzzles from atproto repos on schedule, without their answers, and matches guesses."""
