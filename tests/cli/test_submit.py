import json
import os
import signal
from pathlib import Path

import pytest
from aiohttp import web
from joserfc.jwk import ECKey, OKPKey

from tests.support.author import QUESTION, SITE_SETTINGS, AuthorAtTerminal
from tests.support.front import answering, in_turn
from tests.support.puzzles import COLLECTION, LONG_AGO, clue, leaked, record, text
from tests.support.site import COMMAND, run_program
from tests.support.waiting import eventually

SUBMIT = ("submit", "capitals.ipuz")
MARCH, MARCH_IN_UTC = ("--publish-at", "2099-03-14 09:00"), "2099-03-14T13:00:00.000Z"


@pytest.fixture
async def author(site):
    return AuthorAtTerminal(site, await site.start(SITE_SETTINGS))


@pytest.fixture
async def submit(site):
    """Runs `submit` as a script does, with the PDS and the password in the environment."""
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
        (submit("--publish-at", "2027-03-05T09:00:00"), 2, "has no offset"),
        (submit("--now", "--rkey", "a/b"), 2, "cannot be a record key"),
        (submit("--now", PUZZLING_APP_PASSWORD=""), 2, "set PUZZLING_APP_PASSWORD"),
        (submit("--now", PUZZLING_APP_PASSWORD="hunter2"), 1, "was refused"),
        (submit("--now", PUZZLING_APP_PASSWORD="hunter2\u200b"), 2, "password has an invisible character"),
        (submit("--now", "--key", "capitals.ipuz"), 1, "not a JWK Set"),
        # This one logs in, so those that lack the password come before it.
        (submit(), 2, "give one of"),
    ]
    for attempt, expected_status, cause in mistakes:
        status, _, err = await attempt
        assert (status, err.count("\n"), cause in err) == (expected_status, 1, True), err
    (site.folder / "capitals.ipuz").write_text(text(checksum=["salt"]))
    status, _, err = await submit("--now")
    assert (status, "/checksum" in err) == (1, True)
    assert await site.author.records(COLLECTION) == {}


async def test_an_edit_keeps_its_time_and_each_write_says_what_it_did(site, author):
    created = await author.succeeds(*SUBMIT, *MARCH)
    assert f"Created {site.uri('capitals')}\nTime (America/New_York): Sat 2099-03-14 09:00 EDT\n" in created
    assert "The site accepted it. It goes out at" in created

    author.save("capitals.ipuz", "Edited")
    async with author.terminal(*SUBMIT) as terminal:
        assert await terminal.status() == 0
        assert "Replaced at://" in terminal.screen
        assert "09:00 EDT, as before" in terminal.screen
    assert (await author.title(), (await author.record())["publishAt"]) == ("Edited", MARCH_IN_UTC)

    moved = await author.succeeds(*SUBMIT, "--publish-at", "2099-03-07 15:00", "--timezone", "Europe/Paris")
    assert "was Sat 2099-03-14 09:00 EDT, now Sat 2099-03-07 09:00 EST" in moved


@pytest.mark.parametrize("existed", [True, False])
async def test_a_change_made_while_the_question_is_open_is_not_overwritten(author, existed):
    await author.succeeds(*((*SUBMIT, *MARCH) if existed else ("my", "list")))
    async with author.terminal(*SUBMIT, "--publish-at", LONG_AGO.isoformat()) as terminal:
        await terminal.shows(QUESTION)
        await author.account.put("capitals", record("Meanwhile"))
        await terminal.answer(QUESTION, "y")
        assert (await terminal.status(), "something else changed" in terminal.screen) == (1, True)
    assert "Meanwhile" in (await author.record())["ipuz"]


async def test_a_pds_that_cannot_swap_takes_an_edit_but_not_over_another_change(site, author):
    async def refuse(request, forward):
        return web.json_response({"error": "InvalidRequest", "message": "swapRecord not supported yet"}, status=400)

    async def change_and_refuse(request, forward):
        await author.account.put("capitals", record("Meanwhile"))
        return await refuse(request, forward)

    await author.succeeds(*SUBMIT, "--draft")
    site.front.rules["repo.putRecord"] = in_turn(refuse)
    await author.succeeds(*SUBMIT, *MARCH)
    site.front.rules["repo.putRecord"] = in_turn(change_and_refuse)
    status, _, err = await author.run(*SUBMIT)
    assert (status, "something else changed" in err) == (1, True)
    assert "Meanwhile" in (await author.record())["ipuz"]


@pytest.mark.installed
async def test_one_interrupt_at_the_question_ends_the_command(author):
    await author.succeeds(*SUBMIT, *MARCH)
    async with author.terminal(*SUBMIT, "--publish-at", LONG_AGO.isoformat()) as terminal:
        await terminal.shows(QUESTION)
        terminal.process.send_signal(signal.SIGINT)
        assert (await terminal.status(), "Traceback" in terminal.screen) == (1, False)
    assert (await author.record())["publishAt"] == MARCH_IN_UTC


