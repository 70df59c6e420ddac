import json
import os
from pathlib import Path

import pytest

from tests.support.puzzles import COLLECTION, clue, text
from worker.authoring.memory import SECRET_FILE, AuthorMemory
from worker.authoring.own_repo import OwnRecord
from worker.ipuz import validate
from worker.puzzles.names import RecordUri

PIANO = validate(text(clues=[clue("a", "It has 88 keys", "Piano")])).puzzle


def own(rkey):
    return OwnRecord(RecordUri("did:web:ann.example", COLLECTION, rkey), "bafy", {"sealed": "token"})


def kept_hashes(record):
    file = Path(os.environ["XDG_STATE_HOME"], f"puzzling-worker/record-{record.uri.id}.json")
    return set(json.loads(file.read_text())["answers"])


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "daily.ipuz").touch(0o640)
    return file


def test_the_state_folder_alone_cannot_confirm_even_a_right_guess(file):
    memory, record = AuthorMemory(pytest.fail), own("daily")
    memory.keep_source(record, file, PIANO)
    assert "piano" in memory.source_of(record, file).answers
    first = kept_hashes(record)

    # All is as before but for the secret, so nothing else that a reader could know gives the same hash.
    file.with_name(SECRET_FILE).unlink()
    assert memory.source_of(record, file).answers is None
    memory.keep_source(record, file, PIANO)
    assert first.isdisjoint(kept_hashes(record))


def test_a_released_answer_does_not_show_where_it_is_used_again(file):
    memory = AuthorMemory(pytest.fail)
    for rkey in ("monday", "tuesday"):
        memory.keep_source(own(rkey), file, PIANO)
    assert kept_hashes(own("monday")).isdisjoint(kept_hashes(own("tuesday")))


def test_the_secret_has_the_puzzles_readers_and_stays_out_of_the_state_folder(file):
    AuthorMemory(pytest.fail).keep_source(own("daily"), file, PIANO)
    secret = file.with_name(SECRET_FILE)
    assert secret.stat().st_mode == file.stat().st_mode
    assert secret.read_text() not in "".join(f.read_text() for f in Path(os.environ["XDG_STATE_HOME"]).rglob("*.json"))


def test_hashes_made_with_another_secret_are_not_taken_for_other_answers(file):
    memory = AuthorMemory(pytest.fail)
    memory.keep_source(own("monday"), file, PIANO)
    file.with_name(SECRET_FILE).unlink()
    memory.keep_source(own("tuesday"), file, PIANO)
    assert memory.source_of(own("monday"), file).answers is None


@pytest.mark.parametrize("spoil", [Path.touch, Path.mkdir])
def test_without_a_good_secret_the_file_is_remembered_and_no_answer_is(file, spoil):
    spoil(file.with_name(SECRET_FILE))
    warnings = []
    AuthorMemory(warnings.append).keep_source(own("daily"), file, PIANO)
    source = AuthorMemory(pytest.fail).source_of(own("daily"), file)
    assert (source.file, source.answers, len(warnings)) == (file, None, 1)


@pytest.mark.parametrize("path", ["Piano.ipuz", "piáno/monday.ipuz"])
def test_a_path_that_spells_an_answer_is_recognised_but_not_kept(tmp_path, file, path):
    (named := tmp_path / path).parent.mkdir(exist_ok=True)
    named.touch()
    memory, record = AuthorMemory(pytest.fail), own("monday")
    memory.keep_source(record, named, PIANO)
    (kept,) = Path(os.environ["XDG_STATE_HOME"]).rglob("*.json")
    assert ".ipuz" not in kept.read_text()
    assert (memory.source_of(record, named).file, memory.source_of(record, file)) == (named, None)
