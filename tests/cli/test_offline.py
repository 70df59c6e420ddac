import json
import subprocess
import sys

import pytest
from rich.cells import cell_len
from typer.testing import CliRunner

from tests.ipuz.building import EXAMPLES, ROOT, clue_list, crossword, nonogram
from worker.cli.main import app

LIST = ROOT / "examples/list.ipuz"


def run(*args, typed=None):
    return CliRunner().invoke(app, list(map(str, args)), input=typed, catch_exceptions=False)


@pytest.fixture
def save(tmp_path):
    def save(document, encoding="utf-8"):
        path = tmp_path / "puzzle.ipuz"
        path.write_text(json.dumps(document, indent=1, ensure_ascii=False), encoding)
        return path

    return save


def test_check_gives_the_place_code_remedy_and_source_line(save):
    path = save(clue_list({"answer": "Oder\\"}))
    result = run("check", path)
    assert result.exit_code == 1
    place, remedy, source, caret, verdict = result.stdout.splitlines()
    assert place == f"{path}:12:5: error[escape-in-answer] /clues/Clues/0/answer"
    assert "Put escapes in" in remedy
    assert (source, caret) == ('    12 |     "answer": "Oder\\\\"', "       |     ^")
    assert verdict == f"{path}: not valid, 1 error"


def test_only_checks_own_report_shows_the_source(save):
    path = save(clue_list({"answer": "Oder\\"}))
    [problem] = json.loads(run("check", path, "--json").stdout)["problems"]
    assert (problem["line"], problem["column"]) == (12, 5)
    assert "Oder" not in "".join(run(*args, path).output for args in (["check", "--json"], ["public"], ["guess"]))


def test_the_caret_stands_under_its_place_in_a_long_line_of_wide_characters(tmp_path):
    path = tmp_path / "puzzle.ipuz"
    path.write_text('\ufeff{"title": "' + "謎" * 500 + '",\t“notes”: "' + "x" * 500 + '"}', "utf-8")
    source, caret = run("check", path).stdout.splitlines()[2:4]
    assert cell_len(source[: source.index("“")]) == caret.index("^")
    assert cell_len(source) < 120


def test_the_first_byte_of_another_encoding_is_located(save):
    [problem] = json.loads(run("check", save({"title": "Café"}, "latin-1"), "--json").stdout)["problems"]
    assert (problem["code"], problem["line"], problem["column"]) == ("not-utf-8", 2, 15)


def test_strict_fails_on_a_warning_in_a_valid_puzzle(save):
    path = save(clue_list("3.5"))
    assert [run("check", *args).exit_code for args in ([path], [path, "--strict"], [LIST, "--strict"])] == [0, 1, 0]
    assert json.loads(run("check", path, "--strict", "--json").stdout)["valid"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        *((f"a.{ending}", "Give it to `puzzling-worker import`") for ending in ("puz", "csv", "TSV", "xlsx")),
        *((f"a.{ending}", f".{ending.lower()} ") for ending in ("JPZ", "xd", "cfp", "xls", "ods")),
    ],
)
def test_a_file_of_another_format_is_told_how_to_become_ipuz(tmp_path, name, advice):
    (path := tmp_path / name).write_bytes(b"\xff\0")
    for command in ("check", "public"):
        result = run(command, path)
        assert (result.exit_code, advice in result.output) == (1, True)
    path.write_bytes(LIST.read_bytes())
    assert run("check", path).exit_code == 0


def test_check_reports_each_file_whatever_became_of_the_others(save, tmp_path):
    result = run("check", tmp_path / "absent", save(clue_list(), "utf-16"), LIST, "--json")
    absent, encoded, fine = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert [line["problems"][0]["code"] for line in (absent, encoded)] == ["unreadable-file", "not-utf-8"]
    assert fine == {"file": str(LIST), "valid": True, "kind": "list", "problems": []}


@pytest.mark.parametrize("name", EXAMPLES)
def test_check_accepts_every_example(name):
    assert run("check", ROOT / f"examples/{name}.ipuz").stdout.endswith(f"valid {name}\n")


def test_check_draws_a_grid_with_its_numbers_bars_and_blocks(save):
    cells = [[1, {"cell": 2, "style": {"barred": "L"}}, "#"]]
    path = save(crossword(puzzle=cells, solution=[list("AB#")], clues=None))
    assert run("check", path).stdout.splitlines()[1] == "│¹A ┃²B │███│"


def test_check_draws_a_nonogram_with_its_clues(save):
    assert run("check", save(nonogram("##", ".#"))).stdout.splitlines()[:3] == ["   1 2", "2 ████", "1  ·██"]


