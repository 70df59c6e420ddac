"""The routes behind the site's editor."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request
from starlette.responses import Response

from worker.api import inputs
from worker.api.xrpc import Tokens, XrpcError, invalid, not_found, read_body, read_query, reply
from worker.ipuz import AnswerKey, BadGuess, Matcher
from worker.loops import now
from worker.puzzles.clue_ids import NOTHING_REMEMBERED
from worker.puzzles.names import RecordUri, puzzle_id
from worker.puzzles.record import read_record
from worker.puzzles.verdict import Rules, judge_document
from worker.store.catalogue import latest_record
from worker.store.database import Database
from worker.store.findings import bases
from worker.store.reports import present, story

_DRAFT_BYTES = 4_000_000
# One thread of its own, so that previews queue behind each other and never ahead of a release.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="editor")


class Editing:
    def __init__(self, database: Database, tokens: Tokens, rules: Rules, outputs: tuple[str, ...]) -> None:
        self._database, self._tokens, self._rules, self._outputs = database, tokens, rules, outputs

    async def validate_puzzle(self, request: Request) -> Response:
        self._tokens.require(request)
        draft = await read_body(request, inputs.Draft, _DRAFT_BYTES)
        known = await bases(self._database, [puzzle_id(draft.uri)]) if draft.uri else {}
        memory = next((basis.clue_memory for basis in known.values()), NOTHING_REMEMBERED)
        return reply(await asyncio.get_running_loop().run_in_executor(_THREAD, self._preview, draft, memory))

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
        record = await asyncio.get_running_loop().run_in_executor(
            _THREAD, read_record, latest.raw or b"", uri.author, latest.first_seen_at, self._rules.keys
        )
        if record.text is None:
            raise XrpcError(400, "FullFormUnavailable", "The record's text cannot be read; getStatus says why.")
        return reply(present(ipuz=record.text, cid=latest.cid, publishAt=record.publish_at))

    def _preview(self, draft: inputs.Draft, clue_memory: str) -> dict[str, object]:
        verdict = judge_document(draft.ipuz, draft.publish_at or now(), self._rules, clue_memory)
        body: dict[str, object] = {"valid": verdict.valid, "problems": [p.to_json() for p in verdict.problems]}
        if verdict.valid and verdict.content:
            matcher = Matcher(AnswerKey.loads(verdict.content.answer_key))
            try:
                results = [matcher.guess(guess) for guess in draft.guesses]
            except BadGuess as error:
                raise invalid("guesses", str(error)) from None
            body |= {"public": verdict.content.public_form, "results": results}
        return body
