"""`submit`: from files to sealed records in the author's repo."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

import typer

from worker.cli import author_options as options
from worker.cli.asking import YesFlag, confirm, on_terminal
from worker.cli.offline import check_file, print_problems
from worker.cli.operating import complete
from worker.cli.terminal import BAD_USAGE, JsonFlag, fail, note, say_json
from worker.importing.formats import IMPORTED
from worker.ipuz import Problem, ValidPuzzle
from worker.runtime import clock
from worker.runtime.errors import RemoteError, WorkerError

if TYPE_CHECKING:
    from worker.authoring.connection import AuthorConnection
    from worker.authoring.own_repo import OwnRecord, OwnRepo
    from worker.authoring.schedule import TimeChange, When
    from worker.authoring.site_view import SiteView
    from worker.cli.write_report import WriteReport
    from worker.puzzles.sealing import KeyRing


@dataclass(frozen=True, slots=True)
class _ValidFile:
    path: Path
    text: str = field(repr=False)
    puzzle: ValidPuzzle = field(repr=False)
    warnings: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class _PlannedWrite:
    rkey: str
    file: _ValidFile
    before: "OwnRecord | None"
    change: "TimeChange"


def submit(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Puzzles in their full form.", readable=False)],
    identifier: options.IdentifierOption,
    site: options.SiteOption = None,
    publish_at: options.PublishAtOption = None,
    daily: Annotated[
        bool, typer.Option("--daily", help="Give the files consecutive days from --publish-at, at that local time.")
    ] = False,
    timezone: options.TimezoneOption = None,
    now: options.NowFlag = False,
    draft: options.DraftFlag = False,
    rkey: Annotated[str | None, typer.Option(metavar="KEY", help="The record key. Default: from the name.")] = None,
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
    """Validate puzzles, seal them and put them in your repo. Submitting a file again edits the same record.

    Without a time, each record keeps its own. Nothing is written unless every file is valid.

    Your app password is read from PUZZLING_APP_PASSWORD, or asked for once.
    """
    from worker.cli.risks import order_risks, shared_time_risks
    from worker.cli.schedule_output import print_calendar, print_time_notes
    from worker.cli.write_report import report_verdicts

    times = options.time_options(publish_at, timezone, now=now, draft=draft)
    if daily and publish_at is None:
        fail("--daily needs --publish-at, which gives the first file's day and time", BAD_USAGE)
    rkeys, valid_files = _record_keys(files, rkey), _valid_files(files, as_json=as_json)
    _note_newer_sources(files)

    async def run() -> None:
        async with options.connection(identifier, pds, site, collection) as author:
            whens = [times.when(author.site, day if daily else 0) for day in range(len(files))]
            zone, keys = times.shown_zone(author.site), await _sealing_key(author, key)
            repo, view = await author.log_in()
            moment = clock.now()
            plan = await _plan(rkeys, valid_files, whens, repo, moment)
            changes = {write.rkey: write.change for write in plan}

            risks = await _risks_of_each(plan, author, view, zone, moment, keeps_times=whens[0] is None)
            risks += order_risks(files) if daily else shared_time_risks(list(changes.values()))
            if len(plan) > 1:
                print_calendar(changes, list(dict.fromkeys([zone, times.zone or zone])), as_json=as_json)
                if daily and on_terminal():
                    risks.append("The puzzles would go out in this order.")
            await print_time_notes(changes, repo, zone, moment)
            await _print_editors_notes(plan, view)
            confirm(risks, yes=yes)

            reports = await _write_all(plan, author, repo, keys, zone, moment, as_json=as_json)
            await report_verdicts(reports, view, wait, author.why_no_verdict, as_json=as_json)

    complete(run())


def _record_keys(files: Sequence[Path], rkey: str | None) -> list[str]:
    """Returns each file's key, or ends the command if two would share a record or one would get two."""
    from worker.authoring.file_names import key_for

    if rkey is not None:
        if len(files) > 1:
            fail("--rkey is for one file; submit that file alone, or rename it", BAD_USAGE)
        options.check_rkey(rkey, "give --rkey, of ASCII letters, digits and . - _ : ~")
        return [rkey]
    by_key: dict[str, Path] = {}
    real_paths = set()
    for file in files:
        if (real_path := os.path.realpath(file)) in real_paths:
            fail(f"{file} is given twice; give each file once", BAD_USAGE)
        if (rkey := key_for(file)) in by_key:
            fail(f"{by_key[rkey]} and {file} would both be the record {rkey}; rename one of them", BAD_USAGE)
        real_paths.add(real_path)
        by_key[rkey] = file
    return list(by_key)


def _valid_files(files: Sequence[Path], *, as_json: bool) -> list[_ValidFile]:
    """Checks every file, and ends the command if any has errors."""
    checked = [(file, *check_file(file)) for file in files]
    valid = [_ValidFile(file, text, report.puzzle, report.problems) for file, text, report in checked if report.puzzle]
    for file, _, report in checked:
        if not as_json:
            print_problems(file, report.problems)
        elif len(valid) < len(files):
            say_json(_checked_json(file, report.problems, valid=report.valid))
    if len(valid) < len(files):
        fail(f"nothing was written; mend {', '.join(str(file) for file, _, report in checked if not report.valid)}")
    return valid


