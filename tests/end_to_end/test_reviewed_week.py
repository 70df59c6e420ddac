"""From an author's own files to solved puzzles, through an editor's review."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests.support.author import SITE_SETTINGS, AuthorAtTerminal
from tests.support.events import approve, pending_cid
from tests.support.importing import puz_file, workbook
from tests.support.waiting import eventually

NOTE = "The Danube does not run through Prague."
RIVERS = "Clue;Answer\r\nCairo;Nile\r\n{city};Danube\r\n"
ANSWERS = {
    "week-9-years": {"Apollo 11 lands": "1969", "Is 1 &lt; 2 &amp; 3?": "Of course"},
    "week-9-rivers": {"Cairo": "Nile", "Vienna": "Danube"},
    "week-9-grid": {"Pet": "CAT", "Knot": "BOW", "Taxi": "CAB", "Haul": "TOW"},
}


async def solve(worker, uri, answers):
    """Answers each clue by its text in the public form. Returns that form's date."""
    form = json.loads((await worker.get("getPuzzle", None, uri=uri)).json()["ipuz"])
    ids = {clue["clue"]: clue["us.puzzling:id"] for clues in form["clues"].values() for clue in clues}
    assert ids.keys() == answers.keys()
    for text, answer in answers.items():
        reply = (await worker.post("checkGuess", uri=uri, clueId=ids[text], guess=answer.lower())).json()
        assert (reply["result"], reply["answer"]) == ("correct", answer)
    assert (await worker.post("getSolved", uri=uri, clueIds=list(ids.values()))).json()["finished"]
    return form["date"]


async def test_a_workbook_a_csv_and_a_puz_file_are_scheduled_reviewed_and_solved(site, clock):
    worker = await site.start(SITE_SETTINGS | {"authors.review": [site.author.did]})
    author = AuthorAtTerminal(site, worker)
    years = [["Years"], [], ["CLUE", "Answer"], ["Apollo 11 lands", 1969], ["Is 1 < 2 & 3?", "Of course"]]
    files = {
        "Week 9 Years.xlsx": workbook(years),
        "Week 9 Rivers.csv": RIVERS.format(city="Prague").encode("utf-8-sig"),
        "Week 9 Grid.puz": puz_file(title="Small"),
    }
    for name, data in files.items():
        (site.folder / name).write_bytes(data)
    await author.succeeds("import", *files)
    first = datetime.now(ZoneInfo(SITE_SETTINGS["timezone"])) + timedelta(days=1)
    imported = [f"{name.partition('.')[0]}.ipuz" for name in files]
    await author.succeeds("submit", *imported, "--publish-at", f"{first.date()} 9am", "--daily")

    rivers = site.uri("week-9-rivers")
    shown = json.loads((await site.command("show", rivers, "--json"))[1])
    assert [(clue["text"], clue["answer"]) for clue in shown["clues"]] == [("Cairo", "Nile"), ("Prague", "Danube")]
    assert (await site.command("decline", rivers, "--cid", shown["cid"], "--note", NOTE))[0] == 0
    assert NOTE in await author.succeeds("my", "list")

    (site.folder / "Week 9 Rivers.csv").write_text(RIVERS.format(city="Vienna"))
    await author.succeeds("import", "Week 9 Rivers.csv")
    status, _, err = await author.run("submit", "Week 9 Rivers.ipuz")
    assert (status, NOTE in err, await pending_cid(worker, rivers) != shown["cid"]) == (0, True, True)
    for rkey in ANSWERS:
        await approve(worker, site.uri(rkey))
        await worker.reaches(site.uri(rkey), "scheduled")

    for days, (rkey, answers) in enumerate(ANSWERS.items()):
        due = first.replace(hour=9, minute=0, second=0, microsecond=0) + timedelta(days=days)
        assert await worker.state(site.uri(rkey)) == "scheduled"
        clock.move_to(due)
        await worker.reaches(site.uri(rkey), "published")
        assert await solve(worker, site.uri(rkey), answers) == f"{due:%m/%d/%Y}"


async def test_an_author_is_led_back_from_a_forgotten_import_and_a_lost_file(site):
    author = AuthorAtTerminal(site, await site.start(SITE_SETTINGS))
    sheet, file = site.folder / "rivers.csv", site.folder / "rivers.ipuz"
    sheet.write_text(RIVERS.format(city="Vienna"))
    await author.succeeds("import", sheet)
    await author.succeeds("submit", file, "--now")
    sheet.write_text(RIVERS.format(city="Vienna") + "Paris;Seine")
    assert "is newer than" in (await author.run("submit", file))[2]

    file.unlink()
    await author.succeeds("import", sheet)
    status, _, err = await author.run("submit", file)
    assert (status, "my get rivers --live" in err) == (1, True)
    file.unlink()
    await author.succeeds("my", "get", "rivers", "--live", "--output", file)
    await author.succeeds("import", sheet)
    await author.succeeds("submit", file)
    await eventually(lambda: author.worker.guess(site.uri("rivers"), "Seine"), "correct")
