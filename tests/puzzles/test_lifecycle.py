from datetime import UTC, datetime, timedelta
from itertools import product

import pytest

from worker.puzzles.authors import Standing
from worker.puzzles.lifecycle import RevisionSummary as Revision
from worker.puzzles.lifecycle import settle
from worker.puzzles.record import DRAFT_TIME

NOW = datetime(2027, 3, 5, 12, tzinfo=UTC)
PAST, AHEAD = NOW - timedelta(hours=1), NOW + timedelta(microseconds=1)
OLD, EDIT, BROKEN = Revision("old", PAST, True), Revision("edit", PAST, True), Revision("broken", PAST, False)


@pytest.mark.parametrize(
    ("latest", "live", "standing", "state", "shown"),
    [
        (Revision("new", AHEAD, True), None, Standing.GOOD, "scheduled", None),
        (Revision("new", NOW, True), None, Standing.GOOD, "published", "new"),
        (Revision("new", DRAFT_TIME, False), None, Standing.GOOD, "draft", None),
        (BROKEN, None, Standing.GOOD, "rejected", None),
        (EDIT, OLD, Standing.GOOD, "published", "edit"),
        (BROKEN, OLD, Standing.GOOD, "published", "old"),
        (Revision("unreadable", None, False), OLD, Standing.GOOD, "published", "old"),
        (Revision("later", AHEAD, True), OLD, Standing.GOOD, "scheduled", None),
        (Revision("later", AHEAD, False), OLD, Standing.GOOD, "rejected", None),
        (Revision("later", DRAFT_TIME, True), OLD, Standing.GOOD, "draft", None),
        (None, OLD, Standing.GOOD, "withdrawn", None),
        (OLD, OLD, Standing.INACTIVE, "withdrawn", None),
        (OLD, OLD, Standing.DENIED, "withdrawn", None),
        (EDIT, OLD, Standing.NOT_ALLOWED, "published", "old"),
        (EDIT, None, Standing.NOT_ALLOWED, "withdrawn", None),
    ],
)
def test_each_situation_has_its_state(latest, live, standing, state, shown):
    status = settle(latest, live, standing, NOW, live=bool(live), may_go_out=True)
    assert (status.state, status.released.cid if status.state == "published" else None) == (state, shown)


def test_whatever_goes_out_anew_is_valid_due_confirmed_and_allowed():
    revisions = [Revision("new", at, valid) for at in (None, PAST, NOW, AHEAD, DRAFT_TIME) for valid in (True, False)]
    released = []
    for latest, (before, live), standing, confirmed in product(
        revisions, [(None, False), (OLD, False), (OLD, True)], Standing, (True, False)
    ):
        status = settle(latest, before, standing, NOW, live=live, may_go_out=confirmed)
        if status.state == "published" and not (live and status.released == before):
            released.append((status.released.valid, (latest.publish_at or NOW) <= NOW, confirmed, standing))
    assert set(released) == {(True, True, True, Standing.GOOD)}


def test_a_revision_without_approval_is_neither_published_nor_due():
    times, choices = (None, PAST, NOW, AHEAD, DRAFT_TIME), (True, False)
    latests = [Revision("new", *rest) for rest in product(times, choices, choices)]
    earlier = [(None, False), (OLD, False), (OLD, True), (Revision("old", PAST, True, approved=False), False)]
    went_out = set()
    for latest, (before, live), standing, confirmed in product(latests, earlier, Standing, choices):
        status = settle(latest, before, standing, NOW, live=live, may_go_out=confirmed)
        if status.state == "published":
            went_out.add((status.released.cid, status.released.approved))
        assert not status.due_at or latest.approved or status.released.approved
    assert went_out == {("old", True), ("new", True)}
