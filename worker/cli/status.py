"""`status`: the whole queue, or one puzzle's history."""

from typing import TYPE_CHECKING, Annotated

import typer

from worker.cli.accounts import find_puzzle
from worker.cli.operating import ConfigOption, settings_from, with_store
from worker.cli.status_text import Report, overview_lines, puzzle_lines
from worker.cli.terminal import JsonFlag, say, say_json

if TYPE_CHECKING:
    from worker.puzzles.names import RecordUri
    from worker.settings import Settings
    from worker.store.database import Database


def status(
    puzzle: Annotated[
        str | None, typer.Argument(metavar="[PUZZLE]", help="A puzzle's at:// URI, its record key or its id.")
    ] = None,
    config: ConfigOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what will not go out, the schedule and the workers; or why one puzzle is or is not live, and what to do."""
    from worker.reports.site import site_status

    settings = settings_from(config)
    uri = find_puzzle(puzzle, settings) if puzzle else None
    report = with_store(settings, lambda db: _puzzle(db, settings, uri) if uri else site_status(db, settings))
    if as_json:
        say_json(report)
        return
    for line in (puzzle_lines if uri else overview_lines)(report, settings.zone):
        say(line)


async def _puzzle(database: "Database", settings: "Settings", uri: "RecordUri") -> Report:
    from worker.reports.fields import json_fields
    from worker.reports.puzzle import diagnose, puzzle_details, puzzle_status
    from worker.runtime.clock import now

    details = await database.read(puzzle_details, uri, settings.outputs)
    found = diagnose(uri, details, settings, now())
    return json_fields(uri=str(uri), id=uri.id, diagnosis=found.code, why=found.why, advice=found.advice) | json_fields(
        **puzzle_status(details),
        fetchError=next((item.error for item in details.inbox if item.error), None),
        events=[json_fields(at=event.at, event=event.name, **event.detail) for event in details.events],
        running=details.running,
    )
