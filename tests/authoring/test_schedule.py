from datetime import UTC, datetime, timedelta

import pytest

from worker.authoring.schedule import change_time, keep_time
from worker.puzzles.record import DRAFT_TIME

NOW = datetime(2027, 3, 1, tzinfo=UTC)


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
