"""What `backup` and `restore` refuse, and what they then leave as it was."""

import fcntl
import json
import random
from pathlib import Path
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

from worker.cli.main import app
from worker.settings.key_file import add_key, read_keys

ARCHIVE = Path(__file__).with_name("archives") / "schema-0001.zip"


@pytest.fixture
def run(tmp_path, monkeypatch, database_url):
    monkeypatch.chdir(tmp_path)
    Path("worker.toml").write_text(f'authors.allow = []\ndatabase.url = "{database_url}"')
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)))


def refusal(result, status=1):
    assert (result.exit_code, result.stdout) == (status, "")
    (line,) = result.stderr.splitlines()
    return line


def rewritten(member, change):
    """The archive with one member changed, or left out, under good checksums."""
    with ZipFile(ARCHIVE) as old, ZipFile("changed.zip", "w") as new:
        for name in old.namelist():
            if (data := change(old.read(name)) if name == member else old.read(name)) is not None:
                new.writestr(name, data)
    return "changed.zip"


def with_manifest(**fields):
    return rewritten("manifest.json", lambda data: json.dumps(json.loads(data) | fields))


def test_a_damaged_or_newer_archive_gets_one_line_and_changes_nothing(run):
    whole, draw = ARCHIVE.read_bytes(), random.Random(1)
    flips = [draw.randrange(2000, len(whole) // 2) for _ in range(10)]
    for data in (b"", whole[:-1], whole[:5000], *(whole[:at] + bytes(8) + whole[at + 8 :] for at in flips)):
        Path("bad.zip").write_bytes(data)
        assert "is damaged" in refusal(run("restore", "bad.zip"))
    assert "No such file" in refusal(run("restore", "absent.zip"))
    assert "no readable manifest" in refusal(run("restore", rewritten("keys.json", lambda _: None)))
    assert "lacks the table events" in refusal(run("restore", rewritten("tables/events.jsonl", lambda _: None)))
    assert "newer release (99.0.0" in refusal(run("restore", with_manifest(release="99.0.0", rows=None)), 2)
    assert "schema 9999" in refusal(run("restore", with_manifest(schema_version="9999")), 2)
    assert not Path("worker.db").exists()

    for change in (lambda data: data[:-9], lambda data: data.partition(b"\n")[2], lambda data: data + data):
        assert "table events" in refusal(run("restore", rewritten("tables/events.jsonl", change)))
    assert not Path("data").exists()
    assert "nothing to back up" in refusal(run("backup", "backups"))
    assert run("restore", ARCHIVE).exit_code == 0


def test_a_database_that_is_not_empty_is_refused_and_the_key_file_is_left_alone(run):
    assert run("restore", ARCHIVE).exit_code == 0
    Path("data/keys.json").unlink()
    assert "the database is not empty" in refusal(run("restore", ARCHIVE))
    assert "keys.json is missing" in refusal(run("backup", "backups"), 2)
    assert [*Path("data").iterdir(), *Path("backups").iterdir()] == []


def test_the_archives_keys_join_those_in_the_key_file_whose_first_still_seals(run):
    ours = add_key(Path("data/keys.json"), None)
    assert run("restore", ARCHIVE).exit_code == 0
    with ZipFile(ARCHIVE) as zipped:
        theirs = [key["kid"] for key in json.loads(zipped.read("keys.json"))["keys"]]
    assert read_keys(Path("data/keys.json")).kids == ours.kids + theirs
    assert Path("data/keys.json").stat().st_mode & 0o777 == 0o600
    assert "cannot write to worker.toml" in refusal(run("backup", "worker.toml"))


def test_a_key_file_from_before_a_keygen_gets_the_archives_newer_key_first(run):
    assert run("restore", ARCHIVE).exit_code == 0
    key_file = Path("data/keys.json")
    older, newest_first = key_file.read_text(), add_key(key_file, read_keys(key_file)).kids
    archive = run("backup", "backups").stdout.strip()
    key_file.write_text(older)
    Path("worker.toml").write_text("authors.allow = []")
    assert run("restore", archive).exit_code == 0
    assert read_keys(key_file).kids == newest_first


def test_a_backup_fails_and_names_a_key_that_the_file_lacks(run):
    assert run("restore", ARCHIVE).exit_code == 0
    needed = read_keys(key_file := Path("data/keys.json")).kids
    key_file.unlink()
    add_key(key_file, None)
    line = refusal(run("backup", "backups"), 2)
    assert [kid for kid in needed if kid not in line] == []
    assert list(Path("backups").iterdir()) == []


def test_a_backup_removes_what_a_killed_one_left_but_not_what_another_is_writing(run):
    assert run("restore", ARCHIVE).exit_code == 0
    Path("backups").mkdir()
    left, running, theirs = (
        Path("backups", name)
        for name in (".puzzling-worker-1.zip.a1.tmp", ".puzzling-worker-2.zip.b2.tmp", ".notes.tmp")
    )
    for file in (left, running, theirs):
        file.touch()
    with running.open() as stream:
        fcntl.flock(stream, fcntl.LOCK_EX)
        assert run("backup", "backups").exit_code == 0
    assert [file.exists() for file in (left, running, theirs)] == [False, True, True]
