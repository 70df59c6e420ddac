import json
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.ipuz.building import ROOT
from tests.support.importing import puz_file, workbook
from worker.cli.main import app
from worker.importing.formats import MAX_FILE_BYTES

RIVERS = "clue,answer\nCairo,Nile\nParis,Seine\n"
SHEET, PUZZLE = Path("a.csv"), Path("a.ipuz")


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SHEET.write_text(RIVERS)


def run(*args):
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


def written():
    return json.loads(PUZZLE.read_text("utf-8"))


@pytest.mark.installed
def test_the_installed_command_imports_each_format_with_no_settings():
    Path("b.XLSX").write_bytes(workbook([["clue", "answer"], ["Moon landing", 1969]]))
    Path("c.puz").write_bytes(puz_file())
    command = [Path(sys.executable).with_name("puzzling-worker"), "import", SHEET, "b.XLSX", "c.puz"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    verdicts = [line for line in result.stdout.splitlines() if "valid" in line]
    assert (verdicts, result.stderr) == (["a.ipuz: valid list", "b.ipuz: valid list", "c.ipuz: valid crossword"], "")
    assert "correct: 1969" in run("guess", "b.ipuz", "1969").stdout


def test_check_does_not_load_what_only_import_needs():
    script = "import sys, worker.cli.main; print({'openpyxl', 'puz', 'defusedxml', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_nothing_about_the_source_is_published_or_warned_of():
    SHEET.rename("nile.csv")
    run("import", "nile.csv")
    assert run("check", "nile.ipuz", "--strict").exit_code == 0
    assert set(json.loads(run("public", "nile.ipuz").stdout)) == {"version", "kind", "volatile", "clues"}


@pytest.mark.parametrize("name", ["a.csv", "a.puz"])
def test_a_second_import_writes_the_same_bytes_and_keeps_the_options_until_they_are_replaced(name):
    Path("a.puz").write_bytes(puz_file(title="Its own"))
    run("import", name, "--intro", "1 < 2", "--title", "Rivers", "--author", "A & B", "--no-enumerations")
    first = PUZZLE.read_bytes()
    assert (run("import", name).exit_code, PUZZLE.read_bytes()) == (0, first)
    assert b'"enumeration"' not in first
    run("import", name, "--title", "Waters")
    assert [written()[field] for field in ("title", "author", "intro")] == ["Waters", "A &amp; B", "1 &lt; 2"]


def test_a_field_that_was_added_by_hand_is_kept():
    run("import", SHEET)
    PUZZLE.write_text(json.dumps(written() | {"misses": {"Loire": "Further north"}}))
    SHEET.write_text(RIVERS + "Rome,Tiber")
    assert "kept from the earlier file: misses" in run("import", SHEET).stderr
    assert (written()["misses"], len(written()["clues"]["Clues"])) == ({"Loire": "Further north"}, 3)


@pytest.mark.parametrize(
    ("change", "risk"),
    [
        (lambda text: text.replace("Cairo", "Luxor"), "has been edited since it was imported"),
        (lambda text: text[:-3], "is not readable as ipuz"),
        (lambda text: (ROOT / "examples/list.ipuz").read_text("utf-8"), "was not written by import"),
        (lambda text: text.replace(".csv", ".xlsx"), "was imported from a .xlsx file"),
    ],
)
def test_nothing_is_lost_from_an_earlier_file_without_consent(change, risk):
    run("import", SHEET)
    PUZZLE.write_text(before := change(PUZZLE.read_text("utf-8")), "utf-8")
    result = run("import", SHEET)
    assert (result.exit_code, risk in result.stderr, PUZZLE.read_text("utf-8")) == (2, True, before)
    assert run("import", SHEET, "--yes").exit_code == 0
    assert [clue["clue"] for clue in written()["clues"]["Clues"]] == ["Cairo", "Paris"]


def test_a_list_that_was_written_by_hand_keeps_its_ids():
    clues = [{"us.puzzling:id": "c1", "clue": "<i>Paris</i>", "answer": "Loire"}, "not a clue"]
    PUZZLE.write_text(json.dumps({"clues": {"Clues": clues}}))
    run("import", SHEET, "--yes")
    assert written()["clues"]["Clues"][1]["us.puzzling:id"] == "c1"


def test_a_new_file_is_private_and_an_earlier_one_keeps_its_permissions():
    run("import", SHEET)
    assert stat.S_IMODE(PUZZLE.stat().st_mode) == 0o600
    PUZZLE.chmod(0o640)
    run("import", SHEET)
    assert stat.S_IMODE(PUZZLE.stat().st_mode) == 0o640


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["A.xlsx"], "would both be written to"),
        (["--encoding", "klingon"], "not a known encoding"),
        (["--title", "\udce9"], "--title is not"),
    ],
)
def test_bad_usage_writes_nothing(arguments, message):
    result = run("import", SHEET, *arguments)
    assert (result.exit_code, message in result.stderr, PUZZLE.exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("b.csv", None, "No such file"),
        ("b.csv", 0, "is empty"),
        ("b.xlsx", MAX_FILE_BYTES + 1, "over the limit"),
        ("b.numbers", 1, "Apple Numbers"),
        ("b.docx", 1, "Only files that end in"),
    ],
)
def test_a_bad_file_gets_one_message_and_does_not_stop_the_others(name, size, message):
    if size is not None:
        Path(name).write_bytes(b"x" * size)
    result = run("import", name, SHEET)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, line.startswith(f"error: {name}: "), message in line) == (1, True, True)
    assert list(Path().glob("*.ipuz")) == [PUZZLE]


def test_a_problem_that_check_finds_names_its_row():
    SHEET.write_text("clue,answer\n\nThe sky is blue,True\n\nThe sea is wet,true")
    result = run("import", SHEET)
    assert (result.exit_code, "error[answers-collide]" in result.stdout) == (1, True)
    assert "Clue 2 is row 5 of a.csv." in result.stdout


def test_a_cell_cannot_drive_the_terminal():
    SHEET.write_text("clue,answer,\x1b[2J\nCairo,Nile\x9b\x1b[31m\\,x", "utf-8")
    output = run("import", SHEET).output
    assert ("\\x1b[2J" in output, "\x1b" in output, "\x9b" in output) == (True, False, False)
