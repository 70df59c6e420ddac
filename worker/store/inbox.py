"""The inbox's table: the set of records and repos to look at. `ingest/inbox.py` works through it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any

from sqlalchemy import Boolean, ColumnElement, and_, bindparam, case, delete, func, or_, select, tuple_, update
from sqlalchemy.orm import Session

from worker.puzzles.release_rule import Announcement
from worker.runtime.batching import in_chunks
from worker.store.engines import upsert
from worker.store.models import InboxRow, Instant

# How the table spells what has no author or no record key, since both are part of its primary key.
WHOLE_REPO = ""
_EVERYONE = "*"
_MOST_AT_ONCE = 20_000
_OF_RECORDS = select(InboxRow.__table__).where(
    InboxRow.author.in_(bindparam("authors")), InboxRow.rkey.in_(bindparam("rkeys"))
)


class Queue(IntEnum):
    """The inbox's queues, the most urgent first. Each has workers of its own."""

    CHANGES = 0  # what the source has announced of known authors, or an operator has asked for
    RECONCILING = 1
    UNKNOWN_AUTHORS = 2  # those who are not listed by DID, and have nothing stored
    GONE = 3  # announced changes to what the PDS says is gone. They are kept for the release rule, in case it returns


@dataclass(frozen=True, slots=True)
class InboxItem:
    """A reason to look at one record or, without an `rkey`, at an author's account and whole repo."""

    author: str
    rkey: str | None = None
    announcement: Announcement | None = None
    queue: Queue = Queue.CHANGES
    forced: bool = False  # by an operator: take no short cut
    # These three are kept by the inbox.
    filings: int = 0
    attempts: int = 0
    failing_since: datetime | None = None


@dataclass(frozen=True, slots=True)
class Deferral:
    item: InboxItem
    retry_at: datetime
    error: str | None = None  # None if it merely waits, which does not count as an attempt
    failing_since: datetime | None = None  # None unless it is the author's PDS that fails
    gone: bool = False
    unresolved: bool = False


def _state_of(queue: Queue) -> Sequence[ColumnElement[Any]]:
    # Each of the three is one step in the index, however long the queue is.
    retry_at, now = InboxRow.retry_at, bindparam("now", type_=Instant)
    theirs = select(retry_at).where(InboxRow.queue == int(queue))
    later = theirs.where(retry_at > now).order_by(retry_at).limit(1)
    return theirs.where(retry_at.is_(None)).exists(), theirs.where(retry_at <= now).exists(), later.scalar_subquery()


_QUEUE_STATES = select(*(column for queue in Queue for column in _state_of(queue)))


def file_items(session: Session, items: Iterable[InboxItem]) -> None:
    """Adds items. One that is there already is merged with the new one, and stops waiting for its retry."""
    rows = [_row(item) for item in items]
    if not rows:
        return
    insert = upsert(session, InboxRow)
    old, new = InboxRow, insert.excluded
    merged = {
        "rev": case((new.rev > old.rev, new.rev), else_=old.rev),
        "announced_at": func.coalesce(old.announced_at, new.announced_at),
        "unversioned_at": func.coalesce(new.unversioned_at, old.unversioned_at),
        "queue": case((new.queue < old.queue, new.queue), else_=old.queue),
        "forced": or_(old.forced, new.forced),
        "filings": old.filings + 1,
        "retry_at": None,
        # A routine check that is filed again keeps its count, so that a hopeless one is given up in the end.
        "attempts": case((or_(new.forced, new.rev > old.rev), 0), else_=old.attempts),
    }
    session.connection().execute(insert.on_conflict_do_update(index_elements=[old.author, old.rkey], set_=merged), rows)


def file_round(session: Session, queue: Queue, times: Sequence[tuple[str, datetime | None]]) -> None:
    """Adds a check of each author's repo, not before the given time. One that waits already keeps its time."""
    if rows := [_row(InboxItem(author, queue=queue)) | {"retry_at": at} for author, at in times]:
        # A check that is under way began too early to count for this round.
        again = {"filings": InboxRow.filings + 1}
        keys = [InboxRow.author, InboxRow.rkey]
        session.connection().execute(
            upsert(session, InboxRow).on_conflict_do_update(index_elements=keys, set_=again), rows
        )


