"""Tells an author what their writes did, and what the site made of them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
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
from worker.cli.terminal import FAILED, complain, note, say, say_json
from worker.ipuz import Problem
from worker.reports.fields import json_fields

_SEE_LATER = "See `my list` later."


@dataclass(frozen=True, slots=True)
class WriteReport:
    action: Literal["created", "replaced", "rescheduled"]
    record: OwnRecord
    change: TimeChange
    zone: ZoneInfo
    file: Path
    shown: Sequence[Problem] = ()  # the problems of `file` that have been printed already
    more_json: dict[str, object] = field(default_factory=dict)

    def print(self) -> None:
        say(f"{self.action.capitalize()} {self.record.uri}")
        say(f"Time ({self.zone.key}): {self._times()}")
        if self.action == "replaced" and (kept := other_fields(self.record)):
            say(f"Kept as they were, and readable by anyone: the record's {', '.join(sorted(kept))}")

    def print_verdict(self, verdict: SiteVerdict, label: str) -> None:
        print_problems(self.file, [problem for problem in verdict.problems if problem not in self.shown])
        if any(problem.code == "clue-id-replaced" for problem in verdict.problems):
            note(f"`my get {self.record.uri.rkey} --live` gets the file with the published ids, which `import` keeps")
        if verdict.outcome == "accepted":
            say(f"{label}The site accepted it. {verdict.why}")
        elif verdict.outcome == "refused":
            complain(f"{label}the record is in your repo, but the site refused it. {verdict.why}")
        else:
            complain(f"{label}the record is in your repo, but the site gave no verdict. {verdict.why} {_SEE_LATER}")

    def to_json(self, verdict: SiteVerdict | None, why_no_verdict: str | None) -> dict[str, object]:
        return self.more_json | json_fields(
            uri=str(self.record.uri),
            cid=self.record.cid,
            publishAt=self.change.new,
            action=self.action,
            previousPublishAt=self.change.old,
            verdict=verdict and _verdict_json(verdict),
            noVerdict=why_no_verdict,
        )

    def _times(self) -> str:
        old, new = self.change.old, show_time(self.change.new, self.zone)
        if old is None:
            return new
        return f"was {show_time(old, self.zone)}, now {new}" if self.change.moves else f"{new}, as before"


async def report_verdicts(
    writes: Sequence[WriteReport], view: SiteView | None, wait: int, why_no_verdict: str | None, *, as_json: bool
) -> None:
    """Waits for all the verdicts at once, and prints them. Then fails unless the site accepted every write."""
    verdicts: Sequence[SiteVerdict | None] = [None] * len(writes)
    if view and wait:
        verdicts = await asyncio.gather(*(wait_for_verdict(view, write.record, wait) for write in writes))
    elif not as_json:
        say(why_no_verdict or f"The site's verdict was not waited for. {_SEE_LATER}")
    for write, verdict in zip(writes, verdicts, strict=True):
        if as_json:
            say_json(write.to_json(verdict, why_no_verdict))
        elif verdict:
            write.print_verdict(verdict, f"{write.record.uri.rkey}: " if len(writes) > 1 else "")
    if any(verdict and verdict.outcome != "accepted" for verdict in verdicts):
        raise typer.Exit(FAILED)


def _verdict_json(verdict: SiteVerdict) -> dict[str, object]:
    problems = [problem.to_json() for problem in verdict.problems]
    return json_fields(outcome=verdict.outcome, why=verdict.why, state=verdict.state, problems=problems)
