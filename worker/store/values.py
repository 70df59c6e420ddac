"""Single values that outlast a restart, each worker's sign of life, and the sealing keys that the store has seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from worker.puzzles.authors import AuthorPolicy
from worker.store.engines import upsert
from worker.store.models import NamedValue, Revision, SealingKey

Value = TypeVar("Value", bound=BaseModel)
_PREFIX = "worker/"


class Cursor(BaseModel):
    """How far the source has been read."""

    stream: tuple[str, str, str]  # the source's kind, its URL and the collection
    cursor: int | None
    sequence: int | None = None  # Jetstream's own number for the event whose time is `cursor`
    saved_at: datetime | None = None


class AuthorLists(BaseModel):
    """The `[authors]` lists that the last leader followed."""

    policy: AuthorPolicy


class Presence(BaseModel):
    """Who one worker is, and what it runs on."""

    id: str
    at: datetime
    host: str
    pid: int
    role: str
    release: str
    settings: dict[str, str]  # a digest of each setting, by name
    kids: list[str]


class Heartbeat(BaseModel):
    """The leader's sign of life, by which commands see it from any machine."""

    at: datetime
    worker: Presence
    parts: dict[str, dict[str, str]]
    source_lag: float = Field(alias="sourceLagSeconds")
    source_silence: int = Field(alias="sourceSilentSeconds")


@dataclass(frozen=True, slots=True)
class TextValue:
    name: str

    def load(self, session: Session) -> str | None:
        return session.scalar(select(NamedValue.value).where(NamedValue.name == self.name))

    def save(self, session: Session, value: str) -> None:
        insert = upsert(session, NamedValue).values(name=self.name, value=value)
        session.execute(insert.on_conflict_do_update(index_elements=[NamedValue.name], set_={"value": value}))


@dataclass(frozen=True, slots=True)
class JsonValue(Generic[Value]):
    name: str
    shape: type[Value]

    def load(self, session: Session) -> Value | None:
        try:
            return self.shape.model_validate_json(TextValue(self.name).load(session) or "")
        except ValidationError:
            return None

    def save(self, session: Session, value: Value | None) -> None:
        TextValue(self.name).save(session, value.model_dump_json(by_alias=True) if value else "")


CURSOR = JsonValue("cursor", Cursor)
HEARTBEAT = JsonValue("pulse", Heartbeat)
LAST_TAKEDOWN = TextValue("takedown")  # changes with the takedowns, to tell each worker's cache and takedown file
AUTHOR_LISTS = JsonValue("authors", AuthorLists)
LOGIN = TextValue("login")  # the tokens for the site's PDS
WEBHOOK = TextValue("webhook")  # the number of the last event that the site has taken
POLICY = TextValue("policy")  # a digest of the [authors] settings that the stored puzzles follow


def try_writing(session: Session) -> None:
    """Makes a write that reaches the disk, but changes nothing."""
    TextValue("trial").save(session, "")
    session.execute(delete(NamedValue).where(NamedValue.name == "trial"))


def known_kids(session: Session) -> dict[str, bool]:
    """Returns each key that a worker has held, and whether a stored record needs it."""
    needed = select(Revision.kid).where(Revision.kid == SealingKey.kid).exists()
    return {kid: bool(is_needed) for kid, is_needed in session.execute(select(SealingKey.kid, needed))}


def add_kids(session: Session, kids: Sequence[str]) -> None:
    session.execute(upsert(session, SealingKey).on_conflict_do_nothing(), [{"kid": kid} for kid in kids])


def save_presence(session: Session, presence: Presence) -> None:
    JsonValue(_PREFIX + presence.id, Presence).save(session, presence)


def remove_presence(session: Session, worker_id: str) -> None:
    session.execute(delete(NamedValue).where(NamedValue.name == _PREFIX + worker_id))


def presences(session: Session) -> list[Presence]:
    names = session.scalars(select(NamedValue.name).where(NamedValue.name.startswith(_PREFIX))).all()
    return [presence for name in names if (presence := JsonValue(name, Presence).load(session))]


def forget_dead_workers(session: Session, silent_since: datetime) -> None:
    for presence in presences(session):
        if presence.at < silent_since:
            remove_presence(session, presence.id)