def request_full_sync(session: Session) -> None:
    file_items(session, [InboxItem(_EVERYONE, forced=True)])


def is_full_sync(item: InboxItem) -> bool:
    return item.author == _EVERYONE


def ready_items(
    session: Session, queue: Queue, now: datetime, busy: Collection[tuple[str, bool]], most: int
) -> dict[tuple[str, bool], list[InboxItem]]:
    """Returns the items of up to `most` tasks. A task is an author, and whether it is for their whole repo.

    Those who have failed least go first, then those whose repos changed last.
    """
    ready = (InboxRow.queue == int(queue), or_(InboxRow.retry_at.is_(None), InboxRow.retry_at <= now))
    tasks = session.execute(
        select(InboxRow.author, func.min(InboxRow.rkey), func.max(InboxRow.rkey))
        .where(*ready)
        .group_by(InboxRow.author)
        .order_by(func.min(InboxRow.attempts), func.max(InboxRow.rev).desc())
        .limit(most + len(busy))
    )
    free = [
        (author, whole)
        for author, *keys in tasks
        for whole in {key == WHOLE_REPO for key in keys}
        if (author, whole) not in busy
    ][:most]
    found: dict[tuple[str, bool], list[InboxItem]] = defaultdict(list)
    for whole in {whole for _, whole in free}:
        authors = [author for author, its_whole in free if its_whole == whole]
        kind = InboxRow.rkey == WHOLE_REPO if whole else InboxRow.rkey != WHOLE_REPO
        query = select(InboxRow.__table__).where(InboxRow.author.in_(authors), kind, *ready)
        for row in session.execute(query.order_by(InboxRow.attempts, InboxRow.rev.desc()).limit(_MOST_AT_ONCE)):
            found[row.author, whole].append(_item(row))
    return found


def queue_states(session: Session, now: datetime) -> dict[Queue, tuple[bool, datetime | None]]:
    """Returns whether each queue has an item that is ready, and the time at which its next one will be."""
    row = session.execute(_QUEUE_STATES, {"now": now}).one()
    return {queue: (bool(row[3 * queue] or row[3 * queue + 1]), row[3 * queue + 2]) for queue in Queue}


def announcements(session: Session, records: Collection[tuple[str, str]]) -> dict[tuple[str, str], Announcement]:
    """Returns what is announced for each author and record key."""
    authors, rkeys = {author for author, _ in records}, {rkey for _, rkey in records}
    items = map(_item, session.connection().execute(_OF_RECORDS, {"authors": list(authors), "rkeys": list(rkeys)}))
    return {(item.author, item.rkey): item.announcement for item in items if item.rkey and item.announcement}


def close_items(session: Session, items: Sequence[InboxItem]) -> None:
    """Removes items. One that was filed again meanwhile stays, as the record may have changed since its fetch."""
    if items:
        session.connection().execute(delete(InboxRow).where(*_same_filing()), list(map(_key, items)))


def defer_items(session: Session, deferrals: Sequence[Deferral]) -> None:
    rows = [
        _key(d.item)
        | {"retry_at": d.retry_at, "error": d.error, "failing_since": d.failing_since}
        | {"attempts": d.item.attempts + bool(d.error), "gone": d.gone, "unresolved": d.unresolved}
        for d in deferrals
    ]
    if rows:
        gone, was_gone = bindparam("gone", type_=Boolean), InboxRow.queue == int(Queue.GONE)
        queue = case((gone, int(Queue.GONE)), (was_gone, int(Queue.CHANGES)), else_=InboxRow.queue)
        session.connection().execute(update(InboxRow).where(*_same_filing()).values(queue=queue), rows)


def restart_announcement(session: Session, item: InboxItem, now: datetime) -> None:
    """Makes an item's announcement count as one that came now."""
    unversioned = case((InboxRow.unversioned_at > now, now), else_=InboxRow.unversioned_at)
    this = update(InboxRow).where(InboxRow.author == item.author, InboxRow.rkey == item.rkey)
    session.connection().execute(this.values(announced_at=now, unversioned_at=unversioned))


def end_waits(session: Session, author: str | None = None) -> None:
    """Makes every item ready now, or one author's. A restart, or an account's return, may have mended their cause."""
    waiting = update(InboxRow).where(InboxRow.retry_at.is_not(None), *_by(author))
    session.connection().execute(waiting.values(retry_at=None))


