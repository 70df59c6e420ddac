"""Resolves a DID to its PDS and signing key, and a handle to its DID.

The SDK reads the document. Its resolvers are not used, because they have no address guard, no limit on size and no
`network.proxy`, and their cache has no bound.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

import dns.asyncresolver
from atproto_core.did_doc.did_doc import DidDocument, Service, VerificationMethod
from atproto_core.exceptions import AtProtocolError
from cachetools import LRUCache
from dns.exception import DNSException
from pydantic import BaseModel, RootModel, ValidationError

from worker.network.client import Client, RequestOptions, host_of
from worker.network.rationing import Purpose
from worker.puzzles.authors import Account
from worker.puzzles.names import is_did
from worker.puzzles.times import Moment
from worker.runtime.clock import this_moment, uptime
from worker.runtime.errors import (
    AccountInactive,
    BadReply,
    Refused,
    RemoteError,
    UnknownDid,
    Unreachable,
    Unresolved,
    WorkerError,
)

CACHE_SECONDS = 3600
_PLC = re.compile(r"did:plc:[a-z2-7]{24}")
_WEB = re.compile(r"did:web:([a-zA-Z0-9.-]{1,253})(?:%3[Aa](\d{1,5}))?")
_JsonObject = RootModel[dict[str, Any]]
_ENTRIES = {"alsoKnownAs": RootModel[str], "verificationMethod": VerificationMethod, "service": Service}
_DNS_SECONDS = 5
# Names under this domain are never in DNS. Only the PDS that gave one out knows it.
_LOCAL = ".test"


@dataclass(frozen=True, slots=True)
class Identity:
    pds: str
    host: str
    signing_key: str
    asked: Moment = field(compare=False)
    handle: str = field(default="", compare=False)  # as the document claims it, unchecked


def directory_of(did: str) -> str:
    """Returns a name for the host that holds a DID's document."""
    return "did:plc" if did.startswith("did:plc:") else did


def can_resolve(did: str) -> bool:
    return bool(_PLC.fullmatch(did) or _WEB.fullmatch(did))


class Resolver:
    def __init__(self, client: Client, plc_url: str) -> None:
        self._client = client
        self._plc_url = plc_url.rstrip("/")
        self._known: LRUCache[str, Identity] = LRUCache(50_000)

    def cached(self, did: str, max_age: float = CACHE_SECONDS) -> Identity | None:
        identity = self._known.get(did)
        return identity if identity and uptime() - identity.asked.uptime < max_age else None

    def forget(self, did: str) -> None:
        self._known.pop(did, None)

    async def resolve(self, did: str, purpose: Purpose) -> Identity:
        """Resolves afresh. Raises AccountInactive for a tombstoned DID, Throttled, or else Unresolved."""
        asked = this_moment()
        try:
            identity = _read_document(did, await self._fetch_document(did, purpose), asked)
        except Refused as refusal:
            if did.startswith("did:plc:") and _is_tombstone(refusal):
                self.forget(did)
                raise AccountInactive(Account.TOMBSTONED, asked) from None
            kind = UnknownDid if refusal.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE) else Unresolved
            raise kind(refusal) from None
        except (BadReply, Unreachable) as error:
            raise Unresolved(error) from None
        # A slow answer must not replace one that was asked for later.
        if (known := self._known.get(did)) and known.asked.uptime > asked.uptime:
            return known
        self._known[did] = identity
        return identity

    async def _fetch_document(self, did: str, purpose: Purpose) -> dict[str, Any]:
        if _PLC.fullmatch(did):
            url, trusted = f"{self._plc_url}/{did}", True
        elif web := _WEB.fullmatch(did):
            # The did:web rules of atproto allow plain HTTP on localhost, for testing. The guard still applies.
            origin = f"{'http' if web[1] == 'localhost' else 'https'}://{web[1]}{f':{web[2]}' if web[2] else ''}"
            url, trusted = f"{origin}/.well-known/did.json", False
        else:
            raise Unreachable("only did:plc and did:web can be resolved")
        return (await self._client.get(url, RequestOptions(purpose=purpose, trusted=trusted))).parse(_JsonObject).root


def _is_tombstone(refusal: Refused) -> bool:
    # The directory's specification says 410. Its server answers 404, as for an unknown DID, but with these words.
    not_available = refusal.status == HTTPStatus.NOT_FOUND and b"DID not available" in refusal.body
    return not_available or refusal.status == HTTPStatus.GONE


def did_document(fields: dict[str, Any]) -> DidDocument:
    """Reads a DID document without the entries that the SDK refuses, which other uses of the DID may have added."""
    usable = {
        name: [entry for entry in fields[name] if _fits(entry, shape)]
        for name, shape in _ENTRIES.items()
        if isinstance(fields.get(name), list)
    }
    return DidDocument.from_dict({"id": fields.get("id"), **usable})


def _fits(entry: object, shape: Any) -> bool:
    try:
        shape.model_validate(entry)
    except ValidationError:
        return False
    return True


def _read_document(did: str, fields: dict[str, Any], asked: Moment) -> Identity:
    try:
        document = did_document(fields)
        pds = document.get_pds_endpoint()
        key = document.get_did_key()
        handle = document.get_handle()
    except (AtProtocolError, ValueError, TypeError):
        raise BadReply("its document is malformed") from None
    if document.id != did:
        raise BadReply("its document is another DID's")
    if not isinstance(pds, str) or not key or len(pds) + len(key) > 1000:
        raise BadReply("its document names no PDS or no signing key")
    return Identity(pds, host_of(pds), key, asked, (handle or "")[:254].lower())


class _Resolved(BaseModel):
    did: str


async def resolve_handle(
    client: Client, resolver: Resolver, handle: str, local_pds: str | None = None
) -> tuple[str, Identity]:
    """Returns the DID of a lower-case handle, and what its document says. `local_pds` is asked for a `.test` handle."""
    try:
        did = await (_ask_pds(client, local_pds, handle) if handle.endswith(_LOCAL) else _look_up(client, handle))
        if not is_did(did):
            raise BadReply("it points to something that is not a DID")
        identity = await resolver.resolve(did, Purpose())
    except RemoteError as error:
        raise WorkerError(f"cannot resolve the handle {handle}: {error}; check its spelling, or give the DID") from None
    if identity.handle != handle:
        raise WorkerError(
            f"the handle {handle} points to {did}, but that account does not use it; "
            "give the account's present handle, or its DID"
        )
    return did, identity


async def _look_up(client: Client, handle: str) -> str:
    with suppress(DNSException):
        records = await dns.asyncresolver.resolve(f"_atproto.{handle}", "TXT", lifetime=_DNS_SECONDS)
        texts = (b"".join(record.strings).decode(errors="replace") for record in records)
        dids = {text.removeprefix("did=").strip() for text in texts if text.startswith("did=")}
        if len(dids) > 1:
            raise RemoteError("its _atproto records in DNS name different DIDs")
        if dids:
            return dids.pop()
    try:
        reply = await client.get(f"https://{handle}/.well-known/atproto-did", RequestOptions(max_bytes=4096))
    except RemoteError as error:
        raise RemoteError(f"DNS has no _atproto record for it, and {error}") from None
    return reply.body.decode("utf-8-sig", "replace").strip()


async def _ask_pds(client: Client, pds: str | None, handle: str) -> str:
    if pds is None:
        raise RemoteError(f"a {_LOCAL} handle exists only on a local network, which needs source.allow_private_hosts")
    options = RequestOptions(trusted=True)
    reply = await client.query(pds, "com.atproto.identity.resolveHandle", {"handle": handle}, options)
    return reply.parse(_Resolved).did
