"""Reads an author's record: when it is due, and the full form that it carries."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import SequenceMatcher
from typing import Any

import libipld

from worker.ipuz import Problem
from worker.puzzles.sealing import KeyRing, SealError
from worker.puzzles.times import parse_datetime

COLLECTION = "us.puzzling.puzzle"
DRAFT_TIME = datetime(3000, 1, 1, tzinfo=UTC)
OLDER_FORMAT = "record-older-format"
MAX_RECORD_BYTES = 1_000_000


@dataclass(frozen=True, slots=True)
class Record:
    problems: tuple[Problem, ...]
    publish_at: datetime | None = None
    text: str | None = None
    kid: str | None = None  # of the key that opened it; None for a plain record


class _Unusable(Exception):
    def __init__(self, code: str, path: str, message: str) -> None:
        self.problem = Problem("error", code, path, message)


def read_record(
    raw: bytes, author: str, first_seen: datetime, keys: KeyRing, default_publish_at: datetime | None = None
) -> Record:
    """Reads a record. Without `publishAt` it is dated `default_publish_at`, or else when it was created."""
    try:
        fields = _decode(raw)
    except _Unusable as unusable:
        return Record((unusable.problem,))
    problems: list[Problem] = []
    publish_at = text = kid = None
    try:
        publish_at = _publish_at(fields, first_seen, default_publish_at)
    except _Unusable as unusable:
        problems.append(unusable.problem)
    try:
        text, kid = _full_form(fields, author, keys)
    except _Unusable as unusable:
        # The older format has rules of its own, so nothing else is held against it.
        problems = [unusable.problem] if unusable.problem.code == OLDER_FORMAT else [*problems, unusable.problem]
    return Record(tuple(problems), publish_at, text, kid)


def publish_time(fields: dict[str, Any], now: datetime) -> datetime | None:
    """Returns when a record is due, as far as its own fields tell, or None if a site would refuse its time."""
    try:
        return _publish_at(fields, now, None)
    except _Unusable:
        return None


def next_default_publish_at(publish_at: datetime | None, default: datetime | None, now: datetime) -> datetime | None:
    """Returns the date for a puzzle's next record if that has no `publishAt`, given the values of its last record.

    An editor publishes a draft or a scheduled puzzle at once by leaving `publishAt` out, and keeps its `createdAt`.
    The puzzle is then dated now, and keeps that date through later edits.
    """
    if publish_at and (default or publish_at > now):
        return min(publish_at, now)
    return default


def _decode(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_RECORD_BYTES:
        raise _Unusable("record-too-large", "", f"The record limit is {MAX_RECORD_BYTES:,} bytes. Shorten it.")
    try:
        fields = libipld.decode_dag_cbor(raw)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise _Unusable(
            "record-unreadable", "", "The record is malformed or nested too deeply. Put the puzzle in it as JSON text."
        )
    return fields


def _publish_at(fields: dict[str, Any], first_seen: datetime, default: datetime | None) -> datetime:
    if "publishAt" in fields:
        try:
            moment = parse_datetime(fields["publishAt"])
        except ValueError as error:
            raise _Unusable("record-publish-at", "/publishAt", f"`publishAt` {error}.") from None
        # An eastern offset must not turn the year 3000, as written, into 2999.
        return max(moment, DRAFT_TIME) if int(fields["publishAt"][:4]) >= DRAFT_TIME.year else moment
    if any(map(_resembles_publish_at, fields)):
        raise _Unusable(
            "record-publish-at-misspelt",
            "/publishAt",
            "A field is spelt nearly like `publishAt`, and without `publishAt` the puzzle would go out now. Rename it.",
        )
    if default:
        return default
    try:
        return min(parse_datetime(fields.get("createdAt")), first_seen)
    except ValueError:
        return first_seen


def _resembles_publish_at(name: str) -> bool:
    letters = re.sub("[^a-z]", "", name[:40].lower())
    if letters.startswith("publish"):
        return not letters.startswith("publisher")
    return 6 <= len(letters) <= 12 and SequenceMatcher(None, letters, "publishat").ratio() >= 0.8


def _full_form(fields: dict[str, Any], author: str, keys: KeyRing) -> tuple[str, str | None]:
    match fields.get("ipuz"), fields.get("sealed"):
        case None, None:
            raise _Unusable(OLDER_FORMAT, "", "The record has neither `ipuz` nor `sealed`. Add one to publish it here.")
        case str(text), None:
            return text, None
        case dict(nested), None:
            try:
                return json.dumps(nested, ensure_ascii=False, separators=(",", ":")), None
            except (TypeError, RecursionError):
                raise _Unusable(
                    "record-ipuz", "/ipuz", "`ipuz` holds bytes, links or too many levels. Write it as JSON text."
                ) from None
        case _, None:
            raise _Unusable("record-ipuz", "/ipuz", "`ipuz` must be the full form as JSON text.")
        case None, token:
            try:
                opened = keys.open(token if isinstance(token, str) else "", author)
            except SealError as error:
                raise _Unusable(error.code, "/sealed", str(error)) from None
            return opened.text, opened.kid
    raise _Unusable("record-both-forms", "/ipuz", "The record has both `ipuz` and `sealed`. Remove `ipuz`.")