async def test_the_password_is_asked_for_once_and_the_login_is_kept_in_private(site, author):
    async with author.terminal(*SUBMIT, "--draft") as terminal:
        await terminal.give_password(author.account.password)
        assert (await terminal.status(), author.account.password in terminal.screen) == (0, False)
    site.front.rules["repo.putRecord"] = in_turn(answering(400, "ExpiredToken"))
    site.front.rules["server.createSession"] = answering(500)
    await author.succeeds(*SUBMIT, PUZZLING_APP_PASSWORD="")
    assert site.front.calls["server.refreshSession"] == 1

    folder = Path(os.environ["XDG_STATE_HOME"], "puzzling-worker")
    assert {file.stat().st_mode & 0o777 for file in (folder, *folder.iterdir())} == {0o700, 0o600}
    kept = "".join(file.read_text() for file in folder.iterdir())
    assert (author.account.password in kept, leaked(kept)) == (False, [])


async def test_a_saved_login_neither_hides_a_wrong_password_nor_outlives_its_revocation(site, author):
    await author.succeeds(*SUBMIT, "--draft")
    status, _, err = await author.run(*SUBMIT, PUZZLING_APP_PASSWORD="hunter2")
    assert (status, "was refused" in err) == (1, True)

    for method in ("repo.putRecord", "server.refreshSession"):
        site.front.rules[method] = in_turn(answering(400, "ExpiredToken"))
    async with author.terminal(*SUBMIT) as terminal:
        await terminal.give_password(author.account.password)
        assert await terminal.status() == 0


async def test_a_folder_that_cannot_keep_the_login_stops_nothing(site, author):
    status, _, err = await author.run(*SUBMIT, "--draft", XDG_STATE_HOME=str(site.folder / "capitals.ipuz"))
    assert (status, err.count("\n"), "XDG_STATE_HOME" in err) == (0, 1, True)


async def test_the_pds_is_found_from_a_handle_a_profile_link_or_a_did(site, author):
    account = author.account
    local = site.network.variables(account) | {"PUZZLING_PDS": ""}
    for name in (f"@{account.handle}", f"https://bsky.app/profile/{account.handle}", account.did):
        assert site.uri("capitals") in await author.succeeds(*SUBMIT, "--draft", "--identifier", name, **local)

    guarded = local | {"PUZZLING_SOURCE__ALLOW_PRIVATE_HOSTS": "false", "PUZZLING_IDENTIFIER": account.did}
    status, _, err = await author.run(*SUBMIT, **guarded)
    assert (status, "without https" in err) == (1, True)


async def test_a_given_pds_takes_a_handle_with_its_at_sign_or_an_email_address(site, author):
    for name in (f"@{author.account.handle}", f"{author.account.handle}@example.com"):
        assert site.uri("capitals") in await author.succeeds(*SUBMIT, "--draft", "--identifier", name)


async def test_the_site_gives_the_collection_and_the_key(site):
    author = AuthorAtTerminal(site, await site.start({"source.collection": "com.example.puzzle"}))
    written = json.loads(await author.succeeds(*SUBMIT, "--now", "--json", PUZZLING_KEY="another-sites.json"))
    assert (written["action"], "verdict" in written) == ("created", False)
    await site.shows(f"at://{site.author.did}/com.example.puzzle/capitals", "Capitals")


async def test_a_write_says_so_when_no_verdict_will_come(site):
    author = AuthorAtTerminal(site, await site.start())
    key = ("--key", f"{author.worker.url}/xrpc/us.puzzling.describeSite")
    assert "This site gives no verdict" in await author.succeeds(*SUBMIT, "--now")
    await site.shows(site.uri("capitals"), "Capitals")
    author.save("capitals.ipuz", clues=[clue("a", "Of Peru", "Lima"), clue("b", "Of Bhutan", "Thimphu")])
    assert "This site gives no verdict" in await author.succeeds(*SUBMIT)
    await eventually(lambda: author.worker.codes(site.uri("capitals")), {"clue-id-reused"})

    assert "This site gives no verdict" in json.loads(await author.succeeds(*SUBMIT, "--json"))["noVerdict"]
    assert "This site gives no verdict" in await author.succeeds("my", "reschedule", "capitals", "--now")
    assert "Without --site there is no verdict" in await author.succeeds(*SUBMIT, *key, PUZZLING_SITE="")


async def test_fields_that_submit_does_not_own_are_kept_and_an_unsealed_form_is_not(author):
    older = {"title": "Capitals", "body": "Name them.", "answers": ["Lima"], "meta": {"level": 2}}
    await author.account.put("capitals", record("Unsealed") | older)
    out = await author.succeeds(*SUBMIT, "--yes")
    author.save("capitals.ipuz", "Edited")
    await author.succeeds(*SUBMIT)
    written = await author.record()
    assert {name: written.get(name) for name in older} == older
    assert ("ipuz" in written, await author.title()) == (False, "Edited")
    assert "readable by anyone: the record's answers, body, meta, title" in out


