"""Where the outputs are, where they once were, and which of them a restored or rebuilt database has yet to read."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal

from pydantic import AwareDatetime, BaseModel
from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import Session, aliased

from worker.puzzles.verdict import digest
from worker.store.deliveries import FORMER, Priority, has_any_copy
from worker.store.feed import new_mark
from worker.store.models import Delivery, NamedValue, Puzzle
from worker.store.values import LAST_TAKEDOWN, JsonValue

Kind = Literal["directory", "pds"]
_PLACE = "place/"


class Place(BaseModel, frozen=True):
    """A folder, or an account on a PDS."""

    kind: Kind
    address: str  # the folder's real path, or the PDS's URL
    login: str | None = None
    did: str | None = None  # None until the login has worked

    @property
    def former_name(self) -> str:
        # Authors see an output's name, and must not see the operator's paths.
        return f"{FORMER}{self.kind}-{digest(self.did or self.address)[:8]}"

    def may_be(self, other: "Place") -> bool:
        same_account = self.did == other.did or None in (self.did, other.did)
        return same_account and (self.address, self.login) == (other.address, other.login)


class UsedPlace(BaseModel, frozen=True):
    """A place that may hold puzzles of the site."""

    place: Place
    in_use: bool
    since: AwareDatetime
    forgotten: bool = False  # the operator has said that it is gone


class Outputs(BaseModel):
    """Only the leader and `restore` write this."""

    places: dict[Kind, Place] = {}
    unread: set[Kind] = set()  # no audit has listed these whole since they, or the database, were new or restored
    recovery: Literal["restored", "rebuilt", "new"] | None = None  # until the leader has first looked at the outputs
    recovered_at: AwareDatetime | None = None  # when it did so, unless the site was new


OUTPUTS = JsonValue("outputs", Outputs)


def load_outputs(session: Session) -> Outputs:
    return OUTPUTS.load(session) or Outputs()


def is_new(session: Session) -> bool:
    """Says whether no leader has used this database, and no backup has been restored to it."""
    return OUTPUTS.load(session) is None and not session.scalar(select(select(Puzzle.id).exists()))


def use_places(session: Session, places: Mapping[Kind, Place | None], now: datetime) -> Outputs:
    """Stores where these outputs are now. One that has moved or is off leaves a former output behind."""
    outputs = load_outputs(session)
    if is_new(session):
        # Only the takedown file can have told an empty database of places.
        outputs.recovery = "rebuilt" if used_places(session) else "new"
    for kind, place in places.items():
        old = outputs.places.pop(kind, None)
        if old and place and old.may_be(place):
            place = place if place.did else old
        elif old:
            _leave(session, old, now)
        if place is None:
            continue
        outputs.places[kind] = place
        if place != old:
            _remember(session, place, now, in_use=True)
        for used in used_places(session):
            if _is_the_same(used.place, place):
                _take_back(session, used.place)
        if place != old and not has_any_copy(session, kind):
            outputs.unread.add(kind)
    known = [used.place.former_name for used in used_places(session) if not used.forgotten]
    session.connection().execute(
        delete(Delivery).where(Delivery.output.startswith(FORMER), Delivery.output.not_in(known))
    )
    OUTPUTS.save(session, outputs)
    return outputs


def mark_read(session: Session, kind: Kind) -> None:
    if outputs := OUTPUTS.load(session):
        OUTPUTS.save(session, outputs.model_copy(update={"unread": outputs.unread - {kind}}))


def is_restoring(session: Session) -> bool:
    """Says whether the database is from a backup that has not been compared with an output yet."""
    return load_outputs(session).recovery == "restored"


def used_places(session: Session) -> list[UsedPlace]:
    stored = session.scalars(select(NamedValue.value).where(NamedValue.name.startswith(_PLACE)))
    return list(map(UsedPlace.model_validate_json, stored))


def save_used_places(session: Session, places: Iterable[UsedPlace]) -> None:
    for used in places:
        JsonValue(_PLACE + used.place.former_name, UsedPlace).save(session, used)


def is_used(session: Session, place: Place) -> bool:
    return any(used.place.former_name == place.former_name for used in used_places(session))


def former_places(session: Session) -> list[UsedPlace]:
    current = load_outputs(session).places.values()
    kept = (used for used in used_places(session) if not used.forgotten)
    return [used for used in kept if not any(_is_the_same(used.place, place) for place in current)]


def forget_place(session: Session, place: Place, now: datetime) -> None:
    """Stops the removals from a former output."""
    save_used_places(session, [UsedPlace(place=place, in_use=False, since=now, forgotten=True)])
    session.connection().execute(delete(Delivery).where(Delivery.output == place.former_name))
    LAST_TAKEDOWN.save(session, new_mark())


def forget_folders(session: Session) -> None:
    """Forgets a backup's folders, which may be another machine's, or those of a site that is still running."""
    session.connection().execute(delete(NamedValue).where(NamedValue.name.startswith(f"{_PLACE}{FORMER}directory")))


def _is_the_same(used: Place, current: Place) -> bool:
    return used.former_name == current.former_name or used.may_be(current)


def _take_back(session: Session, place: Place) -> None:
    """Hands the removals that a former output still needs to the output that it has become again."""
    its, other = Delivery.output == place.former_name, aliased(Delivery)
    has_its_own = exists().where(other.puzzle_id == Delivery.puzzle_id, other.output == place.kind)
    handing = update(Delivery).where(its, Delivery.priority.is_not(None), ~has_its_own)
    session.connection().execute(handing.values(output=place.kind, retry_at=None, error=None))
    session.connection().execute(delete(Delivery).where(its))


def _remember(session: Session, place: Place, now: datetime, *, in_use: bool) -> None:
    # An account that was never logged in to holds nothing.
    if place.kind == "directory" or place.did:
        save_used_places(session, [UsedPlace(place=place, in_use=in_use, since=now)])
        LAST_TAKEDOWN.save(session, new_mark())  # which has each worker add it to its takedown file


def _leave(session: Session, place: Place, now: datetime) -> None:
    """Forgets what an output holds, but hands the removals that it still needs to the former output."""
    _remember(session, place, now, in_use=False)
    its = Delivery.output == place.kind
    if place.kind == "directory" or place.did:
        is_down = select(Puzzle).where(Puzzle.id == Delivery.puzzle_id, Puzzle.edition.is_(None)).exists()
        may_be_there = Delivery.actual.is_not(None) | Delivery.priority.is_not(None)
        handing = update(Delivery).where(its, is_down, may_be_there).values(output=place.former_name)
        session.connection().execute(handing.values(wanted=None, priority=Priority.TAKEDOWN, refused=False))
    session.connection().execute(delete(Delivery).where(its))
