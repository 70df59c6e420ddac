"""`resolve`, and the arguments that name a puzzle or an account: a DID, a handle or a profile link."""

from typing import TYPE_CHECKING, Annotated

import typer

from worker.cli.operating import ConfigOption, complete, settings_from, with_store
from worker.cli.terminal import BAD_USAGE, fail, say

if TYPE_CHECKING:
    from worker.puzzles.names import RecordUri
    from worker.settings import Settings

PuzzleArgument = Annotated[
    str, typer.Argument(metavar="PUZZLE", help="A puzzle's at:// URI, its record key or its id.")
]


def resolve(
    handle: Annotated[str, typer.Argument(metavar="HANDLE", help="A handle, with or without @, or a profile link.")],
    config: ConfigOption = None,
) -> None:
    """Print the DID of a handle, which is what the settings and the API take."""
    # It has to work while the settings still hold the handle that is to be replaced.
    say(account_did(handle, settings_from(config, without_authors=True), "HANDLE"))


def account_did(text: str, settings: "Settings", argument: str = "ACCOUNT") -> str:
    """Returns the DID of the account that a person typed, or ends the command. Only a handle needs the network."""
    from worker.puzzles.names import is_did, read_account

    try:
        account = read_account(text)
    except ValueError as error:
        fail(f"{argument}: {error}", BAD_USAGE)
    return account if is_did(account) else complete(_resolve(account, settings))


def record_uri(text: str, settings: "Settings") -> "RecordUri":
    """Reads a record's at:// URI, whose author may be given by handle, or ends the command."""
    from worker.puzzles.names import RecordUri, is_nsid, is_rkey

    match text.strip().split("/"):
        case ["at:", "", author, collection, rkey] if is_nsid(collection) and is_rkey(rkey):
            did = account_did(author, settings, "URI")
        case _:
            fail("URI: expected a record's URI, like at://HANDLE-OR-DID/us.puzzling.puzzle/KEY", BAD_USAGE)
    return RecordUri(did, collection, rkey)


def find_puzzle(text: str, settings: "Settings") -> "RecordUri":
    """Reads a record's URI, or finds the one puzzle with this record key or id, or ends the command."""
    from worker.puzzles.names import RecordUri, is_rkey
    from worker.reports.puzzle import uris_named

    if not is_rkey(name := text.strip()):
        return record_uri(name, settings)
    uris = with_store(settings, lambda db: db.read(uris_named, name, settings.source.collection))
    if not uris:
        fail(f"no puzzle has the record key or id {name}; give its at:// URI to learn why, or try `list`", BAD_USAGE)
    if len(uris) > 1:
        for uri in uris:
            say(uri)
        fail(f"{len(uris):,} puzzles have the record key {name}; give one of these URIs", BAD_USAGE)
    return RecordUri.parse(uris[0])


async def _resolve(handle: str, settings: "Settings") -> str:
    from worker.network.client import Client
    from worker.network.identity import Resolver, resolve_handle
    from worker.runtime.timing import Timing

    source, pds = settings.source, settings.publish.pds
    local_pds = (pds.url if pds else source.relay) if source.allow_private_hosts else None
    async with Client.for_site(settings, Timing()) as client:
        did, _ = await resolve_handle(client, Resolver(client, source.plc_url), handle, local_pds)
    return did
