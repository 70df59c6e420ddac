"""The manual, held against the code."""

import json
import re

import pytest

from deploy.local_network import PUZZLES, ROOT, free_port
from tests.support.site import COMMAND, run_program
from worker.cli.main import app
from worker.puzzles.lifecycle import DECLINED
from worker.runtime.metrics import Metrics
from worker.settings.loading import setting_names

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


def source(*patterns):
    return "".join(file.read_text("utf-8") for pattern in patterns for file in ROOT.glob(pattern))


def first_column(text):
    return set(re.findall(r"`([^`]+)`", " ".join(re.findall(r"^\|([^|]*)", text, re.MULTILINE))))


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_every_link_leads_somewhere(file):
    for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", page(file))):
        target = file.parent / path if path else file
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", page(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert [file.name for file in PAGES[1:] if f"({file.relative_to(ROOT)})" not in page("README.md")] == []


def test_the_manual_names_every_command():
    commands = {command.name for command in (*app.registered_commands, *app.registered_groups)}
    assert commands <= set(re.findall(r"(?:`|puzzling-worker )([a-z]+)[ `\n]", source("docs/*.md")))


def test_the_diagnoses_are_those_of_the_code():
    diagnoses = set(re.findall(r'Diagnosis\(\s*"([a-z-]+)"', source("worker/reports/puzzle.py")))
    assert first_column(page("docs/on-call.md").partition("## An alert has fired")[0]) == diagnoses


def test_the_api_page_shows_every_route():
    lexicons = {file.stem: json.loads(page(file)) for file in ROOT.glob("worker/api/lexicons/us.puzzling.*")}
    routes = {name for name, lexicon in lexicons.items() if "output" in lexicon["defs"].get("main", {})}
    assert set() < routes <= {f"us.puzzling.{name}" for name in re.findall(r"`(\w+)[ ?`]", page("docs/api.md"))}


def test_the_codes_of_records_are_those_of_the_code():
    codes = re.findall(r'"((?:record|sealed|clue-id)-[a-z-]+)"', source("worker/puzzles/*.py", "worker/ingest/*.py"))
    assert first_column(page("docs/problems.md").partition("## The record")[2]) == {*codes, DECLINED}


def test_the_metrics_and_alerts_are_those_of_the_code():
    families = [family for family in Metrics().registry.collect() if family.name.startswith("puzzling_")]
    names = {family.name + "_total" * (family.type == "counter") for family in families}
    assert first_column(page("docs/monitoring.md").partition("## Metrics")[2]) == names
    assert set(re.findall(r"puzzling_\w+", source("deploy/alerts.yml", "docs/*.md"))) <= names
    alerts = set(re.findall(r"alert: (\w+)", page("deploy/alerts.yml")))
    assert first_column(page("docs/on-call.md").partition("## An alert has fired")[2]) == alerts


def test_every_setting_that_is_named_exists():
    text = source("README.md", "docs/*.md", "deploy/compose.yaml", "deploy/Containerfile")
    named = set(re.findall(r"`((?:authors|network|database|sealing|publish|api|log)\.[a-z_.]+)`", text))
    named |= {name.lower().replace("__", ".") for name in re.findall(r"PUZZLING_(\w+__\w+)", text)}
    assert set() < named <= set(setting_names())


def blocks(language, name):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


async def follow(steps, folder, variables):
    """Runs a page's commands on a free port, and returns what they print. Stops any worker that they start."""
    listen = f"127.0.0.1:{free_port()}"
    script = f"""
        trap 'kill $! 2>/dev/null || true' EXIT
        PATH="{COMMAND.parent}:$PATH"
        {"".join(steps).replace("127.0.0.1:8080", listen)}
    """
    variables = variables | {"PUZZLING_API__LISTEN": listen, "no_proxy": "*"}
    status, out, err = await run_program("bash", "-ec", script, cwd=folder, **variables)
    assert status == 0, out + err
    return out


async def test_the_authors_page_schedules_a_week_across_a_clock_change_and_gets_a_file_back(site):
    worker = await site.start({"api.service_did": "did:web:puzzles.example", "timezone": "America/New_York"})
    _install, _profile, *steps = blocks("sh", "docs/authors.md")
    (sheet,) = blocks("csv", "docs/authors.md")
    for name in ("rivers", *(f"day-{day}" for day in range(1, 8))):
        (site.folder / f"{name}.csv").write_text(sheet)
    # That year has the same calendar, and its times will not have passed.
    steps = [step.replace("2027", "2094") for step in steps]
    await follow(steps, site.folder, site.network.variables(site.author) | {"PUZZLING_SITE": worker.url})
    times = {key: record["publishAt"][8:16] for key, record in (await site.author.records(PUZZLES)).items()}
    week = {f"day-{day}": f"{10 + day}T{14 if day < 4 else 13}:00" for day in range(1, 7)}
    assert times == week | {"rivers": "18T13:00"}
    assert (site.folder / "found.ipuz").read_text() == (site.folder / "rivers.ipuz").read_text()


async def test_the_readme_goes_from_a_sheet_to_a_guess_and_the_on_call_page_takes_it_down_and_back(network, tmp_path):
    _try_it, steps = blocks("sh", "README.md")
    (tmp_path / "rivers.csv").write_text(*blocks("csv", "README.md"))
    author = await network.account()
    steps = [steps, *blocks("sh", "docs/on-call.md"), "kill $!; wait $!"]
    out = await follow(steps, tmp_path, network.variables(author) | {"HANDLE": author.handle})
    assert '"result":"correct"' in out
    assert '"reason": "taken-down"' in (tmp_path / "worker.log").read_text()
    (public_form,) = tmp_path.glob("data/public/*.ipuz")
    assert ("Vienna" in public_form.read_text(), "Danube" in public_form.read_text()) == (True, False)


async def test_going_live_gives_a_verdict_and_takes_a_guess_and_leaves_no_puzzle_behind(network, tmp_path):
    _install, *steps = blocks("sh", "docs/going-live.md")
    author = await network.account()
    out = await follow([*steps, "wait $!"], tmp_path, network.variables(author))
    assert ("The site accepted it. It is live." in out, '"result":"correct"' in out) == (True, True)
    assert (await author.records(PUZZLES), list(tmp_path.glob("data/public/*.ipuz"))) == ({}, [])
