"""`list`: the calendar, by day in the site's time zone."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Any

import typer

from worker.cli.accounts import account_did
from worker.cli.operating import ConfigOption, settings_from, with_store
from worker.cli.terminal import BAD_USAGE, JsonFlag, fail, say, say_json
from worker.puzzles.lifecycle import State

_YEARS = range(1000, 2990)


def list_(
    first: Annotated[
        datetime | None,
        typer.Option("--from", formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The first day. Default: today."),
    ] = None,
    days: Annotated[
        int | None, typer.Option(min=1, max=3660, metavar="N", help="Default: 14. With --state pending, any.")
    ] = None,
    state: Annotated[
        list[State] | None, typer.Option(help="Only puzzles in this state. Repeat it for more. Drafts come last.")
    ] = None,
    author: Annotated[str | None, typer.Option(metavar="HANDLE|DID", help="Only this author's puzzles.")] = None,
    config: ConfigOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show each day's puzzles, and the days that have none. With --json, each line is one day."""
    from worker.puzzles.times import day_of
    from worker.reports.calendar import calendar
    from worker.runtime.clock import now

    if first and first.year not in _YEARS:
        fail(f"--from: expected a year from {_YEARS[0]} to {_YEARS[-1]}; `--state draft` shows drafts", BAD_USAGE)
    settings = settings_from(config)
    did = account_did(author, settings, "--author") if author is not None else None
    start = first.date() if first else day_of(now(), settings.zone)
    states = state or ()
    all_pending = State.PENDING in states and not (first or days)
    found = with_store(
        settings, lambda db: db.read(calendar, start, days or 14, settings.zone, states, did, all_pending=all_pending)
    )
    if as_json:
        for day in found:
            say_json(day)
        return
    if all_pending and not (found := [day for day in found if day["puzzles"]]):
        say("No puzzle waits for approval.")
        return
    say(f"Times are in {settings.timezone}.")
    for day in found:
        for line in _day_lines(day):
            say(line)


def _day_lines(day: dict[str, Any]) -> Iterator[str]:
    heading = f"{date.fromisoformat(day['date']):%a %Y-%m-%d}" if day["date"] else "Drafts"
    if not day["puzzles"]:
        yield f"{heading:<14}  -"
    for puzzle in day["puzzles"]:
        when = f"{heading:<14}  {puzzle.get('localTime', ''):<5}"
        title = puzzle.get("title", "(no title)") + " (an edit is pending)" * puzzle["editPending"]
        what = f"{puzzle['state']:<9}  {puzzle.get('kind', '-'):<9}"
        yield f"{when}  {what}  {puzzle['author']}  {puzzle['rkey']}  {title}"
        heading = ""
