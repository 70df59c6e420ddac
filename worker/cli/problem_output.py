"""Prints problems as a compiler would."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from worker.cli.terminal import printable
from worker.ipuz import Problem, Report
from worker.ipuz.positions import LINE_BREAK, Position

_STYLES = {"error": "bold red", "warning": "bold yellow"}
_SHOWN_BEFORE, _SHOWN_AFTER = 30, 40


def new_console(*, stderr: bool = False) -> Console:
    # Long lines are left whole, so that an editor can follow `file:line:column`.
    return Console(stderr=stderr, soft_wrap=True, highlight=False, markup=False, emoji=False)


def show_problems(console: Console, path: Path, problems: Sequence[Problem], source: str = "") -> None:
    """Prints problems in the order of the file. Given its text as `source`, also shows each line with a caret."""
    lines = LINE_BREAK.split(source.removeprefix("\ufeff"))
    for problem in sorted(problems, key=lambda each: (each.code == "problems-omitted", each.position or (0, 0))):
        position = problem.position
        place = f"{path}:{position.line}:{position.column}" if position else path
        line = Text.assemble(
            (f"{printable(place)}: ", "bold"),
            (f"{problem.severity}[{problem.code}]", _STYLES[problem.severity]),
            (f" {printable(problem.path)}" if problem.path else "", "cyan"),
            f"\n    {printable(problem.message)}",
        )
        console.print(line)
        if source and position:
            console.print(_excerpt(lines[position.line - 1], position, _STYLES[problem.severity]))


def _excerpt(line: str, position: Position, style: str) -> Text:
    """Draws the part of a line around a position, with a caret under it. A whole puzzle may be on one line."""
    index = position.column - 1
    start, end = max(0, index - _SHOWN_BEFORE), index + _SHOWN_AFTER
    before = "…" * (start > 0) + printable(line[start:index].replace("\t", " "))
    after = printable(line[index:end].replace("\t", " ")) + "…" * (end < len(line))
    margin = f"    {position.line} | "
    blank_margin = "| ".rjust(len(margin))
    return Text.assemble(
        (margin, "dim"), before, after, "\n", (blank_margin, "dim"), " " * cell_len(before), ("^", style)
    )


def show_verdict(console: Console, path: Path, report: Report) -> None:
    counts = Counter(problem.severity for problem in report.problems)
    tally = [f", {count} {severity}{'s' * (count > 1)}" for severity, count in sorted(counts.items())]
    verdict = (f"valid {report.kind}", "bold green") if report.valid else ("not valid", _STYLES["error"])
    console.print(Text.assemble((f"{printable(path)}: ", "bold"), verdict, *tally))
