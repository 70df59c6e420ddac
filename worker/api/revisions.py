"""Loads a puzzle's live or latest revision in the two shapes that the routes use."""

from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from pydantic_core import to_json

from worker.api.compute import SMALL_BYTES, compute
from worker.api.xrpc import XrpcError, answers_unavailable
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.verdict import digest
from worker.reports.fields import json_fields
from worker.runtime.batching import Batcher
from worker.runtime.errors import StoreBusy
from worker.store.catalogue import PublicForm, StoredKey, Which, public_forms, stored_keys
from worker.store.database import Database

T = TypeVar("T")
MAX_WAITING = 256
_BATCH = 16  # each can be a megabyte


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


class Revisions:
    """Loads live revisions, or latest ones. Those that are asked for together share a query."""

    def __init__(self, database: Database, which: Which) -> None:
        self._which = which
        self._forms: Batcher[str, PublicForm | None] = Batcher(
            lambda ids: database.read(public_forms, which, ids), _BATCH
        )
        self._keys: Batcher[str, StoredKey | None] = Batcher(lambda ids: database.read(stored_keys, which, ids), _BATCH)

    async def page(self, puzzle_id: str) -> Page | None:
        form = await _load(self._forms, puzzle_id)
        if form is None:
            return None
        self._refuse_if_invalid(form.valid)
        fields = json_fields(uri=form.uri, id=puzzle_id, cid=form.cid, publishAt=form.publish_at, ipuz=form.text)
        body = to_json(fields | json_fields(hasFinalAnswer=form.has_final_answer))
        return Page(form.cid, body, digest(body))

    async def playable(self, puzzle_id: str) -> Playable | None:
        key = await _load(self._keys, puzzle_id)
        if key is None:
            return None
        self._refuse_if_invalid(key.valid)
        if key.text is None:
            return Playable(key.cid, None)
        return await compute(partial(_playable, key.cid, key.text), len(key.text))

    def _refuse_if_invalid(self, valid: bool) -> None:
        # A live revision stays playable even if a later release finds errors in it.
        if self._which == "latest" and not valid:
            raise XrpcError(400, "PuzzleInvalid", "The latest revision has errors; getStatus lists them.")


async def _load(batcher: Batcher[str, T], puzzle_id: str) -> T:
    if batcher.backlog >= MAX_WAITING:
        raise StoreBusy(f"over the limit of {MAX_WAITING} puzzles that wait to be loaded")
    return await batcher.submit(puzzle_id)


def _playable(cid: str, key: str) -> Playable:
    matcher = Matcher(AnswerKey.loads(key))
    if len(key) > SMALL_BYTES:
        matcher.prepare()  # here it runs on a thread, and later it would hold up the loop
    return Playable(cid, matcher, len(key), matcher.memory_bound)
