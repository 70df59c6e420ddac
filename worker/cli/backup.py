"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from worker.cli.operating import ConfigOption, complete, settings_from
from worker.cli.terminal import say


def backup(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the archive goes. It is made if need be.")],
    config: ConfigOption = None,
) -> None:
    """Write one dated, private archive of the database and the key file, and print its path. Workers can run on."""
    from worker.backup.archive import back_up
    from worker.store.database import Database

    settings = settings_from(config)

    async def save() -> Path:
        async with Database.at(settings.database_url) as database:
            return await back_up(database, settings.key_file, folder)

    say(complete(save()))


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An archive that `backup` wrote.")],
    config: ConfigOption = None,
) -> None:
    """Load a backup into an empty database of either kind, and add its keys to the key file."""
    from worker.backup.archive import Manifest, open_archive
    from worker.backup.restore import load_archive
    from worker.daemon.startup import claim_database
    from worker.settings.key_file import read_keys
    from worker.store.database import Database

    settings = settings_from(config)

    async def load() -> tuple[Manifest, int]:
        keys = read_keys(settings.key_file)
        with open_archive(file) as archive, claim_database(settings):
            async with Database.at(settings.database_url) as database:
                return archive.manifest, await database.write(load_archive, archive, settings.key_file, keys)

    manifest, added = complete(load())
    made_at = manifest.made_at.astimezone(settings.zone)
    say(f"Restored the backup of {made_at:%Y-%m-%d %H:%M %Z}. Puzzles: {manifest.rows['puzzles']:,}.")
    say(f"Keys added to {settings.key_file}: {added}.")
    say("Takedowns and approvals made since the backup are lost. Repeat the takedowns before you start a worker.")
    say("No puzzle goes out, or back into an output, until its author's PDS has proved its record again.")
