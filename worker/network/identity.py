"""From a DID to its PDS and signing key."""

import re
from dataclasses import dataclass
from typing import Any

import httpx
from atproto_core.exceptions import AtProtocolError
from atproto_identity.did.resolvers.base_resolver import AsyncBaseResolver
from cachetools import TTLCache
from pydantic import RootModel

from worker.network.client import Client
from worker.network.transport import Terms, Urgency
from worker.runtime.errors import RemoteError

_PLC = re.compile(r"did:plc:[a-z2-7]{24}")
_WEB = re.compile(r"did:web:([a-zA-Z0-9.-]{1,253})(?:%3[Aa](\d{1,5}))?")


@dataclass(frozen=True, slots=True)
class Identity:
    pds: str
    signing_key: str


def can_resolve(did: str) -> bool:
    return bool(_PLC.fullmatch(did) or _WEB.fullmatch(did))


class Resolver(AsyncBaseResolver):
    def __init__(self, client: Client, plc_url: str) -> None:
        super().__init__()
        self._client = client
        self._plc_url = plc_url.rstrip("/")
        self._known: TTLCache[str, Identity] = TTLCache(10_000, ttl=3600)

    def cached(self, did: str) -> Identity | None:
        return self._known.get(did)

    async def identify(self, did: str) -> Identity:
        """Resolves afresh."""
        try:
            document = await self.ensure_resolve(did)
            pds, key = document.get_pds_endpoint(), document.get_did_key()
        except (AtProtocolError, ValueError, TypeError):
            raise RemoteError("the DID document is malformed, or is another DID's") from None
        if not isinstance(pds, str) or not key or len(pds) + len(key) > 1000:
            raise RemoteError("the DID document names no PDS or no signing key")
        identity = self._known[did] = Identity(pds, key)
        return identity

    async def resolve_without_validation(self, did: str) -> dict[str, Any]:
        # Urgent, because a release can wait on it.
        if _PLC.fullmatch(did):
            url, terms = f"{self._plc_url}/{did}", Terms(urgency=Urgency.URGENT, trusted=httpx.URL(self._plc_url))
        elif web := _WEB.fullmatch(did):
            # The did:web rules of atproto allow plain HTTP on localhost, for testing. The guard still applies.
            origin = f"{'http' if web[1] == 'localhost' else 'https'}://{web[1]}{f':{web[2]}' if web[2] else ''}"
            url, terms = f"{origin}/.well-known/did.json", Terms(urgency=Urgency.URGENT)
        else:
            raise RemoteError("only did:plc and did:web can be resolved")
        return (await self._client.get(url, terms)).parse(RootModel[dict[str, Any]]).root
