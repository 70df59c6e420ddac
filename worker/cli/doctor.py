"""`doctor`: runs the checks in `doctor_checks.py`, and prints their results."""

from dataclasses import asdict

import typer

from worker.cli.operating import ConfigOption, complete, settings_from
from worker.cli.terminal import FAILED, JsonFlag, say, say_json


def doctor(config: ConfigOption = None, as_json: JsonFlag = False) -> None:
    """Try every setting for real. Exits 1 if a trial fails, and 2 if the settings do not load."""
    settings = settings_from(config)

    from worker.cli.doctor_checks import DoctorChecks
    from worker.network.client import Client
    from worker.runtime.timing import Timing

    async def try_all() -> bool:
        passed, timing = True, Timing()
        async with Client.for_site(settings, timing) as client:
            async for result in DoctorChecks(settings, client, timing).run():
                passed &= result.result != "failed"
                if as_json:
                    say_json(asdict(result))
                else:
                    say(f"{result.result:<8} {result.trial:<14} {result.detail}")
        return passed

    if not complete(try_all()):
        raise typer.Exit(FAILED)
