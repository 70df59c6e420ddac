"""The one place where a puzzle's state changes, together with its deliveries and its events."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import bindparam, delete, insert, update
from sqlalchemy.orm import Session

from worker.puzzles import lifecycle
from worker.puzzles.authors import Account, AuthorPolicy, Standing
from worker.puzzles.lifecycle import RevisionSummary, State, Status
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import OF_RECOVERY, Announcement, Decision, Facts, Limits, Objection, Order, decide
from worker.puzzles.times import format_datetime
from worker.runtime.clock import now, this_moment
from worker.runtime.logs import log
from worker.state.evidence import Evidence, RecordKey
from worker.store import inbox
from worker.store.database import Database
from worker.store.deliveries import FORMER, Priority, load_deliveries
from worker.store.engines import upsert
from worker.store.feed import FeedEvent, add_to_feed
from worker.store.models import NOT_VALIDATED, Author, DeletedClues, Delivery, Event, Puzzle, Revision, problems_of
from worker.store.puzzles import load_puzzles, stored_clues, subjects_down

T = TypeVar("T")
_WARNINGS = ("puzzle.rejected", "puzzle.edit_rejected", "puzzle.unconfirmed", "puzzle.waiting", "puzzle.held")
_OF_THE_LIVE_REVISION = ("puzzle.published", "puzzle.updated", "puzzle.unconfirmed", "puzzle.adopted")
_EVENTS_KEPT = 50


@dataclass(slots=True)
class Changes:
    """What a commit changed, so that only the tasks that it concerns are woken."""

    new_authors: dict[str, str] = field(default_factory=dict)  # of new puzzles, each with the rev that was proved
    earliest_due: datetime | None = None  # of the puzzles that got a new place in the schedule
    deliveries: bool = False
    inbox: bool = False
    events: bool = False


class NewEvent(NamedTuple):
    """A row for `Event`. A mapped object would cost several times as much to make."""

    puzzle_id: str
    number: int
    at: datetime
    name: str
    detail: dict[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class SiteRules:
    """The settings that a puzzle's state depends on."""

    policy: AuthorPolicy
    outputs: tuple[str, ...]
    former_outputs: Mapping[str, datetime | None]  # by name, with the time when each was left, if that is known
    limits: Limits
    fingerprint: str  # of the rules that records are validated by


class Transitions:
    def __init__(self, database: Database, site: SiteRules, evidence: Evidence) -> None:
        self._database = database
        self._site = site
        self._evidence = evidence
        self._listeners: list[Callable[[Changes], None]] = []

    def subscribe(self, listener: Callable[[Changes], None]) -> None:
        self._listeners.append(listener)

    async def apply(self, ids: Collection[str], work: Callable[["PuzzleTransaction"], T]) -> T:
        """Loads puzzles and runs `work` on them in one transaction, on the writer's thread. Then logs their events."""

        def run(session: Session) -> tuple[PuzzleTransaction, T]:
            transaction = PuzzleTransaction(session, ids, self._site, self._evidence)
            result = work(transaction)
            transaction.finish()
            return transaction, result

        transaction, result = await self._database.write(run)
        for listener in self._listeners:
            listener(transaction.changes)
        for puzzle, event in transaction.events:
            log_event(puzzle, event)
        return result

    async def settle(self, ids: Collection[str]) -> None:
        """Works out the state of these puzzles afresh, and releases those that may go out."""

        def settle_all(transaction: PuzzleTransaction) -> None:
            for puzzle in transaction.puzzles.values():
                transaction.settle(puzzle)

        await self.apply(ids, settle_all)


