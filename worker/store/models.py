"""The tables. A change here needs a migration."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Enum,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
    and_,
    false,
    select,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, attribute_keyed_dict, mapped_column, relationship

from worker.ipuz import Problem
from worker.puzzles.authors import Account, Standing
from worker.puzzles.lifecycle import DECLINED, State
from worker.puzzles.release_rule import Objection


class Instant(TypeDecorator[datetime]):
    """A time that is stored as UTC, because SQLite keeps no offset."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is not None and value.tzinfo is None:
            raise ValueError("a stored time needs an offset")
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC)


def _words(kind: type) -> Enum:
    return Enum(kind, native_enum=False, length=32, values_callable=lambda members: [m.value for m in members])


def _flag() -> Mapped[bool]:
    return mapped_column(default=False, server_default=false())


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        datetime: Instant,
        Account: _words(Account),
        Standing: _words(Standing),
        Objection: _words(Objection),
        State: _words(State),
    }


class Author(Base):
    __tablename__ = "authors"

    did: Mapped[str] = mapped_column(primary_key=True)
    account: Mapped[Account]
    reconciled_rev: Mapped[str | None]  # every change up to this rev is stored, or waits in the inbox
    gaps: Mapped[int] = mapped_column(default=0, server_default="0")  # signs of missed changes since the last check
    relay_takedown: Mapped[bool] = _flag()
    added_at: Mapped[datetime | None]
    absence_rev: Mapped[str | None]  # the highest at which a record that has no puzzle was proved absent
    unchecked: Mapped[bool] = _flag()  # the relay has not been asked about them since a restore or a rebuild
    listed_at: Mapped[datetime | None]  # when their whole repo was last compared with the store


