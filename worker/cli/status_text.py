"""The reports of `status` as lines. They are never wrapped, so that a URI or a code can be copied and searched for."""

from collections.abc import Iterator
from datetime import datetime, tzinfo
from typing import Any

Report = dict[str, Any]
_TIMES = ("at", "publishAt")


def puzzle_lines(report: Report, zone: tzinfo) -> Iterator[str]:
    yield report["uri"]
    yield f"{report['diagnosis']}: {report['why']}"
    if "advice" in report:
        yield f"What to do: {report['advice']}"
    if "fetchError" in report and report["diagnosis"] != "fetch-failing":
        yield f"Its latest fetch failed: {report['fetchError']}"
    yield from problem_lines(report.get("problems", []))
    yield from _section("Takedowns", [_words(t, zone, "at", "subject", "note") for t in report.get("takedowns", [])])
    yield from _section("Outputs", [_words(d, zone, "output", "state", "error") for d in report.get("deliveries", [])])
    events = [_words(event, zone, "at", "event", "reason", "problems", "error") for event in report["events"]]
    yield from _section("Events", events)


def problem_lines(problems: list[Report]) -> list[str]:
    return _section(
        "Problems", [f"{p['severity']} {p['code']} at {p['path'] or '/'}: {p['message']}" for p in problems]
    )


def overview_lines(report: Report, zone: tzinfo) -> Iterator[str]:
    def rows(heading: str, name: str, *columns: str) -> list[str]:
        more = [f"and {left_out:,} more"] if (left_out := report["leftOut"][name]) else []
        return _section(heading, [_words(row, zone, *columns) for row in report[name]] + more)

    yield _headline(report)
    heading = "Not going out: {missed:,} missed, {atRisk:,} at risk within 24 hours, {atRiskLater:,} at risk later"
    if trouble := rows(
        heading.format_map(report), "trouble", "publishAt", "state", "reason", "problems", "uri", "title"
    ):
        waiting = [row["uri"] for row in report["trouble"] if row["missed"] and row["state"] == "scheduled"]
        commands = [f"puzzling-worker release {uri}" for uri in waiting]
        yield from (*trouble, *_section("To send a due puzzle out without a proof", commands), "")
    yield "Puzzles: " + ", ".join(f"{count:,} {state}" for state, count in report["puzzles"].items())
    queues = {"inbox": report["inbox"], **report["pendingDeliveries"]}
    yield "Waiting: " + ", ".join(f"{name} {count:,}" for name, count in queues.items())
    if report["overdueSeconds"]:
        yield f"A puzzle is {report['overdueSeconds']:,} s overdue; `status URI` says why."
    yield from rows("Down since the restore, until you release or take down each", "removed", "uri")
    yield from rows("Live, but taking no guesses; `status URI` says what to do", "withoutAnswers", "uri")
    yield from rows("Failing deliveries", "failingDeliveries", "uri", "output", "error")
    yield from rows("Failing fetches", "failingFetches", "author", "error")
    yield from rows("Coming", "coming", "publishAt", "uri", "title")
    yield from rows("Records with errors", "rejected", "uri", "problems")
    yield from _section("Workers", [_worker(worker) for worker in report["workers"]])
    parts = report.get("parts", {}).items()
    yield from _section("Parts", [f"{name}  {_words(part, zone, 'state', 'detail')}" for name, part in parts])


def _headline(report: Report) -> str:
    if "parts" in report:
        lag, silence = report["sourceLagSeconds"], report["sourceSilentSeconds"]
        return f"The worker is running. The source's latest frame came {silence} s ago, {lag} s late."
    if error := report.get("storeError"):
        who = "The worker is running, but" if report["running"] else "No worker can publish:"
        return f"{who} a write has failed, because {error}."
    if report["running"]:
        return "The worker is running, but has not reported lately. It is starting, or stuck: see its log."
    if report["workers"]:
        return "No running worker may publish: start one whose role is not `api`."
    return "No worker is running: nothing is fetched or published until `puzzling-worker run` starts."


def _worker(worker: Report) -> str:
    duty = "leader" if worker["leader"] else "API only" if worker["role"] == "api" else "standby"
    line = f"{worker['host']}  pid {worker['pid']}  {worker['release']}  {duty}"
    if worker["otherSettings"]:
        line += f"  differs from the settings here in {', '.join(worker['otherSettings'])}; reload or restart it"
    return line


def _section(heading: str, lines: list[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)] if lines else []


def _words(entry: Report, zone: tzinfo, *names: str) -> str:
    def word(name: str, value: Any) -> str:
        if name in _TIMES:
            return f"{datetime.fromisoformat(value).astimezone(zone):%Y-%m-%d %H:%M:%S %Z}"
        return " ".join(value) if isinstance(value, list) else str(value)

    return "  ".join(word(name, entry[name]) for name in names if entry.get(name))
