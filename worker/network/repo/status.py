"""Asks a PDS or a relay for an account's status. The answer is not signed."""

from pydantic import BaseModel

from worker.network.http.client import Client, RequestOptions
from worker.runtime.errors import BadReply


class RepoStatus(BaseModel):
    did: str
    active: bool
    status: str | None = None
    rev: str | None = None


async def repo_status(client: Client, service: str, did: str, options: RequestOptions) -> RepoStatus:
    reply = await client.query(service, "com.atproto.sync.getRepoStatus", {"did": did}, options)
    status = reply.parse(RepoStatus)
    if status.did != did:
        raise BadReply(f"{reply.host} answered about another repo")
    return status
