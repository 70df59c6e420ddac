"""Finds an author's PDS and logs in to it, with their saved login if that still works."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from worker.authoring.memory import AuthorMemory
from worker.network.client import Client, parse_url
from worker.network.guard import check_url
from worker.network.identity import Resolver, resolve_handle
from worker.network.rationing import Purpose
from worker.network.session import PdsSession
from worker.puzzles.names import is_did, read_account
from worker.runtime.errors import RemoteError, SetupError, WorkerError
from worker.settings import Pds
from worker.settings.model import Source


@dataclass(frozen=True, slots=True)
class Credentials:
    identifier: str  # as it was typed
    pds: str | None
    password: str | None = field(repr=False)
    ask_password: Callable[[], str]


async def open_session(client: Client, source: Source, credentials: Credentials, memory: AuthorMemory) -> PdsSession:
    """Returns a session that logs in when it is first used."""
    identifier, pds = credentials.identifier, credentials.pds
    if pds is None:
        identifier, pds = await _find_pds(client, source, identifier)
    else:
        # A PDS also takes an email address.
        with suppress(ValueError):
            identifier = read_account(identifier)
    try:
        account = Pds.model_validate({"url": pds, "identifier": identifier, "password": credentials.password or ""})
    except ValidationError as error:
        if (name := error.errors()[0]["loc"][0]) != "url":
            raise SetupError(f"your {name} has an invisible character, as pasting can leave; type it again") from None
        raise SetupError("--pds: expected a URL that starts https://") from None

    async def save(login: str) -> None:
        memory.keep_login(account.url, identifier, login)

    session = PdsSession(client, account, None if credentials.password else credentials.ask_password)
    session.resume(memory.login(account.url, identifier), save)
    return session


async def _find_pds(client: Client, source: Source, typed: str) -> tuple[str, str]:
    """Returns an account's DID and its PDS."""
    try:
        account = read_account(typed)
    except ValueError as error:
        raise SetupError(f"--identifier: {error}; an email address needs --pds too") from None
    resolver = Resolver(client, source.plc_url)
    try:
        if is_did(account):
            did, identity = account, await resolver.resolve(account, Purpose())
        else:
            local_pds = source.relay if source.allow_private_hosts else None
            did, identity = await resolve_handle(client, resolver, account, local_pds)
        # The password is about to go there.
        if not source.allow_private_hosts:
            check_url(parse_url(identity.pds))
    except RemoteError as error:
        raise WorkerError(f"cannot find the PDS of {account}: {error}; check --identifier, or give --pds") from None
    return did, identity.pds