def _note_newer_sources(files: Sequence[Path]) -> None:
    for file, suffix in product(files, IMPORTED):
        with suppress(OSError):
            if (source := file.with_suffix(suffix)).stat().st_mtime > file.stat().st_mtime:
                note(f"{source} is newer than {file}; to submit its changes, give it to `import` first")


def _checked_json(file: Path, problems: Sequence[Problem], *, valid: bool) -> dict[str, object]:
    return {"file": str(file), "valid": valid, "problems": [problem.to_json() for problem in problems]}


async def _plan(
    rkeys: Sequence[str], files: Sequence[_ValidFile], whens: Sequence["When | None"], repo: "OwnRepo", now: datetime
) -> list[_PlannedWrite]:
    from worker.authoring.schedule import change_time, keep_time

    plan, timeless = [], []
    for rkey, file, when in zip(rkeys, files, whens, strict=True):
        before = await repo.read(rkey)
        fields = before.fields if before else None
        if change := change_time(fields, when, now) if when else keep_time(fields, now):
            plan.append(_PlannedWrite(rkey, file, before, change))
        else:
            timeless.append(rkey)
    if timeless:
        other_key = "To correct a puzzle that has another key, give --rkey"
        fail(f"{options.GIVE_A_TIME}; there is no time yet to keep for {', '.join(timeless)}. {other_key}", BAD_USAGE)
    return plan


async def _risks_of_each(
    plan: Sequence[_PlannedWrite],
    author: "AuthorConnection",
    view: "SiteView | None",
    zone: ZoneInfo,
    now: datetime,
    *,
    keeps_times: bool,
) -> list[str]:
    from worker.cli.risks import puzzle_risks, time_risks

    found = []
    for number, write in enumerate(plan, 1):
        risks = await puzzle_risks(write.rkey, write.before, write.file.path, write.file.puzzle, author.memory, view)
        if risks and keeps_times and write.change.new <= now:
            risks.append("The record keeps its time, which has passed, so this file would go out at once.")
        risks += await time_risks(write.rkey, write.before, write.change, view, zone, now)
        # A file goes by its number, as its name may spell an answer.
        if risks and len(plan) > 1:
            risks[0] = f"File {number}: {risks[0]}"
        found += risks
    return found


async def _print_editors_notes(plan: Sequence[_PlannedWrite], view: "SiteView | None") -> None:
    """Shows why the versions that are about to be replaced were declined, since the site then forgets that."""
    for write in plan:
        if view and write.before and (why := await view.decline_note(write.before)):
            note(f"the site's editor declined the last version of {write.rkey}: {why}")


async def _write_all(
    plan: Sequence[_PlannedWrite],
    author: "AuthorConnection",
    repo: "OwnRepo",
    keys: "KeyRing",
    zone: ZoneInfo,
    now: datetime,
    *,
    as_json: bool,
) -> list["WriteReport"]:
    """Writes the records in order, and ends the command at the first write that fails."""
    from worker.authoring.submission import sealed_record
    from worker.cli.write_report import WriteReport, report_verdicts

    reports: list[WriteReport] = []
    for write in plan:
        file, before, change = write.file, write.before, write.change
        fields = sealed_record(repo.uri(write.rkey), file.text, keys, before, change, now)
        try:
            record = await repo.write(write.rkey, fields, before)
        except WorkerError as error:
            if as_json:
                await report_verdicts(reports, None, 0, author.why_no_verdict, as_json=True)
            fail(_stopped([each.rkey for each in plan], len(reports), error))
        author.memory.keep_source(record, file.path, file.puzzle)
        checked = _checked_json(file.path, file.warnings, valid=True)
        report = WriteReport(
            "replaced" if before else "created", record, change, zone, file.path, file.warnings, checked
        )
        if not as_json:
            report.print()
        reports.append(report)
    return reports


def _stopped(rkeys: Sequence[str], written: int, error: WorkerError) -> str:
    """Says what became of each record, when the write that came after the first `written` failed."""
    if len(rkeys) == 1:
        return str(error)
    # A PDS may have made a write whose reply is lost, or is an error of a proxy in front of it.
    unsure = written + isinstance(error, RemoteError)
    groups = {"Written": rkeys[:written], "Perhaps written": rkeys[written:unsure], "Not written": rkeys[unsure:]}
    fates = " ".join(f"{fate}: {', '.join(group)}." for fate, group in groups.items() if group)
    return f"stopped at {rkeys[written]}: {error}. {fates} It is safe to run the same command again."


async def _sealing_key(author: "AuthorConnection", key: str | None) -> "KeyRing":
    from worker.authoring.site import read_sealing_key

    # The variable is read here, after --site, because it may be left over from another site.
    if author.site and not key:
        return author.site.keys
    if not (key := key or os.environ.get("PUZZLING_KEY")):
        fail("give --site, or else --key", BAD_USAGE)
    return await read_sealing_key(author.client, key)
