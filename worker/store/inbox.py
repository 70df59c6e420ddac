"""The inbox: the set of records and repos to look at."""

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
from worker.store.models import InboxEntry, Instant

# How the table spells what has no author or no record key, since both are part of its primary key.
WHOLE_REPO = ""
_EVERYONE = "*"
_MOST_AT_ONCE = 20_000
_OF_RECORDS = select(InboxEntry.__table__).where(
    InboxEntry.author.in_(bindparam("authors")), InboxEntry.rkey.in_(bindparam("rkeys"))
)


class Queue(IntEnum):
    """The inbox's queues, the most urgent first. Each has workers of its own."""

    CHANGES = 0  # what the source has announced of known authors, or an operator has asked for
    RECONCILING = 1
    UNKNOWN_AUTHORS = 2  # those who are not listed by DID, and have nothing stored
    GONE = 3  # announced changes to what the PDS says is gone. They are kept for the release rule, in case it returns


@dataclass(frozen=True, slots=True)
class Hint:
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
    hint: Hint
    retry_at: datetime
    error: str | None = None  # None if it merely waits its turn, which does not count as an attempt
    failing_since: datetime | None = None  # None unless it is the author's PDS that fails
    gone: bool = False


def _state_of(queue: Queue) -> Sequence[ColumnElement[Any]]:
    # Each of the three is one step in the index, however long the queue is.
    retry_at, now = InboxEntry.retry_at, bindparam("now", type_=Instant)
    theirs = select(retry_at).where(InboxEntry.queue == int(queue))
    later = theirs.where(retry_at > now).order_by(retry_at).limit(1)
    return theirs.where(retry_at.is_(None)).exists(), theirs.where(retry_at <= now).exists(), later.scalar_subquery()


_QUEUE_STATES = select(*(column for queue in Queue for column in _state_of(queue)))


def file_hints(session: Session, hints: Iterable[Hint]) -> None:
    """Adds hints. One that is there already is merged with the new one, and stops waiting for its retry."""
    rows = [_row(hint) for hint in hints]
    if not rows:
        return
    insert = upsert(session, InboxEntry)
    old, new = InboxEntry, insert.excluded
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
    if rows := [_row(Hint(author, queue=queue)) | {"retry_at": at} for author, at in times]:
        # A check that is under way began too early to count for this round.
        again = {"filings": InboxEntry.filings + 1}
        keys = [InboxEntry.author, InboxEntry.rkey]
        session.connection().execute(
            upsert(session, InboxEntry).on_conflict_do_update(index_elements=keys, set_=again), rows
        )


def request_full_sync(session: Session) -> None:
    file_hints(session, [Hint(_EVERYONE, forced=True)])


def is_full_sync(hint: Hint) -> bool:
    return hint.author == _EVERYONE


def ready_hints(
    session: Session, queue: Queue, now: datetime, busy: Collection[tuple[str, bool]], most: int
) -> dict[tuple[str, bool], list[Hint]]:
    """Returns the hints of up to `most` tasks. A task is an author, and whether it is for their whole repo.

    Those who have failed least go first, then those whose repos changed last.
    """
    ready = (InboxEntry.queue == int(queue), or_(InboxEntry.retry_at.is_(None), InboxEntry.retry_at <= now))
    tasks = session.execute(
        select(InboxEntry.author, func.min(InboxEntry.rkey), func.max(InboxEntry.rkey))
        .where(*ready)
        .group_by(InboxEntry.author)
        .order_by(func.min(InboxEntry.attempts), func.max(InboxEntry.rev).desc())
        .limit(most + len(busy))
    )
    free = [
        (author, whole)
        for author, *keys in tasks
        for whole in {key == WHOLE_REPO for key in keys}
        if (author, whole) not in busy
    ][:most]
    found: dict[tuple[str, bool], list[Hint]] = defaultdict(list)
    for whole in {whole for _, whole in free}:
        authors = [author for author, its_whole in free if its_whole == whole]
        kind = InboxEntry.rkey == WHOLE_REPO if whole else InboxEntry.rkey != WHOLE_REPO
        query = select(InboxEntry.__table__).where(InboxEntry.author.in_(authors), kind, *ready)
        for row in session.execute(query.order_by(InboxEntry.attempts, InboxEntry.rev.desc()).limit(_MOST_AT_ONCE)):
            found[row.author, whole].append(_hint(row))
    return found


def queue_states(session: Session, now: datetime) -> dict[Queue, tuple[bool, datetime | None]]:
    """Returns whether each queue has a hint that is ready, and the time at which its next one will be."""
    row = session.execute(_QUEUE_STATES, {"now": now}).one()
    return {queue: (bool(row[3 * queue] or row[3 * queue + 1]), row[3 * queue + 2]) for queue in Queue}


def announcements(session: Session, records: Collection[tuple[str, str]]) -> dict[tuple[str, str], Announcement]:
    """Returns what is announced for each author and record key."""
    authors, rkeys = {author for author, _ in records}, {rkey for _, rkey in records}
    hints = map(_hint, session.connection().execute(_OF_RECORDS, {"authors": list(authors), "rkeys": list(rkeys)}))
    return {(hint.author, hint.rkey): hint.announcement for hint in hints if hint.rkey and hint.announcement}


def close_hints(session: Session, hints: Sequence[Hint]) -> None:
    """Removes hints. One that was filed again meanwhile stays, as the record may have changed since its fetch."""
    if hints:
        session.connection().execute(delete(InboxEntry).where(*_same_filing()), list(map(_key, hints)))


