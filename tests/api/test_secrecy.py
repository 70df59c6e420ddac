"""A marker in a secret or unknown field, followed through the whole worker."""

import copy
import json

import pytest

from deploy.local_network import ROOT
from tests.support.events import read_feed, receiving_webhooks, take_down
from tests.support.lexicons import routes
from tests.support.puzzles import LONG_AGO, containers
from tests.support.waiting import eventually
from worker.puzzles.names import puzzle_id

MARKER = "Zqxmarker"
PLANTS = {
    "answer": MARKER,
    "solution": [[MARKER]],
    "misses": {MARKER: MARKER},
    "explanation": MARKER,
    "annotation": MARKER,
    "hints": [MARKER],
    "us.puzzling:alternates": [MARKER],
    "anwser": MARKER,
    "com.example:note": {"deep": [MARKER]},
}


def marked_documents():
    """Each example with each field, once at the top, and once in every object but the one that names clue lists."""
    for file in sorted((ROOT / "examples").glob("*.ipuz")):
        example = json.loads(file.read_text("utf-8"))
        for name, value in PLANTS.items():
            yield example | {name: value}
            marked = copy.deepcopy(example)
            for place in list(containers(marked)):
                if isinstance(place, dict) and place is not marked.get("clues"):
                    place.setdefault(name, value)
            yield marked


@pytest.fixture
async def receiver(site):
    async with receiving_webhooks(site) as started:
        yield started


async def test_a_marker_reaches_no_output_log_problem_event_or_reply_without_the_token(site, receiver):
    worker = await site.start()
    records = {
        f"p{n}": {"publishAt": LONG_AGO.isoformat(), "ipuz": json.dumps(document)}
        for n, document in enumerate(marked_documents())
    }
    uris = await site.author.create_many(records)
    await site.caught_up()
    await worker.drained()
    statuses = [await worker.status(uri) for uri in uris]
    assert {status["state"] for status in statuses} == {"published", "rejected"}

    seen = [statuses, site.files(), await site.publications(), (await worker.http.get("/metrics")).text]
    for uri in uris:
        await worker.guess(uri, MARKER)
        seen.append((await worker.get("getPuzzle", None, id=puzzle_id(uri))).text)
        for route in routes("query"):
            seen.append((await worker.get(route, None, uri=uri, clueId="Across:1", revision="latest")).text)
        # Entries need the token, but the site passes them on to browsers.
        seen.append((await worker.get("getPuzzle", uri=uri, entries=True, revision="latest")).text)
        await worker.post("checkGuesses", uri=uri, guesses=[{"guess": MARKER}, {"guess": MARKER, "clueId": MARKER}])
    for route in routes("procedure"):
        seen.append((await worker.post(route, None, uri=uris[0])).text)
    seen += [(await worker.get("listPuzzles", None, limit=100)).text, await site.command("status"), site.logs]
    await take_down(worker, uris[-1], note=MARKER)
    await worker.reaches(uris[-1], "withdrawn")
    events, _ = await read_feed(worker)
    await eventually(lambda: receiver.taken[-1:], events[-1:])
    seen += [events, receiver.requests]
    assert MARKER.lower() not in str(seen).lower()
    assert MARKER in (await worker.get("getFullForm", uri=uris[0])).text
    assert MARKER in (await worker.post("reveal", uri=uris[0])).text
