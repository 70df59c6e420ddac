"""The routes behind the site's editor."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from worker.api import inputs
from worker.api.xrpc import Tokens, XrpcError, not_found, read_body, read_query, reply
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.clue_ids import NOTHING_REMEMBERED
from worker.puzzles.names import RecordUri, puzzle_id
from worker.puzzles.record import read_record
from worker.puzzles.verdict import Rules, validate_document
from worker.runtime.clock import now
from worker.runtime.offload import off_the_loop
from worker.store.catalogue import latest_record
from worker.store.database import Database
from worker.store.findings import bases
from worker.store.reports import present, story

_DRAFT_BYTES = 4_000_000


class Editing:
    def __init__(self, database: Database, tokens: Tokens, rules: Rules, outputs: tuple[str, ...]) -> None:
        self._database, self._tokens, self._rules, self._outputs = database, tokens, rules, outputs
        # Previews queue behind each other, so that many cannot get ahead of a record.
        self._previewing = asyncio.Lock()

    async def validate_puzzle(self, request: Request) -> Response:
        self._tokens.require(request)
        draft = await read_body(request, inputs.Draft, _DRAFT_BYTES)
        known = await bases(self._database, [puzzle_id(draft.uri)]) if draft.uri else {}
        memory = next((basis.clue_memory for basis in known.values()), NOTHING_REMEMBERED)
        size = len(draft.ipuz) + sum(map(len, draft.guesses))
        async with self._previewing:
            return reply(await off_the_loop(partial(_preview, draft, memory, self._rules), size))

    async def get_status(self, request: Request) -> Response:
        self._tokens.require(request)
        uri = RecordUri.parse(read_query(request, inputs.Named).uri)
        status = (await story(self._database, uri, self._outputs)).status()
        if not status:
            raise not_found()
        return reply(status)

    async def get_full_form(self, request: Request) -> Response:
        self._tokens.require(request)
        uri = RecordUri.parse(read_query(request, inputs.Named).uri)
        latest = await latest_record(self._database, uri.id)
        if latest is None:
            raise not_found()
        record = await asyncio.to_thread(
            read_record, latest.raw or b"", uri.author, latest.first_seen_at, self._rules.keys
        )
        if record.text is None:
            raise XrpcError(400, "FullFormUnavailable", "The record's text cannot be read; getStatus says why.")
        return reply(present(ipuz=record.text, cid=latest.cid, publishAt=record.publish_at))


def _preview(draft: inputs.Draft, clue_memory: str, rules: Rules) -> dict[str, object]:
    verdict = validate_document(draft.ipuz, draft.publish_at or now(), rules, clue_memory)
    body: dict[str, object] = {"valid": verdict.valid, "problems": [p.to_json() for p in verdict.problems]}
    if verdict.valid and verdict.content:
        matcher = Matcher(AnswerKey.loads(verdict.content.answer_key))
        body |= {"public": verdict.content.public_form, "results": [matcher.guess(guess) for guess in draft.guesses]}
    return body
