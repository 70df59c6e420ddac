import json

import pytest

from tests.support.author import SITE_SETTINGS, AuthorAtTerminal
from tests.support.front import answering, in_turn
from tests.support.puzzles import COLLECTION, ahead, clue

FILES, KEYS = ("Day 1.ipuz", "Day 2.ipuz", "Day 3.ipuz"), ["day-1", "day-2", "day-3"]
SUBMIT = ("submit", *FILES)
# New York's clocks go forward on the second of these days.
DAILY = ("--publish-at", "2099-3-7 9am", "--daily")
TIMES = {"day-1": "2099-03-07T14:00:00.000Z", "day-2": "2099-03-08T13:00:00.000Z", "day-3": "2099-03-09T13:00:00.000Z"}


@pytest.fixture
async def author(site):
    author = AuthorAtTerminal(site, await site.start(SITE_SETTINGS))
    author.variables["PUZZLING_APP_PASSWORD"] = author.account.password
    for file in FILES:
        author.save(file)
    return author


async def times(author):
    return {key: record["publishAt"] for key, record in (await author.account.records(COLLECTION)).items()}


def json_lines(out):
    return [json.loads(line) for line in out.splitlines()]


async def test_files_get_consecutive_days_at_one_local_time_and_corrections_keep_them(author):
    out = await author.succeeds(*SUBMIT, *DAILY)
    assert out.index("2     Sun 2099-03-08 09:00 EDT  day-2") < out.index("Created")
    assert out.rindex("Created") < out.index("day-1: The site accepted it")
    assert await times(author) == TIMES

    author.save(FILES[1], "Edited")
    lines = json_lines(await author.succeeds(*SUBMIT, "--json"))
    assert [(line["file"], line["action"], line["verdict"]["outcome"]) for line in lines] == [
        (file, "replaced", "accepted") for file in FILES
    ]
    assert (await times(author), await author.title("day-2")) == (TIMES, "Edited")


async def test_a_terminal_is_shown_the_calendar_and_asked_before_anything_is_written(author):
    status, screen = await author.is_asked(*SUBMIT, *DAILY, "--timezone", "europe/paris", "--json", answer="n")
    assert "Sun 2099-03-08 04:00 EDT  Sun 2099-03-08 09:00 CET  day-2" in screen
    assert (status, await times(author)) == (1, {})
    assert (await author.is_asked(*SUBMIT, *DAILY, answer="y"))[0] == 0
    assert await times(author) == TIMES


async def test_every_file_is_checked_and_one_error_stops_them_all(site, author):
    author.save(FILES[2], checksum=["salt"])
    (site.folder / FILES[1]).unlink()
    status, _, err = await author.run(*SUBMIT, *DAILY)
    assert (status, "unreadable-file" in err, "/checksum" in err) == (1, True, True)
    status, out, _ = await author.run(*SUBMIT, *DAILY, "--json")
    assert (status, [line["valid"] for line in json_lines(out)]) == (1, [True, False, False])
    assert await times(author) == {}


async def test_a_mistake_in_the_command_writes_nothing_and_is_named(site, author):
    for name in ("day-1.ipuz", "Day 10.ipuz"):
        author.save(name)
    (site.folder / "link.ipuz").symlink_to(FILES[0])
    mistakes = [
        (("--daily",), "--daily needs --publish-at"),
        (("--daily", "--now"), "--daily needs --publish-at"),
        (("--daily", "--draft"), "--daily needs --publish-at"),
        (("--draft", "--rkey", "one"), "--rkey is for one file"),
        ((FILES[0], *DAILY), "given twice"),
        (("link.ipuz", *DAILY), "given twice"),
        (("day-1.ipuz", *DAILY, "--yes"), "would both be the record day-1"),
        ((), "no time yet to keep for day-1, day-2, day-3"),
        (("--publish-at", "2099-03-06 2:30am", "--daily"), "clocks skip 02:30 on 2099-03-08"),
        (("--publish-at", "2099-03-07 9am"), "All 3 puzzles would go out together"),
        (("--now",), "All 3 puzzles would go out together"),
    ]
    for arguments, cause in mistakes:
        status, _, err = await author.run(*SUBMIT, *arguments)
        assert (status, cause in err) == (2, True), err
    status, _, err = await author.run("submit", *sorted([*FILES, "Day 10.ipuz"]), *DAILY)
    assert (status, "file 2 does not belong on the day after file 1" in err) == (2, True)
    assert await times(author) == {}


async def test_several_drafts_need_no_question_and_one_shared_time_needs_one(author):
    await author.succeeds(*SUBMIT, "--draft")
    await author.succeeds(*SUBMIT, "--publish-at", "2099-03-07 9am", "--yes")
    assert await times(author) == dict.fromkeys(KEYS, TIMES["day-1"])


async def test_the_risks_of_all_the_files_are_given_at_once(author):
    await author.succeeds("submit", "capitals.ipuz", "--draft", "--rkey", "day-2")
    author.save("piano.ipuz", clues=[clue("a", "It has 88 keys", "Piano")])
    status, _, err = await author.run(*SUBMIT, "piano.ipuz", *DAILY)
    assert ("File 2: This would overwrite" in err, "File 4: The record's key" in err) == (True, True)
    assert (status, "piano" in err, list(await times(author))) == (2, False, ["day-2"])


async def test_a_failure_halfway_says_what_was_written_and_the_same_command_finishes(site, author):
    site.front.rules["repo.putRecord"] = in_turn(lambda _, forward: forward(), answering(502))
    status, out, err = await author.run(*SUBMIT, *DAILY, "--json")
    assert "Written: day-1. Perhaps written: day-2. Not written: day-3." in err
    assert (status, [line["uri"] for line in json_lines(out)]) == (1, [site.uri("day-1")])
    assert list(await times(author)) == ["day-1"]
    await author.succeeds(*SUBMIT, *DAILY)
    assert await times(author) == TIMES


async def test_the_verdicts_are_awaited_together_with_one_token_and_a_failed_one_is_not_kept(site, author):
    site.front.rules["server.getServiceAuth"] = in_turn(answering(502))
    assert (await author.succeeds(*SUBMIT, *DAILY)).count("The site accepted it") == 3
    assert site.front.calls["server.getServiceAuth"] == 2


async def test_one_refusal_hides_no_other_verdict(site, author):
    await author.succeeds(*SUBMIT, "--now", "--yes")
    await site.shows(site.uri("day-1"), "Capitals")
    author.save(FILES[0], clues=[clue("a", "Of Peru", "Lima"), clue("b", "Of Bhutan", "Thimphu")])
    status, out, err = await author.run(*SUBMIT)
    assert (status, "day-1: the record is in your repo, but the site refused it" in err) == (1, True)
    assert ("day-2: The site accepted" in out, "day-3: The site accepted" in out) == (True, True)


async def test_a_new_time_is_noted_if_it_is_far_ahead_or_on_the_day_of_another_puzzle(author):
    async def notes(*arguments):
        status, _, err = await author.run(*arguments)
        assert status == 0, err
        return err

    assert await notes("submit", "capitals.ipuz", "--publish-at", ahead(days=720).isoformat()) == ""
    # In UTC, this is the next day.
    assert "over two years ahead" in await notes("my", "reschedule", "capitals", "--publish-at", "2099-03-08 11pm")
    assert await notes(*SUBMIT, *DAILY) == (
        "note: Sat 2099-03-07 09:00 EST is over two years ahead; check the year\n"
        "note: you already have a puzzle on Sun 2099-03-08: capitals\n"
    )
    assert await notes(*SUBMIT) == ""
