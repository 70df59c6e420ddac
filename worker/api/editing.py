"""The routes behind the site's editor."""

import asyncio
from functools import partial

from aiohttp import web

from worker.api import inputs
from worker.api.compute import compute
from worker.api.xrpc import Route, XrpcError, not_found, procedure, query, read_body, read_query, reply
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.clue_ids import NOTHING_REMEMBERED
from worker.puzzles.names import RecordUri, puzzle_id
from worker.puzzles.record import read_record
from worker.puzzles.verdict import Rules, validate_document
from worker.reports.fields import json_fields
from worker.reports.puzzle_status import puzzle_status
from worker.runtime.clock import now
from worker.runtime.offload import off_the_loop
from worker.store.catalogue import latest_record
from worker.store.database import Database
from worker.store.puzzles import stored_states
from worker.store.reports import puzzle_details

_DRAFT_BYTES = 4_000_000


class Editing:
    def __init__(self, database: Database, rules: Rules, outputs: tuple[str, ...]) -> None:
        self._database, self._rules, self._outputs = database, rules, outputs
        # Previews queue behind each other, so that many cannot get ahead of a record.
        self._previewing = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            procedure("validatePuzzle", self.validate_puzzle),
            query("getStatus", self.get_status),
            query("getFullForm", self.get_full_form),
        ]

    async def validate_puzzle(self, request: web.Request) -> web.Response:
        draft = await read_body(request, inputs.Draft, _DRAFT_BYTES)
        known = await self._database.read(stored_states, [puzzle_id(draft.uri)]) if draft.uri else []
        memory = next((state.clue_memory for state in known if state), NOTHING_REMEMBERED)
        size = len(draft.ipuz) + sum(map(len, draft.guesses))
        async with self._previewing:
            return reply(await off_the_loop(partial(_preview, draft, memory, self._rules), size))

    async def get_status(self, request: web.Request) -> web.Response:
        uri = RecordUri.parse(read_query(request, inputs.Named).uri)
        status = puzzle_status(await self._database.read(puzzle_details, uri, self._outputs))
        if not status:
            raise not_found()
        return reply(status)

    async def get_full_form(self, request: web.Request) -> web.Response:
        uri = RecordUri.parse(read_query(request, inputs.Named).uri)
        latest = await self._database.read(latest_record, uri.id)
        if latest is None:
            raise not_found()
        raw = latest.raw or b""
        read = partial(read_record, raw, uri.author, latest.first_seen_at, self._rules.keys, latest.default_publish_at)
        record = await compute(read, len(raw))
        if record.text is None:
            raise XrpcError(400, "FullFormUnavailable", "The record's text cannot be read; getStatus says why.")
        return reply(json_fields(ipuz=record.text, cid=latest.cid, publishAt=record.publish_at))


def _preview(draft: inputs.Draft, clue_memory: str, rules: Rules) -> dict[str, object]:
    verdict = validate_document(draft.ipuz, draft.publish_at or now(), rules, clue_memory)
    body: dict[str, object] = {"valid": verdict.valid, "problems": [p.to_json() for p in verdict.problems]}
    if verdict.valid and verdict.content:
        matcher = Matcher(AnswerKey.loads(verdict.content.answer_key))
        body |= {"public": verdict.content.public_form, "results": [matcher.guess(guess) for guess in draft.guesses]}
    return body
