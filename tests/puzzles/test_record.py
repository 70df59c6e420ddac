import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import libipld
import pytest

from tests.support.puzzles import document, leaked, text
from worker.puzzles.clue_memory import NOTHING_PUBLISHED
from worker.puzzles.record import DRAFT_TIME, MAX_RECORD_BYTES
from worker.puzzles.verdict import Rules, validate_record

FIRST_SEEN = datetime(2027, 3, 5, 12, tzinfo=UTC)
UTC_RULES = Rules(ZoneInfo("UTC"))


def judge(rules=UTC_RULES, **fields):
    return validate_record(libipld.encode_dag_cbor(fields), "did:web:example.com", FIRST_SEEN, NOTHING_PUBLISHED, rules)


def errors(verdict):
    assert not leaked(verdict.problems)
    return [problem.code for problem in verdict.problems if problem.severity == "error"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2027-03-05T09:00:00Z", datetime(2027, 3, 5, 9, tzinfo=UTC)),
        ("2027-03-05T09:00:00.5-05:00", datetime(2027, 3, 5, 14, 0, 0, 500_000, tzinfo=UTC)),
        ("2027-03-05T09:00:00.0000001Z", datetime(2027, 3, 5, 9, 0, 0, 1, tzinfo=UTC)),
        ("3000-01-01T00:00:00+14:00", DRAFT_TIME),
    ],
)
def test_publish_at_is_an_instant_and_never_rounds_down(written, meant):
    verdict = judge(publishAt=written, ipuz=text())
    assert (verdict.valid, verdict.publish_at) == (True, meant)


@pytest.mark.parametrize("written", ["0000-01-01T00:00:00Z", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"])
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_the_ends_of_the_calendar_are_dated_in_any_zone(written, zone):
    assert judge(Rules(ZoneInfo(zone)), publishAt=written, ipuz=text()).valid


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("2027-03-05T09:00:00", "has no offset"),
        ("2027-02-30T09:00:00Z", "does not exist"),
        *((odd, "not an atproto datetime") for odd in ("2027-03-05", "2027-03-05 09:00:00Z", "", 1804237200, None)),
    ],
)
def test_an_unclear_publish_at_is_refused_with_its_cause(written, cause):
    verdict = judge(publishAt=written, ipuz=text())
    assert errors(verdict) == ["record-publish-at"]
    assert cause in verdict.problems[0].message


@pytest.mark.parametrize(
    ("created_at", "day"),
    [("2027-03-01T09:00:00Z", "03/01/2027"), ("2030-01-01T00:00:00Z", "03/05/2027"), ("soon", "03/05/2027")],
)
def test_without_publish_at_the_date_is_the_earlier_of_created_at_and_first_sight(created_at, day):
    verdict = judge(createdAt=created_at, ipuz=text())
    assert verdict.publish_at <= FIRST_SEEN
    assert json.loads(verdict.content.public_form)["date"] == day


@pytest.mark.parametrize("name", ["publishedAt", "publish_at", "PublishAt", "publishDate", "pubishAt"])
def test_a_near_spelling_is_refused_only_in_place_of_publish_at(name):
    fields = {name: "2030-01-01T00:00:00Z", "ipuz": text()}
    assert errors(judge(**fields)) == ["record-publish-at-misspelt"]
    assert judge(**fields, publishAt="2030-01-01T00:00:00Z").valid


def test_publisher_is_no_misspelling():
    assert judge(publisher="The site", ipuz=text()).valid


def test_a_nested_object_is_read_as_its_text_is():
    nested, plain = (json.loads(judge(ipuz=form).content.public_form) for form in (document(), text()))
    assert nested == plain


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"text": "# Capitals", "publishAt": "whenever"}, "record-older-format"),
        ({"ipuz": 7}, "record-ipuz"),
        ({"ipuz": {"title": b"bytes"}}, "record-ipuz"),
        ({"ipuz": text(), "sealed": "a.b.c.d.e"}, "record-both-forms"),
        ({"sealed": 7}, "sealed-malformed"),
        ({"ipuz": "x" * MAX_RECORD_BYTES}, "record-too-large"),
    ],
)
def test_a_record_without_a_usable_full_form_gets_one_reason(fields, code):
    assert errors(judge(**fields)) == [code]


def test_one_pass_reports_the_records_problems_and_the_documents():
    assert errors(judge(publishAt="soon", ipuz=text(randomize=True))) == ["record-publish-at", "forbidden-field"]


@pytest.mark.parametrize(("required", "severity"), [(False, "warning"), (True, "error")])
def test_a_plain_record_is_a_warning_unless_sealing_is_required(required, severity):
    verdict = judge(Rules(ZoneInfo("UTC"), sealing_required=required), ipuz=text())
    assert [(problem.code, problem.severity) for problem in verdict.problems] == [("record-unsealed", severity)]
    assert verdict.valid is not required
