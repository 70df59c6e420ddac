"""Stores the presence of each worker that does not lead. The leader's is in its heartbeat."""

from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.store.models import Note
from worker.store.notes import Presence, TypedNote

_PREFIX = "worker/"


def save_presence(session: Session, presence: Presence) -> None:
    TypedNote(_PREFIX + presence.id, Presence).save(session, presence)


def remove_presence(session: Session, worker_id: str) -> None:
    session.execute(delete(Note).where(Note.name == _PREFIX + worker_id))


def presences(session: Session) -> list[Presence]:
    names = session.scalars(select(Note.name).where(Note.name.startswith(_PREFIX))).all()
    return [presence for name in names if (presence := TypedNote(name, Presence).load(session))]


def forget_dead_workers(session: Session, silent_since: datetime) -> None:
    for presence in presences(session):
        if presence.at < silent_since:
            remove_presence(session, presence.id)
