"""`sync` and `retry`: they leave rows in the inbox, and the daemon does the work."""

from typing import TYPE_CHECKING, Annotated

import typer

from worker.cli.accounts import account_did, record_uri
from worker.cli.operating import ConfigOption, settings_from, wait_for_worker, with_store
from worker.cli.terminal import BAD_USAGE, fail, say

if TYPE_CHECKING:
    from worker.settings import Settings
    from worker.store.database import Database
    from worker.store.inbox import InboxItem

WaitFlag = Annotated[bool, typer.Option(help="Wait until a running worker has done it.")]


def sync(
    author: Annotated[str | None, typer.Argument(help="One author's handle or DID. Default: all of them.")] = None,
    config: ConfigOption = None,
    wait: WaitFlag = True,
) -> None:
    """Compare authors' repos with the store, and fetch what differs."""
    from worker.store.inbox import InboxItem

    settings = settings_from(config)
    _ask(settings, InboxItem(account_did(author, settings, "AUTHOR"), forced=True) if author else None, wait=wait)


def retry(
    uri: Annotated[str, typer.Argument(help="The puzzle's at:// URI.")],
    config: ConfigOption = None,
    wait: WaitFlag = True,
) -> None:
    """Fetch, validate and deliver one puzzle again, even where an output has refused it."""
    from worker.store.inbox import InboxItem

    settings = settings_from(config)
    record = record_uri(uri, settings)
    if record.collection != settings.source.collection:
        fail(f"URI: this worker follows {settings.source.collection}, not {record.collection}", BAD_USAGE)
    _ask(settings, InboxItem(record.author, record.rkey, forced=True), wait=wait)
    say(f"`puzzling-worker status {record}` tells where it stands.")


def _ask(settings: "Settings", item: "InboxItem | None", *, wait: bool) -> None:
    """Leaves the item in the inbox or, without one, a request to compare every author."""
    from worker.puzzles.names import RecordUri
    from worker.reports.progress import Progress, progress_of, progress_of_fetches
    from worker.runtime.clock import now
    from worker.store.authors import find_author
    from worker.store.inbox import file_items, request_full_sync
    from worker.store.leadership import is_running

    author = item.author if item else None

    async def progress(database: "Database") -> Progress:
        fetches = await database.read(progress_of_fetches, author)
        if item is None or item.rkey is None or fetches.stuck:
            return fetches
        uri = RecordUri(item.author, settings.source.collection, item.rkey)
        writes = await database.read(progress_of, str(uri), settings.outputs, now())
        return Progress(fetches.waiting + writes.waiting, 0)

    async def ask(database: "Database") -> None:
        if author and not settings.policy.allows(author) and not await database.read(find_author, author):
            fail(f"{author} may not publish here; see authors.allow and authors.deny")
        await (database.write(file_items, [item]) if item else database.write(request_full_sync))
        if not await database.read(is_running):
            say("Queued. No worker is running; it will be done when one starts.")
        elif not wait:
            say("Queued.")
        elif failing := await wait_for_worker(database, lambda: progress(database)):
            fail(f"{failing:,} could not be fetched, and will be tried again; `status` gives the reasons")
        else:
            say("Done.")

    with_store(settings, ask)
