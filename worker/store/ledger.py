"""The one place where a puzzle's state changes, together with its deliveries and events."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from worker.puzzles import lifecycle
from worker.puzzles.authors import AuthorPolicy, Standing
from worker.puzzles.lifecycle import State, Status
from worker.puzzles.record import OLDER_FORMAT
from worker.puzzles.times import format_datetime
from worker.runtime.clock import now
from worker.runtime.logs import log
from worker.runtime.timing import Timing
from worker.store.database import Database
from worker.store.deliveries import want
from worker.store.models import Delivery, Event, Puzzle, Revision

_EVENTS_KEPT = 50
_WARNINGS = ("puzzle.rejected", "puzzle.edit_rejected", "puzzle.unconfirmed", "puzzle.waiting")


@dataclass(slots=True)
class News:
    """What a commit changed, so that only those whom it concerns are woken."""

    ids: set[str] = field(default_factory=set)
    to_confirm: bool = False
    to_release: bool = False
    to_deliver: bool = False


@dataclass(frozen=True, slots=True)
class Ledger:
    database: Database
    policy: AuthorPolicy
    outputs: tuple[str, ...]
    timing: Timing
    on_change: Callable[[News], None]

    @asynccontextmanager
    async def open(self, *which: ColumnElement[bool], most: int | None = None) -> AsyncIterator["Page"]:
        """Loads some puzzles to be changed in one transaction. Their events are logged once it commits."""
        async with self.database.write() as session:
            query = select(Puzzle).where(*which)
            if most:
                query = query.order_by(Puzzle.due_at).limit(most)
            page = Page(self, session, now(), {puzzle.id: puzzle for puzzle in await session.scalars(query)})
            yield page
            await page.close()
        self.on_change(page.news)
        for puzzle, event in page.events:
            quiet = event.name == "puzzle.skipped"
            write = log.warning if event.name in _WARNINGS else log.debug if quiet else log.info
            write(event.name, uri=puzzle.uri, id=puzzle.id, **event.detail)


@dataclass(slots=True)
class Page:
    ledger: Ledger
    session: AsyncSession
    now: datetime
    puzzles: dict[str, Puzzle]
    news: News = field(default_factory=News)
    events: list[tuple[Puzzle, Event]] = field(default_factory=list)
    _wanted_since: dict[str, datetime] = field(default_factory=dict)

    def settle(self, puzzle: Puzzle, *, revised: bool = False) -> None:
        """Works the puzzle's state out afresh. `revised` says that it has a new record or new problems."""
        before, was_due_at = (puzzle.state, puzzle.reason, puzzle.edition), puzzle.due_at
        was_live = puzzle.state is State.PUBLISHED
        puzzle.standing = self.ledger.policy.standing(puzzle.author, puzzle.uri, puzzle.owner.account)
        status = lifecycle.settle(
            _summary(puzzle.latest),
            None if puzzle.retracted else _summary(puzzle.published),
            puzzle.standing,
            self.now,
            live=was_live,
            confirmed=self._is_confirmed(puzzle),
        )
        self._record(puzzle, status)
        if puzzle.edition != before[2] or _must_be_down(puzzle, self.now):
            self._wanted_since[puzzle.id] = min(was_due_at or self.now, self.now)
        if puzzle.edition not in (None, before[2]) and was_due_at and puzzle.unconfirmed_since:
            self.tell(puzzle, "unconfirmed")
        if status.due_at is None or status.due_at != was_due_at:
            puzzle.unconfirmed_since = None
        if revised or before != (puzzle.state, puzzle.reason, puzzle.edition):
            self._tell_state(puzzle, was_live=was_live, same_edition=puzzle.edition == before[2])
        self.news.ids.add(puzzle.id)
        if puzzle.due_at and self._is_confirmed(puzzle):
            self.news.to_release = True
        elif puzzle.due_at:
            self.news.to_confirm = True

    def tell(self, puzzle: Puzzle, what: str, **detail: Any) -> None:
        puzzle.event_count += 1
        puzzle.changed_at = self.now
        event = Event(puzzle_id=puzzle.id, number=puzzle.event_count, at=self.now, name=f"puzzle.{what}", detail=detail)
        self.events.append((puzzle, event))

    async def close(self) -> None:
        if self._wanted_since:
            self.news.to_deliver = True
            rows = await self.session.scalars(select(Delivery).where(Delivery.puzzle_id.in_(self._wanted_since)))
            deliveries: dict[str, dict[str, Delivery]] = {puzzle_id: {} for puzzle_id in self._wanted_since}
            for row in rows:
                deliveries[row.puzzle_id][row.output] = row
            for puzzle_id, since in self._wanted_since.items():
                puzzle, known = self.puzzles[puzzle_id], deliveries[puzzle_id]
                for output in {*known, *(self.ledger.outputs if puzzle.edition else ())}:
                    self.session.add(want(known.get(output), output, puzzle, since, self.now))
        if self.events:
            columns = ("puzzle_id", "number", "at", "name", "detail")
            rows_of_events = [{name: getattr(event, name) for name in columns} for _, event in self.events]
            await self.session.execute(self.ledger.database.insert(Event), rows_of_events)
        for puzzle, event in self.events:
            if event.number > _EVENTS_KEPT:
                old = Event.number <= event.number - _EVENTS_KEPT
                await self.session.execute(delete(Event).where(Event.puzzle_id == puzzle.id, old))

    def _is_confirmed(self, puzzle: Puzzle) -> bool:
        life = timedelta(seconds=self.ledger.timing.confirm_life)
        return puzzle.confirmed_at is not None and self.now - life <= puzzle.confirmed_at <= self.now

    def _record(self, puzzle: Puzzle, status: Status) -> None:
        puzzle.state, puzzle.reason, puzzle.due_at = status.state, status.reason, status.due_at
        puzzle.retracted = status.released is None
        if status.released:
            puzzle.published_cid = status.released.cid
        elif puzzle.latest is None:
            puzzle.published_cid = None
        for cid in puzzle.revisions.keys() - {puzzle.latest_cid, puzzle.published_cid}:
            del puzzle.revisions[cid]
        live = puzzle.published if status.state is State.PUBLISHED else None
        shown = live or puzzle.latest
        puzzle.edition = live.edition if live else None
        puzzle.listed_at = (shown and shown.publish_at) or puzzle.first_seen_at
        # Only a look in the last seconds before release counts.
        lead = timedelta(seconds=self.ledger.timing.confirm_lead)
        if status.due_at is None or (puzzle.confirmed_at and puzzle.confirmed_at + lead < status.due_at):
            puzzle.confirmed_at = None

    def _tell_state(self, puzzle: Puzzle, *, was_live: bool, same_edition: bool) -> None:
        latest, what = puzzle.latest, puzzle.state.value
        detail: dict[str, Any] = {"reason": puzzle.reason} if puzzle.reason else {}
        if latest:
            detail |= {"cid": latest.cid, "problems": sorted({problem["code"] for problem in latest.problems})}
            if latest.publish_at:
                detail["publish_at"] = format_datetime(latest.publish_at)
        if was_live and puzzle.state is State.PUBLISHED:
            if not same_edition:
                what = "updated"
            elif latest and not latest.valid:
                what = "edit_rejected"
            else:
                what = "rechecked" if puzzle.latest_cid == puzzle.published_cid else "edit_waiting"
        elif not was_live and OLDER_FORMAT in detail.get("problems", ()):
            what = "skipped"
        self.tell(puzzle, what, **detail)


def _summary(revision: Revision | None) -> lifecycle.Revision | None:
    return lifecycle.Revision(revision.cid, revision.publish_at, revision.valid) if revision else None


def _must_be_down(puzzle: Puzzle, now: datetime) -> bool:
    """Whether a copy that an output holds from before the store was lost has to go."""
    if puzzle.state is State.WITHDRAWN:
        return puzzle.reason != Standing.NOT_ALLOWED
    return puzzle.state is not State.PUBLISHED and puzzle.listed_at > now
