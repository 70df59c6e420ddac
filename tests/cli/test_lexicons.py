import json

from deploy.local_network import ROOT
from tests.support.site import COMMAND, run_program


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


async def test_the_lexicons_replace_their_earlier_copies_and_leave_other_files(tmp_path):
    folder = tmp_path / "new/lexicons"
    assert (await run_program(COMMAND, "lexicons", folder))[0] == 0
    (folder / "us.puzzling.puzzle.json").write_text("{}")
    (folder / "com.example.own.json").write_text("{}")
    assert (await run_program(COMMAND, "lexicons", folder))[0] == 0
    assert contents(folder) == contents(ROOT / "worker/api/lexicons") | {"com.example.own.json": b"{}"}


async def test_a_folder_that_cannot_be_written_gets_one_line_with_the_cause(tmp_path):
    (file := tmp_path / "file").touch()
    message = f"error: cannot write to {file}: File exists; name another folder\n"
    assert await run_program(COMMAND, "lexicons", file) == (1, "", message)


async def test_a_sites_own_lexicon_of_the_same_name_is_overwritten_only_with_yes(tmp_path):
    file = tmp_path / "us.puzzling.puzzle.json"
    lexicon = json.loads((ROOT / "worker/api/lexicons" / file.name).read_text("utf-8"))
    lexicon["defs"]["main"]["record"]["properties"]["body"] = {"type": "string"}
    file.write_text(json.dumps(lexicon))
    before = contents(tmp_path)
    status, _, err = await run_program(COMMAND, "lexicons", tmp_path)
    assert (status, str(file) in err, "--yes" in err, contents(tmp_path)) == (2, True, True, before)
    assert (await run_program(COMMAND, "lexicons", tmp_path, "--yes"))[0] == 0
    assert contents(tmp_path) == contents(ROOT / "worker/api/lexicons")
