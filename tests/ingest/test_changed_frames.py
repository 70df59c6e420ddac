"""Seeded changes to real frames, sent to a running worker."""

import json

from hypothesis import given

from tests.support.properties import mutations, seeded
from tests.support.puzzles import COLLECTION
from tests.support.waiting import eventually


async def test_changed_frames_neither_stop_the_worker_nor_change_a_puzzle(site, source):
    worker, uri = await site.start(), await site.publish()
    before, changed = await worker.status(uri), []
    real = await eventually(lambda: next((data for data in site.front.sent if COLLECTION.encode() in data), None))

    @seeded
    @given(mutations(real) | mutations(real[-150:]).map(lambda end: real[:-150] + end))
    def collect(message):
        changed.append(message if source == "firehose" else message.decode("utf-8", "replace"))

    collect()
    await site.front.send_all(changed)
    await site.caught_up()
    assert await worker.metric("source_skipped_frames_total")
    assert (await worker.status(uri))["liveCid"] == before["liveCid"]
    assert sorted(json.loads(form)["title"] for form in site.files().values()) == ["Capitals", "Marker"]
    assert site.story(uri) == ["published"]
