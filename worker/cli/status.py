"""`status`: the whole queue, or one puzzle's history."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from worker.cli.accounts import record_uri
from worker.cli.operating import ConfigOption, settings_from, with_store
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
    settings = settings_from(config)
    record = record_uri(uri, settings) if uri else None
    report = with_store(settings, lambda db: _puzzle(db, settings, record) if record else _overview(db, settings))
    if as_json:
        say_json(report)
        return
    # Lines are never wrapped, so that a URI or a code can be copied and searched for.
    for line in _puzzle_lines(report) if record else _overview_lines(report):
        say(line)


async def _puzzle(database: "Database", settings: "Settings", uri: "RecordUri") -> Report:
    from worker.reports.diagnosis import diagnose
    from worker.reports.fields import json_fields
    from worker.reports.leader import leaders_heartbeat
    from worker.reports.puzzle_status import puzzle_status
    from worker.runtime.clock import now
    from worker.store.reports import puzzle_details

    details, running = (
        await database.read(puzzle_details, uri, settings.outputs),
        await leaders_heartbeat(database) is not None,
    )
    found = diagnose(uri, details, settings, now(), running=running)
    return json_fields(uri=str(uri), id=uri.id, diagnosis=found.code, why=found.why, advice=found.advice) | json_fields(
        **puzzle_status(details),
        fetchError=next((hint.error for hint in details.hints if hint.error), None),
        events=[json_fields(at=event.at, event=event.name, **event.detail) for event in details.events],
        running=running,
    )


async def _overview(database: "Database", settings: "Settings") -> Report:
    from worker.reports.fields import json_fields
    from worker.reports.leader import leaders_heartbeat
    from worker.runtime.clock import now
    from worker.store.reports import overview, store_counts

    heartbeat = await leaders_heartbeat(database)
    found, lists = await database.read(store_counts, settings.outputs), await database.read(overview, settings.outputs)
    return {
        "running": heartbeat is not None,
        **(heartbeat.model_dump(by_alias=True, exclude={"at"}) if heartbeat else {}),
        "puzzles": {state.value: count for state, count in found.states.items()},
        "inbox": found.inbox,
        "pendingDeliveries": found.pending,
        "overdueSeconds": round(found.overdue(now())),
        "coming": [json_fields(uri=uri, publishAt=at, title=title) for uri, at, title in lists.coming],
        "rejected": [
            {"uri": uri, "problems": sorted({p["code"] for p in problems if p["severity"] == "error"})}
            for uri, problems in lists.rejected
        ],
        "failingDeliveries": [
            json_fields(uri=uri, output=output, error=error) for uri, output, error in lists.failing_deliveries
        ],
        "failingFetches": [json_fields(author=author, error=error) for author, error in lists.failing_fetches],
    }


def _puzzle_lines(report: Report) -> Iterator[str]:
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
    yield from _section("Takedowns", [_words(t, "at", "subject", "note") for t in report.get("takedowns", [])])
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