def defer_hints(session: Session, deferrals: Sequence[Deferral]) -> None:
    rows = [
        _key(d.hint)
        | {"retry_at": d.retry_at, "error": d.error, "failing_since": d.failing_since}
        | {"attempts": d.hint.attempts + bool(d.error), "gone": d.gone}
        for d in deferrals
    ]
    if rows:
        gone, was_gone = bindparam("gone", type_=Boolean), InboxEntry.queue == int(Queue.GONE)
        queue = case((gone, int(Queue.GONE)), (was_gone, int(Queue.CHANGES)), else_=InboxEntry.queue)
        session.connection().execute(update(InboxEntry).where(*_same_filing()).values(queue=queue), rows)


def restart_announcement(session: Session, hint: Hint, now: datetime) -> None:
    """Makes a hint's announcement count as one that came now."""
    unversioned = case((InboxEntry.unversioned_at > now, now), else_=InboxEntry.unversioned_at)
    this = update(InboxEntry).where(InboxEntry.author == hint.author, InboxEntry.rkey == hint.rkey)
    session.connection().execute(this.values(announced_at=now, unversioned_at=unversioned))


def end_waits(session: Session, author: str | None = None) -> None:
    """Makes every hint ready now, or one author's. A restart, or an account's return, may have mended their cause."""
    waiting = update(InboxEntry).where(InboxEntry.retry_at.is_not(None), *_by(author))
    session.connection().execute(waiting.values(retry_at=None))


def announced_before(session: Session, moment: datetime) -> list[Hint]:
    return list(map(_hint, session.execute(select(InboxEntry.__table__).where(InboxEntry.announced_at < moment))))


def hints_per_author(session: Session, authors: Collection[str]) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for chunk in in_chunks(list(authors)):
        query = select(InboxEntry.author, func.count()).where(InboxEntry.author.in_(chunk))
        sizes.update(session.execute(query.group_by(InboxEntry.author)).all())
    return sizes


def unknown_authors_hints(session: Session) -> tuple[int, int]:
    """Counts the hints of unknown authors, and those of them that have failed."""
    return _count(session, InboxEntry.queue == Queue.UNKNOWN_AUTHORS)


def evict_failed_unknown(session: Session, most: int) -> int:
    """Removes failing hints of unknown authors, first those that never led to a PDS, and counts them."""
    failed = (
        select(InboxEntry.author, InboxEntry.rkey)
        .where(InboxEntry.queue == Queue.UNKNOWN_AUTHORS, InboxEntry.error.is_not(None))
        .order_by(InboxEntry.failing_since.is_(None).desc(), InboxEntry.attempts.desc())
        .limit(most)
    )
    removal = delete(InboxEntry).where(tuple_(InboxEntry.author, InboxEntry.rkey).in_(failed))
    return session.connection().execute(removal).rowcount


def promote(session: Session, authors: Collection[str]) -> None:
    """Moves the hints of authors who now have stored puzzles out of the queue of unknown authors."""
    theirs = update(InboxEntry).where(InboxEntry.author.in_(authors), InboxEntry.queue == Queue.UNKNOWN_AUTHORS)
    session.connection().execute(theirs.values(queue=Queue.CHANGES))


def inbox_size(session: Session, author: str | None = None) -> tuple[int, int]:
    """Counts the hints that wait, and those of them whose last attempt failed."""
    return _count(session, InboxEntry.queue != Queue.GONE, *_by(author))


def unfinished_hints(session: Session, author: str | None) -> tuple[int, int]:
    """Counts as `inbox_size` does, but leaves out the routine checks of a round, which no command should wait for."""
    routine = and_(InboxEntry.queue == Queue.RECONCILING, InboxEntry.rkey == WHOLE_REPO, ~InboxEntry.forced)
    return _count(session, InboxEntry.queue != Queue.GONE, ~routine, *_by(author))


def entries_about(session: Session, author: str, rkey: str) -> Sequence[InboxEntry]:
    query = select(InboxEntry).where(InboxEntry.author == author, InboxEntry.rkey.in_((rkey, WHOLE_REPO)))
    return session.scalars(query).all()


def _by(author: str | None) -> Sequence[ColumnElement[bool]]:
    return [InboxEntry.author == author] if author else []


def _count(session: Session, *which: ColumnElement[bool]) -> tuple[int, int]:
    failed = func.count(case((InboxEntry.retry_at.is_not(None), InboxEntry.error)))
    waiting, failing = session.execute(select(func.count(), failed).select_from(InboxEntry).where(*which)).one()
    return waiting, failing


def _row(hint: Hint) -> dict[str, object]:
    announced = hint.announcement
    return {
        "author": hint.author,
        "rkey": hint.rkey or WHOLE_REPO,
        "rev": announced.rev if announced else "",
        "announced_at": announced and announced.first_at,
        "unversioned_at": announced and announced.unversioned_at,
        "queue": int(hint.queue),
        "forced": hint.forced,
        "filings": 1,
        "attempts": 0,
    }


def _hint(row: Any) -> Hint:
    announced = row.announced_at and Announcement(row.announced_at, row.rev, row.unversioned_at)
    kept = row.filings, row.attempts, row.failing_since
    return Hint(row.author, row.rkey or None, announced, Queue(row.queue), row.forced, *kept)


def _key(hint: Hint) -> dict[str, object]:
    return {"did": hint.author, "key": hint.rkey or WHOLE_REPO, "seen": hint.filings}


def _same_filing() -> Sequence[ColumnElement[bool]]:
    return (
        InboxEntry.author == bindparam("did"),
        InboxEntry.rkey == bindparam("key"),
        InboxEntry.filings == bindparam("seen"),
    )
