import json

import pytest

from tests.support.author import SITE_SETTINGS, AuthorAtTerminal
from tests.support.events import approve, decline
from tests.support.puzzles import ahead, clue, invalid_record, leaked, record, sealed_record, text


@pytest.fixture
async def author(site):
    return AuthorAtTerminal(site, await site.start(SITE_SETTINGS))


async def listed(author, **variables):
    lines = map(json.loads, (await author.succeeds("my", "list", "--json", **variables)).splitlines())
    return [(line["key"], line["state"], line.get("title")) for line in lines]


async def test_a_lost_file_is_got_back_whole_and_edited_without_a_question(site, author):
    file, found = site.folder / "capitals.ipuz", site.folder / "found.ipuz"
    original = b"\xef\xbb\xbf" + text().replace("Capitals", "Città").replace(", ", ",\r\n").encode()
    file.write_bytes(original)
    await author.succeeds("submit", file, "--draft")
    file.unlink()

    assert (await author.succeeds("my", "get", "capitals")).encode() == original
    await author.succeeds("my", "get", "capitals", "--output", found)
    assert (found.read_bytes(), found.stat().st_mode & 0o777) == (original, 0o600)
    author.save("found.ipuz", "Edited")
    status, _, err = await author.run("my", "get", "capitals", "--output", found)
    assert (status, "is not overwritten" in err) == (1, True)
    await author.succeeds("submit", found, "--rkey", "capitals")
    assert await author.title() == "Edited"


async def test_the_submitted_file_is_still_edited_without_a_question_after_a_copy_is_got(author):
    await author.succeeds("submit", "capitals.ipuz", "--draft")
    await author.succeeds("my", "get", "capitals", "--output", "found.ipuz")
    author.save("capitals.ipuz", "Edited")
    await author.succeeds("submit", "capitals.ipuz")
    status, _, err = await author.run("submit", "found.ipuz", "--rkey", "capitals")
    assert (status, "last submitted from" in err, await author.title()) == (2, True, "Edited")


async def test_the_live_version_is_got_back_after_a_refused_edit(site, author):
    await author.succeeds("submit", "capitals.ipuz", "--now")
    await site.shows(site.uri("capitals"), "Capitals")
    author.save("capitals.ipuz", "Spoiled", clues=[clue("a", "Of Peru", "Lima"), clue("b", "Of Bhutan", "Thimphu")])
    assert (await author.run("submit", "capitals.ipuz"))[0] == 1
    assert await author.succeeds("my", "get", "capitals", "--live") == text()
    assert "published (an earlier version)  Capitals" in await author.succeeds("my", "list")


async def test_a_full_form_cannot_drive_the_terminal(site, author):
    uri = await site.author.put("odd", sealed_record(site.keys, site.author.did, "\x1b[2Jnot a puzzle"))
    await author.worker.reaches(uri, "rejected")
    async with author.terminal("my", "get", "odd", PUZZLING_APP_PASSWORD=site.author.password) as terminal:
        assert (await terminal.status(), terminal.screen.strip()) == (0, r"\x1b[2Jnot a puzzle")


async def test_the_list_has_every_record_in_order_of_time_with_or_without_the_site(site, author):
    def sealed(title, **time):
        return sealed_record(site.keys, site.author.did, text(title), **time)

    later = {f"later{n:03}": sealed("Later", at=ahead(days=n + 1)) for n in range(101)}
    await site.author.create_many(later | {"out": sealed("Q &amp; A"), "plain": record("Plain")})
    await author.worker.reaches(site.uri("plain"), "rejected")
    await author.worker.reaches(site.uri("out"), "published")
    await author.worker.drained()

    first = [("out", "published", "Q & A"), ("plain", "rejected", "Plain")]
    assert await listed(author) == first + [(key, "scheduled", "Later") for key in later]
    first = [("out", "due", None), ("plain", "due", None)]
    assert await listed(author, PUZZLING_SITE="") == first + [(key, "scheduled", None) for key in later]
    table = await author.succeeds("my", "list")
    assert ("Wed 2020-03-04 22:00 EST" in table, leaked(table)) == (True, [])