class PuzzleTransaction:
    """Some puzzles, loaded to be changed. Whoever changes one then calls `settle` on it."""

    def __init__(self, session: Session, ids: Collection[str], site: SiteRules, evidence: Evidence) -> None:
        self.session = session
        self.site = site
        self._evidence = evidence
        self.puzzles = {puzzle.id: puzzle for puzzle in load_puzzles(session, ids)}
        self.now = now()
        self.changes = Changes()
        self.events: list[tuple[Puzzle, NewEvent]] = []
        self._feed: list[FeedEvent] = []
        self._added: list[Puzzle] = []
        self._expected: list[RecordKey] = []
        self._subjects_down: set[str] = set()
        self._authors_looked_up: set[str] = set()
        self._items: dict[tuple[str, str | None], inbox.InboxItem] = {}
        self._wanted_since: dict[str, datetime] = {}
        self._announcements: dict[RecordKey, Announcement | None] = {}

    def expect_records(self, uris: Iterable[RecordUri]) -> None:
        """Names records that may get puzzles, so that one query finds what is announced for all of them."""
        self._expected += [(uri.author, uri.rkey) for uri in uris]

    def add_puzzle(self, uri: RecordUri, owner: Author) -> Puzzle:
        """Adds a puzzle as it is before its first record, which is like a deleted one."""
        times = dict.fromkeys(("first_seen_at", "changed_at", "updated_at", "listed_at"), self.now)
        puzzle = self.puzzles[uri.id] = Puzzle(
            id=uri.id,
            uri=str(uri),
            author=owner.did,
            owner=owner,
            rev="",
            retracted=True,
            state=State.WITHDRAWN,
            standing=Standing.GOOD,
            event_count=0,
            pending=False,
            ever_published=False,
            objection=Objection.RESTORED if owner.unchecked else None,
            revisions={},
            **times,
        )
        self.session.add(puzzle)
        self._added.append(puzzle)
        return puzzle

    def settle(
        self, puzzle: Puzzle, *, revised: bool = False, order: Order | None = None, witnessed: bool | None = None
    ) -> None:
        """Works the puzzle's state out afresh. `revised` says that it has a new record or new problems.

        `witnessed` says whether the outputs have its published revision, and overrules what is stored.
        """
        before, was_due_at = (puzzle.state, puzzle.reason, puzzle.edition), puzzle.due_at
        was_live, old_edition = puzzle.state is State.PUBLISHED, puzzle.edition
        was_pending = puzzle.pending
        live = was_live if witnessed is None else witnessed
        returning = was_live or (puzzle.state is State.SCHEDULED and puzzle.standing is Standing.NOT_ALLOWED)
        policy = self.site.policy
        owner = puzzle.owner
        # What a backup says of the relay may be out of date, and nothing goes out until the relay is asked again.
        relay_takedown = owner.relay_takedown and not owner.unchecked
        puzzle.standing = standing_of(
            policy, puzzle.author, puzzle.uri, owner.account, relay_takedown, self._is_taken_down(puzzle)
        )
        if (
            (live or was_live)
            and (out := puzzle.published)
            and (policy.needs_approval(puzzle.author) or out.decline_note)
        ):
            # It was approved, or was adopted, or was live when review was turned on.
            out.approved = puzzle.ever_approved = True
            out.decline_note = None

        status = self._status(puzzle, live=live, returning=returning, may_go_out=False)
        decision = self._decide(puzzle, status, order)
        if decision in (Decision.CONFIRMED, Decision.UNCONFIRMED, Decision.ORDERED):
            status = self._status(puzzle, live=live, returning=returning, may_go_out=True)
        if puzzle.latest is None and puzzle.published_cid:
            keep_clue_ids(self.session, puzzle.id, puzzle.author)
        _set_status(puzzle, status)
        if puzzle.objection is Objection.REMOVED and _is_rightly_down(puzzle):
            puzzle.objection = Objection.RESTORED

        # That one output lacks a puzzle is no reason to remove it from another.
        if (puzzle.edition != old_edition and witnessed is not False) or must_be_down(puzzle, self.now):
            self._wanted_since[puzzle.id] = min(was_due_at or self.now, self.now)
        if status.due_at is None or status.due_at != was_due_at:
            puzzle.unconfirmed_since = None
        if decision is Decision.UNCONFIRMED:
            self.add_event(puzzle, "unconfirmed")
        elif decision is Decision.ORDERED:
            puzzle.objection = puzzle.objected_at = None
            self.add_event(puzzle, "unconfirmed", reason="operator")
        changed = before != (puzzle.state, puzzle.reason, puzzle.edition)
        # Anyone can list a live puzzle, and must not learn of an edit that is not out.
        if changed or (revised and not puzzle.edition):
            puzzle.updated_at = self.now
        if revised or changed or puzzle.pending != was_pending:
            what, detail = describe_state(puzzle, was_live=was_live, same_edition=puzzle.edition == old_edition)
            if witnessed and puzzle.edition and puzzle.edition != old_edition:
                what, detail = "adopted", {"cid": puzzle.published_cid}
            self.add_event(puzzle, what, **detail)
            if puzzle.pending and not was_pending and what != "pending":
                self.add_event(puzzle, "pending", cid=puzzle.latest_cid)
        puzzle.ever_published |= puzzle.state is State.PUBLISHED
        held = decision if isinstance(decision, Objection) else None
        if held and not puzzle.held:
            self.add_event(puzzle, "held", reason=held.value)
        puzzle.held = held
        if status.due_at and status.due_at != was_due_at:
            self.changes.earliest_due = min(status.due_at, self.changes.earliest_due or status.due_at)

    def add_event(self, puzzle: Puzzle, what: str, **detail: Any) -> None:
        puzzle.event_count += 1
        puzzle.changed_at = self.now
        event = NewEvent(puzzle.id, puzzle.event_count, self.now, f"puzzle.{what}", detail)
        self.events.append((puzzle, event))
        self._feed.append(for_the_feed(puzzle, event))
        self.changes.events = True

    def file_items(self, items: Iterable[inbox.InboxItem]) -> None:
        self._items |= {(item.author, item.rkey): item for item in items}

    def add_delivery(self, puzzle_id: str, output: str) -> Delivery:
        """Adds a delivery that wants nothing, has nothing, and is not queued."""
        times = dict.fromkeys(("publish_at", "wanted_since", "changed_at"), self.now)
        delivery = Delivery(puzzle_id=puzzle_id, output=output, attempts=0, refused=False, **times)
        self.session.add(delivery)
        return delivery

    def requeue(self, delivery: Delivery) -> None:
        """Puts a delivery in its output's queue, as if it had not failed."""
        if delivery.wanted is None:
            delivery.priority = Priority.TAKEDOWN
        else:
            delivery.priority = Priority.FIRST if delivery.actual is None else Priority.EDIT
        delivery.refused = False
        delivery.retry_at = None
        delivery.error = None
        delivery.changed_at = self.now
        # One is kept as a sign that an earlier attempt may have landed.
        delivery.attempts = min(delivery.attempts, 1)
        self.changes.deliveries = True

    def _queue_delivery(self, delivery: Delivery | None, output: str, puzzle: Puzzle, since: datetime) -> None:
        """Makes an output's delivery ask for what the puzzle now shows."""
        if delivery is None:
            delivery = self.add_delivery(puzzle.id, output)
        elif delivery.wanted == puzzle.edition:
            return
        delivery.wanted = puzzle.edition
        delivery.publish_at = puzzle.listed_at
        delivery.wanted_since = since
        # Even if `actual` agrees: a write that was under way when the worker died may have landed unrecorded.
        self.requeue(delivery)

    def finish(self) -> None:
        """Writes the deliveries and events that follow from the changes."""
        self.changes.new_authors = {puzzle.author: puzzle.rev for puzzle in self._added}
        if self._wanted_since:
            self.session.flush()
            known: dict[str, dict[str, Delivery]] = {puzzle_id: {} for puzzle_id in self._wanted_since}
            for delivery in load_deliveries(self.session, self._wanted_since):
                known[delivery.puzzle_id][delivery.output] = delivery
            # A file that is there before its puzzle's release went out before the database was lost.
            found = {self.puzzles[i].uri for i, outputs in known.items() if any(d.actual for d in outputs.values())}
            for event in self._feed:
                event.first &= event.uri not in found
            for puzzle_id, since in self._wanted_since.items():
                self._queue_deliveries(self.puzzles[puzzle_id], known[puzzle_id], since)
        inbox.file_items(self.session, self._items.values())
        self.changes.inbox = bool(self._items)
        add_events(self.session, [event for _, event in self.events])
        add_to_feed(self.session, self._feed)

    def _queue_deliveries(self, puzzle: Puzzle, known: dict[str, Delivery], since: datetime) -> None:
        outputs = set(known)
        if puzzle.edition:
            # A former output gets only removals, and needs none while the puzzle is up.
            for former in [output for output in known if output.startswith(FORMER)]:
                self.session.delete(known[former])
                outputs.remove(former)
            outputs.update(self.site.outputs)
        elif puzzle.ever_published or puzzle.standing in (Standing.TAKEN_DOWN, Standing.DENIED):
            # A puzzle that was not adopted may have been seen first by a database that has since been lost.
            seen_at = min(puzzle.first_seen_at, puzzle.listed_at)
            outputs.update(name for name, left in self.site.former_outputs.items() if left is None or seen_at <= left)
        for output in outputs:
            self._queue_delivery(known.get(output), output, puzzle, since)

    def _is_taken_down(self, puzzle: Puzzle) -> bool:
        """Asks the store, so that a takedown stops a release even before the leader has applied it."""
        if puzzle.author not in self._authors_looked_up:
            authors = {other.author for other in self.puzzles.values()} - self._authors_looked_up
            self._subjects_down |= subjects_down(self.session, authors)
            self._authors_looked_up |= authors
        return not self._subjects_down.isdisjoint((puzzle.author, puzzle.uri))

    def _status(self, puzzle: Puzzle, *, live: bool, returning: bool, may_go_out: bool) -> Status:
        reviewed = self.site.policy.needs_approval(puzzle.author)
        return lifecycle.settle(
            _summary(puzzle.latest, reviewed),
            None if puzzle.retracted else _summary(puzzle.published, reviewed),
            puzzle.standing,
            self.now,
            live=live,
            may_go_out=may_go_out,
            missing=puzzle.missing_since is not None or puzzle.owner.account is Account.DELETED,
            returning=returning,
        )

    def _decide(self, puzzle: Puzzle, status: Status, order: Order | None) -> Decision | Objection:
        """Gathers the facts for the release rule."""
        due_at = status.due_at
        if due_at is None or due_at > self.now:
            return Decision.WAIT
        record, evidence = _record_key(puzzle), self._evidence
        if record not in self._announcements:
            records = {*map(_record_key, self.puzzles.values()), *self._expected}
            self._announcements = {**dict.fromkeys(records), **inbox.announcements(self.session, records)}
        unsaved, stored = evidence.announcement(record), self._announcements[record]
        # The clock is read again, since the process may have been paused after the transaction began.
        moment, current = this_moment(), (self.site.fingerprint, NOT_VALIDATED)
        facts = Facts(
            due_at=due_at,
            cid=puzzle.latest_cid or "",
            rev=puzzle.rev,
            outdated=any(revision.rules not in current for revision in _in_use(puzzle, status.pending)),
            proof=evidence.proof(puzzle.id, moment),
            announcement=unsaved.merged(stored) if unsaved else stored,
            objection=puzzle.objection,
            outage=evidence.outage(puzzle.author, puzzle.id, moment),
            source_fault=evidence.source_fault,
            unchecked_gap=puzzle.owner.gaps > 0 or evidence.has_gap(puzzle.author),
            held=puzzle.held,
            order=order,
        )
        return decide(facts, self.site.limits, moment.wall)


