from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from worker.authoring.schedule import change_time, keep_time, read_time
from worker.puzzles.record import DRAFT_TIME

NEW_YORK, NOW = ZoneInfo("America/New_York"), datetime(2027, 3, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("2027-03-13 09:00", "2027-03-13 14:00"),
        ("2027-03-14 09:00", "2027-03-14 13:00"),
        (" 2027-03-14\u00a09:00 ", "2027-03-14 13:00"),
        ("2027-03-14T03:00:30", "2027-03-14 07:00:30"),
        ("2027-11-07 02:00", "2027-11-07 07:00"),
        ("2027-11-07T01:30:00-05:00", "2027-11-07 06:30"),
        ("9999-12-31 23:59", "3000-01-01 00:00"),
    ],
)
def test_a_time_is_read_on_the_zones_clocks_unless_it_has_an_offset(typed, in_utc):
    assert read_time(typed, NEW_YORK) == datetime.fromisoformat(f"{in_utc}Z")


@pytest.mark.parametrize(
    ("typed", "zone", "cause"),
    [
        ("2027-03-14 02:00", NEW_YORK, "clocks skip"),
        ("2027-10-03 02:15", ZoneInfo("Australia/Lord_Howe"), "clocks skip"),
        ("2027-11-07 01:30", NEW_YORK, "01:30:00-04:00 for the first, or 2027-11-07T01:30:00-05:00 for the second"),
        ("2027-10-31 01:30", ZoneInfo("Europe/Dublin"), "happens twice"),
        ("2027-02-30 09:00", NEW_YORK, "does not exist"),
        ("2027-03-14", NEW_YORK, "not a day and a time"),
        ("2027-03-14 09:00 pm", NEW_YORK, "not a day and a time"),
        ("2027-03-14 09:00", None, "add --timezone"),
    ],
)
def test_a_time_that_names_no_single_instant_is_refused(typed, zone, cause):
    with pytest.raises(ValueError, match=cause):
        read_time(typed, zone)


@pytest.mark.parametrize("fields", [{"publishAt": "3000-01-01T00:00:00+09:00"}, {"createdAt": "2020-01-01T00:00:00Z"}])
def test_a_kept_time_is_written_as_it_stood(fields):
    change = keep_time(fields, NOW)
    assert (change.written, change.moves, change.is_long_past) == (fields.get("publishAt"), False, False)


@pytest.mark.parametrize("fields", [None, {"publishAt": None}, {"publishedAt": "2099-01-01T00:00:00Z"}])
def test_a_time_that_cannot_be_read_is_not_kept_as_now(fields):
    assert keep_time(fields, NOW) is None


def test_now_keeps_the_date_of_a_puzzle_that_has_gone_out_and_moves_any_other():
    out = change_time({"publishAt": "2020-01-01T00:00:00Z"}, "now", NOW)
    assert (out.new.year, out.moves, out.is_long_past) == (2020, False, False)
    draft = change_time({"publishAt": "3000-01-01T00:00:00Z"}, "now", NOW)
    assert (draft.old, draft.new, draft.moves) == (DRAFT_TIME, NOW, True)


@pytest.mark.parametrize(("minutes", "is_long_past"), [(5, False), (6, True)])
def test_only_a_time_over_five_minutes_ago_is_long_past(minutes, is_long_past):
    assert change_time(None, NOW - timedelta(minutes=minutes), NOW).is_long_past == is_long_past
