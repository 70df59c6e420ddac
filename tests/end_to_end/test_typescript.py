"""The TypeScript example, built from the lexicons and run against the worker and the reference PDS."""

import asyncio
import json
import os
import re
import shutil

import pytest

from deploy.local_network import NODE, ROOT, free_port
from tests.support.events import WEBHOOK_SECRET, receiving_webhooks
from tests.support.puzzles import COLLECTION
from tests.support.site import COMMAND, TOKEN, run_program
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """A copy of the example, with its client freshly generated."""
    checkout, source = tmp_path_factory.mktemp("checkout"), ROOT / "examples/typescript"
    folder = checkout / "examples/typescript"
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("node_modules", "lexicons"))
    (folder / "node_modules").symlink_to(source / "node_modules")
    (checkout / "worker").symlink_to(ROOT / "worker")
    path = f"{NODE.parent}:{os.environ['PATH']}"
    status, out, err = asyncio.run(run_program(NODE, "--run", "build", cwd=folder, PATH=path))
    assert status == 0, out + err
    return folder


async def run_script(script, site, *arguments, **variables):
    """Runs a script as the site's author, and returns the JSON that it prints."""
    status, out, err = await run_program(
        NODE,
        script,
        *arguments,
        WORKER_URL=site.workers[-1].url,
        WORKER_TOKEN=TOKEN,
        PUZZLING_PDS=site.network.pds,
        PUZZLING_IDENTIFIER=site.author.handle,
        PUZZLING_APP_PASSWORD=site.author.password,
        **variables,
    )
    assert status == 0, err
    return json.loads(out)


async def test_the_example_seals_writes_and_guesses(example, site):
    await site.start({"sealing.required": True})
    printed = await run_script(example / "main.ts", site, ROOT / "examples/list.ipuz", "bootes")
    assert printed.items() >= {"uri": site.uri("list"), "result": "correct", "answer": "Boötes"}.items()
    assert "Sirius" not in str(await site.author.records(COLLECTION))


async def test_the_example_previews_and_plays_a_crossword(example, site, tmp_path):
    await site.start({"timezone": "Europe/Oslo"})
    crossword = json.loads((ROOT / "examples/crossword.ipuz").read_text("utf-8"))
    crossword["clues"]["Across"][0] = {"number": 1, "clue": "Brief part for a star", "hints": ["Also a brooch"]}
    (file := tmp_path / "corners.ipuz").write_text(json.dumps(crossword))
    assert await run_script(example / "solving.ts", site, file, "Cameo!") == {
        "editing": {
            "timezone": "Europe/Oslo",
            "tried": "correct",
            "diagnosis": "draft",
            "listed": ["Four Corners"],
        },
        "grid": {
            "hasFinalAnswer": True,
            "hints": ["Also a brooch"],
            "wrong": [[1, 0]],
            "revealed": [{"at": [1, 0], "value": "A"}],
            "filled": {"solved": True},
        },
        "ending": {
            "final": True,
            "finished": True,
            "explanation": crossword["explanation"],
            "remaining": 4,
            "judgedLive": True,
        },
    }


async def test_the_example_type_checks(example):
    assert await run_program(NODE, "node_modules/typescript/bin/tsc", cwd=example) == (0, "", "")


async def test_the_example_reviews_takes_down_reads_the_feed_and_verifies_the_webhook(example, site):
    port = free_port()
    webhook = {"webhook.url": f"http://127.0.0.1:{port}/hook", "webhook.secret": WEBHOOK_SECRET}
    await site.start({"authors.review": [site.author.did], **webhook})
    variables = {"WEBHOOK_PORT": str(port), "WEBHOOK_SECRET": WEBHOOK_SECRET}
    printed = await run_script(example / "moderating.ts", site, ROOT / "examples/crossword.ipuz", **variables)
    assert (printed["title"], printed["webhook"]) == ("Four Corners", printed["feed"])
    assert [(e["type"], e["live"], e.get("first")) for e in printed["feed"] if e["type"] != "puzzle.scheduled"] == [
        ("puzzle.pending", False, None),
        ("puzzle.approved", False, None),
        ("puzzle.published", True, True),
        ("puzzle.withdrawn", False, None),
        ("puzzle.published", True, None),
    ]


async def test_the_manuals_line_verifies_a_fetch_request(example, site):
    (line,) = re.findall(r".*\.verify\(.*", (ROOT / "docs/api.md").read_text("utf-8"))
    async with receiving_webhooks(site) as receiver:
        await site.start({"webhook.secret": [f"whsec_{'A' * 32}", WEBHOOK_SECRET]})
        await site.publish()
        (_, headers, body), *_ = await eventually(lambda: receiver.requests)
    sent = json.dumps({"method": "POST", "headers": headers, "body": body.decode()})
    script = (
        f"import {{ Webhook }} from 'standardwebhooks'; const secret = '{WEBHOOK_SECRET}'; "
        f"const request = new Request('http://127.0.0.1/', {sent}); {line}; console.log(JSON.stringify(event))"
    )
    status, out, err = await run_program(NODE, "--input-type=module", "-e", script, cwd=example)
    assert status == 0, err
    assert json.loads(out) == json.loads(body)


async def test_the_apis_lexicons_build_beside_the_sites_own_record(example, tmp_path):
    own = {"lexicon": 1, "id": COLLECTION, "defs": {"main": {"type": "record", "key": "tid"}}}
    own["defs"]["main"]["record"] = {"type": "object", "properties": {"body": {"type": "string"}}}
    (file := tmp_path / "lexicons/us/puzzling/puzzle.json").parent.mkdir(parents=True)
    file.write_text(json.dumps(own))
    assert (await run_program(COMMAND, "lexicons", tmp_path / "lexicons", "--api-only"))[0] == 0
    build = ("node_modules/.bin/lex", "build", "--lexicons", tmp_path / "lexicons", "--out", tmp_path / "out")
    status, out, err = await run_program(NODE, *build, cwd=example)
    assert status == 0, out + err
    assert {"puzzle.ts", "checkGuess.ts"} <= {file.name for file in (tmp_path / "out/us/puzzling").iterdir()}
