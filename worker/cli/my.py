"""`my list`, `my get`, `my reschedule` and `my delete`: an author's puzzles, without their files."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

import typer

from worker.cli import author_options as options
from worker.cli.asking import YesFlag, confirm
from worker.cli.operating import complete
from worker.cli.terminal import BAD_USAGE, JsonFlag, fail, in_columns, say, say_json, warn
from worker.ipuz import validate
from worker.runtime import clock
from worker.runtime.errors import RemoteError, describe
from worker.runtime.files import write_whole

if TYPE_CHECKING:
    from worker.authoring.overview import OwnPuzzle
    from worker.authoring.own_repo import OwnRecord, OwnRepo

app = typer.Typer(no_args_is_help=True, help="List your puzzles, get a lost file back, or move or delete a puzzle.")

KeyArgument = Annotated[str, typer.Argument(metavar="KEY", help="The puzzle's record key, as `my list` shows it.")]
_SEE_THE_LIST = "`my list` shows your keys"


@app.command("list")
def list_own(
    identifier: options.IdentifierOption,
    site: options.SiteOption = None,
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="Default: the site's, or UTC.")] = None,
    pds: options.PdsOption = None,
    collection: options.CollectionOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the puzzles in your repo, in order of time, with what the site says of each."""
    from worker.authoring.overview import own_puzzles

    times = options.time_options(None, timezone, now=False, draft=False)

    async def run() -> None:
        async with options.connection(identifier, pds, site, collection) as author:
            repo, view = await author.log_in()
            records, summaries, why_no_verdict = await repo.read_all(), None, author.why_no_verdict
            try:
                summaries = await view.summaries() if view else None
            except RemoteError as error:
                why_no_verdict = f"The site gave no verdict: {error}."
            puzzles = own_puzzles(records, summaries, clock.now())
            doubtful = [puzzle.record for puzzle in puzzles if puzzle.may_be_declined and not why_no_verdict]
            notes = {record.uri.rkey: await view.decline_note(record) for record in doubtful if view}
        if why_no_verdict:
            warn(f"this list is from your repo alone. {why_no_verdict}")
        if as_json:
            _print_json(puzzles, notes, why_no_verdict)
        elif puzzles:
            _print_table(puzzles, notes, times.zone or times.shown_zone(author.site), has_verdicts=not why_no_verdict)
        else:
            say(f"Your repo has no records in {author.collection}.")

    complete(run())


@app.command()
def get(
    key: KeyArgument,
    identifier: options.IdentifierOption,
    site: options.SiteOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A new file to write. Default: stdout.")
    ] = None,
    live: Annotated[bool, typer.Option("--live", help="Get the version that is live, not the latest.")] = False,
    pds: options.PdsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Get a puzzle's full form back from the site, with its answers."""
    options.check_rkey(key, _SEE_THE_LIST)
    if not site:
        fail("give --site; only the site can open a sealed puzzle", BAD_USAGE)

    async def run() -> None:
        async with options.connection(identifier, pds, site, None) as author:
            repo, view = await author.log_in()
            if view is None:
                fail(
                    "the site does not give authors their puzzles back; its operator would have to set api.service_did"
                )
            record = await _existing(repo, key)
            try:
                form = await view.full_form(record.uri, "live" if live else "latest")
            except RemoteError as error:
                fail(f"cannot get {'the live version of ' * live}{key}: {error}")
        if form.cid != record.cid and not live:
            warn("your repo has a newer version, which the site has not fetched yet")
        if output:
            _write_new_file(output, form.ipuz)
            if form.cid == record.cid and (puzzle := validate(form.ipuz).playable):
                author.memory.keep_copy(record, output, puzzle)
        if as_json:
            content = {"file": str(output)} if output else {"ipuz": form.ipuz}
            say_json({"uri": str(record.uri), "cid": form.cid} | content)
        elif output:
            say(f"Wrote {output}")
        else:
            _print_full_form(form.ipuz)

    complete(run())


