"""`index.json` and `days/`, by which the directory describes itself."""

import asyncio
import json
import shutil
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from deploy.local_network import free_port, http_client
from tests.support.events import take_down
from tests.support.puzzles import ahead, leaked, record
from tests.support.recovery import at_rest, back_up, listed, lose_database, restore, writes_so_far
from tests.support.site import NO_PDS_OUTPUT
from tests.support.waiting import eventually
from worker.publish import listings

pytestmark = pytest.mark.scripted
MINE = '{"date": "2020-03-05", "note": "From the editor"}'
MARCH_5 = datetime(2020, 3, 5, 12, tzinfo=UTC)


def on_disk(site):
    folder = site.folder / "data/public"
    files = [*folder.glob("index.json"), *folder.glob("days/*.json")]
    return {file.stem: json.loads(file.read_text("utf-8")) for file in files}


async def as_the_api_has_them(worker):
    days = {}
    for puzzle in (await worker.get("listPuzzles", limit=100)).json()["puzzles"]:
        month, day, year = puzzle["date"].split("/")
        days.setdefault(f"{year}-{month}-{day}", []).append(puzzle)
    index = {"timezone": worker.settings.timezone, "days": list(days), "puzzles": next(iter(days.values()), [])}
    return {day: {"date": day, "puzzles": puzzles} for day, puzzles in days.items()} | {"index": index}


async def listing(site, *days):
    """Waits until these days are listed, and every listing says what the API does."""

    async def agreeing_days():
        expected = await as_the_api_has_them(site.workers[-1])
        try:
            return on_disk(site) == expected and expected["index"]["days"]
        except (ValueError, FileNotFoundError):
            return None

    await eventually(agreeing_days, list(days))


async def three_puzzles(site):
    await site.start(NO_PDS_OUTPUT)
    times = {"a": MARCH_5, "b": MARCH_5 - timedelta(hours=9), "c": MARCH_5 + timedelta(days=1)}
    uris = await site.author.create_many({rkey: record(rkey, at) for rkey, at in times.items()})
    await eventually(lambda: len(site.files()), 3)
    await listing(site, "2020-03-06", "2020-03-05")
    await at_rest(site)
    return uris


async def test_a_plain_web_server_gives_todays_puzzle_an_earlier_one_and_the_uri_to_guess_at(site):
    worker, port = await site.start(), free_port()
    await site.shows(await site.author.put("old", record("Earlier", MARCH_5)), "Earlier")
    await site.author.put("next", record("Tomorrow's", ahead(days=1)))
    await site.shows(await site.author.put("new", record("Today's", ahead())), "Today's")
    await at_rest(site)
    server = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1"), cwd=site.folder / "data/public"
    )
    try:
        async with http_client(base_url=f"http://127.0.0.1:{port}") as http:

            async def fetch(path):
                return (await http.get(path)).raise_for_status().json()

            async def is_up():
                found = await asyncio.gather(fetch("index.json"), return_exceptions=True)
                return isinstance(found[0], dict) and found[0]

            index = await eventually(is_up)
            (today,), (earlier,) = index["puzzles"], (await fetch(f"days/{index['days'][1]}.json"))["puzzles"]
            forms = [await fetch(f"{puzzle['id']}.ipuz") for puzzle in (today, earlier)]
    finally:
        server.terminate()
        await server.wait()
    assert ([form["title"] for form in forms], len(index["days"]), leaked(index)) == (["Today's", "Earlier"], 2, [])
    assert [await worker.guess(puzzle["uri"], "Thimphu") for puzzle in (today, earlier)] == ["correct"] * 2


async def test_the_listings_follow_edits_moves_takedowns_and_the_time_zone(site):
    a, _, c = await three_puzzles(site)
    await site.author.put("a", record("Edited <b>", MARCH_5 - timedelta(days=30)))
    await listing(site, "2020-03-06", "2020-03-05", "2020-02-04")
    await take_down(site.workers[-1], c)
    await listing(site, "2020-03-05", "2020-02-04")
    await site.reload({"timezone": "America/New_York"})
    await listing(site, "2020-03-04", "2020-02-04")
    await site.author.put("b", record(at=ahead(days=1)))
    await listing(site, "2020-02-04")
    await take_down(site.workers[-1], a)
    await listing(site)


async def test_no_listing_ever_names_a_file_that_is_not_there(site, monkeypatch):
    write_whole, dangling = listings.write_whole, []

    def look():
        found = on_disk(site)
        dangling.extend({each["id"] for held in found.values() for each in held["puzzles"]} - site.files().keys())
        dangling.extend(set(found.get("index", {}).get("days", ())) - found.keys())

    def looking(*arguments, **options):
        look()
        write_whole(*arguments, **options)
        look()

    monkeypatch.setattr(listings, "write_whole", looking)
    await three_puzzles(site)
    await site.author.delete("a")
    await site.author.delete("c")
    await listing(site, "2020-03-05")
    await at_rest(site)
    assert dangling == []


