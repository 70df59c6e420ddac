"""`submit`: from a file to a sealed record in the author's repo."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from worker.cli import author_options as options
from worker.cli.asking import YesFlag, confirm
from worker.cli.offline import print_problems, read_text
from worker.cli.operating import complete
from worker.cli.terminal import BAD_USAGE, FAILED, JsonFlag, fail, say_json
from worker.ipuz import Problem, ValidPuzzle, validate

if TYPE_CHECKING:
    from worker.authoring.connection import AuthorConnection
    from worker.puzzles.sealing import KeyRing


def submit(
    file: Annotated[Path, typer.Argument(help="The puzzle's full form.")],
    identifier: options.IdentifierOption,
    site: options.SiteOption = None,
    publish_at: options.PublishAtOption = None,
    timezone: options.TimezoneOption = None,
    now: options.NowFlag = False,
    draft: options.DraftFlag = False,
    rkey: Annotated[str | None, typer.Option(metavar="KEY", help="The record key. Default: the file's name.")] = None,
    yes: YesFlag = False,
    wait: options.WaitOption = options.VERDICT_SECONDS,
    pds: options.PdsOption = None,
    key: Annotated[
        str | None,
        typer.Option(metavar="FILE|URL", help="Without --site: the reply of its describeSite. Default: PUZZLING_KEY."),
    ] = None,
    collection: options.CollectionOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Validate a puzzle, seal it and put it in your repo. Running it again edits the same record, and keeps its time.

    Your app password is read from PUZZLING_APP_PASSWORD, or asked for once.
    """
    from worker.authoring.schedule import change_time, keep_time
    from worker.authoring.submission import sealed_record
    from worker.cli.risks import puzzle_risks, time_risks
    from worker.cli.write_report import WriteReport
    from worker.runtime import clock

    times = options.time_options(publish_at, timezone, now=now, draft=draft)
    # Names are not squeezed into keys, as two files could then overwrite one record.
    name = file.stem if rkey is None else rkey
    options.check_rkey(name, "give --rkey, of ASCII letters, digits and . - _ : ~")

    async def run() -> None:
        async with options.connection(identifier, pds, site, collection) as author:
            when, zone = times.when(author.site), times.shown_zone(author.site)
            text, puzzle, problems = _valid_puzzle(file, as_json=as_json)
            keys = await _sealing_key(author, key)
            repo, view = await author.log_in()
            before, moment = await repo.read(name), clock.now()
            old_fields = before.fields if before else None
            change = change_time(old_fields, when, moment) if when else keep_time(old_fields, moment)
            if change is None:
                fail(f"{options.GIVE_A_TIME}; {name} has no time yet to keep", BAD_USAGE)

            risks = await puzzle_risks(name, before, file, puzzle, author.memory, view)
            if risks and when is None and change.new <= moment:
                risks.append("The record keeps its time, which has passed, so this file would go out at once.")
            confirm(risks + await time_risks(name, before, change, view, zone, moment), yes=yes)

            fields = sealed_record(repo.uri(name), text, keys, before, change, moment)
            record = await repo.write(name, fields, before)
            author.memory.keep_source(record, file, puzzle)
            report = WriteReport("replaced" if before else "created", record, change, zone, author.why_no_verdict)
            if as_json:
                await report.print_json(view, wait, valid=True, problems=[problem.to_json() for problem in problems])
            else:
                await report.print(view, wait, file, problems)

    complete(run())


def _valid_puzzle(file: Path, *, as_json: bool) -> tuple[str, ValidPuzzle, tuple[Problem, ...]]:
    """Returns a file's text, its puzzle and its warnings, or ends the command if it has errors."""
    text = read_text(file)
    report = validate(text)
    if not as_json:
        print_problems(file, report.problems)
    if report.puzzle is None:
        if as_json:
            say_json({"valid": False, "problems": [problem.to_json() for problem in report.problems]})
        raise typer.Exit(FAILED)
    return text, report.puzzle, report.problems


async def _sealing_key(author: "AuthorConnection", key: str | None) -> "KeyRing":
    from worker.authoring.site import read_sealing_key

    # The variable is read here, after --site, because it may be left over from another site.
    if author.site and not key:
        return author.site.keys
    if not (key := key or os.environ.get("PUZZLING_KEY")):
        fail("give --site, or else --key", BAD_USAGE)
    return await read_sealing_key(author.client, key)