def standing_of(
    policy: AuthorPolicy, author: str, uri: str, account: Account, relay_takedown: bool, taken_down: bool
) -> Standing:
    return policy.standing(author, uri, Account.INACTIVE if relay_takedown else account, taken_down=taken_down)


def _record_key(puzzle: Puzzle) -> RecordKey:
    return puzzle.author, puzzle.uri.rpartition("/")[2]


def _summary(revision: Revision | None, reviewed: bool) -> RevisionSummary | None:
    if revision is None:
        return None
    # A refusal stands even after review is turned off.
    approved = bool(revision.approved) or not (reviewed or revision.decline_note)
    return RevisionSummary(revision.cid, revision.publish_at, not revision.is_rejected, approved)


def _in_use(puzzle: Puzzle, pending: bool) -> Iterable[Revision]:
    """Returns the latest revision and, if that is rejected or pending, the published one that may take its place."""
    latest = puzzle.latest
    return filter(None, (latest, None if latest and not latest.is_rejected and not pending else puzzle.published))


def _set_status(puzzle: Puzzle, status: Status) -> None:
    puzzle.state = status.state
    puzzle.reason = status.reason
    puzzle.due_at = status.due_at
    puzzle.retracted, puzzle.pending = status.released is None, status.pending
    if status.released:
        puzzle.published_cid = status.released.cid
    elif puzzle.latest is None:
        puzzle.published_cid = None
    for cid in puzzle.revisions.keys() - {puzzle.latest_cid, puzzle.published_cid}:
        del puzzle.revisions[cid]
    live = puzzle.published if status.state is State.PUBLISHED else None
    shown = live or puzzle.latest
    puzzle.edition = live.edition if live else None
    # An edit that breaks publishAt leaves the puzzle on its day, where the operator is warned of it.
    fallback = puzzle.listed_at if shown and puzzle.event_count else puzzle.first_seen_at
    puzzle.listed_at = (shown and shown.publish_at) or fallback
    puzzle.kind = shown.kind if shown else None


