"""The commands that need only a file: no settings, database or network.

Rich is imported where it is used, so that JSON output does not wait for it.
"""

import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import typer

from worker.cli.solving import SolvingPrompt, describe
from worker.cli.terminal import BAD_USAGE, FAILED, JsonFlag, fail, say, say_json
from worker.ipuz import MAX_DOCUMENT_BYTES, BadGuess, Matcher, Problem, Puzzle, Report, validate
from worker.ipuz.problems import ErrorCode
from worker.ipuz.reading import TOO_LARGE
from worker.puzzles.times import day_of, parse_datetime

PuzzleFile = Annotated[Path, typer.Argument(metavar="FILE", help="A puzzle in its full form.", readable=False)]


class _Unreadable(Exception):
    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.problem = Problem("error", code, "", message)


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Puzzles in their full form.", readable=False)],
    as_json: JsonFlag = False,
) -> None:
    """Validate puzzles, and draw the solved grid of each that has one."""
    all_valid = True
    for path in files:
        try:
            text = _read(path)
            report = validate(text)
        except _Unreadable as error:
            text, report = "", Report((error.problem,))
        if as_json:
            problems = [problem.to_json() for problem in report.problems]
            say_json({"file": str(path), "valid": report.valid, "kind": report.kind, "problems": problems})
        else:
            _show_report(path, text, report)
        all_valid &= report.valid
    if not all_valid:
        raise typer.Exit(FAILED)


def public(
    file: PuzzleFile,
    publish_at: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Sets the date, as in 2027-03-05T09:00:00Z. Without it, the file's is kept."),
    ] = None,
    timezone: Annotated[str, typer.Option(metavar="ZONE", help="The zone in which that time gives the date.")] = "UTC",
) -> None:
    """Print a puzzle's public form."""
    day = _day(publish_at, timezone)
    puzzle = _load(file)
    # Bytes, because JSON is UTF-8 whatever the locale is.
    typer.echo(_inert(puzzle.public_form(day or puzzle.written_date)).encode())


def guess(
    file: PuzzleFile,
    guesses: Annotated[
        list[str] | None, typer.Argument(metavar="[GUESS]...", help="Give none to test-solve at a prompt.")
    ] = None,
    clue: Annotated[str | None, typer.Option(metavar="ID", help="Try the guesses on this clue alone.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Try guesses as the worker would judge them, or test-solve at a prompt."""
    puzzle = _load(file)
    if clue is not None and all(known.id != clue for known in puzzle.key.clues):
        fail(f"--clue names no clue of {file}; `public` shows each clue's us.puzzling:id", BAD_USAGE)
    matcher = Matcher(puzzle.key)
    try:
        if not guesses and not as_json:
            SolvingPrompt(puzzle, matcher).run(clue)
            return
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


def read_text(path: Path) -> str:
    try:
        return _read(path)
    except _Unreadable as error:
        fail(f"{path}: {error}")


def print_problems(path: Path, text: str, problems: Sequence[Problem]) -> None:
    """Prints to stderr, for a command whose result is something else."""
    if problems:
        from worker.cli.problem_output import new_console, show_problems

        show_problems(new_console(stderr=True), path, text, problems)


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise _Unreadable("unreadable-file", f"The file cannot be read: {error.strerror}. Check its path.") from None
    if len(data) > MAX_DOCUMENT_BYTES:
        raise _Unreadable("document-too-large", TOO_LARGE)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"The file is in another encoding than UTF-8, as line {line} shows. Save it as UTF-8."
        raise _Unreadable("not-utf-8", message) from None


def _load(path: Path) -> Puzzle:
    text = read_text(path)
    report = validate(text)
    print_problems(path, text, report.problems)
    if report.puzzle is None:
        fail(f"{path} is not a valid puzzle")
    return report.puzzle


def _show_report(path: Path, text: str, report: Report) -> None:
    from worker.cli.drawing import draw
    from worker.cli.problem_output import new_console, show_problems, show_verdict

    console = new_console()
    if report.puzzle and (picture := report.puzzle.preview().picture):
        console.print(draw(picture))
    show_problems(console, path, text, report.problems)
    show_verdict(console, path, report)


def _day(publish_at: str | None, timezone: str) -> date | None:
    try:
        zone = ZoneInfo(timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        fail(f"--timezone {timezone} is not a known zone; name one like America/New_York", BAD_USAGE)
    try:
        return None if publish_at is None else day_of(parse_datetime(publish_at), zone)
    except ValueError as error:
        fail(f"--publish-at {error}", BAD_USAGE)


def _inert(json_text: str) -> str:
    """Escapes the control characters that JSON lets through, since a terminal may obey them."""
    return json_text.translate({code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)})
