"""Handles, wherever a person types an account."""

import json

import pytest

from tests.support.puzzles import COLLECTION
from tests.support.site import COMMAND, run_program
from worker.puzzles.names import read_account
from worker.settings import load_settings


@pytest.mark.parametrize(
    ("typed", "account"),
    [
        ("ann.example.com", "ann.example.com"),
        (" @Ann.Example.com\n", "ann.example.com"),
        ("\u202a@ann.example.com\u202c", "ann.example.com"),
        ("at://ann.example.com", "ann.example.com"),
        ("https://app.example/profile/ann.example.com/post/3k?x=1", "ann.example.com"),
        ("app.example/profile/did:web:localhost%3A80", "did:web:localhost%3A80"),
        ("https://app.example/profile/did%3Aweb%3AAnn.example", "did:web:Ann.example"),
        ("did:web:Ann.example", "did:web:Ann.example"),
    ],
)
def test_an_account_is_read_as_people_type_and_paste_it(typed, account):
    assert read_account(typed) == account


@pytest.mark.parametrize("typed", ["", "ann", "@", "ann@example.com", "127.0.0.1", "a..com", "\u212a.com", "a.com/x"])
def test_what_names_no_account_is_refused(typed):
    with pytest.raises(ValueError, match="expected a handle"):
        read_account(typed)


async def test_init_stores_the_did_of_a_handle_and_writes_nothing_if_one_is_unknown(network, tmp_path):
    author = await network.account()
    place = {"cwd": tmp_path, **network.variables(author)}
    status, _, err = await run_program(COMMAND, "init", "--allow", "nobody.test", **place)
    assert (status, err.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])
    assert "cannot resolve the handle nobody.test" in err
    assert (await run_program(COMMAND, "init", "--allow", f"@{author.handle}", "--allow", "*", **place))[0] == 0
    assert load_settings(tmp_path / "worker.toml").authors.allow == (author.did, "*")


async def test_a_handle_in_the_settings_names_resolve_which_works_despite_it(site):
    site.settings["authors.allow"] = [site.author.handle]
    status, _, err = await site.command("doctor")
    assert status == 2
    assert "authors.allow: expected a DID, not a handle; `puzzling-worker resolve HANDLE`" in err
    assert await site.command("resolve", site.author.handle) == (0, f"{site.author.did}\n", "")


async def test_sync_retry_and_status_take_a_handle(site):
    await site.start()
    uri, by_handle = await site.publish(), f"at://{site.author.handle}/{COLLECTION}/p"
    assert await site.command("sync", f"https://app.example/profile/{site.author.handle}") == (0, "Done.\n", "")
    status, out, _ = await site.command("retry", by_handle)
    assert (status, uri in out) == (0, True)
    report = json.loads((await site.command("status", by_handle, "--json"))[1])
    assert (report["uri"], report["diagnosis"]) == (uri, "live")


async def test_the_api_takes_no_handle_and_names_resolve(site):
    worker, handle = await site.start(), site.author.handle
    for reply in (
        await worker.get("listPuzzles", author=handle),
        await worker.get("getPuzzle", uri=f"at://{handle}/{COLLECTION}/p"),
    ):
        assert reply.status_code == 400
        assert "`puzzling-worker resolve HANDLE`" in reply.json()["message"]
