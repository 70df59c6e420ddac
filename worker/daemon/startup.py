"""The checks that come before any work. Each failure names its cause and its fix."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from worker.network.client import Client
from worker.network.session import PdsSession
from worker.puzzles.sealing import KeyRing
from worker.runtime.errors import RemoteError, SetupError, WorkerError, WrongLogin, describe
from worker.runtime.logs import log
from worker.settings import Settings
from worker.settings.key_file import add_key, is_exposed
from worker.state.takedown_file import apply_takedown_file, read_takedown_file
from worker.store import values
from worker.store.database import Database
from worker.store.engines import sqlite_file
from worker.store.health import StoreHealth
from worker.store.leadership import refuse_transaction_pooler
from worker.store.outputs import is_new
from worker.store.schema import migrate, stored_version
from worker.store.sqlite_files import lock_sqlite_file

_LOGIN_PATIENCE = 3


async def get_ready(
    settings: Settings, health: StoreHealth, keys: KeyRing | None, session: PdsSession | None
) -> KeyRing:
    """Checks the keys and the login, migrates, and returns the keys. Nothing is written until the checks pass."""
    async with Database.at(settings.database_url, health) as database:
        if database.shared:
            await database.read(refuse_transaction_pooler)
        has_tables = await stored_version(database) is not None
        check_keys(settings.key_file, keys, await database.read(values.known_kids) if has_tables else {})
        if session:
            session.resume(await database.read(values.LOGIN.load) if has_tables else None)
            await check_login_briefly(session)
        if not has_tables or await database.read(is_new):
            # Without the file, this database would publish again all that was taken down.
            read_takedown_file(settings.takedown_file)
        if await migrate(database):
            log.info("store.migrated")
        if keys is None:
            keys = add_key(settings.key_file, None)
            log.warning("keys.created", file=str(settings.key_file), advice="back this file up")
        elif is_exposed(settings.key_file):
            log.warning("keys.exposed", file=str(settings.key_file), advice="chmod 600")
        await database.write(values.add_kids, keys.kids)
        # The running worker reports a file that it cannot use.
        with suppress(SetupError):
            await database.write(apply_takedown_file, read_takedown_file(settings.takedown_file))
    return keys


def check_role(settings: Settings) -> None:
    if settings.role == "api" and sqlite_file(settings.database_url):
        raise SetupError('role = "api" needs PostgreSQL, since only one worker can use a SQLite file; set database.url')


def listen(settings: Settings) -> socket.socket:
    host, port = settings.api.address
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        cause = describe(error).partition(" (")[0]
        raise WorkerError(
            f"cannot listen on {settings.api.listen}: {cause}; stop what is using it, or change api.listen"
        ) from None


@contextmanager
def claim_database(settings: Settings) -> Iterator[None]:
    """On SQLite, makes the file and keeps other workers off it."""
    file = sqlite_file(settings.database_url)
    if file is None:
        yield
        return
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # It holds the answers. SQLite gives its journal the same mode.
        if not file.exists():
            file.touch(0o600)
        lock = lock_sqlite_file(file)
    except OSError as error:
        raise SetupError(f"cannot use the database {file}: {describe(error)}; check data_dir and its owner") from None
    with lock:
        yield


def check_keys(file: Path, keys: KeyRing | None, known: dict[str, bool]) -> None:
    """Refuses a lost or incomplete key file. `known` has each key that the store knows, and whether it is needed."""
    if keys is None:
        if known:
            raise SetupError(
                f"the key file {file} is missing, but this database has used one; restore it from a backup"
            )
    elif lacking := sorted(kid for kid, needed in known.items() if needed and kid not in keys.kids):
        raise SetupError(
            f"the key file {file} lacks {', '.join(lacking)}, which stored records need; restore it from a backup"
        )


def session_for(settings: Settings, client: Client) -> PdsSession | None:
    return PdsSession(client, settings.publish.pds) if settings.publish.pds and settings.role != "api" else None


async def check_login_briefly(session: PdsSession) -> None:
    """Tries the login, and raises only if it is wrong. If the PDS is down, the worker runs and its deliveries wait."""
    with suppress(RemoteError, TimeoutError):
        await asyncio.wait_for(check_login(session), _LOGIN_PATIENCE)


async def check_login(session: PdsSession) -> None:
    try:
        await session.did()
    except WrongLogin as error:
        raise SetupError(f"{error}; check publish.pds.identifier and publish.pds.password") from None
