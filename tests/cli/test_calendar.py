"""`list`."""

import json
from datetime import UTC, datetime

import pytest

from tests.support.puzzles import LONG_AGO, invalid_record, record

pytestmark = pytest.mark.scripted


async def titles(site, *options):
    status, out, err = await site.command("list", "--json", "--from", "2100-03-13", "--days", "4", *options)
    assert (status, err) == (0, "")
    return {day["date"]: [puzzle["title"] for puzzle in day["puzzles"]] for day in map(json.loads, out.splitlines())}


async def test_the_calendar_has_every_day_of_the_sites_zone_and_can_be_filtered(site, hosts, database_url):
    guest = await hosts.account()
    allowed = {"authors.allow": [site.author.did, guest.did], "authors.review": [guest.did]}
    worker = await site.start({"database.url": database_url, "timezone": "America/New_York", **allowed})
    # The clocks go forward on the 14th, so that day has 23 hours.
    for author, rkey, value, state in (
        (site.author, "eve", record("\x1b[2JEve", datetime(2100, 3, 14, 4, 59, tzinfo=UTC)), "scheduled"),
        (site.author, "broken", invalid_record(datetime(2100, 3, 15, 4, tzinfo=UTC)), "rejected"),
        (guest, "guest", record("Guest", datetime(2100, 3, 15, 16, tzinfo=UTC)), "pending"),
        (site.author, "after", record("After", datetime(2100, 3, 17, 4, tzinfo=UTC)), "scheduled"),
        (site.author, "draft", record("Draft", LONG_AGO.replace(year=3000)), "draft"),
    ):
        await worker.reaches(await author.put(rkey, value), state)

    _, out, _ = await site.command("list", "--from", "2100-03-13", "--days", "4")
    assert [line.split() for line in out.splitlines()[1:]] == [
        ["Sat", "2100-03-13", "23:59", "scheduled", "list", site.author.did, "eve", "\\x1b[2JEve"],
        ["Sun", "2100-03-14", "-"],
        ["Mon", "2100-03-15", "00:00", "rejected", "list", site.author.did, "broken", "Broken"],
        ["12:00", "pending", "list", guest.did, "guest", "Guest"],
        ["Tue", "2100-03-16", "-"],
    ]
    empty = {f"2100-03-{day}": [] for day in range(13, 17)}
    assert await titles(site, "--author", guest.did) == empty | {"2100-03-15": ["Guest"]}
    chosen = await titles(site, "--state", "rejected", "--state", "draft")
    assert chosen == empty | {"2100-03-15": ["Broken"], None: ["Draft"]}


@pytest.mark.parametrize("option", [("--from", "13/03/2100"), ("--from", "9999-12-31"), ("--days", "0")])
async def test_a_bad_option_is_refused_by_name(site, option):
    status, out, err = await site.command("list", *option)
    assert (status, out) == (2, "")
    assert option[0] in err
