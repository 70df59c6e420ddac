"""With arroba as the author's PDS and as the source. It proves no absence, and its proofs can lack blocks."""

import pytest

from tests.support.arroba import arroba_pds
from tests.support.puzzles import ahead, record
from tests.support.site import NO_PDS_OUTPUT
from tests.support.waiting import eventually
from worker.puzzles.names import puzzle_id


@pytest.fixture(scope="module")
def arroba():
    with arroba_pds() as started:
        yield started


@pytest.fixture
async def site(site, arroba):
    site.author = author = await arroba.account()
    site.front.hosted[author.did], site.front.pds_of[author.did] = author, arroba.url
    site.settings |= {"authors.allow": [author.did], "source.url": arroba.firehose}
    return site


async def test_a_puzzle_is_published_edited_and_deleted(site):
    worker, uri = await site.start(), await site.publish()
    await site.publish(title="Edited")
    await site.author.delete("p")
    await site.shows(uri, None)
    assert await worker.state(uri) == "withdrawn"
    assert await worker.metric("source_skipped_frames_total") == 0


async def test_a_scheduled_puzzle_goes_out_and_one_that_was_deleted_unseen_does_not(site, clock):
    worker, due = await site.start(), ahead(hours=1)
    kept, deleted = await site.author.create_many({"kept": record(at=due), "deleted": record(at=due)})
    await worker.reaches(kept, "scheduled")
    await worker.reaches(deleted, "scheduled")
    await worker.stop()
    await site.author.delete("deleted")
    clock.move_to(due.timestamp())
    worker = await site.start()
    await site.shows(kept, "Capitals")
    await worker.reaches(deleted, "withdrawn")
    assert "published" not in site.story(deleted)


async def test_puzzles_among_many_other_records_are_proved(site):
    await site.author.create_many({f"post{n}": {"n": n} for n in range(150)}, "com.example.post")
    await site.author.create_many({f"vote{n}": {"n": n} for n in range(150)}, "zone.example.vote")
    await site.start()
    for n in range(6):
        await site.publish(f"p{n}")


async def test_more_than_a_page_of_earlier_puzzles_is_found(site):
    uris = await site.author.create_many({f"p{n}": record() for n in range(110)})
    await site.start(NO_PDS_OUTPUT)
    await eventually(lambda: set(site.files()), set(map(puzzle_id, uris)))


async def test_a_deactivated_account_is_withdrawn_until_it_returns(site):
    await site.start()
    uri = await site.publish()
    await site.author.change_status("deactivate")
    await site.shows(uri, None)
    await site.author.change_status("activate")
    await site.shows(uri, "Capitals")


async def test_a_tombstoned_account_is_withdrawn(site):
    await site.start()
    uri = await site.publish()
    await site.author.change_status("tombstone")
    await site.shows(uri, None)
