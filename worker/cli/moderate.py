"""`takedown` and `release`, which record their requests as the routes do, and `forget`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from worker.cli.accounts import account_did, record_uri
from worker.cli.asking import YesFlag, confirm
from worker.cli.operating import ConfigOption, settings_from, wait_for_worker, with_store
from worker.cli.sync import WaitFlag
from worker.cli.terminal import BAD_USAGE, fail, say
from worker.runtime.errors import SetupError
from worker.runtime.files import is_there

if TYPE_CHECKING:
    from worker.settings import Settings
    from worker.store.database import Database


def takedown(
    subject: Annotated[
        str, typer.Argument(metavar="SUBJECT", help="A puzzle's at:// URI, or an author's handle or DID.")
    ],
    undo: Annotated[bool, typer.Option("--undo", help="Lift an earlier takedown of this subject.")] = False,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Why, for `status` to show.")] = None,
    config: ConfigOption = None,
    wait: WaitFlag = True,
) -> None:
    """Take down one puzzle, or all of an author's, until that is undone."""
    from worker.runtime.clock import now
    from worker.state.takedown_file import merge_takedown_file
    from worker.state.takedowns import checked_note, record_takedown
    from worker.store.puzzles import subjects_down

    try:
        note = note and checked_note(note)
    except ValueError as error:
        fail(f"--note: {error}", BAD_USAGE)
    settings = settings_from(config)
    if subject.strip().startswith("at://") and subject.count("/") > 2:
        uri = record_uri(subject, settings)
        if uri.collection != settings.source.collection and not undo:
            fail(f"SUBJECT: this worker follows {settings.source.collection}, not {uri.collection}", BAD_USAGE)
        author, named = uri.author, str(uri)
    elif re.search(r"/profile/[^/]+/[^?#]", subject):
        fail("SUBJECT: this link is to more than a profile; give a puzzle's at:// URI, or an account", BAD_USAGE)
    else:
        author = named = account_did(subject, settings, "SUBJECT")

    async def ask(database: "Database") -> None:
        down = await database.read(subjects_down, [author])
        if undo and named not in down:
            say(f"{named} has no takedown to undo.")
        else:
            covered = await database.write(record_takedown, named, down=not undo, note=note, at=now())
            try:
                await merge_takedown_file(database, settings.takedown_file)
            except SetupError as error:
                say(f"It is recorded only in the database: {error}.")
            if undo:
                say(f"The takedown of {named} is lifted.")
            elif covered:
                say(f"Taking down {named}" + (f" (puzzles: {len(covered):,})." if named == author else "."))
            else:
                say(f"No puzzle of {named} is known here. The takedown is recorded, and holds if one appears.")
            if not undo:
                await _say_what_is_away(database)
            await see_through(database, settings, named, wait=wait)
        if undo:
            _say_what_stays_down(named, author, down - {named}, settings)

    with_store(settings, ask)


def forget(
    output: Annotated[str, typer.Argument(metavar="OUTPUT", help="Its name, such as former-pds-1a2b3c4d.")],
    config: ConfigOption = None,
) -> None:
    """Stop sending takedowns to a former output that is gone for good."""
    from worker.runtime.clock import now
    from worker.state.takedown_file import merge_takedown_file
    from worker.store.outputs import forget_place, former_places

    settings = settings_from(config)

    async def ask(database: "Database") -> None:
        places = {used.place.former_name: used.place for used in await database.read(former_places)}
        if output not in places:
            known = ", ".join(f"{name} ({place.address})" for name, place in places.items()) or "none"
            fail(f"OUTPUT: no former output has that name; the site has {known}", BAD_USAGE)
        await database.write(forget_place, places[output], now())
        await merge_takedown_file(database, settings.takedown_file)
        say(f"Takedowns no longer go to {places[output].address}.")

    with_store(settings, ask)


def release(
    uri: Annotated[str, typer.Argument(metavar="URI", help="The puzzle's at:// URI.")],
    yes: YesFlag = False,
    config: ConfigOption = None,
    wait: WaitFlag = True,
) -> None:
    """Send out a due puzzle that is waiting or held, although its author's PDS has not confirmed it."""
    from worker.reports.puzzle import diagnose, puzzle_details, why_doubted
    from worker.runtime.clock import now
    from worker.state.orders import NoOrder, draft_order, record_order

    settings = settings_from(config)
    record = record_uri(uri, settings)

    async def ask(database: "Database") -> None:
        details = await database.read(puzzle_details, record, settings.outputs)
        cid = (details.puzzle and details.puzzle.latest_cid) or ""
        order = await database.read(draft_order, record, cid, settings.policy, now())
        if order is NoOrder.LIVE:
            say("It is out already.")
            return
        if order is NoOrder.REVISION_CHANGED:
            fail(f"nothing was released, as its record has just changed; see `puzzling-worker status {record}`")
        if isinstance(order, NoOrder):
            why = diagnose(record, details, settings, now()).why
            fail(f"nothing was released, as only a due puzzle that is waiting or held can be. {why}")
        if doubt := why_doubted(order.held, details):
            confirm([f"{doubt} Releasing it may publish what its author has postponed, changed or deleted."], yes=yes)
        await database.write(record_order, record.id, order)
        say(f"Releasing revision {cid}, unless one more request shows that it has changed.")
        if await see_through(database, settings, str(record), wait=wait) and (
            await database.read(draft_order, record, cid, settings.policy, now()) is not NoOrder.LIVE
        ):
            fail(f"it did not go out, as it has changed meanwhile; see `puzzling-worker status {record}`")

    with_store(settings, ask)


async def see_through(database: "Database", settings: "Settings", subject: str, *, wait: bool) -> bool:
    """Waits until the leader and the outputs have done all that they can. Returns False if it did not wait."""
    from worker.reports.progress import errors_of, progress_of
    from worker.runtime.clock import now
    from worker.store.leadership import is_running

    if not await database.read(is_running):
        say("Recorded. No worker is publishing; the outputs will follow when one starts.")
        return False
    if not wait:
        say("Recorded.")
        return False
    if await wait_for_worker(database, lambda: database.read(progress_of, subject, settings.outputs, now())):
        for error in await database.read(errors_of, subject, settings.outputs):
            say(f"An output has failed: {error}.")
        fail("it is recorded, but a release or a write to an output is held up; `status` gives the reasons")
    say("Done.")
    return True


def _say_what_stays_down(subject: str, author: str, other_takedowns: set[str], settings: "Settings") -> None:
    for cause, entries in (
        ("has a takedown of its own", other_takedowns),
        ("is in authors.deny", settings.policy.denied),
    ):
        for entry in sorted(entries):
            if entry in (subject, author) or entry.startswith(f"at://{subject}/"):
                say(f"{entry} stays down, because it {cause}.")


async def _say_what_is_away(database: "Database") -> None:
    from worker.store.outputs import former_places

    for used in await database.read(former_places):
        if used.place.kind == "directory" and not is_there(Path(used.place.address)):
            say(
                f"The former directory {used.place.address} is not there. It is cleaned within an hour if it comes "
                f"back; if it is gone for good, run `forget {used.place.former_name}`."
            )
