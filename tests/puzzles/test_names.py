import hashlib
from datetime import UTC, datetime, timedelta

import pytest

from worker.puzzles.names import RecordUri, is_plausible_rev, tid_at

URI = "at://did:web:example.com/us.puzzling.puzzle/3k:a~b"


def test_a_puzzles_id_starts_the_hash_of_its_uri():
    assert RecordUri.parse(URI).id == hashlib.sha256(URI.encode()).hexdigest()[:32]


@pytest.mark.parametrize(
    "uri", [URI + "/", URI + "\n", URI + "?x", URI[5:], URI.replace("did:web:", ""), URI.replace("3k:a~b", "..")]
)
def test_one_record_has_one_uri(uri):
    with pytest.raises(ValueError, match="not a handle" if "//example.com/" in uri else "expected a record's URI"):
        RecordUri.parse(uri)


def test_revs_sort_by_time_and_one_from_the_future_is_not_believed():
    now = datetime(2027, 3, 5, tzinfo=UTC)
    revs = [tid_at(now + timedelta(minutes=minutes)) for minutes in (-(10**6), 0, 4, 6)]
    assert revs == sorted(revs)
    assert [is_plausible_rev(rev, now) for rev in (*revs, "1", None)] == [True, True, True, False, False, False]
