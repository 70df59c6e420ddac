import json

from deploy.local_network import NODE, ROOT
from tests.support.puzzles import COLLECTION
from tests.support.site import TOKEN, run_program

EXAMPLE = ROOT / "examples/typescript"


async def test_the_example_seals_writes_and_guesses(site):
    worker = await site.start({"sealing.required": True})
    status, out, err = await run_program(
        NODE,
        EXAMPLE / "main.ts",
        ROOT / "examples/list.ipuz",
        "bootes",
        WORKER_URL=worker.url,
        WORKER_TOKEN=TOKEN,
        PUZZLING_PDS=site.network.pds,
        PUZZLING_IDENTIFIER=site.author.handle,
        PUZZLING_APP_PASSWORD=site.author.password,
    )
    assert status == 0, err
    assert json.loads(out).items() >= {"uri": site.uri("list"), "result": "correct", "answer": "Boötes"}.items()
    assert "Sirius" not in str(await site.author.records(COLLECTION))


async def test_the_example_type_checks():
    assert await run_program(NODE, "node_modules/typescript/bin/tsc", cwd=EXAMPLE) == (0, "", "")
