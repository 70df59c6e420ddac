"""The routes behind the site's editor."""

import asyncio
from functools import partial

from aiohttp import web

from worker.api import inputs
from worker.api.auth import Callers
from worker.api.xrpc import Access, Route, XrpcError, not_found, procedure, query, read_body, read_query, reply
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.authors import Standing
from worker.puzzles.clue_memory import NOTHING_PUBLISHED, StoredClues
from worker.puzzles.names import RecordUri, puzzle_id
from worker.puzzles.record import read_record
from worker.puzzles.verdict import Rules, validate_document
from worker.reports.fields import json_fields
from worker.reports.puzzle import diagnose, puzzle_details, puzzle_status
from worker.runtime.clock import now
from worker.runtime.offload import compute, off_the_loop
from worker.settings import Settings
from worker.store.catalogue import stored_record
from worker.store.database import Database
from worker.store.puzzles import stored_clues

_DRAFT_BYTES = 4_000_000


class Editing:
    def __init__(self, database: Database, callers: Callers, settings: Settings, rules: Rules) -> None:
        self._database = database
        self._callers = callers
        self._settings = settings
        self._rules = rules
        # Previews queue behind each other, so that many cannot get ahead of a record.
        self._previewing = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            procedure("validatePuzzle", self.validate_puzzle),
            query("getStatus", self.get_status, Access.OWNER),
            query("getFullForm", self.get_full_form, Access.OWNER),
        ]

    async def validate_puzzle(self, request: web.BaseRequest) -> web.Response:
        draft = await read_body(request, inputs.Draft, _DRAFT_BYTES)
        known = await self._database.read(stored_clues, [puzzle_id(draft.uri)]) if draft.uri else [NOTHING_PUBLISHED]
        size = len(draft.ipuz) + sum(map(len, draft.guesses))
        async with self._previewing:
            return reply(await off_the_loop(partial(_preview, draft, known[0], self._rules), size))

    async def get_status(self, request: web.BaseRequest) -> web.Response:
        caller = await self._callers.identify(request)
        uri = RecordUri.parse(read_query(request, inputs.Named).uri)
        if not caller.may_see(uri.author):
            raise not_found()
        details = await self._database.read(puzzle_details, uri, self._settings.outputs)
        allowed = self._settings.policy.allows(uri.author)
        if details.puzzle is None:
            if allowed:
                raise not_found()
            raise not_found("Its author is not allowed to publish.", Standing.NOT_ALLOWED.value)
        if caller.author:
            # An output's error names the operator's folders and hosts.
            for delivery in details.deliveries:
                delivery.error = delivery.error and "the site's operator can see why"
        found = diagnose(uri, details, self._settings, now())
        diagnosis = json_fields(diagnosis=found.code, why=found.why, advice=found.advice, authorAllowed=allowed)
        return reply(puzzle_status(details, with_notes=caller.author is None) | diagnosis, headers=caller.reply_headers)

    async def get_full_form(self, request: web.BaseRequest) -> web.Response:
        caller = await self._callers.identify(request)
        asked = read_query(request, inputs.FullForm)
        uri = RecordUri.parse(asked.uri)
        if not caller.may_see(uri.author):
            raise not_found()
        stored = await self._database.read(stored_record, uri.id, asked.revision)
        if stored is None:
            raise not_found()
        raw = stored.raw or b""
        read = partial(read_record, raw, uri.author, stored.first_seen_at, self._rules.keys, stored.default_publish_at)
        record = await compute(read, len(raw))
        if record.text is None:
            raise XrpcError(400, "FullFormUnavailable", "The record's text cannot be read; getStatus says why.")
        body = json_fields(ipuz=record.text, cid=stored.cid, publishAt=record.publish_at)
        return reply(body, headers=caller.reply_headers)


def _preview(draft: inputs.Draft, published: StoredClues, rules: Rules) -> dict[str, object]:
    verdict = validate_document(draft.ipuz, draft.publish_at or now(), rules, published)
    body: dict[str, object] = {"valid": verdict.valid, "problems": [p.to_json() for p in verdict.problems]}
    if verdict.valid and verdict.content:
        matcher = Matcher(AnswerKey.loads(verdict.content.answer_key))
        results = [matcher.guess(guess, draft.clue_id) for guess in draft.guesses]
        body |= {"public": verdict.content.public_form, "results": results}
    return body
