"""Shows an author the times that they are about to set, and notes those that may be mistakes."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from worker.authoring.own_repo import OwnRepo
from worker.authoring.schedule import TimeChange, show_time
from worker.cli.asking import on_terminal
from worker.cli.terminal import in_columns, note, printable
from worker.puzzles.record import publish_time
from worker.puzzles.times import day_of
from worker.runtime.errors import RemoteError

_TWO_YEARS = timedelta(days=731)


def print_calendar(changes: Mapping[str, TimeChange], zones: Sequence[ZoneInfo], *, as_json: bool) -> None:
    """Prints each key's time in each zone. On a terminal it goes where the question does, wherever stdout leads."""
    if as_json and not on_terminal():
        return
    rows = [("FILE", *(f"TIME ({zone.key})" for zone in zones), "KEY")]
    for number, (key, change) in enumerate(changes.items(), 1):
        was = f" (was {show_time(change.old, zones[0])})" if change.old and change.moves else ""
        rows.append((str(number), *(show_time(change.new, zone) for zone in zones), key + was))
    for line in in_columns(rows):
        print(printable(line), file=sys.stderr if on_terminal() else sys.stdout, flush=True)


async def print_time_notes(changes: Mapping[str, TimeChange], repo: OwnRepo, zone: ZoneInfo, now: datetime) -> None:
    """Notes a new time that is far ahead, and each new day that has another of the author's puzzles."""
    times = sorted(change.new for change in changes.values() if change.new != change.old and not change.is_draft)
    if not times:
        return
    if far := [time for time in times if time > now + _TWO_YEARS]:
        note(f"{show_time(far[0], zone)} is over two years ahead; check the year")
    try:
        records = await repo.read_all()
    except RemoteError as error:
        note(f"cannot tell which days already have a puzzle of yours: {error}")
        return
    taken: dict[date, list[str]] = defaultdict(list)
    for record in records:
        if record.uri.rkey not in changes and (time := publish_time(record.fields, now)):
            taken[day_of(time, zone)].append(record.uri.rkey)
    for day in sorted({day_of(time, zone) for time in times} & taken.keys()):
        note(f"you already have a puzzle on {day:%a} {day}: {', '.join(sorted(taken[day]))}")
