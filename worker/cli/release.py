"""`release`: the operator's word in place of a proof."""

from typing import TYPE_CHECKING, Annotated

import typer

from worker.cli.accounts import record_uri
from worker.cli.asking import YesFlag, confirm
from worker.cli.moderate import _follow
from worker.cli.operating import ConfigOption, settings_from, with_store
from worker.cli.sync import WaitFlag
from worker.cli.terminal import fail, say

if TYPE_CHECKING:
    from worker.store.database import Database


def release(
    uri: Annotated[str, typer.Argument(metavar="URI", help="The puzzle's at:// URI.")],
    yes: YesFlag = False,
    config: ConfigOption = None,
    wait: WaitFlag = True,
) -> None:
    """Send out a due puzzle that is waiting or held, although its author's PDS has not confirmed it."""
    from worker.puzzles.release_rule import Order
    from worker.reports.diagnosis import diagnose, why_held
    from worker.runtime.clock import now
    from worker.state.orders import OrderResult, record_order, weigh_order
    from worker.store.reports import puzzle_details

    settings = settings_from(config)
    record = record_uri(uri, settings)

    async def ask(database: "Database") -> None:
        details = await database.read(puzzle_details, record, settings.outputs)
        cid = (details.puzzle and details.puzzle.latest_cid) or ""
        result, held = await database.read(weigh_order, record, cid, settings.policy, now())
        if result is OrderResult.LIVE:
            say("It is out already.")
            return
        if result is OrderResult.REVISION_CHANGED:
            fail(f"nothing was released, as its record has just changed; see `puzzling-worker status {record}`")
        if result is not OrderResult.DUE:
            why = diagnose(record, details, settings, now(), running=True).why
            fail(f"nothing was released, as only a due puzzle that is waiting or held can be. {why}")
        if held:
            risk = "Releasing it may publish what its author has postponed, changed or deleted."
            confirm([f"It is held {why_held(held)}. {risk}"], yes=yes)
        await database.write(record_order, record.id, Order(cid, held))
        say(f"Releasing revision {cid}, unless one more request shows that it has changed.")
        if await _follow(database, settings, str(record), wait=wait):
            result, _ = await database.read(weigh_order, record, cid, settings.policy, now())
            if result is not OrderResult.LIVE:
                fail(f"it did not go out, as it has changed meanwhile; see `puzzling-worker status {record}`")

    with_store(settings, ask)
