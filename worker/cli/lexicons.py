"""The `lexicons` command.

Other apps find a lexicon through the domain in its name. To publish these, write each `us.puzzling.*` file to the
site's repo with `goat lex publish`, and add a TXT record at `_lexicon.puzzling.us` that reads `did=` and that repo's
DID. A site with its own `source.collection` publishes a copy of `us.puzzling.puzzle.json` under its own domain.
"""

import json
from pathlib import Path
from typing import Annotated

import typer

from worker.cli.asking import YesFlag, confirm
from worker.cli.terminal import fail, say

_OF_RECORDS = ("us.puzzling.puzzle", "us.puzzling.publication", "com.atproto.repo.strongRef")


def lexicons(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write them to.")],
    api_only: Annotated[
        bool, typer.Option("--api-only", help="Leave out the records, for a site that has its own us.puzzling.puzzle.")
    ] = False,
    yes: YesFlag = False,
) -> None:
    """Write the lexicons of the records and routes to a folder, replacing earlier copies."""
    from worker.runtime.errors import describe
    from worker.runtime.files import write_whole

    files = sorted(Path(__file__).parent.parent.glob("api/lexicons/*.json"))
    files = [file for file in files if not (api_only and file.stem in _OF_RECORDS)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        own = [folder / file.name for file in files if _is_users_own(folder / file.name, file)]
        risk = "This would overwrite {}, which defines what the worker's copy lacks. --api-only writes no records."
        confirm([risk.format(file) for file in own], yes=yes)
        for file in files:
            write_whole(folder / file.name, file.read_text("utf-8"), mode=0o644)
    except OSError as error:
        fail(f"cannot write to {folder}: {describe(error)}; name another folder")
    say(f"Wrote {len(files)} lexicons to {folder}.")


def _is_users_own(file: Path, shipped_file: Path) -> bool:
    """Tells a site's own lexicon of the same name from an earlier release's, to which later ones only add."""
    try:
        return _has_more(json.loads(file.read_bytes()), json.loads(shipped_file.read_bytes()))
    except FileNotFoundError:
        return False
    except (ValueError, RecursionError):
        return True


def _has_more(theirs: object, ours: object) -> bool:
    """Says whether a JSON value has, at any depth, a field that another lacks."""
    return isinstance(theirs, dict) and any(
        not isinstance(ours, dict) or name not in ours or _has_more(value, ours[name]) for name, value in theirs.items()
    )
