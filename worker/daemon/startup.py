"""The checks that come before any work. Each failure names its cause and its fix."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from worker.network.session import Session, WrongLogin
from worker.puzzles.sealing import KeyRing
from worker.runtime.errors import SetupError, WorkerError, describe
from worker.settings import Settings
from worker.store.database import sqlite_file
from worker.store.leadership import sole_use_of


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
        lock = sole_use_of(file)
    except OSError as error:
        raise SetupError(f"cannot use the database {file}: {describe(error)}; check data_dir and its owner") from None
    with lock:
        yield


def check_keys(file: Path, keys: KeyRing | None, noted: dict[str, bool]) -> None:
    """`noted` is each key that the store has seen, and whether a record needs it."""
    if keys is None:
        if noted:
            raise SetupError(
                f"the key file {file} is missing, but this database has used one; restore it from a backup"
            )
    elif lacking := sorted(kid for kid, needed in noted.items() if needed and kid not in keys.kids):
        raise SetupError(
            f"the key file {file} lacks {', '.join(lacking)}, which stored records need; restore it from a backup"
        )


async def check_login(session: Session) -> None:
    try:
        await session.did()
    except WrongLogin as error:
        raise SetupError(f"{error}; check publish.pds.identifier and publish.pds.password") from None
