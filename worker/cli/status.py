"""`status`: the whole queue, or one puzzle's story."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from worker.cli.operating import ConfigOption, record_uri, settings_from, with_store
from worker.cli.terminal import JsonFlag, say, say_json

if TYPE_CHECKING:
    from worker.puzzles.names import RecordUri
    from worker.settings import Settings
    from worker.store.database import Database

Report = dict[str, Any]


def status(
    uri: Annotated[str | None, typer.Argument(help="A puzzle's at:// URI.")] = None,
    config: ConfigOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the coming schedule, failures and lag; or why one puzzle is or is not live, and what to do."""
    record, settings = record_uri(uri) if uri else None, settings_from(config)
    report = with_store(settings, lambda db: _story(db, settings, record) if record else _overview(db, settings))
    if as_json:
        say_json(report)
        return
    # Lines are never wrapped, so that a URI or a code can be copied and searched for.
    for line in _story_lines(report) if record else _overview_lines(report):
        say(line)


async def _story(database: "Database", settings: "Settings", uri: "RecordUri") -> Report:
    from worker.cli.explain import diagnose
    from worker.runtime.clock import now
    from worker.store.pulse import read_pulse
    from worker.store.reports import present, story

    told, running = await story(database, uri, settings.outputs), await read_pulse(database) is not None
    found = diagnose(uri, told, settings, now(), running=running)
    return present(uri=str(uri), id=uri.id, diagnosis=found.code, why=found.why, advice=found.advice) | present(
        **told.status(),
        fetchError=next((hint.error for hint in told.hints if hint.error), None),
        events=[present(at=event.at, event=event.name, **event.detail) for event in told.events],
        running=running,
    )


async def _overview(database: "Database", settings: "Settings") -> Report:
    from worker.runtime.clock import now
    from worker.store.pulse import read_pulse
    from worker.store.reports import figures, outlook

    pulse = await read_pulse(database)
    found, lists = await figures(database, settings.outputs), await outlook(database, settings.outputs)
    return {
        "running": pulse is not None,
        **(pulse or {}),
        "puzzles": {state.value: count for state, count in found.states.items()},
        "inbox": found.inbox,
        "pendingDeliveries": found.pending,
        "overdueSeconds": round(found.overdue(now())),
        "coming": lists.coming,
        "rejected": lists.rejected,
        "failingDeliveries": lists.failing_deliveries,
        "failingFetches": lists.failing_fetches,
    }


def _story_lines(report: Report) -> Iterator[str]:
    yield report["uri"]
    yield f"{report['diagnosis']}: {report['why']}"
    if "advice" in report:
        yield f"What to do: {report['advice']}"
    if "fetchError" in report and report["diagnosis"] != "fetch-failing":
        yield f"Its latest fetch failed: {report['fetchError']}"
    problems = report.get("problems", [])
    yield from _section(
        "Problems", [f"{p['severity']} {p['code']} at {p['path'] or '/'}: {p['message']}" for p in problems]
    )
    yield from _section("Outputs", [_words(d, "output", "state", "error") for d in report.get("deliveries", [])])
    yield from _section("Events", [_words(e, "at", "event", "reason", "problems", "error") for e in report["events"]])


def _overview_lines(report: Report) -> Iterator[str]:
    if report["running"]:
        lag, silence = report["sourceLagSeconds"], report["sourceSilentSeconds"]
        yield f"The worker is running. The source's latest frame came {silence} s ago, {lag} s late."
    else:
        yield "No worker is running: nothing is fetched or published until `puzzling-worker run` starts."
    yield "Puzzles: " + ", ".join(f"{count:,} {state}" for state, count in report["puzzles"].items())
    queues = {"inbox": report["inbox"], **report["pendingDeliveries"]}
    yield "Waiting: " + ", ".join(f"{name} {count:,}" for name, count in queues.items())
    if report["overdueSeconds"]:
        yield f"A puzzle is {report['overdueSeconds']:,} s overdue; `status URI` says why."
    parts = report.get("parts", {}).items()
    yield from _section("Parts", [f"{name}  {_words(part, 'state', 'detail')}" for name, part in parts])
    yield from _section("Coming", [_words(puzzle, "publishAt", "uri", "title") for puzzle in report["coming"]])
    yield from _section("Records with errors", [_words(puzzle, "uri", "problems") for puzzle in report["rejected"]])
    yield from _section(
        "Failing deliveries", [_words(d, "uri", "output", "error") for d in report["failingDeliveries"]]
    )
    yield from _section("Failing fetches", [_words(fetch, "author", "error") for fetch in report["failingFetches"]])


def _section(heading: str, lines: list[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)] if lines else []


def _words(entry: Report, *names: str) -> str:
    values = (entry[name] for name in names if entry.get(name))
    return "  ".join(" ".join(value) if isinstance(value, list) else str(value) for value in values)
