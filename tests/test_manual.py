"""The manual, held against the code."""

import re

import pytest

from deploy.local_network import PUZZLES, ROOT, free_port
from tests.support.site import COMMAND, run_program
from worker.cli.main import app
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


def test_the_commands_and_diagnoses_are_those_of_the_code():
    commands = {command.name for command in app.registered_commands}
    commands |= {group.name for group in app.registered_groups}
    diagnoses = set(re.findall(r'Diagnosis\(\s*"([a-z-]+)"', source("worker/reports/puzzle.py")))
    assert first_column(page("docs/commands.md")) == commands | diagnoses
    assert set() < first_column(page("docs/on-call.md").partition("## An alert has fired")[0]) <= diagnoses


def test_the_codes_of_records_are_those_of_the_code():
    codes = re.findall(r'"((?:record|sealed|clue-id)-[a-z-]+)"', source("worker/puzzles/*.py", "worker/ingest/*.py"))
    assert first_column(page("docs/problems.md").partition("## The record")[2]) == set(codes)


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


async def test_the_authors_page_schedules_a_week_across_a_clock_change_and_gets_a_file_back(site):
    worker = await site.start({"api.service_did": "did:web:puzzles.example", "timezone": "America/New_York"})
    _install, _profile, *steps = re.findall(r"```sh\n(.*?)```", page("docs/authors.md"), re.DOTALL)
    (puzzle,) = re.findall(r"```json\n(.*?)```", page("docs/authors.md"), re.DOTALL)
    for name in ("rivers", *(f"march-{day}" for day in range(11, 18))):
        (site.folder / f"{name}.ipuz").write_text(puzzle)
    script = f'PATH="{COMMAND.parent}:$PATH"\n' + "".join(steps)
    variables = site.network.variables(site.author) | {"PUZZLING_SITE": worker.url}
    status, out, err = await run_program("bash", "-ec", script, cwd=site.folder, **variables)
    assert (status, err) == (0, ""), out
    times = {key: record["publishAt"][8:16] for key, record in (await site.author.records(PUZZLES)).items()}
    week = {f"march-{day}": f"{day}T{14 if day < 14 else 13}:00" for day in range(11, 17)}
    assert times == week | {"rivers": "18T13:00"}
    assert (site.folder / "found.ipuz").read_text() == puzzle


async def test_going_live_publishes_a_sealed_puzzle_and_the_on_call_page_takes_it_down_and_back(network, tmp_path):
    _install, *steps, stop = re.findall(r"```sh\n(.*?)```", page("docs/going-live.md"), re.DOTALL)
    on_call = re.findall(r"```sh\n(.*?)```", page("docs/on-call.md"), re.DOTALL)
    listen = f"127.0.0.1:{free_port()}"
    script = f"""
        trap 'kill $! 2>/dev/null || true' EXIT
        PATH="{COMMAND.parent}:$PATH"
        cp "{ROOT}/examples/list.ipuz" .
        {"".join([*steps, *on_call, stop]).replace("127.0.0.1:8080", listen)}
        wait $!
    """
    author, newcomer = await network.account(), await network.account()
    variables = network.variables(author) | {"HANDLE": newcomer.handle, "PUZZLING_API__LISTEN": listen, "no_proxy": "*"}
    status, out, err = await run_program("bash", "-ec", script, cwd=tmp_path, **variables)
    assert status == 0, out + err
    assert '"result":"correct"' in out
    assert newcomer.did in out
    assert '"reason": "taken-down"' in (tmp_path / "worker.log").read_text()
    assert len(list(tmp_path.glob("data/public/*.ipuz"))) == 1