async def test_the_encryption_key_is_picked_from_a_set_that_also_signs(site, author):
    signing = [ECKey.generate_key("P-256", {"use": "sig"}), OKPKey.generate_key("Ed25519")]
    keys = [key.as_dict(private=False) for key in signing] + site.keys.jwks(private=False)["keys"]
    (site.folder / "keys.json").write_text(json.dumps({"keys": keys}), "utf-16")
    await author.succeeds(*SUBMIT, "--draft", "--key", "keys.json", PUZZLING_SITE="")
    assert await author.title() == "Capitals"


async def test_an_edit_that_the_site_refuses_fails_and_each_way_to_correct_it_works(site, author):
    def save(clue_id, question, answer):
        author.save("capitals.ipuz", clues=[clue(clue_id, question, answer), clue("z", "Of Norway", "Oslo")])

    save("a", "Of Bhutan", "Thimphu")
    await author.succeeds(*SUBMIT, "--now")
    await site.shows(site.uri("capitals"), "Capitals")
    save("a", "Of Burkina Faso", "Ouagadougou")
    status, out, err = await author.run(*SUBMIT)
    assert (status, "accepted" in out, "the site refused it" in err) == (1, False, True)
    assert "capitals.ipuz:1:" in err
    assert "error[clue-id-reused]" in err
    status, out, _ = await author.run(*SUBMIT, "--json")
    verdict = json.loads(out)["verdict"]
    assert (status, verdict["outcome"], verdict["problems"][0]["code"]) == (1, "refused", "clue-id-reused")

    for step in (("a", "Of Bhutan", "Ouagadougou"), ("a", "Of Burkina Faso", "Ouagadougou"), ("b", "Of Peru", "Lima")):
        save(*step)
        cid = json.loads(await author.succeeds(*SUBMIT, "--json"))["cid"]
        await eventually(lambda: live_cid(author), cid)


async def live_cid(author):
    return (await author.worker.status(author.site.uri("capitals"))).get("liveCid")


async def test_an_author_whom_the_site_does_not_allow_is_not_told_of_success(site):
    author = AuthorAtTerminal(site, await site.start(SITE_SETTINGS | {"authors.allow": [site.account.did]}))
    status, out, err = await author.run(*SUBMIT, "--now")
    assert (status, "accepted" in out, "whether you are allowed" in err) == (1, False, True)
    assert "After 30 s" not in err
    assert "accepted" not in await author.succeeds(*SUBMIT, "--wait", "0")


async def test_an_author_who_is_no_longer_allowed_is_refused_an_edit_and_a_new_puzzle(site):
    await site.start()
    await site.publish("capitals")
    author = AuthorAtTerminal(site, await site.restart(SITE_SETTINGS | {"authors.allow": [site.account.did]}))
    for rkey in ("capitals", "new"):
        status, out, _ = await author.run(*SUBMIT, "--rkey", rkey, "--now", "--json", "--yes")
        assert (status, json.loads(out)["verdict"]["outcome"]) == (1, "refused")


async def test_an_open_site_gives_a_verdict_to_an_author_it_has_never_met(site):
    author = AuthorAtTerminal(site, await site.start(SITE_SETTINGS | {"authors.allow": ["*"]}))
    assert "The site accepted it" in await author.succeeds(*SUBMIT, *MARCH)


async def test_a_puzzle_that_waits_for_review_is_no_refusal(site):
    author = AuthorAtTerminal(site, await site.start(SITE_SETTINGS | {"authors.review": [site.author.did]}))
    assert "needs approval" in await author.succeeds(*SUBMIT, "--now")


async def test_a_mistake_about_the_site_or_the_time_writes_nothing_and_is_named(site, author):
    mistakes = [
        (("--publish-at", "2099-03-08 02:30"), {}, 2, "clocks skip"),
        (("--publish-at", "2099-11-01 01:30"), {}, 2, "happens twice"),
        ((*MARCH, "--timezone", "New York"), {}, 2, "not a known zone"),
        ((*MARCH, "--now"), {}, 2, "give one of"),
        (("--now", "--collection", "com.example.puzzle"), {}, 2, "the site follows"),
        (("--now", "--site", "puzzles.example"), {}, 2, "--site: expected a URL"),
        (("--now", "--site", site.network.plc), {}, 1, "does not describe a puzzle site"),
        (("--now",), {"PUZZLING_SITE": ""}, 2, "give --site"),
        (("--now", "--identifier", "ann@example.com"), {"PUZZLING_PDS": ""}, 2, "needs --pds"),
    ]
    for arguments, variables, expected_status, cause in mistakes:
        status, _, err = await author.run(*SUBMIT, *arguments, **variables)
        assert (status, err.count("\n"), cause in err) == (expected_status, 1, True), err
    assert await author.record() is None
