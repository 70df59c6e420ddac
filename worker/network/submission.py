"""Writes a sealed puzzle to its author's own repo."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import RootModel

from worker.network.http.client import Client, RequestOptions
from worker.network.repo.listing import ListedRecord
from worker.network.session import PdsSession
from worker.puzzles.sealing import KeyRing
from worker.puzzles.times import format_datetime, parse_datetime
from worker.runtime.clock import now
from worker.runtime.errors import Refused, WorkerError, WrongLogin, describe
from worker.runtime.timing import Timing
from worker.settings import Pds


@dataclass(frozen=True, slots=True)
class Submission:
    collection: str
    rkey: str
    text: str = field(repr=False)
    publish_at: datetime | None  # None for now


async def submit_puzzle(account: Pds, keys_at: str | Path, submission: Submission) -> dict[str, str]:
    async with Client(Timing(), allow_private_hosts=False) as client:
        keys, session = await _public_keys(client, keys_at), PdsSession(client, account)
        try:
            author = await session.did()
        except WrongLogin as error:
            raise WorkerError(f"{error}; check --identifier and the app password") from None
        place: dict[str, Any] = {"repo": author, "collection": submission.collection, "rkey": submission.rkey}
        before = await _existing(client, session, place)
        publish_at = format_datetime(submission.publish_at or _now_or_earlier(before.get("publishAt")))
        record = {
            "$type": submission.collection,
            "createdAt": format_datetime(_now_or_earlier(before.get("createdAt"))),
            "publishAt": publish_at,
            "sealed": keys.seal(submission.text, author),
        }
        reply = await session.call("com.atproto.repo.putRecord", place | {"record": record})
        written = reply.parse(ListedRecord)
        return {"uri": written.uri, "cid": written.cid, "publishAt": publish_at}


async def _public_keys(client: Client, place: str | Path) -> KeyRing:
    try:
        if isinstance(place, Path):
            text = place.read_text("utf-8-sig")
        else:
            reply = await client.get(place, RequestOptions(trusted=True))
            text = reply.parse(RootModel[Any]).model_dump_json()
        return KeyRing.loads(text, private=False)
    except (OSError, WorkerError) as error:
        raise WorkerError(f"cannot read the key at {place}: {describe(error)}; check --key") from None
    except ValueError:
        raise WorkerError(f"{place} is not a JWK Set of P-256 keys; check --key") from None


async def _existing(client: Client, session: PdsSession, place: dict[str, Any]) -> dict[str, Any]:
    try:
        value = (
            (await client.query(session.url, "com.atproto.repo.getRecord", place, session.options))
            .parse(ListedRecord)
            .value
        )
    except Refused as refusal:
        if refusal.name != "RecordNotFound":
            raise
        return {}
    return value if isinstance(value, dict) else {}


def _now_or_earlier(written: object) -> datetime:
    moment = now()
    with suppress(ValueError):
        return min(parse_datetime(written), moment)
    return moment