def announced_before(session: Session, moment: datetime) -> list[InboxItem]:
    return list(map(_item, session.execute(select(InboxRow.__table__).where(InboxRow.announced_at < moment))))


def items_per_author(session: Session, authors: Collection[str]) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for chunk in in_chunks(list(authors)):
        query = select(InboxRow.author, func.count()).where(InboxRow.author.in_(chunk))
        sizes.update(session.execute(query.group_by(InboxRow.author)).all())
    return sizes


def unknown_authors_items(session: Session) -> tuple[int, int]:
    """Counts the items of unknown authors, and those of them that have failed."""
    return _count(session, InboxRow.queue == Queue.UNKNOWN_AUTHORS)


def evict_failed_unknown(session: Session, most: int) -> int:
    """Removes failing items of unknown authors, first those whose DIDs do not resolve, and counts them."""
    failed = (
        select(InboxRow.author, InboxRow.rkey)
        .where(InboxRow.queue == Queue.UNKNOWN_AUTHORS, InboxRow.error.is_not(None))
        .order_by(InboxRow.unresolved.desc(), InboxRow.attempts.desc())
        .limit(most)
    )
    removal = delete(InboxRow).where(tuple_(InboxRow.author, InboxRow.rkey).in_(failed))
    return session.connection().execute(removal).rowcount


def promote(session: Session, authors: Collection[str]) -> None:
    """Moves the items of authors who now have stored puzzles out of the queue of unknown authors."""
    theirs = update(InboxRow).where(InboxRow.author.in_(authors), InboxRow.queue == Queue.UNKNOWN_AUTHORS)
    session.connection().execute(theirs.values(queue=Queue.CHANGES))


def inbox_size(session: Session, author: str | None = None) -> tuple[int, int]:
    """Counts the items that wait, and those of them whose last attempt failed."""
    return _count(session, InboxRow.queue != Queue.GONE, *_by(author))


def unfinished_items(session: Session, author: str | None) -> tuple[int, int]:
    """Counts as `inbox_size` does, but leaves out the routine checks of a round, which no command should wait for."""
    routine = and_(InboxRow.queue == Queue.RECONCILING, InboxRow.rkey == WHOLE_REPO, ~InboxRow.forced)
    return _count(session, InboxRow.queue != Queue.GONE, ~routine, *_by(author))


def rows_about(session: Session, author: str, rkey: str) -> Sequence[InboxRow]:
    query = select(InboxRow).where(InboxRow.author == author, InboxRow.rkey.in_((rkey, WHOLE_REPO)))
    return session.scalars(query).all()


def announcement_in(row: InboxRow) -> Announcement | None:
    return Announcement(row.announced_at, row.rev, row.unversioned_at) if row.announced_at else None


def _by(author: str | None) -> Sequence[ColumnElement[bool]]:
    return [InboxRow.author == author] if author else []


def _count(session: Session, *which: ColumnElement[bool]) -> tuple[int, int]:
    failed = func.count(case((InboxRow.retry_at.is_not(None), InboxRow.error)))
    waiting, failing = session.execute(select(func.count(), failed).select_from(InboxRow).where(*which)).one()
    return waiting, failing


def _row(item: InboxItem) -> dict[str, object]:
    announced = item.announcement
    return {
        "author": item.author,
        "rkey": item.rkey or WHOLE_REPO,
        "rev": announced.rev if announced else "",
        "announced_at": announced and announced.first_at,
        "unversioned_at": announced and announced.unversioned_at,
        "queue": int(item.queue),
        "forced": item.forced,
        "filings": 1,
        "attempts": 0,
    }


def _item(row: Any) -> InboxItem:
    kept = row.filings, row.attempts, row.failing_since
    return InboxItem(row.author, row.rkey or None, announcement_in(row), Queue(row.queue), row.forced, *kept)


def _key(item: InboxItem) -> dict[str, object]:
    return {"did": item.author, "key": item.rkey or WHOLE_REPO, "seen": item.filings}


def _same_filing() -> Sequence[ColumnElement[bool]]:
    return (
        InboxRow.author == bindparam("did"),
        InboxRow.rkey == bindparam("key"),
        InboxRow.filings == bindparam("seen"),
    )
