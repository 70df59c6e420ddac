"""The change feed: every event of the last 30 days, in the order in which the leader wrote them.

A position names a row by its number and its random mark. A database that was rebuilt, or put back from an older copy,
uses the same numbers again for other events, but never the same marks. So a reader whose position is still found has
missed nothing. The oldest row is never given out: it is there to be the position before the first event.
"""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from worker.store.models import FeedRow, NamedValue
from worker.store.values import LAST_TAKEDOWN


class FeedPosition(NamedTuple):
    seq: int
    mark: str

    @classmethod
    def parse(cls, cursor: str) -> "FeedPosition":
        if found := re.fullmatch(r"([0-9]{1,18})-([0-9a-f]{16})", cursor):
            return cls(int(found[1]), found[2])
        raise ValueError('expected "now", or the value that an earlier reply gave')

    def __str__(self) -> str:
        return f"{self.seq}-{self.mark}"


@dataclass(slots=True, kw_only=True)
class FeedEvent:
    at: datetime
    type: str
    uri: str
    live: bool
    cid: str | None
    reason: str | None
    first: bool
    publish_at: datetime | None  # of the live revision, or else of the latest


@dataclass(frozen=True, slots=True)
class FeedPage:
    start: FeedPosition  # the one before the first event
    events: list[tuple[FeedPosition, FeedEvent]]

    @property
    def end(self) -> FeedPosition:
        return self.events[-1][0] if self.events else self.start


class Version(NamedTuple):
    """It changes whenever a live puzzle or a list of them does."""

    feed: FeedPosition
    takedown: str | None


_HEAD = select(FeedRow.seq, FeedRow.mark).order_by(FeedRow.seq.desc()).limit(1)
_VERSION = _HEAD.add_columns(select(NamedValue.value).where(NamedValue.name == LAST_TAKEDOWN.name).scalar_subquery())


def new_mark() -> str:
    return secrets.token_hex(8)


def feed_head(session: Session) -> FeedPosition:
    return FeedPosition(*session.connection().execute(_HEAD).one())


def add_to_feed(session: Session, events: Sequence[FeedEvent]) -> None:
    """Appends events. Only the leader does so, one transaction at a time, so they become visible in order."""
    if events:
        mark, numbered = new_mark(), enumerate(events, feed_head(session).seq + 1)
        rows = [{name: getattr(e, name) for name in e.__slots__} | {"seq": seq, "mark": mark} for seq, e in numbered]
        session.connection().execute(insert(FeedRow), rows)


def events_after(session: Session, position: FeedPosition | None, limit: int) -> FeedPage | None:
    """Returns the events after a position, or else the oldest. Returns None if the feed has no such position."""
    page = events_after_number(session, position.seq if position else 0, limit)
    return page if page and position in (None, page.start) else None


def events_after_number(session: Session, seq: int, limit: int) -> FeedPage | None:
    """Returns the events after `seq`, or the oldest if that is no longer kept. Returns None if it lies ahead."""
    # One statement reads both, so that pruning cannot come between them.
    rows = session.scalars(select(FeedRow).where(FeedRow.seq >= seq).order_by(FeedRow.seq).limit(limit + 1)).all()
    if not rows:
        return None
    events = [(FeedPosition(row.seq, row.mark), _event_of(row)) for row in rows[1:]]
    return FeedPage(FeedPosition(rows[0].seq, rows[0].mark), events)


def changes_since(session: Session, seen: Version | None, most: int) -> tuple[Version, list[FeedEvent] | None]:
    """Returns the store's version and the events since `seen`, or None if anything may have changed."""
    seq, mark, takedown = session.connection().execute(_VERSION).one()
    version = Version(FeedPosition(seq, mark), takedown)
    if version == seen:
        return version, []
    # A takedown has no event until a leader applies it.
    if seen is None or takedown != seen.takedown or not 0 < seq - seen.feed.seq <= most:
        return version, None
    page = events_after(session, seen.feed, seq - seen.feed.seq)
    return version, [event for _, event in page.events] if page else None


def prune_feed(session: Session, before: datetime, most: int) -> int:
    """Removes up to `most` of the oldest events, if they are from before `before`, and counts them."""
    leading = session.execute(select(FeedRow.seq, FeedRow.at).order_by(FeedRow.seq).limit(most + 1)).all()
    old = [row.seq for row in takewhile(lambda row: row.at < before, leading[1:])]
    if old:
        session.connection().execute(delete(FeedRow).where(FeedRow.seq < old[-1]))
    return len(old)


def invalidate_cursors(session: Session) -> None:
    """Makes every cursor that was given out too old, and keeps the events. A restore calls this once rows are in."""
    session.connection().execute(update(FeedRow).values(mark=new_mark()))


def _event_of(row: FeedRow) -> FeedEvent:
    return FeedEvent(**{name: getattr(row, name) for name in FeedEvent.__slots__})
