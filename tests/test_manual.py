"""The manual, held against the code."""

import re

import pytest

from deploy.local_network import ROOT, free_port
from tests.support.site import COMMAND, run_program
from worker.cli.main import app
from worker.runtime.metrics import Metrics
from worker.settings.loading import setting_names

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
    assert [file.name for file in PAGES[1:] if f"(docs/{file.name})" not in page("README.md")] == []


def test_the_commands_and_diagnoses_are_those_of_the_code():
    commands = {command.callback.__name__ for command in app.registered_commands}
    diagnoses = set(re.findall(r'Diagnosis\(\s*"([a-z-]+)"', source("worker/reports/diagnosis.py")))
    assert first_column(page("docs/commands.md")) == commands | diagnoses


def test_the_codes_of_records_are_those_of_the_code():
    codes = re.findall(r'"((?:record|sealed|clue-id)-[a-z-]+)"', source("worker/puzzles/*.py", "worker/ingest/*.py"))
    assert first_column(page("docs/problems.md").partition("## The record")[2]) == set(codes)


def test_the_metrics_and_alerts_are_those_of_the_code():
    families = [family for family in Metrics().registry.collect() if family.name.startswith("puzzling_")]
    names = {family.name + "_total" * (family.type == "counter") for family in families}
    assert first_column(page("docs/monitoring.md").partition("## Metrics")[2]) == names
    assert set(re.findall(r"puzzling_\w+", source("deploy/alerts.yml", "docs/*.md"))) <= names
    assert first_column(page("docs/alerts.md")) == set(re.findall(r"alert: (\w+)", page("deploy/alerts.yml")))


def test_every_setting_that_is_named_exists():
    text = source("README.md", "docs/*.md", "deploy/compose.yaml", "deploy/Containerfile")
    named = set(re.findall(r"`((?:authors|network|database|sealing|publish|api|log)\.[a-z_.]+)`", text))
    named |= {name.lower().replace("__", ".") for name in re.findall(r"PUZZLING_(\w+__\w+)", text)}
    assert named <= set(setting_names())


async def test_going_live_publishes_a_sealed_puzzle_and_takes_a_guess(network, tmp_path):
    _install, *steps = re.findall(r"```sh\n(.*?)```", page("docs/going-live.md"), re.DOTALL)
    listen = f"127.0.0.1:{free_port()}"
    script = f"""
        trap 'kill $! 2>/dev/null || true' EXIT
        PATH="{COMMAND.parent}:$PATH"
        cp "{ROOT}/examples/list.ipuz" .
        {"".join(steps).replace("127.0.0.1:8080", listen)}
        wait $!
    """
    variables = network.variables(await network.account()) | {"PUZZLING_API__LISTEN": listen, "no_proxy": "*"}
    status, out, err = await run_program("bash", "-ec", script, cwd=tmp_path, **variables)
    assert status == 0, out + err
    assert '"result":"correct"' in out
    assert len(list(tmp_path.glob("data/public/*.ipuz"))) == 1
