from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from worker.authoring.typed_times import read_time, read_zone

NEW_YORK = ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("2027-03-13 09:00", "2027-03-13 14:00"),
        ("2027-03-14 09:00", "2027-03-14 13:00"),
        (" 2027-03-14\u00a09:00 ", "2027-03-14 13:00"),
        ("2027-03-14T03:00:30", "2027-03-14 07:00:30"),
        ("2027-11-07 02:00", "2027-11-07 07:00"),
        ("2027-3-14 9:00", "2027-03-14 13:00"),
        ("2027-03-14 9am", "2027-03-14 13:00"),
        ("2027-03-14 9:30\u202fPM", "2027-03-15 01:30"),
        ("2027/3/15 at 9 a.m.", "2027-03-15 13:00"),
        ("2027-03-15 12am", "2027-03-15 04:00"),
        ("2027-03-15 12pm", "2027-03-15 16:00"),
        ("2027-03-14T09:00Z", "2027-03-14 09:00"),
        ("2027-03-14T09:00:00.250Z", "2027-03-14 09:00:00.250"),
        ("2027-03-14 09:00:00-04:00", "2027-03-14 13:00"),
        ("2027-03-14 09:00 +0530", "2027-03-14 03:30"),
        ("2027-11-07T01:30:00-05:00", "2027-11-07 06:30"),
        ("2027-03-14 9am utc", "2027-03-14 09:00"),
        ("2027-03-14 9:00 america/chicago", "2027-03-14 14:00"),
        ("3000-01-01T00:00+09:00", "3000-01-01 00:00"),
        ("9999-12-31 23:59", "3000-01-01 00:00"),
    ],
)
def test_a_time_is_read_on_the_zones_clocks_unless_it_has_its_own_offset_or_zone(typed, in_utc):
    assert read_time(typed, NEW_YORK) == datetime.fromisoformat(f"{in_utc}Z")


@pytest.mark.parametrize(
    ("typed", "zone", "cause"),
    [
        ("2027-03-14 02:00", NEW_YORK, "clocks skip"),
        ("2027-10-03 02:15", ZoneInfo("Australia/Lord_Howe"), "clocks skip"),
        ("2027-11-07 01:30", NEW_YORK, "01:30:00-04:00 for the first, or 2027-11-07T01:30:00-05:00 for the second"),
        ("2027-10-31 01:30", ZoneInfo("Europe/Dublin"), "happens twice"),
        ("2027-02-30 09:00", NEW_YORK, "does not exist"),
        ("2027-03-14 24:00", NEW_YORK, "does not exist"),
        ("2027-03-14", NEW_YORK, "no time of day; write it like"),
        ("2027-03-14 9", NEW_YORK, "not a day and a time; write it like"),
        ("2027-03-14 13pm", NEW_YORK, "not from 1 to 12"),
        ("3/4/2027", NEW_YORK, "start with the year.*write it like"),
        ("03-04-27 9am", NEW_YORK, "start with the year"),
        ("2027-03-14 9am EST", NEW_YORK, "abbreviation.*America/New_York"),
        ("2027-03-14 09:00 UTC+2", NEW_YORK, "not a known zone"),
        ("2027-03-14 09:00", None, "add --timezone"),
    ],
)
def test_a_time_that_names_no_single_instant_is_refused(typed, zone, cause):
    with pytest.raises(ValueError, match=cause):
        read_time(typed, zone)


@pytest.mark.parametrize(
    ("typed", "zone", "in_utc"),
    [
        ("2027-03-13 9am", NEW_YORK, "2027-03-14 13:00"),
        ("2027-11-06 9am", NEW_YORK, "2027-11-07 14:00"),
        ("2027-03-13T09:00-05:00", NEW_YORK, "2027-03-14 13:00"),
        ("2027-03-13T14:00Z", NEW_YORK, "2027-03-14 13:00"),
        ("2027-11-07T01:30-05:00", NEW_YORK, "2027-11-08 06:30"),
        ("2027-03-13 14:00 UTC", NEW_YORK, "2027-03-14 14:00"),
        ("2027-03-13T09:00-05:00", None, "2027-03-14 14:00"),
    ],
)
def test_the_next_day_has_the_same_time_on_the_zones_clocks(typed, zone, in_utc):
    assert read_time(typed, zone, days_later=1) == datetime.fromisoformat(f"{in_utc}Z")


@pytest.mark.parametrize(("time", "in_utc"), [("09:00Z", "09:00"), ("18:00+09:00", "09:00"), ("09:00-05:00", "13:00")])
def test_an_offset_follows_the_sites_clocks_only_if_it_is_theirs(time, in_utc):
    found = read_time(f"2027-03-13T{time}", NEW_YORK, days_later=2, is_named=False)
    assert found == datetime.fromisoformat(f"2027-03-15 {in_utc}Z")


@pytest.mark.parametrize(
    ("typed", "cause"), [("2027-03-12 2:30am", "skip 02:30 on 2027-03-14"), ("2027-11-05T05:30Z", "repeat 01:30 on")]
)
def test_a_later_day_that_skips_or_repeats_the_time_is_named(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_time(typed, NEW_YORK, days_later=2)


@pytest.mark.parametrize("name", ["America/New_York", "UTC", "Egypt", "America/Port-au-Prince"])
def test_a_zone_is_read_in_any_case(name):
    assert {read_zone(typed).key for typed in (name, name.lower(), name.upper())} == {name}


@pytest.mark.parametrize("name", ["EST", "mst", "PT", "CEST", "GMT"])
def test_an_abbreviation_is_refused_even_if_a_zone_has_that_name(name):
    with pytest.raises(ValueError, match="abbreviation"):
        read_zone(name)