class Puzzle(Base):
    __tablename__ = "puzzles"
    __table_args__ = (
        Index(None, "state", "listed_at", "id"),
        Index(None, "author", "state", "listed_at", "id"),
        Index(None, "pending", "listed_at", "id"),
        Index(None, "state", "kind", "listed_at", "id"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    uri: Mapped[str]
    author: Mapped[str] = mapped_column(ForeignKey("authors.did"))
    rev: Mapped[str]  # of the newest proof
    first_seen_at: Mapped[datetime]
    changed_at: Mapped[datetime]
    latest_cid: Mapped[str | None]  # None once deleted
    published_cid: Mapped[str | None]  # the last revision that went out
    retracted: Mapped[bool]  # that revision was postponed, and is kept only for its clue ids
    edition: Mapped[str | None]  # what the outputs should hold; None unless live
    state: Mapped[State]
    reason: Mapped[str | None]
    standing: Mapped[Standing]
    listed_at: Mapped[datetime]  # the last readable publishAt, or first sight if there has been none
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    confirmed_at: Mapped[datetime | None]  # when the newest proof was asked for
    unconfirmed_since: Mapped[datetime | None]  # when this leader first failed to confirm it
    event_count: Mapped[int]
    objection: Mapped[Objection | None]  # from a failed confirmation; it stands until a good proof
    objected_at: Mapped[datetime | None]
    held: Mapped[Objection | None]  # why the release rule last held it back
    missing_since: Mapped[datetime | None]  # its PDS says, without a proof, that the record is gone
    pending: Mapped[bool] = _flag()  # its latest revision waits for approval; it may be live all the same
    ever_approved: Mapped[bool] = _flag()
    ever_published: Mapped[bool] = _flag()
    kind: Mapped[str | None]  # of the revision that lists show, copied here to be indexed
    updated_at: Mapped[datetime | None]  # when the state or that revision last changed
    skipped: Mapped[bool] = _flag()  # its record has never held a puzzle, only the site's older fields
    superseded_cid: Mapped[str | None]  # the backup's latest, if an output has shown a later one that is not proved yet

    owner: Mapped[Author] = relationship(lazy="joined", innerjoin=True)
    revisions: Mapped[dict[str, "Revision"]] = relationship(
        collection_class=attribute_keyed_dict("cid"), cascade="all, delete-orphan", lazy="selectin"
    )

    @property
    def latest(self) -> "Revision | None":
        return self.revisions.get(self.latest_cid or "")

    @property
    def published(self) -> "Revision | None":
        return self.revisions.get(self.published_cid or "")


class Revision(Base):
    """One version of a puzzle's record. A puzzle has at most two: its latest, and its last published."""

    __tablename__ = "revisions"

    puzzle_id: Mapped[str] = mapped_column(ForeignKey("puzzles.id", ondelete="CASCADE"), primary_key=True)
    cid: Mapped[str] = mapped_column(primary_key=True)
    rules: Mapped[str] = mapped_column(index=True)  # the fingerprint of the rules that it was validated by
    kid: Mapped[str | None] = mapped_column(index=True)
    publish_at: Mapped[datetime | None]
    valid: Mapped[bool]
    edition: Mapped[str | None]
    size: Mapped[int]
    kind: Mapped[str | None]
    title: Mapped[str | None]
    problems: Mapped[list[dict[str, str]]] = mapped_column(JSON)
    # The large values come last, where SQLite need not read past them.
    public_form: Mapped[str | None] = mapped_column(deferred=True, deferred_raiseload=True)
    clue_memory: Mapped[str | None] = mapped_column(deferred=True, deferred_raiseload=True)
    # The record is None if the puzzle was adopted, or is over its author's quota.
    record: Mapped[bytes | None] = mapped_column(deferred=True, deferred_raiseload=True)
    default_publish_at: Mapped[datetime | None]  # its date if the record has no publishAt
    approved: Mapped[bool] = _flag()
    restored: Mapped[bool] = _flag()  # it is from a backup, and no proof has shown it since
    decline_note: Mapped[str | None]  # None unless an editor has declined it

    answers: Mapped["Answers | None"] = relationship(cascade="all, delete-orphan", passive_deletes=True, lazy="raise")

    @property
    def is_rejected(self) -> bool:
        return not self.valid or self.decline_note is not None


def problems_of(found: list[dict[str, str]], decline_note: str | None) -> list[dict[str, str]]:
    """Returns a revision's problems: an editor's refusal, if there is one, and those that validation found."""
    if decline_note is None:
        return found
    return [Problem("error", DECLINED, "", decline_note).to_json(), *found]


NOT_VALIDATED = ""  # in `Revision.rules`: validate this revision again at the next chance
LATEST_REVISION = and_(Revision.puzzle_id == Puzzle.id, Revision.cid == Puzzle.latest_cid)
PUBLISHED_REVISION = and_(Revision.puzzle_id == Puzzle.id, Revision.cid == Puzzle.published_cid)


class Answers(Base):
    __tablename__ = "answers"
    __table_args__ = (
        ForeignKeyConstraint(["puzzle_id", "cid"], ["revisions.puzzle_id", "revisions.cid"], ondelete="CASCADE"),
    )

    puzzle_id: Mapped[str] = mapped_column(primary_key=True)
    cid: Mapped[str] = mapped_column(primary_key=True)
    answer_key: Mapped[str]


class DeletedClues(Base):
    """The clue ids of a deleted puzzle. They outlast its row, because the site keeps solvers' progress for good."""

    __tablename__ = "deleted_clues"

    puzzle_id: Mapped[str] = mapped_column(primary_key=True)
    author: Mapped[str] = mapped_column(index=True)
    memory: Mapped[str]


class InboxRow(Base):
    __tablename__ = "inbox"
    __table_args__ = (Index(None, "queue", "retry_at"),)

    author: Mapped[str] = mapped_column(primary_key=True)
    rkey: Mapped[str] = mapped_column(primary_key=True)  # empty for the author's whole repo
    rev: Mapped[str]
    forced: Mapped[bool]
    filings: Mapped[int]  # tells whether it was filed again while it was being looked at
    attempts: Mapped[int]
    retry_at: Mapped[datetime | None]
    error: Mapped[str | None]
    queue: Mapped[int] = mapped_column(server_default="0")
    announced_at: Mapped[datetime | None]  # None unless a change to the record was announced
    unversioned_at: Mapped[datetime | None]
    failing_since: Mapped[datetime | None]  # when the author's PDS first failed to give what this asks for
    unresolved: Mapped[bool] = _flag()  # its last attempt failed at the lookup of the DID


class Delivery(Base):
    """What an output should hold for a puzzle, and what it does. A file can be known before its puzzle is."""

    __tablename__ = "deliveries"
    __table_args__ = (Index(None, "output", "priority", "publish_at"),)

    puzzle_id: Mapped[str] = mapped_column(primary_key=True)
    output: Mapped[str] = mapped_column(primary_key=True)
    wanted: Mapped[str | None]
    actual: Mapped[str | None] = mapped_column("held")
    priority: Mapped[int | None]  # None once there is nothing to do
    publish_at: Mapped[datetime]
    wanted_since: Mapped[datetime]
    changed_at: Mapped[datetime]
    attempts: Mapped[int]
    retry_at: Mapped[datetime | None]
    refused: Mapped[bool]  # for good: it waits for an edit or `retry`
    error: Mapped[str | None]


class Event(Base):
    __tablename__ = "events"

    id: Mapped[int] = mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    puzzle_id: Mapped[str] = mapped_column(index=True)
    number: Mapped[int]
    at: Mapped[datetime]
    name: Mapped[str]
    detail: Mapped[dict[str, Any]] = mapped_column(JSON)


class FeedRow(Base):
    """An event of the change feed. The table is never empty: the migration gives it its first row."""

    __tablename__ = "feed"

    seq: Mapped[int] = mapped_column(
        BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False
    )
    mark: Mapped[str]
    at: Mapped[datetime]
    type: Mapped[str]
    uri: Mapped[str]
    live: Mapped[bool]
    cid: Mapped[str | None]
    reason: Mapped[str | None]
    first: Mapped[bool]
    publish_at: Mapped[datetime | None]


class Approval(Base):
    """An editor's decision that the leader has yet to apply."""

    __tablename__ = "approvals"

    puzzle_id: Mapped[str] = mapped_column(primary_key=True)
    cid: Mapped[str]
    decline_note: Mapped[str | None]  # None approves the revision


class ReleaseOrder(Base):
    """The operator's word that a due puzzle is to go out without a proof. The leader has yet to act on it."""

    __tablename__ = "release_orders"

    puzzle_id: Mapped[str] = mapped_column(primary_key=True)
    cid: Mapped[str]
    held: Mapped[Objection | None]  # the hold that the operator knew of
    announced: Mapped[str | None]  # the mark of the announcement that stood then


class Takedown(Base):
    __tablename__ = "takedowns"

    subject: Mapped[str] = mapped_column(primary_key=True)  # a DID or a URI, which need not be stored
    author: Mapped[str] = mapped_column(index=True)
    down: Mapped[bool]  # an undoing is kept too, so that it wins over an older copy of the takedown
    note: Mapped[str | None]
    at: Mapped[datetime]
    unapplied: Mapped[str | None] = mapped_column(index=True)  # the request's random mark, until it is applied


# The API asks this, so that a takedown binds it even while no leader runs to apply it.
IS_TAKEN_DOWN = select(Takedown).where(Takedown.subject.in_((Puzzle.uri, Puzzle.author)), Takedown.down).exists()


class SealingKey(Base):
    __tablename__ = "sealing_keys"

    kid: Mapped[str] = mapped_column(primary_key=True)


class NamedValue(Base):
    __tablename__ = "notes"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