def must_be_down(puzzle: Puzzle, now: datetime) -> bool:
    """Says whether a copy that an output may hold has to go. A backup's word for that is not enough."""
    unproved = puzzle.objection in OF_RECOVERY and puzzle.confirmed_at is None
    if puzzle.state is State.WITHDRAWN:
        was_deleted = unproved and puzzle.latest is None and puzzle.standing is Standing.GOOD
        return puzzle.reason != Standing.NOT_ALLOWED and not was_deleted
    return puzzle.state is not State.PUBLISHED and puzzle.listed_at > now and not unproved


def _is_rightly_down(puzzle: Puzzle) -> bool:
    """Says whether it is withdrawn for a reason that explains why no output has it. An unsigned denial does not."""
    if puzzle.reason == lifecycle.DELETED:
        return puzzle.latest is None
    return puzzle.state is State.WITHDRAWN and puzzle.reason != Standing.NOT_ALLOWED


def describe_state(puzzle: Puzzle, *, was_live: bool, same_edition: bool) -> tuple[str, dict[str, Any]]:
    """Returns the name and the fields of the event for a puzzle whose state or record has just changed."""
    # What goes out need not be the latest revision, which may be invalid, or wait for an approval or a proof.
    released = puzzle.state is State.PUBLISHED and not same_edition
    latest, what = puzzle.published if released else puzzle.latest, puzzle.state.value
    detail: dict[str, Any] = {"reason": puzzle.reason} if puzzle.reason else {}
    if latest:
        codes = {problem["code"] for problem in problems_of(latest.problems, latest.decline_note)}
        detail |= {"cid": latest.cid, "problems": sorted(codes)}
        if latest.publish_at:
            detail["publish_at"] = format_datetime(latest.publish_at)
    if was_live and puzzle.state is State.PUBLISHED:
        if not same_edition:
            what = "updated"
        elif latest and latest.is_rejected:
            what = "edit_rejected"
        elif puzzle.pending:
            what = "pending"
        else:
            what = "rechecked" if puzzle.latest_cid == puzzle.published_cid else "edit_waiting"
    elif latest and puzzle.skipped and not was_live:
        what = "skipped"
    return what, detail


