"""Tells an author what a write did, and what the site made of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

import typer

from worker.authoring.own_repo import OwnRecord
from worker.authoring.schedule import TimeChange, show_time
from worker.authoring.site_verdict import SiteVerdict, wait_for_verdict
from worker.authoring.site_view import SiteView
from worker.authoring.submission import other_fields
from worker.cli.offline import print_problems
from worker.cli.terminal import FAILED, fail, say, say_json
from worker.ipuz import Problem
from worker.reports.fields import json_fields


@dataclass(frozen=True, slots=True)
class WriteReport:
    action: Literal["created", "replaced", "rescheduled"]
    record: OwnRecord
    change: TimeChange
    zone: ZoneInfo
    why_no_verdict: str | None

    async def print_json(self, view: SiteView | None, wait: int, **more: object) -> None:
        verdict = await self._verdict(view, wait)
        written = json_fields(
            uri=str(self.record.uri),
            cid=self.record.cid,
            publishAt=self.change.new,
            action=self.action,
            previousPublishAt=self.change.old,
            verdict=verdict and _verdict_json(verdict),
            noVerdict=self.why_no_verdict,
        )
        say_json(more | written)
        if verdict and verdict.outcome != "accepted":
            raise typer.Exit(FAILED)

    async def print(self, view: SiteView | None, wait: int, file: Path, shown: Sequence[Problem] = ()) -> None:
        """Prints the write and the verdict. `shown` are the problems of `file` that have been printed already."""
        say(f"{self.action.capitalize()} {self.record.uri}")
        say(f"Time ({self.zone.key}): {self._times()}")
        if self.action == "replaced" and (kept := other_fields(self.record)):
            say(f"Kept as they were, and readable by anyone: the record's {', '.join(sorted(kept))}")
        if (verdict := await self._verdict(view, wait)) is None:
            say(self.why_no_verdict or "The site's verdict was not waited for. See `my list` later.")
            return
        print_problems(file, [problem for problem in verdict.problems if problem not in shown])
        if verdict.outcome == "refused":
            fail(f"the record is in your repo, but the site refused it. {verdict.why}")
        if verdict.outcome == "unknown":
            fail(f"the record is in your repo, but the site gave no verdict. {verdict.why} See `my list` later.")
        say(f"The site accepted it. {verdict.why}")

    async def _verdict(self, view: SiteView | None, wait: int) -> SiteVerdict | None:
        return await wait_for_verdict(view, self.record, wait) if view and wait else None

    def _times(self) -> str:
        old, new = self.change.old, show_time(self.change.new, self.zone)
        if old is None:
            return new
        return f"was {show_time(old, self.zone)}, now {new}" if self.change.moves else f"{new}, as before"


def _verdict_json(verdict: SiteVerdict) -> dict[str, object]:
    problems = [problem.to_json() for problem in verdict.problems]
    return json_fields(outcome=verdict.outcome, why=verdict.why, state=verdict.state, problems=problems)
