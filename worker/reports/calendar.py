"""The calendar that `list` shows."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import State
from worker.puzzles.record import DRAFT_TIME
from worker.puzzles.times import day_of
from worker.reports.fields import json_fields
from worker.store.calendar import CalendarEntry, entries_between


def calendar(
    session: Session, first: date, days: int, zone: ZoneInfo, states: Collection[State], author: str | None
) -> list[dict[str, Any]]:
    """Returns an object for each day and, if `states` names drafts, a last one for them whose date is null."""
    by_day: dict[date, list[dict[str, Any]]] = {first + timedelta(n): [] for n in range(days)}
    start, end = (datetime.combine(day, time(), zone) for day in (first, first + timedelta(days)))
    for entry in entries_between(session, start, end, states or list(State), author):
        local = {"localTime": f"{entry.at.astimezone(zone):%H:%M}"}
        by_day.setdefault(day_of(entry.at, zone), []).append(_summary(entry) | local)
    found: list[dict[str, Any]] = [{"date": day.isoformat(), "puzzles": on_it} for day, on_it in sorted(by_day.items())]
    if State.DRAFT in states:
        drafts = entries_between(session, DRAFT_TIME, None, [State.DRAFT], author)
        found.append({"date": None, "puzzles": [_summary(entry) for entry in drafts]})
    return found


def _summary(entry: CalendarEntry) -> dict[str, Any]:
    return json_fields(
        uri=entry.uri,
        id=entry.id,
        author=entry.author,
        rkey=entry.uri.rpartition("/")[2],
        state=entry.state.value,
        editPending=entry.pending and entry.state is not State.PENDING,
        publishAt=entry.at,
        title=entry.title,
        kind=entry.kind,
    )
