"""`init`, `keygen`, `migrate` and `run`."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from worker.cli.accounts import account_did
from worker.cli.operating import (
    DEFAULT_CONFIG,
    ConfigOption,
    complete,
    exit_status,
    failing_plainly,
    settings_file,
    settings_from,
)
from worker.cli.terminal import BAD_USAGE, FAILED, fail, say
from worker.runtime.errors import DatabaseGone, WorkerError, describe


def init(
    config: Annotated[
        Path, typer.Option(envvar="PUZZLING_CONFIG", metavar="FILE", help="The settings file to write.")
    ] = DEFAULT_CONFIG,
    allow: Annotated[
        list[str] | None, typer.Option(metavar="AUTHOR", help='An author\'s handle or DID, or "*". Repeat it for more.')
    ] = None,
    site: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where authors reach the worker. With it, they get verdicts and their files."),
    ] = None,
) -> None:
    """Write first settings, with an API token, and a sealing key. Overwrites neither."""
    import secrets
    from importlib.resources import files

    from worker.runtime.files import is_there, write_whole
    from worker.settings.key_file import add_key, read_keys

    authors = [_author(typed) for typed in allow or ()]
    if is_there(config):
        fail(f"{config} exists already, and is left as it is; edit it, or name another file with --config")
    text = files("worker.settings").joinpath("worker.example.toml").read_text("utf-8")
    values = {"allow": authors, "token": secrets.token_urlsafe(32)} | ({"service_did": _did_of(site)} if site else {})
    for key, value in values.items():
        text = re.sub(rf"^(?:# )?{key} = \S+", f"{key} = {json.dumps(value)}", text, flags=re.MULTILINE)
    try:
        config.parent.mkdir(parents=True, exist_ok=True)
        write_whole(config, text, mode=0o600, overwrite=False)
    except OSError as error:
        fail(f"cannot write {config}: {describe(error)}; name another file with --config")
    say(f"Wrote {config}, with a new API token.")

    key_file = settings_from(config).key_file
    with failing_plainly():
        if read_keys(key_file):
            say(f"Kept the sealing keys in {key_file}.")
        else:
            add_key(key_file, None)
            say(f"Wrote a sealing key to {key_file}. Back it up: nothing sealed to it opens without it.")
    first = "" if allow else "list your authors in authors.allow, then "
    say(f"Next: {first}run `puzzling-worker doctor --config {config}`.")


def _did_of(site: str) -> str:
    if not (match := re.match(r"https?://([a-z0-9][a-z0-9.-]*[a-z0-9])(:\d+)?(/|$)", site.strip().lower())):
        fail("--site: expected a URL such as https://puzzles.example.com", BAD_USAGE)
    return f"did:web:{match[1]}"


def _author(typed: str) -> str:
    from worker.puzzles.names import is_did
    from worker.settings import load_settings

    if typed == "*" or is_did(typed):
        return typed
    # There is no file yet, so only variables can say which network the handle belongs to.
    with failing_plainly():
        return account_did(typed, load_settings(None, without_authors=True), "--allow")


def keygen(config: ConfigOption = None) -> None:
    """Put a new sealing key first in the key file. Records sealed to the older keys still open."""
    from worker.settings.key_file import add_key, read_keys

    key_file = settings_from(config).key_file
    with failing_plainly():
        keys = add_key(key_file, read_keys(key_file))
    say(f"{keys.kids[0]} now seals; {key_file} holds {len(keys.kids)} in all.")
    say("Back the file up, give it to every worker, and reload each with SIGHUP.")


def migrate(config: ConfigOption = None) -> None:
    """Make the database, or bring it to this release's schema. `run` does so too."""
    from worker.daemon.startup import claim_database
    from worker.store import schema
    from worker.store.database import Database

    settings = settings_from(config)

    async def upgrade() -> bool:
        async with Database.at(settings.database_url) as database:
            # Having nothing to do needs no lock, so it is no error beside a running worker.
            if database.exists and await schema.stored_version(database) == schema.newest_version():
                return False
            with claim_database(settings):
                return await schema.migrate(database)

    say(f"The database {'is now' if complete(upgrade()) else 'was already'} at schema {schema.newest_version()}.")


def run(config: ConfigOption = None) -> None:
    """Follow the source, publish on schedule and answer guesses, until SIGTERM. SIGHUP reloads the settings."""
    settings, file = settings_from(config), settings_file(config)

    from worker.daemon import main as daemon
    from worker.runtime.logs import configure_logs, log
    from worker.runtime.tasks import TaskDied
    from worker.settings import load_settings

    configure_logs(settings.log.level, settings.log.format)
    try:
        daemon.run(settings, reload=lambda: load_settings(file))
    except TaskDied as death:
        if isinstance(death.cause, DatabaseGone):
            log.error("store.lost", error=str(death.cause))
        else:
            log.error("worker.crashed", task=death.task, exc_info=death.cause)
        raise typer.Exit(FAILED) from None
    except WorkerError as error:
        log.error("worker.refused", error=str(error))
        raise typer.Exit(exit_status(error)) from None
    except Exception as error:
        log.error("worker.crashed", task="start", exc_info=error)
        raise typer.Exit(FAILED) from None
