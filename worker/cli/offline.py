"""The commands that need only a file: no settings, database or network.

Rich is imported where it is used, so that JSON output does not wait for it.
"""

import re
import shlex
import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

from worker.cli.author_options import time_option, zone_option
from worker.cli.solving import SolvingPrompt, describe
from worker.cli.terminal import BAD_USAGE, FAILED, JsonFlag, fail, note, say, say_json
from worker.importing.formats import IMPORTED, NOT_READ
from worker.ipuz import MAX_DOCUMENT_BYTES, BadGuess, Matcher, Problem, Report, ValidPuzzle, fold, validate
from worker.ipuz.positions import JsonText, Position
from worker.ipuz.problems import ErrorCode
from worker.ipuz.reading import TOO_LARGE
from worker.puzzles.times import day_of

PuzzleFile = Annotated[Path, typer.Argument(metavar="FILE", help="A puzzle in its full form.", readable=False)]

_STARTS_LIKE_IPUZ = re.compile(rb"(\xef\xbb\xbf)?\s*(\{|ipuz\s*\()")


class _Unreadable(Exception):
    def __init__(self, code: ErrorCode, message: str, position: Position | None = None) -> None:
        super().__init__(message)
        self.problem = Problem("error", code, "", message, position)


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Puzzles in their full form.", readable=False)],
    as_json: JsonFlag = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Validate puzzles, and draw the solved grid of each that has one."""
    all_pass = True
    for path in files:
        text, report = check_file(path)
        if as_json:
            problems = [problem.to_json() for problem in report.problems]
            say_json({"file": str(path), "valid": report.valid, "kind": report.kind, "problems": problems})
        else:
            show_report(path, text, report)
        all_pass &= report.valid and not (strict and report.problems)
    if not all_pass:
        raise typer.Exit(FAILED)


def public(
    file: PuzzleFile,
    publish_at: Annotated[
        str | None,
        typer.Option(metavar="TIME", help='Sets the date, as in "2027-03-14 9am". Default: the date in the file.'),
    ] = None,
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="The site's zone. Default: UTC.")] = None,
) -> None:
    """Print a puzzle's public form."""
    day = _day(publish_at, timezone)
    puzzle = _load(file)
    # Bytes, because JSON is UTF-8 whatever the locale is.
    typer.echo(_inert(puzzle.public_form(day or puzzle.written_date)).encode())


def guess(
    file: PuzzleFile,
    guesses: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GUESS]...", help="Give none to solve at a prompt or, with --json, to judge each line of stdin."
        ),
    ] = None,
    clue: Annotated[
        str | None, typer.Option(metavar="ID", help="Try the guesses on this clue alone: its id, or as in 1A or 3D.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Try guesses as the worker would judge them, or test-solve at a prompt."""
    puzzle = _load(file)
    if clue is not None:
        clue = _clue_id(puzzle, clue, file)
    matcher = Matcher(puzzle.key)
    try:
        if not guesses and not as_json:
            SolvingPrompt(puzzle, matcher).run(clue)
            return
        if clue is None and not puzzle.key.open_clues:
            _explain_guesses_at_a_grid(puzzle)
        for text in guesses or (line.rstrip("\r\n") for line in sys.stdin):
            reply = matcher.guess(text, clue)
            if as_json:
                say_json(reply)
            else:
                say(f"{text} → {describe(reply)}")
    except BadGuess as error:
        fail(error)
    except UnicodeDecodeError:
        fail(f"the guesses are not {sys.stdin.encoding} text")


def check_file(path: Path) -> tuple[str, Report]:
    """Returns a file's text and its report, in which a file that cannot be read has one problem."""
    try:
        text = _read(path)
    except _Unreadable as error:
        return "", Report((error.problem,))
    return text, validate(text)


def print_problems(path: Path, problems: Sequence[Problem]) -> None:
    """Prints problems to stderr without their source lines, which could show an answer to a test-solver or a log."""
    if problems:
        from worker.cli.problem_output import new_console, show_problems

        show_problems(new_console(stderr=True), path, problems)


def _clue_id(puzzle: ValidPuzzle, name: str, file: Path) -> str:
    clues = puzzle.preview().clues
    found = [clue.id for clue in clues if clue.id == name] or [c.id for c in clues if fold(name) in c.short_names]
    if not found:
        example = f", such as {clues[0].id}" if clues else ""
        fail(f"--clue names no clue of {file}; give a clue's id{example}, or 1A or 3D in a grid", BAD_USAGE)
    if len(found) > 1:
        fail(f"--clue {name} names several clues; give one of these ids: {', '.join(found[:5])}", BAD_USAGE)
    return found[0]


def _explain_guesses_at_a_grid(puzzle: ValidPuzzle) -> None:
    message = "these guesses are tried against the final answer"
    if not puzzle.key.final_answers:
        message += ", and this puzzle has none"
    if clues := puzzle.preview().clues:
        name = clues[0].short_names[0].upper() if clues[0].short_names else shlex.quote(clues[0].id)
        message += f"; to guess an entry, name its clue, as in --clue {name}"
    note(message)


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise _Unreadable("unreadable-file", f"The file cannot be read: {error.strerror}. Check its path.") from None
    if (suffix := path.suffix.lower()) in (*IMPORTED, *NOT_READ) and not _STARTS_LIKE_IPUZ.match(data):
        message = f"A {suffix} file is not ipuz. Give it to `puzzling-worker import`, and use the file that it writes."
        raise _Unreadable("not-json", NOT_READ.get(suffix, message))
    if len(data) > MAX_DOCUMENT_BYTES:
        raise _Unreadable("document-too-large", TOO_LARGE)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        readable = JsonText(data[: error.start].decode("utf-8"))
        where = readable.position(len(readable.json))
        message = f"The file is in another encoding than UTF-8, as line {where.line} shows. Save it as UTF-8."
        raise _Unreadable("not-utf-8", message, where) from None


def _load(path: Path) -> ValidPuzzle:
    try:
        report = validate(_read(path))
    except _Unreadable as error:
        fail(f"{path}: {error}")
    print_problems(path, report.problems)
    if report.puzzle is None:
        fail(f"{path} is not a valid puzzle")
    return report.puzzle


def show_report(path: Path, text: str, report: Report) -> None:
    from worker.cli.drawing import draw
    from worker.cli.problem_output import new_console, show_problems, show_verdict

    console = new_console()
    if report.puzzle and (picture := report.puzzle.preview().picture):
        console.print(draw(picture))
    show_problems(console, path, report.problems, source=text)
    show_verdict(console, path, report)


def _day(publish_at: str | None, timezone: str | None) -> date | None:
    zone = zone_option(timezone) or ZoneInfo("UTC")
    return None if publish_at is None else day_of(time_option(publish_at, zone), zone)


def _inert(json_text: str) -> str:
    """Escapes the control characters that JSON lets through, since a terminal may obey them."""
    return json_text.translate({code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)})
