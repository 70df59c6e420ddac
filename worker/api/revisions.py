"""Loads a puzzle's live or latest revision in the two shapes that the routes use."""

from dataclasses import dataclass
from functools import partial

from pydantic_core import to_json

from worker.api.compute import compute
from worker.api.xrpc import XrpcError, answers_unavailable
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.verdict import digest
from worker.reports.fields import json_fields
from worker.store.catalogue import Which, public_form, stored_key
from worker.store.database import Database


@dataclass(frozen=True, slots=True)
class Page:
    """The reply of `getPuzzle`, ready to send."""

    cid: str
    body: bytes
    etag: str

    @property
    def weight(self) -> int:
        return len(self.body)

    def with_field(self, name: str, value: object) -> "Page":
        """Returns the page with one more field, without parsing it again."""
        body = self.body.removesuffix(b"}") + b"," + to_json({name: value}).removeprefix(b"{")
        return Page(self.cid, body, digest(body))


@dataclass(frozen=True, slots=True)
class Playable:
    cid: str
    loaded: Matcher | None  # None until an adopted puzzle's record is fetched
    key_size: int = 0
    weight: int = 0

    @property
    def matcher(self) -> Matcher:
        if self.loaded is None:
            raise answers_unavailable()
        return self.loaded


async def load_page(database: Database, which: Which, puzzle_id: str) -> Page | None:
    form = await database.read(public_form, puzzle_id, which)
    if form is None:
        return None
    _refuse_if_invalid(which, form.valid)
    fields = json_fields(uri=form.uri, id=puzzle_id, cid=form.cid, publishAt=form.publish_at, ipuz=form.text)
    body = to_json(fields | json_fields(hasFinalAnswer=form.has_final_answer))
    return Page(form.cid, body, digest(body))


async def load_playable(database: Database, which: Which, puzzle_id: str) -> Playable | None:
    key = await database.read(stored_key, puzzle_id, which)
    if key is None:
        return None
    _refuse_if_invalid(which, key.valid)
    if key.text is None:
        return Playable(key.cid, None)
    return await compute(partial(_playable, key.cid, key.text), len(key.text))


def _playable(cid: str, key: str) -> Playable:
    matcher = Matcher(AnswerKey.loads(key))
    matcher.prepare()
    return Playable(cid, matcher, len(key), matcher.memory_bound)


def _refuse_if_invalid(which: Which, valid: bool) -> None:
    # A live revision stays playable even if a later release finds errors in it.
    if which == "latest" and not valid:
        raise XrpcError(400, "PuzzleInvalid", "The latest revision has errors; getStatus lists them.")