async def test_a_puzzle_whose_file_was_removed_by_hand_is_unlisted_by_its_takedown(site):
    *_, uri = await three_puzzles(site)
    site.file(uri).unlink()
    assert (await site.command("takedown", uri))[0] == 0
    assert uri not in str(on_disk(site))


async def test_a_site_without_listings_gets_them_at_its_first_start(site):
    await three_puzzles(site)
    await site.workers[-1].stop()
    before = writes_so_far(site)
    shutil.rmtree(site.folder / "data/public/days")
    (site.folder / "data/public/index.json").unlink()
    await site.start()
    await listing(site, "2020-03-06", "2020-03-05")
    assert writes_so_far(site) == before


@pytest.mark.parametrize("database", ["kept", "restored", "lost"])
@pytest.mark.parametrize("content", ["", '{"date": "2020-03-05", "puzzles": [{"id', '{"date": 1, "puzzles": [7]}'])
async def test_a_damaged_listing_is_named_and_repaired_and_changes_no_puzzle(site, content, database):
    uris, file = await three_puzzles(site), site.folder / "data/public/days/2020-03-05.json"
    before = writes_so_far(site)
    if database == "restored":
        await restore(site, await back_up(site))
    await (lose_database(site) if database == "lost" else site.workers[-1].stop())
    file.write_text(content)
    if database == "kept":
        assert f"{file} is damaged" in (await site.command("doctor"))[1]
    worker = await site.start()
    await eventually(lambda: listed(worker), set(uris))
    await listing(site, "2020-03-06", "2020-03-05")
    assert [line["file"] for line in site.events("listing.damaged")] == [str(file)]
    assert (writes_so_far(site), site.events("puzzle.withdrawn")) == (before, [])


async def test_a_listing_that_names_a_puzzle_without_a_file_publishes_nothing(site):
    await three_puzzles(site)
    file, coming = site.folder / "data/public/days/2020-03-06.json", site.uri("coming")
    await site.author.put("coming", record(at=ahead(days=1)))
    await site.workers[-1].reaches(coming, "scheduled")
    (entry,) = (await site.workers[-1].get("listPuzzles", state="scheduled")).json()["puzzles"]
    await lose_database(site)
    day = json.loads(file.read_text())
    file.write_text(json.dumps(day | {"puzzles": [*day["puzzles"], entry | {"publishAt": "2020-03-06T12:00:00Z"}]}))
    await (await site.start()).reaches(coming, "scheduled")
    await listing(site, "2020-03-06", "2020-03-05")
    assert (site.story(coming), len(site.files())) == (["scheduled"] * 2, 3)


async def test_the_operators_own_files_are_left_alone_even_under_a_listings_name(site):
    (days := site.folder / "data/public/days").mkdir(parents=True)
    theirs = [days.with_name("index.json"), days / "2020-03-05.json", days / "notes.json", days / ".draft.tmp"]
    for file in theirs:
        file.write_text(MINE)
    await site.start()
    await site.publish()
    await site.shows(await site.author.put("other", record(at=MARCH_5 + timedelta(days=1))), "Capitals")
    await at_rest(site)
    assert [file.read_text() for file in theirs] == [MINE] * 4
    assert len(json.loads((days / "2020-03-06.json").read_text())["puzzles"]) == 1
    assert sorted(line["file"] for line in site.events("listing.damaged")) == sorted(map(str, theirs[:2]))
    assert f"{theirs[0]} is not the worker's" in (await site.command("doctor"))[1]


async def test_a_rush_writes_a_listing_once_for_each_batch_and_touches_no_other_day(site, clock, monkeypatch):
    await three_puzzles(site)
    worker, due = site.workers[-1], ahead(hours=1)
    uris = await site.author.create_many({f"p{number}": record(at=due) for number in range(60)})
    await worker.reaches(uris[-1], "scheduled")
    await worker.drained()
    written, batches, write_whole = Counter(), [], listings.write_whole
    monkeypatch.setattr(listings, "write_whole", lambda f, *a, **k: (written.update([f.stem]), write_whole(f, *a, **k)))
    monkeypatch.setattr("worker.publish.directory.sync_folder", batches.append)
    monkeypatch.setattr(listings, "_parse", lambda file: (written.update(["parsed"]), {})[1] if file.stat() else {})
    clock.move_to(due.timestamp())
    await eventually(lambda: len(site.files()), 63)
    await at_rest(site)
    assert written == dict.fromkeys(("index", f"{due:%Y-%m-%d}"), len(batches))
    assert len(batches) < 30