@app.command()
def reschedule(
    key: KeyArgument,
    identifier: options.IdentifierOption,
    site: options.SiteOption = None,
    publish_at: options.PublishAtOption = None,
    timezone: options.TimezoneOption = None,
    now: options.NowFlag = False,
    draft: options.DraftFlag = False,
    yes: YesFlag = False,
    wait: options.WaitOption = options.VERDICT_SECONDS,
    pds: options.PdsOption = None,
    collection: options.CollectionOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Give a puzzle another time, and leave the rest of its record as it is."""
    from worker.authoring.schedule import change_time
    from worker.cli.risks import time_risks
    from worker.cli.schedule_output import print_time_notes
    from worker.cli.write_report import WriteReport, report_verdicts

    options.check_rkey(key, _SEE_THE_LIST)
    times = options.time_options(publish_at, timezone, now=now, draft=draft)

    async def run() -> None:
        async with options.connection(identifier, pds, site, collection) as author:
            if (when := times.when(author.site)) is None:
                fail(options.GIVE_A_TIME, BAD_USAGE)
            repo, view = await author.log_in()
            before, zone, moment = await _existing(repo, key), times.shown_zone(author.site), clock.now()
            change = change_time(before.fields, when, moment)
            await print_time_notes({key: change}, repo, zone, moment)
            confirm(await time_risks(key, before, change, view, zone, moment), yes=yes)
            record = await repo.write(key, before.fields | {"publishAt": change.written}, before)
            report = WriteReport("rescheduled", record, change, zone, Path(key))
            if not as_json:
                report.print()
            await report_verdicts([report], view, wait, author.why_no_verdict, as_json=as_json)

    complete(run())


@app.command()
def delete(
    key: KeyArgument,
    identifier: options.IdentifierOption,
    site: options.SiteOption = None,
    yes: YesFlag = False,
    pds: options.PdsOption = None,
    collection: options.CollectionOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Delete a puzzle from your repo. The site takes it down, and erases its copy."""
    options.check_rkey(key, _SEE_THE_LIST)

    async def run() -> None:
        async with options.connection(identifier, pds, site, collection) as author:
            repo, _ = await author.log_in()
            record = await _existing(repo, key)
            confirm([f"This would delete {key} from your repo and the site. `my get` cannot bring it back."], yes=yes)
            await repo.delete(record)
        if as_json:
            say_json({"uri": str(record.uri), "action": "deleted"})
        else:
            say(f"Deleted {record.uri}")

    complete(run())


async def _existing(repo: "OwnRepo", key: str) -> "OwnRecord":
    return await repo.read(key) or fail(f"your repo has no puzzle {key}; {_SEE_THE_LIST}")


def _print_json(puzzles: list["OwnPuzzle"], notes: dict[str, str | None], why_no_verdict: str | None) -> None:
    from worker.reports.fields import json_fields

    for puzzle in puzzles:
        uri = puzzle.record.uri
        names = json_fields(key=uri.rkey, uri=str(uri), cid=puzzle.record.cid, publishAt=puzzle.publish_at)
        standing = json_fields(state=puzzle.state, title=puzzle.title, siteIsBehind=puzzle.is_site_behind)
        say_json(names | standing | json_fields(declined=notes.get(uri.rkey), noVerdict=why_no_verdict))


def _print_table(
    puzzles: list["OwnPuzzle"], notes: dict[str, str | None], zone: ZoneInfo, *, has_verdicts: bool
) -> None:
    from worker.authoring.schedule import show_time

    rows = [("KEY", f"TIME ({zone.key})", "STATE", "TITLE")]
    for puzzle in puzzles:
        time = show_time(puzzle.publish_at, zone) if puzzle.publish_at else "unreadable"
        state = puzzle.state + " (an earlier version)" * puzzle.is_site_behind if has_verdicts else "no verdict"
        rows.append((puzzle.record.uri.rkey, time, state, puzzle.title or ""))
    for (key, *_), line in zip(rows, in_columns(rows), strict=True):
        say(line)
        if note := notes.get(key):
            say(f"    The site's editor declined your latest version: {note}")


def _write_new_file(file: Path, text: str) -> None:
    try:
        write_whole(file, text, mode=0o600, overwrite=False)
    except FileExistsError:
        fail(f"{file} exists, and is not overwritten; give --output another name")
    except OSError as error:
        fail(f"cannot write {file}: {describe(error)}")


def _print_full_form(text: str) -> None:
    """Gives a pipe the very bytes that were sealed, and a terminal nothing that it would obey."""
    if sys.stdout.isatty():
        for line in text.expandtabs().splitlines():
            say(line)
    else:
        typer.echo(text.encode(), nl=False)
