"""What the operator's commands share. Nothing heavy is imported until one of them runs."""

from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from worker.cli.terminal import BAD_USAGE, FAILED, fail
from worker.runtime.errors import SetupError, WorkerError

if TYPE_CHECKING:
    from worker.reports.progress import Progress
    from worker.settings import Settings
    from worker.store.database import Database

T = TypeVar("T")
_START_SECONDS = 10  # a worker that is starting has its lock, but no heartbeat yet
DEFAULT_CONFIG = Path("worker.toml")
ConfigOption = Annotated[
    Path | None,
    typer.Option(envvar="PUZZLING_CONFIG", metavar="FILE", help="The settings. Default: ./worker.toml, if it exists."),
]


def exit_status(error: WorkerError) -> int:
    return BAD_USAGE if isinstance(error, SetupError) else FAILED


@contextmanager
def failing_plainly() -> Iterator[None]:
    try:
        yield
    except WorkerError as error:
        fail(error, exit_status(error))


def settings_file(config: Path | None) -> Path | None:
    return config or (DEFAULT_CONFIG if DEFAULT_CONFIG.exists() else None)


def settings_from(config: Path | None, *, without_authors: bool = False) -> "Settings":
    from worker.runtime.logs import configure_logs
    from worker.settings import load_settings

    with failing_plainly():
        settings = load_settings(settings_file(config), without_authors=without_authors)
    # A command says what went wrong itself, once.
    configure_logs("critical", settings.log.format)
    return settings


def complete(work: Coroutine[Any, Any, T]) -> T:
    import asyncio

    with failing_plainly():
        return asyncio.run(work)


def with_store(settings: "Settings", work: Callable[["Database"], Coroutine[Any, Any, T]]) -> T:
    async def session() -> T:
        async with _open_store(settings) as database:
            return await work(database)

    return complete(session())


@asynccontextmanager
async def _open_store(settings: "Settings") -> AsyncIterator["Database"]:
    from worker.store.database import Database
    from worker.store.schema import newest_version, stored_version

    async with Database.at(settings.database_url) as database:
        if not database.exists:
            raise WorkerError(f"there is no database at {database.engine.url.database}; `run` or `migrate` makes it")
        if await stored_version(database) != newest_version():
            raise WorkerError("the database is not migrated to this release; `run` or `migrate` does that")
        yield database


async def wait_for_worker(database: "Database", progress: Callable[[], Awaitable["Progress"]]) -> int:
    """Waits until the leader has done all that it can. Returns how much is stuck."""
    import asyncio

    from rich.console import Console

    from worker.reports.site import why_unwritable
    from worker.store.leadership import is_running, recent_heartbeat

    heard_at = monotonic()
    with Console(stderr=True).status("Waiting for the worker") as status:
        while (found := await progress()).waiting:
            if await database.read(recent_heartbeat):
                heard_at = monotonic()
            elif error := await why_unwritable(database):
                fail(f"it is recorded, but the worker cannot go on: {error}")
            elif not await database.read(is_running):
                fail("the worker stopped; the rest will be done when one starts")
            elif monotonic() - heard_at > _START_SECONDS:
                fail("it is recorded, but the worker is not responding; see its log, or restart it")
            status.update(f"Waiting for the worker: {found.waiting:,} to do")
            await asyncio.sleep(0.25)
    return found.stuck
