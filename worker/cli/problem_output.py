"""Problems, laid out as a compiler would. No line of the source is echoed, as it may hold an answer."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from worker.cli.terminal import printable
from worker.ipuz import Problem, Report

_STYLES = {"error": "bold red", "warning": "bold yellow"}


def new_console(*, stderr: bool = False) -> Console:
    # Long lines are left whole, so that an editor can follow `file:line:column`.
    return Console(stderr=stderr, soft_wrap=True, highlight=False, markup=False, emoji=False)


def show_problems(console: Console, path: Path, text: str, problems: Sequence[Problem]) -> None:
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


def show_verdict(console: Console, path: Path, report: Report) -> None:
    counts = Counter(problem.severity for problem in report.problems)
    tally = [f", {count} {severity}{'s' * (count > 1)}" for severity, count in sorted(counts.items())]
    verdict = (f"valid {report.kind}", "bold green") if report.valid else ("not valid", _STYLES["error"])
    console.print(Text.assemble((f"{printable(path)}: ", "bold"), verdict, *tally))
