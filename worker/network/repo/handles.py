"""Resolves a handle to its DID, and checks that the DID's document names the handle in return."""

from contextlib import suppress

from atproto_identity.handle.resolver import AsyncHandleResolver
from pydantic import BaseModel

from worker.network.http.client import Client, RequestOptions
from worker.network.http.rationing import Purpose
from worker.network.repo.identity import Identity, Resolver
from worker.puzzles.names import is_did
from worker.runtime.errors import BadReply, RemoteError, WorkerError

_DNS_SECONDS = 5
# Names under this domain are never in DNS. Only the PDS that gave one out knows it.
_LOCAL = ".test"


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
    # The SDK raises these for a record that is not UTF-8, and for a proxy variable that its unused HTTP client refuses.
    with suppress(ValueError, ImportError):
        if did := await AsyncHandleResolver(timeout=_DNS_SECONDS).resolve_dns(handle):
            return str(did).strip()
    # The SDK's own request has no address guard, no limit on size and no `network.proxy`.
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
