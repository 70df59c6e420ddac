"""The report of `status` on the whole site: its workers, its counts and its troubles."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVarTuple

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from worker.puzzles.lifecycle import State
from worker.puzzles.names import puzzle_id
from worker.puzzles.release_rule import Objection
from worker.reports.at_risk import Trouble, outlook
from worker.reports.fields import json_fields
from worker.runtime.clock import now
from worker.runtime.errors import SetupError, StoreError
from worker.settings import Settings
from worker.settings.changes import differing, setting_digests
from worker.settings.key_file import read_keys
from worker.store.database import Database
from worker.store.deliveries import of_concern
from worker.store.engines import is_replica
from worker.store.inbox import inbox_size
from worker.store.leadership import is_recent, is_running, recent_heartbeat
from worker.store.models import (
    LATEST_REVISION,
    NOT_VALIDATED,
    PUBLISHED_REVISION,
    Answers,
    Delivery,
    InboxRow,
    Puzzle,
    Revision,
    problems_of,
)
from worker.store.values import Heartbeat, presences, try_writing

SHOWN = 10
Columns = TypeVarTuple("Columns")


@dataclass(frozen=True, slots=True)
class StoreCounts:
    states: dict[State, int]
    inbox: int
    inbox_failing: int
    pending: dict[str, int]
    failing: dict[str, int]


@dataclass(frozen=True, slots=True)
class FirstRows(Generic[*Columns]):
    rows: Sequence[tuple[*Columns]]
    left_out: int


@dataclass(frozen=True, slots=True)
class Overview:
    coming: FirstRows[str, datetime | None, str | None]  # URI, publishAt and title
    rejected: FirstRows[str, list[dict[str, str]], str | None]  # URI, problems and any editor's note
    failing_deliveries: FirstRows[str, str, str | None]  # URI, output and error
    failing_fetches: FirstRows[str, str | None]  # author and error
    removed: FirstRows[str]  # the URIs that have stayed down since a restore
    without_answers: FirstRows[str]  # the URIs that are live, but take no guesses


def stored_subjects(session: Session, subjects: Sequence[str]) -> set[str] | None:
    """Returns those of these DIDs and URIs that name a stored puzzle, or None if no puzzle is stored at all."""
    if session.scalar(select(Puzzle.id).limit(1)) is None:
        return None
    by_author = select(Puzzle.author).where(Puzzle.author.in_(subjects))
    return set(
        session.scalars(by_author.union(select(Puzzle.uri).where(Puzzle.id.in_([puzzle_id(s) for s in subjects]))))
    )


def store_counts(session: Session, outputs: Sequence[str]) -> StoreCounts:
    queued = select(Delivery.output, func.count(), func.count(Delivery.error)).group_by(Delivery.output)
    pending, failing = dict.fromkeys(outputs, 0), dict.fromkeys(outputs, 0)
    states = dict(session.execute(select(Puzzle.state, func.count()).group_by(Puzzle.state)).all())
    for output, count, errors in session.execute(queued.where(Delivery.output.in_(outputs), Delivery.priority >= 0)):
        pending[output], failing[output] = count, errors
    return StoreCounts(dict.fromkeys(State, 0) | states, *inbox_size(session), pending, failing)


def overview(session: Session, outputs: Sequence[str]) -> Overview:
    coming = (
        select(Puzzle.uri, Puzzle.due_at, Revision.title)
        .join(Revision, LATEST_REVISION)
        .where(Puzzle.due_at.is_not(None))
        .order_by(Puzzle.due_at)
    )
    rejected = (
        select(Puzzle.uri, Revision.problems, Revision.decline_note)
        .join(Revision, LATEST_REVISION)
        .where(Puzzle.state.in_((State.REJECTED, State.PUBLISHED)), ~Puzzle.skipped)
        .where(~Revision.valid | Revision.decline_note.is_not(None))
        .order_by(Puzzle.changed_at.desc())
    )
    deliveries = (
        select(Puzzle.uri, Delivery.output, Delivery.error)
        .join(Delivery, Delivery.puzzle_id == Puzzle.id)
        .where(of_concern(outputs), Delivery.priority >= 0, Delivery.error.is_not(None))
        .order_by(Delivery.priority, Delivery.publish_at.desc())
    )
    fetches = select(InboxRow.author, InboxRow.error).where(InboxRow.error.is_not(None)).distinct()
    removed = select(Puzzle.uri).where(Puzzle.due_at.is_not(None), Puzzle.objection == Objection.REMOVED)
    adopted = select(Puzzle.uri).join(Revision, PUBLISHED_REVISION).where(Revision.rules == NOT_VALIDATED)
    without_answers = adopted.outerjoin(Answers).where(Puzzle.edition.is_not(None), Answers.cid.is_(None))
    return Overview(
        _first_rows(session, coming),
        _first_rows(session, rejected),
        _first_rows(session, deliveries),
        _first_rows(session, fetches),
        _first_rows(session, removed),
        _first_rows(session, without_answers),
    )


def _first_rows(session: Session, query: Select[*Columns]) -> FirstRows[*Columns]:
    rows = session.execute(query.limit(SHOWN)).all()
    count = select(func.count()).select_from(query.order_by(None).subquery())
    return FirstRows(rows, max((session.scalar(count) or 0) - SHOWN, 0) if len(rows) == SHOWN else 0)


async def site_status(database: Database, settings: Settings) -> dict[str, Any]:
    heartbeat, moment = await database.read(recent_heartbeat), now()
    found, lists = await database.read(store_counts, settings.outputs), await database.read(overview, settings.outputs)
    ahead = await database.read(outlook, settings.policy, moment, beyond_window=True)
    upcoming = [trouble for trouble in ahead.at_risk if trouble.publish_at > moment] + ahead.later
    # Each has rows of its own, so that today's trouble cannot hide tomorrow's.
    troubles = ahead.missed[:SHOWN] + upcoming[:SHOWN]
    return {
        "running": await database.read(is_running),
        **json_fields(storeError=None if heartbeat else await why_unwritable(database)),
        **(heartbeat.model_dump(by_alias=True, exclude={"at", "worker"}) if heartbeat else {}),
        "workers": await running_workers(database, settings, heartbeat),
        "atRisk": len(ahead.at_risk),
        "atRiskLater": len(ahead.later),
        "missed": len(ahead.missed),
        "trouble": [_trouble(trouble) | {"missed": trouble.publish_at <= moment} for trouble in troubles],
        "puzzles": {state.value: count for state, count in found.states.items()},
        "inbox": found.inbox,
        "pendingDeliveries": found.pending,
        "overdueSeconds": round(ahead.overdue),
        "coming": [json_fields(uri=uri, publishAt=at, title=title) for uri, at, title in lists.coming.rows],
        "rejected": [
            {"uri": uri, "problems": sorted({p["code"] for p in problems_of(found, note) if p["severity"] == "error"})}
            for uri, found, note in lists.rejected.rows
        ],
        "failingDeliveries": [
            json_fields(uri=uri, output=output, error=error) for uri, output, error in lists.failing_deliveries.rows
        ],
        "failingFetches": [json_fields(author=author, error=error) for author, error in lists.failing_fetches.rows],
        "removed": [{"uri": uri} for (uri,) in lists.removed.rows],
        "withoutAnswers": [{"uri": uri} for (uri,) in lists.without_answers.rows],
        "leftOut": {
            "trouble": len(ahead.missed) + len(upcoming) - len(troubles),
            "coming": lists.coming.left_out,
            "rejected": lists.rejected.left_out,
            "failingDeliveries": lists.failing_deliveries.left_out,
            "failingFetches": lists.failing_fetches.left_out,
            "removed": lists.removed.left_out,
            "withoutAnswers": lists.without_answers.left_out,
        },
    }


def _trouble(trouble: Trouble) -> dict[str, Any]:
    return json_fields(
        uri=trouble.uri,
        publishAt=trouble.publish_at,
        title=trouble.title,
        state=trouble.state.value,
        reason=trouble.reason,
        problems=trouble.errors,
    )


async def why_unwritable(database: Database) -> str | None:
    """Tries a write. A worker that cannot write cannot say so in the database."""
    try:
        if not await database.read(is_replica):
            await database.write(try_writing)
    except StoreError as error:
        return str(error)
    return None


async def running_workers(database: Database, settings: Settings, heartbeat: Heartbeat | None) -> list[dict[str, Any]]:
    """Describes each running worker. The leader comes first."""
    leader = heartbeat.worker if heartbeat else None
    others = [p for p in await database.read(presences) if is_recent(p.at) and not (leader and p.id == leader.id)]
    digests, keys = setting_digests(settings), None
    # Whoever runs `status` need not be allowed to read the keys.
    with suppress(SetupError):
        keys = read_keys(settings.key_file)
    return [
        worker.model_dump(include={"host", "pid", "role", "release"})
        | {
            "leader": worker is leader,
            "otherSettings": differing(digests, worker.settings) + ["keys"] * bool(keys and keys.kids != worker.kids),
        }
        for worker in ([leader] if leader else []) + sorted(others, key=lambda worker: (worker.host, worker.pid))
    ]
