from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import inf

import pytest

from worker.puzzles.names import RecordUri
from worker.puzzles.record import COLLECTION
from worker.puzzles.release_rule import (
    Announcement,
    Decision,
    Facts,
    Limits,
    Objection,
    Order,
    Outage,
    ProvedRecord,
    decide,
)
from worker.puzzles.times import Moment

NOW = datetime(2027, 3, 5, 12, tzinfo=UTC)
LIMITS = Limits(proof_life=5, unconfirmed_wait=60)


def proof(cid, rev, asked_at):
    return ProvedRecord(RecordUri("did:web:example.com", COLLECTION, "p"), cid, rev, Moment(asked_at, 0))


def ago(seconds):
    return NOW - timedelta(seconds=seconds)


DUE = Facts(due_at=ago(100), cid="cid", rev="b")
PROVED = replace(DUE, proof=proof("cid", "b", ago(5)))
UNANSWERED = replace(DUE, outage=Outage(first_failed_at=ago(61), last_asked_at=ago(1), last_failed_at=ago(0)))
ORDERED = replace(DUE, order=Order("cid", held=None))
ANNOUNCED = replace(PROVED, announcement=Announcement(ago(9), "c"))
KNEW_OF_IT = Order("cid", Objection.ANNOUNCED_CHANGE, ANNOUNCED.announcement.mark)

CASES = {
    "nothing is known": (DUE, Decision.WAIT),
    "a proof asked for 5 s ago": (PROVED, Decision.CONFIRMED),
    "a proof asked for longer ago": (replace(DUE, proof=proof("cid", "b", ago(5.001))), Decision.WAIT),
    "not due yet": (replace(PROVED, due_at=ago(-0.000001)), Decision.WAIT),
    "validated under other settings": (replace(PROVED, outdated=True), Decision.WAIT),
    "a proof older than the store": (replace(PROVED, rev="c"), Decision.WAIT),
    "a proof of another record": (replace(UNANSWERED, proof=proof("new", "c", ago(1))), Decision.WAIT),
    "a proof, while the source replays": (
        replace(PROVED, source_fault=Objection.SOURCE_REPLAYING, unchecked_gap=True),
        Decision.CONFIRMED,
    ),
    "an announcement that is proved": (replace(PROVED, announcement=Announcement(ago(9), "b")), Decision.CONFIRMED),
    "one that is not": (ANNOUNCED, Objection.ANNOUNCED_CHANGE),
    "one that is being fetched": (replace(PROVED, announcement=Announcement(ago(1), "c")), Decision.WAIT),
    "one of a year": (replace(PROVED, announcement=Announcement(ago(32e6), "c")), Objection.ANNOUNCED_CHANGE),
    "one of a day, with no proof": (
        replace(UNANSWERED, announcement=Announcement(ago(86_400), "c")),
        Objection.ANNOUNCED_CHANGE,
    ),
    "one with no rev, before the proof": (
        replace(PROVED, announcement=Announcement(ago(6), "", ago(6))),
        Decision.CONFIRMED,
    ),
    "one with no rev, after it": (
        replace(PROVED, announcement=Announcement(ago(4), "", ago(4))),
        Objection.ANNOUNCED_CHANGE,
    ),
    "the wait is over": (UNANSWERED, Decision.UNCONFIRMED),
    "the wait runs from publishAt": (replace(UNANSWERED, due_at=ago(60)), Decision.WAIT),
    "or from the first failure": (replace(DUE, outage=Outage(ago(60), ago(1), ago(0))), Decision.WAIT),
    "no request since a pause": (replace(DUE, outage=Outage(ago(99), ago(98), ago(0))), Decision.WAIT),
    "no failure lately": (replace(DUE, outage=Outage(ago(99), ago(7), ago(6))), Decision.WAIT),
    "an earlier refusal": (replace(UNANSWERED, objection=Objection.REFUSED), Objection.REFUSED),
    "a backlog": (replace(UNANSWERED, source_fault=Objection.SOURCE_REPLAYING), Objection.SOURCE_REPLAYING),
    "a gap": (replace(UNANSWERED, unchecked_gap=True), Objection.SOURCE_GAP),
    "no source": (replace(UNANSWERED, source_fault=Objection.SOURCE_DISCONNECTED), Objection.SOURCE_DISCONNECTED),
    "the source was away for part of the wait": (
        replace(UNANSWERED, outage=replace(UNANSWERED.outage, paused=1)),
        Decision.WAIT,
    ),
    "an order": (ORDERED, Decision.ORDERED),
    "an order, and a proof": (replace(PROVED, order=ORDERED.order), Decision.CONFIRMED),
    "an order before the time": (replace(ORDERED, due_at=ago(-1)), Decision.WAIT),
    "an order under other settings": (replace(ORDERED, outdated=True), Decision.WAIT),
    "an order for another revision": (replace(DUE, order=Order("old", None)), Decision.WAIT),
    "an order, and a proved change": (replace(ORDERED, proof=proof("new", "c", ago(1))), Decision.WAIT),
    "an order, and a later hold": (replace(ORDERED, objection=Objection.REFUSED), Objection.REFUSED),
    "an order that knew of the hold": (
        replace(DUE, objection=Objection.REFUSED, order=Order("cid", Objection.REFUSED)),
        Decision.ORDERED,
    ),
    "an order, and a later announcement": (
        replace(ANNOUNCED, objection=Objection.REFUSED, order=Order("cid", Objection.REFUSED)),
        Objection.ANNOUNCED_CHANGE,
    ),
    "an order that knew of the announcement": (
        replace(ANNOUNCED, order=KNEW_OF_IT),
        Decision.ORDERED,
    ),
    "an order that knew of an earlier one": (
        replace(PROVED, announcement=Announcement(ago(9), "d"), order=KNEW_OF_IT),
        Objection.ANNOUNCED_CHANGE,
    ),
    "or came before one with no rev": (
        replace(PROVED, announcement=Announcement(ago(9), "c", ago(1)), order=KNEW_OF_IT),
        Objection.ANNOUNCED_CHANGE,
    ),
}


@pytest.mark.parametrize(("facts", "decision"), CASES.values(), ids=CASES)
def test_each_situation_has_its_decision(facts, decision):
    assert decide(facts, LIMITS, NOW) is decision


def test_an_endless_wait_is_never_over():
    assert decide(UNANSWERED, replace(LIMITS, unconfirmed_wait=inf), NOW) is Decision.WAIT
