import json

import pytest

from tests.support.puzzles import COLLECTION, leaked, text
from tests.support.site import COMMAND, run_program


@pytest.fixture
async def submit(site):
    worker = await site.start({"sealing.required": True})
    (site.folder / "capitals.ipuz").write_text(text())

    def run(*arguments, **changes):
        variables = {
            "PUZZLING_PDS": site.network.pds,
            "PUZZLING_IDENTIFIER": site.author.handle,
            "PUZZLING_APP_PASSWORD": site.author.password,
            "PUZZLING_KEY": f"{worker.url}/.well-known/jwks.json",
        }
        return run_program(COMMAND, "submit", "capitals.ipuz", *arguments, cwd=site.folder, **variables | changes)

    return run


async def test_submitting_again_updates_the_same_sealed_record(site, submit):
    worker, uri = site.workers[0], site.uri("capitals")
    (site.folder / "key.json").write_text(json.dumps(site.keys.jwks(private=False)))
    assert json.loads((await submit("--draft", "--json", "--key", "key.json"))[1])["uri"] == uri
    await worker.reaches(uri, "draft")
    await submit("--publish-at", "2999-01-01T00:00:00+01:00")
    await worker.reaches(uri, "scheduled")
    await submit("--now")
    await site.shows(uri, "Capitals")
    went_out = (await worker.status(uri))["publishAt"]

    (site.folder / "capitals.ipuz").write_text(text("Edited"))
    await submit("--now")
    await site.shows(uri, "Edited")
    (written,) = (await site.author.records(COLLECTION)).values()
    assert written["publishAt"] == went_out
    assert not leaked(written)


async def test_a_mistake_writes_nothing_and_is_named(site, submit):
    mistakes = [
        (submit(), 2, "give one of"),
        (submit("--publish-at", "2027-03-05T09:00:00"), 2, "has no offset"),
        (submit("--now", "--rkey", "a/b"), 2, "cannot be a record key"),
        (submit("--now", PUZZLING_APP_PASSWORD=""), 2, "set PUZZLING_APP_PASSWORD"),
        (submit("--now", PUZZLING_APP_PASSWORD="hunter2"), 1, "was refused"),
        (submit("--now", "--key", "capitals.ipuz"), 1, "not a JWK Set"),
    ]
    for attempt, expected_status, cause in mistakes:
        status, _, err = await attempt
        assert (status, err.count("\n"), cause in err) == (expected_status, 1, True), err
    (site.folder / "capitals.ipuz").write_text(text(checksum=["salt"]))
    status, _, err = await submit("--now")
    assert (status, "/checksum" in err) == (1, True)
    assert await site.author.records(COLLECTION) == {}
