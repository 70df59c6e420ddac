"""The routes that review, release and take down. Any worker records a request, and the leader applies it."""

from typing import Annotated

from aiohttp import web
from pydantic import AfterValidator, BaseModel, Field

from worker.api.cache import LiveCache
from worker.api.inputs import Named
from worker.api.xrpc import Route, XrpcError, invalid, not_found, procedure, read_body, reply
from worker.puzzles.names import RecordUri, is_did, puzzle_id, refuse_handle
from worker.puzzles.release_rule import Order, hold_mark
from worker.runtime.clock import now
from worker.runtime.tasks import Wakeup
from worker.settings import Settings
from worker.state.approvals import ReviewResult, checked_decline_note, record_review
from worker.state.orders import NoOrder, draft_order, record_order
from worker.state.takedown_file import TakedownFile
from worker.state.takedowns import checked_note, record_takedown
from worker.store.database import Database

_BODY_BYTES = 1_000_000


def _subject(text: str) -> str:
    if text.startswith("at://"):
        RecordUri.parse(text)
    elif not is_did(text):
        refuse_handle(text)
        raise ValueError("expected a DID, or a record's at:// URI")
    return text


class RevisionInput(Named):
    cid: str = Field(min_length=1, max_length=256)


class DeclineInput(RevisionInput):
    note: Annotated[str, AfterValidator(checked_decline_note)]


class ReleaseInput(RevisionInput):
    hold: str | None = None


class TakedownInput(BaseModel):
    subject: Annotated[str, AfterValidator(_subject)]
    down: bool
    note: Annotated[str, AfterValidator(checked_note)] | None = None


class Moderating:
    def __init__(
        self, database: Database, cache: LiveCache, settings: Settings, moderator: Wakeup, file: TakedownFile
    ) -> None:
        """`moderator` wakes the task that applies the requests, if this worker leads."""
        self._database = database
        self._cache = cache
        self._moderator = moderator
        self._file = file
        self._collection = settings.source.collection
        self._policy = settings.policy

    def routes(self) -> list[Route]:
        return [
            procedure("approvePuzzle", self.approve_puzzle),
            procedure("declinePuzzle", self.decline_puzzle),
            procedure("releasePuzzle", self.release_puzzle),
            procedure("setTakedown", self.set_takedown),
        ]

    async def approve_puzzle(self, request: web.BaseRequest) -> web.Response:
        return await self._review(await read_body(request, RevisionInput, _BODY_BYTES), None)

    async def decline_puzzle(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, DeclineInput, _BODY_BYTES)
        return await self._review(asked, asked.note)

    async def _review(self, asked: RevisionInput, decline_note: str | None) -> web.Response:
        match await self._database.write(record_review, puzzle_id(asked.uri), asked.cid, decline_note):
            case ReviewResult.NOT_FOUND:
                raise not_found()
            case ReviewResult.REVISION_CHANGED:
                raise XrpcError(400, "RevisionChanged", "That is not the latest revision. Review the latest one.")
            case ReviewResult.INVALID:
                raise XrpcError(400, "PuzzleInvalid", "That revision has errors; getStatus lists them.")
            case ReviewResult.NOT_PENDING:
                raise XrpcError(400, "NotPending", "That revision does not wait for approval; getStatus says why.")
        self._moderator.set()
        return reply({"uri": asked.uri, "cid": asked.cid})

    async def release_puzzle(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, ReleaseInput, _BODY_BYTES)
        uri = RecordUri.parse(asked.uri)
        done = {"uri": asked.uri, "cid": asked.cid}
        match await self._database.read(draft_order, uri, asked.cid, self._policy, now()):
            case NoOrder.NOT_FOUND:
                raise not_found()
            case NoOrder.REVISION_CHANGED:
                raise XrpcError(400, "RevisionChanged", "That is not the latest revision; getStatus names the latest.")
            case NoOrder.REFUSED:
                message = "Only a due puzzle that is waiting or held can be released; getStatus says where this stands."
                raise XrpcError(400, "NotReleasable", message)
            case Order() as order:
                if order.held and asked.hold != hold_mark(order.held, order.announced):
                    message = "The puzzle is held. Show the editor getStatus's why, and then send its hold too."
                    raise XrpcError(400, "HoldChanged", message)
                await self._database.write(record_order, uri.id, order)
                self._moderator.set()
                done |= {"held": order.held.value} if order.held else {}
        return reply(done)

    async def set_takedown(self, request: web.BaseRequest) -> web.Response:
        asked = await read_body(request, TakedownInput, _BODY_BYTES)
        if asked.down and not is_did(asked.subject) and RecordUri.parse(asked.subject).collection != self._collection:
            raise invalid("subject", f"expected the author's record, which is in {self._collection}")
        covered = await self._database.write(record_takedown, asked.subject, down=asked.down, note=asked.note, at=now())
        self._cache.expire()
        self._moderator.set()
        await self._file.update()
        return reply({"subject": asked.subject, "down": asked.down, "puzzles": len(covered)})
