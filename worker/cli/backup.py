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
    from worker.state.takedown_file import KeptTakedowns, read_takedown_file
    from worker.store.database import Database

    settings = settings_from(config)

    async def load() -> tuple[Manifest, int, KeptTakedowns]:
        keys, takedowns = read_keys(settings.key_file), read_takedown_file(settings.takedown_file)
        with open_archive(file) as archive, claim_database(settings):
            async with Database.at(settings.database_url) as database:
                added = await database.write(load_archive, archive, settings.key_file, keys, takedowns)
                return archive.manifest, added, takedowns

    manifest, added, takedowns = complete(load())
    made_at = manifest.made_at.astimezone(settings.zone)
    say(f"Restored the backup of {made_at:%Y-%m-%d %H:%M %Z}. Puzzles: {manifest.rows['puzzles']:,}.")
    say(f"Keys added to {settings.key_file}: {added}.")
    if last := max((entry.at for entry in takedowns.takedowns), default=None):
        at = f"{last.astimezone(settings.zone):%Y-%m-%d %H:%M %Z}"
        say(f"The takedowns in {settings.takedown_file} are applied. Repeat any that came after its last, of {at}.")
    else:
        say(f"No takedown is kept in {settings.takedown_file}, so repeat any takedown that was made since the backup.")
    say("What the outputs hold stays up. Nothing else goes out until its author's PDS has proved its record again.")