async def test_rescheduling_asks_and_changes_only_the_time(site, author):
    await author.succeeds("submit", "capitals.ipuz", "--now")
    await site.shows(site.uri("capitals"), "Capitals")
    await site.author.put("capitals", before := await author.record() | {"older": "field"})
    move = ("my", "reschedule", "capitals", "--publish-at", "2099-03-14 09:00")
    status, screen = await author.is_asked(*move, answer="n")
    assert (status, "away from its solvers" in screen, await author.record()) == (1, True, before)

    status, screen = await author.is_asked(*move, answer="y")
    assert (status, "The site accepted it" in screen) == (0, True)
    assert await author.record() == before | {"publishAt": "2099-03-14T13:00:00.000Z"}
    await site.shows(site.uri("capitals"), None)
    # The record still counts as coming from its file.
    await author.succeeds("submit", "capitals.ipuz")


async def test_deleting_needs_a_yes(site, author):
    await author.succeeds("submit", "capitals.ipuz", "--now")
    await site.shows(site.uri("capitals"), "Capitals")
    assert (await author.run("my", "delete", "capitals"))[0] == 2
    assert (await author.is_asked("my", "delete", "capitals", answer="n"))[0] == 1
    assert await author.record()

    assert (await author.is_asked("my", "delete", "capitals", answer="y"))[0] == 0
    await site.shows(site.uri("capitals"), None)
    status, _, err = await author.run("my", "delete", "capitals", "--yes")
    assert (status, "has no puzzle capitals" in err) == (1, True)


async def test_all_but_get_work_at_a_site_that_takes_no_tokens_from_authors(site):
    author = AuthorAtTerminal(site, await site.start())
    await author.succeeds("submit", "capitals.ipuz", "--draft")
    assert await listed(author) == [("capitals", "draft", None)]
    status, _, err = await author.run("my", "get", "capitals")
    assert (status, "api.service_did" in err) == (1, True)
    await author.succeeds("my", "reschedule", "capitals", "--now")
    await site.shows(site.uri("capitals"), "Capitals")
    await author.succeeds("my", "delete", "capitals", "--yes")
    assert await author.record() is None


async def test_the_list_calls_nothing_scheduled_on_the_word_of_a_site_that_gives_no_verdict(site):
    author = AuthorAtTerminal(site, await site.start())
    uri = await site.author.put("broken", invalid_record(ahead(days=7)))
    await author.worker.reaches(uri, "rejected")
    status, out, err = await author.run("my", "list")
    assert (status, "scheduled" in out, out.rstrip().endswith("no verdict")) == (0, False, True)
    assert "This site gives no verdict" in err
    assert "This site gives no verdict" in json.loads(await author.succeeds("my", "list", "--json"))["noVerdict"]


async def test_the_list_gives_the_editors_note_on_a_puzzle_and_on_an_edit(site):
    author = AuthorAtTerminal(site, await site.start(SITE_SETTINGS | {"authors.review": [site.author.did]}))
    for key in ("live", "new"):
        await author.succeeds("submit", "capitals.ipuz", "--rkey", key, "--now")
    await approve(author.worker, site.uri("live"))
    await site.shows(site.uri("live"), "Capitals")
    await author.succeeds("submit", "capitals.ipuz", "--rkey", "live")
    for key in ("live", "new"):
        await decline(author.worker, site.uri(key), f"Not {key}\x1b[2J")

    lines = map(json.loads, (await author.succeeds("my", "list", "--json")).splitlines())
    notes = [(line["state"], line["declined"]) for line in lines]
    assert notes == [("published", "Not live\x1b[2J"), ("rejected", "Not new\x1b[2J")]
    assert "declined your latest version: Not new\\x1b[2J" in await author.succeeds("my", "list")
