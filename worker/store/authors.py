"""Queries about authors: their accounts, what they have stored, and how far they are reconciled."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, case, delete, func, select, update
from sqlalchemy.orm import Session

from worker.puzzles.authors import Account
from worker.runtime.batching import in_chunks
from worker.store.engines import upsert
from worker.store.models import LATEST_REVISION, Author, DeletedClues, InboxRow, Puzzle, Revision

_HAS_PUZZLES = select(Puzzle.id).where(Puzzle.author == Author.did).exists()
_HAS_ITEMS = select(InboxRow.author).where(InboxRow.author == Author.did).exists()


@dataclass(frozen=True, slots=True)
class Usage:
    puzzles: int = 0
    size: int = 0


@dataclass(frozen=True, slots=True)
class StoredAuthor:
    reconciled_rev: str | None
    has_puzzles: bool


@dataclass(frozen=True, slots=True)
class Comparison:
    """A finished comparison of an author's repo with the store."""

    author: str
    rev: str | None
    gaps: int  # as many as were marked when it began
    listed_at: datetime | None


def find_authors(session: Session, dids: Sequence[str]) -> list[Author | None]:
    found = {author.did: author for author in session.scalars(select(Author).where(Author.did.in_(dids)))}
    return [found.get(did) for did in dids]


def find_author(session: Session, did: str) -> Author | None:
    return session.get(Author, did)


def all_authors(session: Session) -> dict[str, StoredAuthor]:
    rows = session.execute(select(Author.did, Author.reconciled_rev, _HAS_PUZZLES))
    return {did: StoredAuthor(rev, bool(has_puzzles)) for did, rev, has_puzzles in rows}


def add_authors(session: Session, dids: Collection[str], now: datetime) -> None:
    """Adds those who have no row yet."""
    if rows := [{"did": did, "account": Account.ACTIVE, "added_at": now} for did in dids]:
        session.connection().execute(upsert(session, Author).on_conflict_do_nothing(), rows)


def stored_records(session: Session, dids: Sequence[str]) -> list[dict[str, str | None]]:
    """Returns the CID under each URI of each author. It is None where the record itself is not stored."""
    query = select(Puzzle.author, Puzzle.uri, Revision.cid, Revision.record.is_not(None)).join(
        Revision, LATEST_REVISION
    )
    found: dict[str, dict[str, str | None]] = {did: {} for did in dids}
    for did, uri, cid, stored in session.execute(query.where(Puzzle.author.in_(dids), Puzzle.missing_since.is_(None))):
        found[did][uri] = cid if stored else None
    return [found[did] for did in dids]


def usages(session: Session, dids: Sequence[str]) -> list[Usage]:
    query = select(Puzzle.author, func.count(Puzzle.id.distinct()), func.sum(Revision.size)).join(Revision)
    rows = session.execute(query.where(Puzzle.author.in_(dids)).group_by(Puzzle.author))
    found = {did: (puzzles, size) for did, puzzles, size in rows}
    deleted = select(DeletedClues.author, func.sum(func.length(DeletedClues.memory))).group_by(DeletedClues.author)
    for did, kept in session.execute(deleted.where(DeletedClues.author.in_(dids))):
        puzzles, size = found.get(did, (0, 0))
        found[did] = puzzles, size + kept
    return [Usage(*found.get(did, (0, 0))) for did in dids]


def last_proved_rev(session: Session, did: str) -> str | None:
    return session.scalar(select(func.max(Puzzle.rev)).where(Puzzle.author == did))


def mark_gap(session: Session, dids: Collection[str] | None = None, *, in_full: bool = False) -> None:
    """Records that changes by these authors, or by all, may have been missed.

    The next check compares their repos unless the rev is unchanged; with `in_full`, it does so whatever the rev.
    """
    marking = update(Author).values(gaps=Author.gaps + 1, **({"reconciled_rev": None} if in_full else {}))
    if dids is None:
        session.connection().execute(marking)
    for chunk in in_chunks(list(dids or ())):
        session.connection().execute(marking.where(Author.did.in_(chunk)))


def note_absences(session: Session, revs: Iterable[tuple[str, str]]) -> None:
    """Sets each author's `absence_rev`, unless a higher one is stored."""
    if rows := [{"author": did, "rev": rev} for did, rev in revs]:
        is_lower = func.coalesce(Author.absence_rev, "") < bindparam("rev")
        raising = update(Author).where(Author.did == bindparam("author"), is_lower).values(absence_rev=bindparam("rev"))
        session.connection().execute(raising, rows)


def save_comparisons(session: Session, comparisons: Sequence[Comparison]) -> None:
    """Closes the gaps that were marked before each comparison began. One that was marked since voids its rev."""
    unmarked = Author.gaps == bindparam("seen")
    saving = (
        update(Author)
        .where(Author.did == bindparam("author"))
        .values(
            reconciled_rev=case((unmarked, bindparam("rev", type_=Author.reconciled_rev.type)), else_=None),
            gaps=case((unmarked, 0), else_=Author.gaps),
            listed_at=bindparam("listed"),
        )
    )
    if rows := [{"author": c.author, "rev": c.rev, "seen": c.gaps, "listed": c.listed_at} for c in comparisons]:
        session.connection().execute(saving, rows)


def forget_empty_authors(session: Session, added_before: datetime, keep: Collection[str]) -> list[str]:
    """Removes authors who have nothing stored and nothing in the inbox, and returns them."""
    empty = session.scalars(select(Author.did).where(Author.added_at < added_before, ~_HAS_PUZZLES, ~_HAS_ITEMS))
    forgotten = [did for did in empty if did not in keep]
    for chunk in in_chunks(forgotten):
        session.connection().execute(delete(Author).where(Author.did.in_(chunk)))
    return forgotten
