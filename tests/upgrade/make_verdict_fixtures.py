"""Has a released command store, on each database, puzzles whose verdicts release 0.3.0 changes.

    python -m tests.upgrade.make_verdict_fixtures PATH/TO/puzzling-worker

It writes tests/upgrade/VERSION-verdicts/, in the form that make_fixtures.py gives a release's own folder.
"""

import json
from pathlib import Path

from tests.ipuz.building import ID, clue_list, crossword, nonogram, question, stacked
from tests.support.puzzles import LONG_AGO, ahead, record
from tests.upgrade.make_fixtures import FixtureHistory, main, new_sites, save, save_stores, succeed

SPOILT = clue_list({ID: "lima", "clue": "Of Peru", "answer": "Lima"})
LIVE = {
    "spoilt": SPOILT,
    "hidden": clue_list({"clue": "Of Peru<span hidden> (Lima)</span>", "answer": "Lima"}),
    "sum": stacked("1+2=3", clues=[[1, "A sum"]], answer="-40"),
    "fake": crossword(fakeclues=True),
    "two-ways": nonogram("#..", ".#."),
    "spanish": stacked("AÑO", "EÑE", clues=[[1, "See 2"], [2, "See 1"]], charset="AEÑO"),
    "pets": stacked("CAT", "DOG", clues=[[1, "Purrer"], [2, "Barker"]]),
}
# Release 0.1.0 rejected the answer kind, and both releases rejected blocks that only the solution has.
CHOICES = question(answer="C++", choices=["C", "C#", "C++"])
BLOCKS = crossword(puzzle=[[1, 0, 2], [0, 0, 0], [3, 0, 0]])


async def make(command, network, postgres, scratch):
    version, author = (await succeed(command, "--version")).split()[-1], await network.account()
    sites = await new_sites(network, postgres, scratch, author, {})
    history, due = FixtureHistory(command, sites, None, None), ahead(days=7)

    async def put(name, document, state, at=LONG_AGO):
        await history.put(name, record(at=at) | {"ipuz": json.dumps(document)}, state)

    try:
        await history.add_key()
        await history.restart()
        for name, document in LIVE.items():
            await put(name, document, "published")
        await put("choices", CHOICES, "rejected" if version == "0.1.0" else "published")
        await put("blocks", BLOCKS, "rejected")
        await put("spoilt-scheduled", SPOILT, "scheduled", due)
    finally:
        for site in sites.values():
            await site.close()
    target = Path(__file__).with_name(f"{version}-verdicts")
    target.mkdir()
    save(target / "site.json", {"madeAt": ahead().isoformat(), "due": due.isoformat(), "uris": history.uris})
    await save_stores(sites, postgres, target)


if __name__ == "__main__":
    main(make)
