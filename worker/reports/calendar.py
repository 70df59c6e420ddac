"""The calendar that `list` shows."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import State
from worker.puzzles.record import DRAFT_TIME
from worker.puzzles.times import day_of
from worker.reports.fields import json_fields
from worker.store.catalogue import SHOWN_REVISION
from worker.store.models import Puzzle, Revision


class CalendarEntry(NamedTuple):
    id: str
    uri: str
    author: str
    state: State
    pending: bool
    at: datetime
    title: str | None
    kind: str | None


def entries_between(
    session: Session, start: datetime | None, end: datetime | None, states: Collection[State], author: str | None
) -> list[CalendarEntry]:
    """Returns the puzzles that are dated from `start` until `end`, the earliest first.

    Leaves out deleted puzzles, which have no date. `pending` also selects a live puzzle whose edit is pending.
    """
    in_state = Puzzle.state.in_(states)
    query = (
        select(Puzzle.id, Puzzle.uri, Puzzle.author, Puzzle.state, Puzzle.pending, Puzzle.listed_at)
        .add_columns(Revision.title, Revision.kind)
        .join(Revision, SHOWN_REVISION)
        .where(or_(in_state, Puzzle.pending) if State.PENDING in states else in_state)
        .order_by(Puzzle.listed_at, Puzzle.uri)
    )
    if start:
        query = query.where(Puzzle.listed_at >= start)
    if end:
        query = query.where(Puzzle.listed_at < end)
    if author:
        query = query.where(Puzzle.author == author)
    return [CalendarEntry(*row) for row in session.execute(query)]


def calendar(
    session: Session,
    first: date,
    days: int,
    zone: ZoneInfo,
    states: Collection[State],
    author: str | None,
    *,
    all_pending: bool,
) -> list[dict[str, Any]]:
    """Returns an object for each day and, if `states` names drafts, a last one for them whose date is null.

    `all_pending` adds any other day that has a puzzle which waits for approval.
    """
    by_day: dict[date, list[dict[str, Any]]] = {first + timedelta(n): [] for n in range(days)}
    start, end = (datetime.combine(day, time(), zone) for day in (first, first + timedelta(days)))
    entries = entries_between(session, start, end, states or list(State), author)
    if all_pending:
        entries += [e for e in entries_between(session, None, None, [State.PENDING], author) if not start <= e.at < end]
    for entry in entries:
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
