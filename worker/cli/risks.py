"""Says what an author's write would do that cannot be undone, in the sentences that `confirm` takes."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from worker.authoring.answers import EarlierAnswers, answers_of, answers_spelt_by, mostly_differ
from worker.authoring.file_names import first_out_of_order, key_for
from worker.authoring.memory import AuthorMemory
from worker.authoring.own_repo import OwnRecord
from worker.authoring.schedule import TimeChange, show_time
from worker.authoring.site_view import SiteView
from worker.ipuz import ValidPuzzle, validate
from worker.puzzles.lifecycle import State
from worker.runtime.errors import RemoteError

# It does not name the key, because a script's errors end up in logs.
_KEY_SPELLS_AN_ANSWER = (
    "The record's key, or the name that it is made from, spells one of the puzzle's answers, and anyone can read a key "
    "as soon as it is written. To keep the answer secret, rename the file, or give another key with --rkey."
)


async def time_risks(
    rkey: str, before: OwnRecord | None, change: TimeChange, view: SiteView | None, zone: ZoneInfo, now: datetime
) -> list[str]:
    new = show_time(change.new, zone)
    if change.is_long_past:
        return [f"{new} has passed, so {rkey} would go out at once, with that date. To publish now, give --now."]
    # A live puzzle stays up through an edit whose time cannot be read.
    was_due = change.old is None or change.old <= now
    if before and was_due and change.new > now and await _may_be_live(before, view):
        until = "" if change.is_draft else f" until {new}"
        return [f"{rkey} may be live, and this would take it away from its solvers{until}."]
    return []


async def puzzle_risks(
    rkey: str, before: OwnRecord | None, file: Path, puzzle: ValidPuzzle, memory: AuthorMemory, view: SiteView | None
) -> list[str]:
    """Returns the risks of putting the puzzle of `file` in the record `rkey`."""
    risks: list[str] = []
    earlier: EarlierAnswers | None = None
    if before:
        source, doubt = memory.source_of(before, file), None
        if source is None:
            doubt = "it was not last submitted from this file"
        elif source.file != file.resolve():
            doubt = f"it was last submitted from {source.file}"
        elif (earlier := source.answers or await _answers_at_site(before, view)) is None:
            doubt = "its answers are not remembered here, so they cannot be compared with this file's"
        elif mostly_differ(earlier, answers_of(puzzle)):
            doubt = "most of its answers, or their questions, are not in this file"
        if doubt:
            risks.append(
                f"This would overwrite the record {rkey}, which may hold another puzzle: {doubt}. "
                "To keep both, rename the file, or give a new --rkey."
            )
    # Anyone can test a guess at a name against the key that was made from it.
    names = {rkey, file.stem} if rkey == key_for(file) else {rkey}
    # An answer that the key spelt already is no more public after a correction.
    if any(answer not in (earlier or ()) for name in names for answer in answers_spelt_by(name, puzzle.key)):
        risks.append(_KEY_SPELLS_AN_ANSWER)
    return risks


def order_risks(files: Sequence[Path]) -> list[str]:
    """Returns the risks of giving files consecutive days in this order."""
    if (index := first_out_of_order(files)) is None:
        return []
    return [
        f"By their names, file {index + 1} does not belong on the day after file {index}. A file may be missing. Or "
        "else name the files one by one, since a shell sorts day10 before day2, and friday before monday."
    ]


def shared_time_risks(changes: Sequence[TimeChange]) -> list[str]:
    """Returns the risks of giving several puzzles one time."""
    if len(changes) < 2 or all(change.is_draft or change.new == change.old for change in changes):
        return []
    return [f"All {len(changes)} puzzles would go out together. For one a day, give --publish-at with --daily."]


async def _may_be_live(record: OwnRecord, view: SiteView | None) -> bool:
    """Takes a puzzle whose time has come for live, unless the site has this very version and says that it is not."""
    try:
        status = view and await view.status(record.uri)
    except RemoteError:
        return True
    return not status or status.latest_cid != record.cid or status.state == State.PUBLISHED


async def _answers_at_site(record: OwnRecord, view: SiteView | None) -> frozenset[str] | None:
    try:
        form = view and await view.full_form(record.uri, "latest")
    except RemoteError:
        return None
    puzzle = validate(form.ipuz).playable if form and form.cid == record.cid else None
    return answers_of(puzzle) if puzzle else None