def for_the_feed(puzzle: Puzzle, event: NewEvent) -> FeedEvent:
    """Returns an event as the feed gives it. The puzzle must still be as the event left it."""
    return FeedEvent(
        at=event.at,
        type=event.name,
        uri=puzzle.uri,
        live=puzzle.state is State.PUBLISHED,
        cid=puzzle.published_cid if event.name in _OF_THE_LIVE_REVISION else event.detail.get("cid"),
        reason=event.detail.get("reason"),
        first=event.name == "puzzle.published" and not puzzle.ever_published,
        publish_at=puzzle.listed_at if puzzle.edition else puzzle.latest.publish_at if puzzle.latest else None,
    )


def log_event(puzzle: Puzzle, event: NewEvent) -> None:
    write = log.warning if event.name in _WARNINGS else log.debug if event.name == "puzzle.skipped" else log.info
    write(event.name, uri=puzzle.uri, id=puzzle.id, **event.detail)


def add_events(session: Session, events: Sequence[NewEvent]) -> None:
    """Stores events, and removes those that are no longer among their puzzle's last 50."""
    if not events:
        return
    connection = session.connection()
    connection.execute(insert(Event), [event._asdict() for event in events])
    if old := [{"puzzle": e.puzzle_id, "last": e.number - _EVENTS_KEPT} for e in events if e.number > _EVENTS_KEPT]:
        removal = delete(Event).where(Event.puzzle_id == bindparam("puzzle"), Event.number <= bindparam("last"))
        connection.execute(removal, old)


def keep_clue_ids(session: Session, puzzle_id: str, author: str) -> None:
    """Keeps what refuses a reused id. Call it before the puzzle's published revision is erased."""
    (stored,) = stored_clues(session, [puzzle_id])
    if memory := stored.erased():
        insert = upsert(session, DeletedClues).values(puzzle_id=puzzle_id, author=author, memory=memory)
        session.execute(insert.on_conflict_do_update(index_elements=[DeletedClues.puzzle_id], set_={"memory": memory}))


def restart_waits(session: Session, until: datetime) -> None:
    """Clears the time at which each due puzzle began to wait for its author's PDS."""
    waiting = update(Puzzle).where(Puzzle.due_at <= until, Puzzle.unconfirmed_since.is_not(None))
    session.connection().execute(waiting.values(unconfirmed_since=None))
