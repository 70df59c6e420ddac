"""What cannot be undone is asked on a terminal and refused anywhere else, and nothing else is."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.author import QUESTION, SITE_SETTINGS, AuthorAtTerminal
from tests.support.puzzles import COLLECTION, ahead, clue, record
from worker.puzzles.names import puzzle_id

SUBMIT, RESCHEDULE = ("submit", "capitals.ipuz"), ("my", "reschedule", "capitals")
MARCH, APRIL = ("--publish-at", "2099-03-14 09:00"), ("--publish-at", "2099-04-14 09:00")
RIVERS = [clue("a", "Of Cairo", "Nile"), clue("b", "Of Vienna", "Danube")]
SECRET_FILE = ".puzzling-worker-secret"
# Release 0.2.0 submitted capitals.ipuz, and wrote this record and this file of its state.
WRITTEN_BY_0_2_0 = Path(__file__).with_name("state-0.2.0")


@pytest.fixture
async def author(site):
    return AuthorAtTerminal(site, await site.start(SITE_SETTINGS))


@pytest.fixture
async def author_without_verdicts(site):
    return AuthorAtTerminal(site, await site.start())


async def refusal(author, *arguments):
    """Asserts that a script gets one message and status 2, and that nothing is written. Returns the message."""
    before = await author.account.records(COLLECTION)
    status, out, err = await author.run(*arguments)
    (message,) = (line for line in err.splitlines() if not line.startswith("note: "))
    assert (status, out, "--yes" in message) == (2, "", True), out + err
    assert await author.account.records(COLLECTION) == before
    return message


async def go_live(author):
    await author.succeeds(*SUBMIT, "--now")
    await author.site.shows(author.site.uri("capitals"), "Capitals")


@pytest.mark.parametrize("command", [SUBMIT, RESCHEDULE], ids=["submit", "reschedule"])
async def test_a_time_over_five_minutes_past_is_refused_in_a_script(site, author, command):
    if command == RESCHEDULE:
        await author.succeeds(*SUBMIT, *MARCH)
    for past in (ahead(days=-358), ahead(minutes=-6)):
        message = await refusal(author, *command, "--publish-at", past.isoformat(), "--json")
        assert ("go out at once" in message, "--now" in message) == (True, True)

    await author.succeeds(*command, "--publish-at", past.isoformat(), "--yes")
    await site.shows(site.uri("capitals"), "Capitals")
    # The same time again changes nothing, so a script can be run twice.
    await author.succeeds(*command, "--publish-at", past.isoformat())


@pytest.mark.parametrize("as_json", [(), ("--json",)])
async def test_a_terminal_is_asked_wherever_the_password_comes_from(author, as_json):
    author.variables["PUZZLING_APP_PASSWORD"] = author.account.password
    mistyped = (*SUBMIT, "--publish-at", "2020-03-14 09:00", *as_json)
    status, screen = await author.is_asked(*mistyped, answer="")
    assert (status, "Sat 2020-03-14 09:00 EDT has passed" in screen, await author.record()) == (1, True, None)
    assert (await author.is_asked(*mistyped, answer="y"))[0] == 0
    assert (await author.is_asked("my", "delete", "capitals", answer="y"))[0] == 0


async def test_what_can_be_undone_and_what_a_flag_names_are_not_asked(site, author):
    just_now = ("--publish-at", ahead(minutes=-1).isoformat())
    for arguments in (
        (*SUBMIT, *MARCH),
        (*SUBMIT, *APRIL),
        (*RESCHEDULE, "--draft"),
        (*RESCHEDULE, *MARCH),
        (*RESCHEDULE, "--now"),
        (*SUBMIT, *just_now),
        (*SUBMIT, *MARCH, "--yes"),
    ):
        async with author.terminal(*arguments, PUZZLING_APP_PASSWORD=author.account.password) as terminal:
            assert (await terminal.status(), QUESTION in terminal.screen) == (0, False)


@pytest.mark.parametrize("settings", [SITE_SETTINGS, {}], ids=["verdicts", "no-verdicts"])
async def test_a_live_puzzle_is_not_taken_down_unasked(site, settings):
    author = AuthorAtTerminal(site, await site.start(settings))
    await go_live(author)
    for command in (SUBMIT, RESCHEDULE):
        for time in (MARCH, ("--draft",)):
            assert "away from its solvers" in await refusal(author, *command, *time)
    # The last good revision is still up, although the record no longer says since when.
    await author.account.put("capitals", await author.record() | {"publishAt": "soon"})
    await refusal(author, *RESCHEDULE, *MARCH)
    await author.succeeds(*RESCHEDULE, *MARCH, "--yes")
    await site.shows(site.uri("capitals"), None)


async def test_a_due_puzzle_that_the_site_has_not_published_is_postponed_unasked(site):
    author = AuthorAtTerminal(site, await site.start(SITE_SETTINGS | {"authors.review": [site.author.did]}))
    await author.succeeds(*SUBMIT, "--now")
    assert "Rescheduled" in await author.succeeds(*RESCHEDULE, *MARCH)


@pytest.mark.parametrize("first_time", [MARCH, ("--now",)], ids=["scheduled", "live"])
async def test_another_file_of_the_same_name_does_not_replace_a_puzzle_unasked(site, author, first_time):
    await author.succeeds(*SUBMIT, *first_time)
    author.save("april/capitals.ipuz", "Another")
    another = ("submit", "april/capitals.ipuz", *APRIL)
    message = await refusal(author, *another)
    assert (f"last submitted from {site.folder / 'capitals.ipuz'}" in message, "--rkey" in message) == (True, True)
    assert (await author.is_asked(*another, answer="n"))[0] == 1
    assert await author.title() == "Capitals"

    await author.succeeds(*another, "--yes")
    assert await author.title() == "Another"


async def test_an_edit_made_elsewhere_is_not_replaced_unasked(author):
    await author.succeeds(*SUBMIT, *MARCH)
    await author.account.put("capitals", record("From the site's editor", ahead(days=7)))
    assert "not last submitted from this file" in await refusal(author, *SUBMIT, *MARCH)


async def test_another_puzzle_saved_over_the_same_file_does_not_replace_the_first_unasked(author_without_verdicts):
    author = author_without_verdicts
    await go_live(author)
    author.save("capitals.ipuz", "Rivers", clues=RIVERS)
    message = await refusal(author, *SUBMIT)
    assert ("most of its answers" in message, "go out at once" in message) == (True, True)
    await refusal(author, *SUBMIT, *APRIL)
    assert (await author.is_asked(*SUBMIT, answer="n"))[0] == 1
    assert await author.title() == "Capitals"

    assert (await author.is_asked(*SUBMIT, answer="y"))[0] == 0
    author.save(
        "capitals.ipuz", "Great rivers", clues=[clue("a", "Of Khartoum", "NILE"), clue("c", "Of Rome", "Tiber")]
    )
    await author.succeeds(*SUBMIT)
    assert await author.title() == "Great rivers"


async def test_the_site_tells_a_correction_from_another_puzzle_when_the_secret_is_lost(site, author):
    await author.succeeds(*SUBMIT, *MARCH)
    (site.folder / SECRET_FILE).unlink()
    author.save("capitals.ipuz", "Rivers", clues=RIVERS)
    assert "most of its answers" in await refusal(author, *SUBMIT)
    author.save("capitals.ipuz", "Edited")
    await author.succeeds(*SUBMIT)


async def test_state_that_release_0_2_0_wrote_still_protects_its_record(site, author_without_verdicts):
    author, state = author_without_verdicts, Path(os.environ["XDG_STATE_HOME"], "puzzling-worker")
    await author.account.put("capitals", json.loads((WRITTEN_BY_0_2_0 / "record.json").read_text()))
    state.mkdir(parents=True)
    # Each run has an account of its own, and the file is named after the record's URI.
    kept = Path(shutil.copy(WRITTEN_BY_0_2_0 / "source.json", state / f"record-{puzzle_id(site.uri('capitals'))}.json"))
    source = json.loads(kept.read_text())["file"]
    assert f"last submitted from {source}" in await refusal(author, *SUBMIT, *APRIL)

    kept.write_text(kept.read_text().replace(source, str(site.folder / "capitals.ipuz")))
    assert "its answers are not remembered" in await refusal(author, *SUBMIT)
    await author.succeeds(*SUBMIT, "--yes")
    await author.succeeds(*SUBMIT)


async def test_a_key_that_spells_an_answer_is_not_made_public_unasked(author):
    author.save("piano.ipuz", "Keys", clues=[clue("a", "It has 88", "Piano")])
    message = await refusal(author, "submit", "piano.ipuz", *MARCH)
    assert ("--rkey" in message, "piano" in message.lower()) == (True, False)
    await refusal(author, "submit", "piano.ipuz", "--draft", "--rkey", "march-14-piano")
    await author.succeeds("submit", "piano.ipuz", *MARCH, "--rkey", "march-14")
    await author.succeeds("submit", "piano.ipuz", "--rkey", "march-14")

    await author.succeeds("submit", "piano.ipuz", *MARCH, "--yes")
    await author.succeeds("submit", "piano.ipuz")


@pytest.mark.parametrize(("name", "answer"), [("14 March (Piano)", "Piano"), ("Café", "cafe"), ("東京", "東京")])
async def test_a_name_that_spells_an_answer_is_not_made_into_a_key_unasked(author, name, answer):
    author.save(f"{name}.ipuz", clues=[clue("a", "What is it?", answer)])
    assert "spells one of the puzzle's answers" in await refusal(author, "submit", f"{name}.ipuz", "--draft")
    await author.succeeds("submit", f"{name}.ipuz", "--draft", "--rkey", "march-14")


async def test_a_name_that_gives_another_files_key_does_not_replace_its_puzzle_unasked(author):
    await author.succeeds(*SUBMIT, *MARCH)
    author.save("Capitals!.ipuz", "Another")
    assert "last submitted from" in await refusal(author, "submit", "Capitals!.ipuz", *APRIL)


async def test_an_edit_that_makes_the_key_an_answer_is_asked(author):
    author.save("seine.ipuz", clues=RIVERS)
    await author.succeeds("submit", "seine.ipuz", *MARCH)
    author.save("seine.ipuz", clues=[*RIVERS, clue("c", "Of Paris", "Seine")])
    assert "spells one of the puzzle's answers" in await refusal(author, "submit", "seine.ipuz")
