"""What must leave an output leaves it, and what an output hides is reported."""

import pytest

from tests.support.front import answering, error, in_turn
from tests.support.puzzles import PUBLICATIONS, record
from tests.support.releases import diagnosis, for_the_author
from tests.support.site import NO_PDS_OUTPUT
from tests.support.waiting import eventually
from worker.puzzles.names import puzzle_id


@pytest.mark.scripted
@pytest.mark.parametrize("reply", [(404, "NotFound"), (400, "RecordNotFound")], ids=str)
async def test_a_takedown_whose_reply_was_lost_is_delivered_though_the_pds_refuses_to_repeat_it(site, reply):
    async def losing_the_reply(request, forward):
        await forward()
        return error(504)

    worker, uri = await site.start(), await site.publish()
    site.front.rules["repo.deleteRecord"] = in_turn(losing_the_reply, *[answering(*reply)] * 1000)
    await site.author.delete("p")
    await site.shows(uri, None)
    await eventually(lambda: site.events("delivery.recovered"))
    await eventually(lambda: worker.metric("deliveries_pending"), 0)
    await eventually(lambda: worker.part("pds"), "ok")
    assert (await worker.http.get("/readyz")).status_code == 200


@pytest.mark.scripted
async def test_a_404_to_a_takedown_of_a_record_that_is_still_there_is_retried(site):
    await site.start()
    uri = await site.publish()
    site.front.rules["repo.deleteRecord"] = in_turn(*[answering(404, "NotFound")] * 2)
    await site.author.delete("p")
    await site.shows(uri, None)


async def test_a_record_that_the_sites_pds_hides_is_a_failing_delivery_until_it_is_shown_again(site):
    async def hide(applied):
        subject = {"$type": "com.atproto.repo.strongRef", "uri": found["uri"], "cid": found["cid"]}
        await site.network.admin("updateSubjectStatus", subject=subject, takedown={"applied": applied})

    worker, uri = await site.start(audit_interval=0.5), await site.publish()
    place = {"repo": site.account.did, "collection": PUBLICATIONS, "rkey": puzzle_id(uri)}
    found = (await site.account.query("repo.getRecord", **place)).json()
    await hide(True)
    await eventually(lambda: worker.metric("deliveries_failing", output="pds"), 1)
    assert (await diagnosis(site, uri))["diagnosis"] == "delivery-failing"
    assert await site.shown(uri) == ["Capitals", None]
    await hide(False)
    await eventually(lambda: worker.metric("deliveries_failing", output="pds"), 0)
    assert await site.shown(uri) == ["Capitals"] * 2


@pytest.mark.scripted
@pytest.mark.parametrize("when", ["at once", "after a start without its repo"])
@pytest.mark.parametrize("denied", ["the puzzle", "its author"])
async def test_a_file_from_before_the_database_was_lost_goes_when_it_is_denied(site, denied, when):
    other = await site.network.account()
    worker = await site.start(NO_PDS_OUTPUT | {"authors.allow": [site.author.did, other.did]})
    uri, kept = [await author.put("p", record()) for author in (site.author, other)]
    await eventually(lambda: len(site.files()), 2)
    await worker.stop()
    for file in site.folder.glob("data/worker.db*"):
        file.unlink()
    if when != "at once":
        for_the_author(site, answering(503))
        await (await site.start()).reaches(kept, "published")
        await site.workers[-1].stop()
        site.front.rules.clear()
    worker = await site.start({"authors.deny": [uri if denied == "the puzzle" else site.author.did]})
    await worker.reaches(kept, "published")
    await eventually(lambda: set(site.files()), {puzzle_id(kept)})