def test_a_puzzles_text_cannot_drive_the_terminal(save):
    hostile = "[red]\x1b[2J\x9b"
    path = save(crossword(puzzle=[[1]], solution=[["\x1b[2J"]], title=hostile, clues={hostile: [["", hostile]]}))
    outputs = [run(command, path).output for command in ("check", "public", "guess")]
    assert not {"\x1b", "\x9b"} & set("".join(outputs))
    assert "[red]" in outputs[1]


def test_public_takes_the_date_from_the_time_and_zone_or_else_from_the_file(save):
    path = save(clue_list(date="10/15/2026"))
    timed = run("public", path, "--publish-at", "2027-03-05T03:00:00Z", "--timezone", "America/New_York")
    assert json.loads(timed.stdout)["date"] == "03/04/2027"
    typed = run("public", path, "--publish-at", "2027-3-4 11pm", "--timezone", "america/new_york")
    assert typed.stdout == timed.stdout
    assert json.loads(run("public", path).stdout)["date"] == "10/15/2026"
    assert "date" not in json.loads(run("public", save(clue_list(date="02/30/2026"))).stdout)


def test_public_prints_nothing_of_an_invalid_puzzle(save):
    result = run("public", save(clue_list(checksum=["x"])))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "forbidden-field" in result.stderr


@pytest.mark.parametrize(
    ("command", "option", "value"),
    [
        ("public", "--publish-at", "3/5/2027 03:00"),
        ("public", "--timezone", "EST"),
        ("public", "--timezone", "Mars/Base"),
        ("guess", "--clue", "c9"),
    ],
)
def test_a_bad_option_is_named(command, option, value):
    result = run(command, LIST, option, value)
    assert result.exit_code == 2
    assert option in result.stderr


def test_guess_succeeds_whatever_the_results():
    result = run("guess", LIST, "bootes", "vega")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == ["bootes → correct: Boötes (clue c3)", "vega → incorrect"]


@pytest.mark.parametrize(("name", "word"), [("1A", "cat"), ("1d", "cow"), ("3 across", "woe"), ("Down:2", "toe")])
def test_a_grids_clue_is_named_by_its_id_or_its_number_and_direction(save, name, word):
    result = run("guess", save(crossword()), "--clue", name, word, "--json")
    assert (json.loads(result.stdout)["result"], result.stderr) == ("correct", "")


def test_a_short_name_that_fits_several_clues_is_refused(save):
    result = run("guess", save(crossword(clues={"Across": [[1, "A"]], "Across:Hard": [[1, "B"]]})), "--clue", "1A", "x")
    assert (result.exit_code, "Across:1, Across:1#1" in result.stderr) == (2, True)


def test_a_guess_at_a_grid_is_for_its_final_answer_and_says_how_to_name_a_clue():
    result = run("guess", ROOT / "examples/crossword.ipuz", "canto", "cameo", "--json")
    assert [json.loads(line)["result"] for line in result.stdout.splitlines()] == ["correct", "incorrect"]
    assert "--clue 1A" in result.stderr
    assert run("guess", LIST, "vega").stderr == ""


def test_a_question_is_test_solved_once_it_has_enough_answers():
    lines = run("guess", ROOT / "examples/answer.ipuz", typed="saturn\nuranus\nneptune\n").stdout.splitlines()
    assert lines[-3:] == ["correct: Uranus (clue 3)", "Solved 2 of 4.", "All four giant planets have rings."]


def test_guess_as_json_reads_guesses_from_stdin():
    lines = run("guess", LIST, "--json", typed="vega\npolaris\n").stdout.splitlines()
    assert [json.loads(line)["result"] for line in lines] == ["incorrect", "miss"]


def test_a_list_is_test_solved_in_any_order():
    lines = run("guess", LIST, typed="bootes\nmilky way\n\nsirius\n").stdout.splitlines()
    assert "2. Our own galaxy, seen from inside (5, 3)" in lines
    assert lines[-4:] == [
        "1. The brightest star after the Sun (6)",
        "correct: Sirius (clue 1). Sirius is 8.6 light years away.",
        "Solved 3 of 3.",
        "None of them needs a telescope.",
    ]


def test_the_prompt_shows_enumerations_in_the_puzzles_style(save):
    document = clue_list({"answer": "Po", "enumeration": 2}) | {"us.puzzling:enumerationstyle": "blanks"}
    assert "1. What? _ _\n" in run("guess", save(document), typed="").stdout


def test_a_grid_is_test_solved_clue_by_clue(save):
    lines = run("guess", save(crossword()), typed="dog\ncat\n\n").stdout.splitlines()
    assert lines[1:5] == ["Across 1. Pet", "incorrect", "correct: CAT (clue Across 1)", "Across 3. Grief"]
    assert lines[-1] == "Solved 1 of 4."


def test_the_offline_commands_load_nothing_heavy():
    script = "import sys, worker.cli.main; print(*{'atproto', 'pydantic', 'rich', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"
