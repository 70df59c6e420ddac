"""The `lexicons` command."""

from pathlib import Path
from typing import Annotated

import typer

from worker.cli.terminal import fail, say


def lexicons(folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write them to.")]) -> None:
    """Write the lexicons of the records and routes to a folder, replacing earlier copies."""
    from worker.runtime.errors import describe
    from worker.runtime.files import shipped, write_whole

    files = sorted(shipped("api").glob("lexicons/*.json"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in files:
            write_whole(folder / file.name, file.read_text("utf-8"), mode=0o644)
    except OSError as error:
        fail(f"cannot write to {folder}: {describe(error)}; name another folder")
    say(f"Wrote {len(files)} lexicons to {folder}.")
