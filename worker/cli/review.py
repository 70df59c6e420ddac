"""The editor's commands: `show`, and `approve` and `decline`, which record their requests as the routes do."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from worker.cli.accounts import PuzzleArgument, find_puzzle
from worker.cli.asking import confirm, on_terminal
from worker.cli.moderate import see_through
from worker.cli.operating import ConfigOption, settings_from, with_store
from worker.cli.status_text import problem_lines
from worker.cli.sync import WaitFlag
from worker.cli.terminal import BAD_USAGE, JsonFlag, fail, printable, say, say_json
from worker.ipuz import ValidPuzzle, validate

if TYPE_CHECKING:
    from worker.puzzles.names import RecordUri
    from worker.settings import Settings
    from worker.store.catalogue import Which
    from worker.store.database import Database


@dataclass(frozen=True, slots=True)
class _Revision:
    uri: "RecordUri"
    cid: str
    publish_at: datetime | None
    problems: list[dict[str, Any]]
    text: str | None = field(repr=False)  # None if its record is not stored, or cannot be opened
    puzzle: ValidPuzzle | None  # None if its errors leave nothing to show
    valid: bool


def show(
    puzzle: PuzzleArgument,
    live: Annotated[bool, typer.Option("--live", help="Show the revision that is live, not the latest.")] = False,
    config: ConfigOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a puzzle with its answers and its problems, for an editor to read."""
    from worker.cli.review_text import puzzle_json
    from worker.reports.fields import json_fields

    settings = settings_from(config)
    uri = find_puzzle(puzzle, settings)
    revision = with_store(settings, lambda database: _read(database, settings, uri, "live" if live else "latest"))
    if as_json:
        names = json_fields(uri=str(uri), cid=revision.cid, publishAt=revision.publish_at, problems=revision.problems)
        say_json(names | (puzzle_json(revision.puzzle) if revision.puzzle else {}) | json_fields(ipuz=revision.text))
    else:
        _print(revision, settings, stderr=False)


def approve(
    puzzle: PuzzleArgument,
    cid: Annotated[
        str | None,
        typer.Option("--cid", metavar="CID", help="The revision that you reviewed. Default: show the latest, and ask."),
    ] = None,
    config: ConfigOption = None,
    wait: WaitFlag = True,
) -> None:
    """Approve one revision of a puzzle whose author is under review."""
    settings = settings_from(config)
    uri = find_puzzle(puzzle, settings)

    async def ask(database: "Database") -> None:
        revision = await _ask_about_latest(database, settings, uri) if cid is None else cid
        await _decide(database, settings, uri, revision, None, wait=wait)

    with_store(settings, ask)


def decline(
    puzzle: PuzzleArgument,
    cid: Annotated[
        str, typer.Option("--cid", metavar="CID", help="The revision that you reviewed, as `show` names it.")
    ],
    note: Annotated[str, typer.Option(metavar="TEXT", help="Why, for its author to read.")],
    config: ConfigOption = None,
    wait: WaitFlag = True,
) -> None:
    """Refuse a revision that waits for approval, and tell its author why. `approve` reverses this."""
    from worker.state.approvals import checked_decline_note

    try:
        checked_decline_note(note)
    except ValueError as error:
        fail(f"--note: {error}", BAD_USAGE)
    settings = settings_from(config)
    uri = find_puzzle(puzzle, settings)
    with_store(settings, lambda database: _decide(database, settings, uri, cid, note, wait=wait))


async def _decide(
    database: "Database", settings: "Settings", uri: "RecordUri", cid: str, decline_note: str | None, *, wait: bool
) -> None:
    from worker.state.approvals import ReviewResult, record_review

    match await database.write(record_review, uri.id, cid, decline_note):
        case ReviewResult.NOT_FOUND:
            fail(f"there is no such puzzle here; `puzzling-worker status {uri}` says why")
        case ReviewResult.REVISION_CHANGED:
            fail(f"{cid} is not the latest revision; review the latest with `puzzling-worker show {uri}`")
        case ReviewResult.INVALID:
            fail(f"that revision has errors; `puzzling-worker status {uri}` lists them")
        case ReviewResult.NOT_PENDING:
            why = await _where_it_stands(database, settings, uri)
            fail(f"only a revision that waits for approval can be declined, and `takedown` stops any other. {why}")
    say(f"{'Approved' if decline_note is None else 'Declined'} revision {cid}.")
    if await see_through(database, settings, str(uri), wait=wait):
        say(await _where_it_stands(database, settings, uri))


async def _where_it_stands(database: "Database", settings: "Settings", uri: "RecordUri") -> str:
    from worker.reports.puzzle import diagnose, puzzle_details
    from worker.runtime.clock import now

    return diagnose(uri, await database.read(puzzle_details, uri, settings.outputs), settings, now()).why


async def _ask_about_latest(database: "Database", settings: "Settings", uri: "RecordUri") -> str:
    """Shows a puzzle's latest revision, and returns its CID if the editor accepts it."""
    from worker.runtime.clock import now

    revision = await _read(database, settings, uri, "latest")
    # There is no --yes, because only a CID can say which revision a script means.
    if not on_terminal():
        fail(
            "nothing was changed. This would approve the latest revision, which may not be the one that you reviewed. "
            "Name that one with --cid, or run this on a terminal to be shown the latest.",
            BAD_USAGE,
        )
    if not (revision.valid and revision.puzzle and revision.publish_at):
        fail(f"the latest revision has errors, or no key here opens it; see `puzzling-worker status {uri}`")
    # The question is asked on stderr, and no answer should go where stdout is being saved.
    _print(revision, settings, stderr=True)
    when = "at once" if revision.publish_at <= now() else "at its time"
    confirm([f"This would approve the revision above, to go out {when}."], yes=False)
    return revision.cid


async def _read(database: "Database", settings: "Settings", uri: "RecordUri", which: "Which") -> _Revision:
    from worker.puzzles.record import read_record
    from worker.puzzles.sealing import KeyRing
    from worker.settings.key_file import read_keys
    from worker.store.catalogue import stored_record
    from worker.store.models import problems_of

    if (stored := await database.read(stored_record, uri.id, which)) is None:
        fail(
            f"there is no {'live' if which == 'live' else 'such'} puzzle here; `puzzling-worker status {uri}` says why"
        )
    rules = settings.rules(read_keys(settings.key_file) or KeyRing())
    text = read_record(stored.raw or b"", uri.author, stored.first_seen_at, rules.keys, stored.default_publish_at).text
    puzzle = validate(text, rules.options).playable if text else None
    problems = problems_of(stored.problems, stored.decline_note)
    return _Revision(uri, stored.cid, stored.publish_at, problems, text, puzzle, stored.valid)


def _print(revision: _Revision, settings: "Settings", *, stderr: bool) -> None:
    from worker.authoring.schedule import show_time
    from worker.cli.problem_output import new_console
    from worker.cli.review_text import print_puzzle

    console = new_console(stderr=stderr)
    console.print(printable(revision.uri), style="bold")
    console.print(f"cid: {revision.cid}")
    console.print(f"time: {show_time(revision.publish_at, settings.zone) if revision.publish_at else 'unreadable'}")
    if revision.puzzle:
        print_puzzle(console, revision.puzzle)
    elif revision.text:
        console.print("Its errors leave no puzzle to show. With --json, you get its text.")
    else:
        console.print("Its text is not stored here, or no key here opens it.")
    for line in problem_lines(revision.problems):
        console.print(printable(line))
