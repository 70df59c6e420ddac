"""One sealed puzzle, from its author's repo to its publication and some guesses, all on loopback."""

import asyncio
import json
import os
import sys
import tempfile
import tomllib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import aiohttp
import httpx

from deploy.local_network import PUZZLES, ROOT, Network, free_port, http_client, local_network

COMMAND = Path(sys.executable).with_name("puzzling-worker")
PUZZLE = ROOT / "examples/list.ipuz"


def step(text: str) -> None:
    print(f"\n== {text}", flush=True)


def expect(holds: object, claim: str) -> None:
    print(f"   {'ok' if holds else 'FAILED'}: {claim}", flush=True)
    if not holds:
        raise SystemExit(1)


async def until(condition: Callable[[], Awaitable[Any]]) -> Any:
    async with asyncio.timeout(60):
        while True:
            with suppress(httpx.TransportError):
                if result := await condition():
                    return result
            await asyncio.sleep(0.02)


class Demo:
    def __init__(self, network: Network, folder: Path) -> None:
        self.network, self.folder = network, folder
        self.listen = f"127.0.0.1:{free_port()}"
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith("PUZZLING_")}
        self.clues = json.loads(PUZZLE.read_text("utf-8"))["clues"]["Clues"]

    async def start(self, *arguments: object) -> asyncio.subprocess.Process:
        print("   $ puzzling-worker", *arguments, flush=True)
        return await asyncio.create_subprocess_exec(COMMAND, *map(str, arguments), cwd=self.folder, env=self.variables)

    async def command(self, *arguments: object) -> None:
        if await (await self.start(*arguments)).wait():
            expect(False, "the command succeeds")

    async def run(self) -> None:
        step("Set up a site, and start its worker")
        self.author, self.site = await self.network.account("demo-author"), await self.network.account("demo-site")
        self.variables |= self.network.variables(self.author) | {
            "PUZZLING_PUBLISH__PDS__URL": self.network.pds,
            "PUZZLING_PUBLISH__PDS__IDENTIFIER": self.site.handle,
            "PUZZLING_PUBLISH__PDS__PASSWORD": self.site.password,
            "PUZZLING_API__LISTEN": self.listen,
            "PUZZLING_LOG__FORMAT": "console",
            "XDG_STATE_HOME": str(self.folder),  # where `submit` keeps its login
        }
        await self.command("init", "--allow", self.author.did)
        token = tomllib.loads((self.folder / "worker.toml").read_text("utf-8"))["api"]["token"]
        worker = await self.start("run")
        try:
            headers = {"Authorization": f"Bearer {token}"}
            async with http_client(base_url=f"http://{self.listen}", headers=headers) as self.api:
                await until(lambda: self.api.get("/healthz"))
                due = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=10)
                uri = await self.submit(due)
                await self.watch_release(uri, due)
                await self.guess(uri)
        finally:
            step("Stop")
            with suppress(ProcessLookupError):
                worker.terminate()
            status = await worker.wait()
        expect(status == 0, "SIGTERM ends the worker with 0")

    async def submit(self, due: datetime) -> str:
        step("The author seals a puzzle that is due in ten seconds")
        url = f"{self.network.firehose}/xrpc/com.atproto.sync.subscribeRepos"
        async with aiohttp.ClientSession() as session, session.ws_connect(url) as firehose:
            key = f"http://{self.listen}/xrpc/us.puzzling.describeSite"
            await self.command("submit", PUZZLE, "--publish-at", due.isoformat(), "--key", key)
            while PUZZLES.encode() not in (frame := await firehose.receive_bytes(timeout=30)):
                pass
        expect(
            b"sealed" in frame and not self.answers_in(frame),
            f"its {len(frame):,} bytes on the firehose hold no answer",
        )
        return f"at://{self.author.did}/{PUZZLES}/{PUZZLE.stem}"

    async def watch_release(self, uri: str, due: datetime) -> None:
        async def files() -> list[Path]:
            return list(self.folder.glob("data/public/*.ipuz"))

        async def publications() -> dict[str, Any]:
            return await self.site.records("us.puzzling.publication")

        async def known() -> bool:
            return (await self.api.get("/xrpc/us.puzzling.getStatus", params={"uri": uri})).is_success

        step("Before publishAt")
        await until(known)
        answer = (await self.api.get("/xrpc/us.puzzling.getPuzzle", params={"uri": uri})).json()
        absent = answer.get("error") == "PuzzleNotFound" and not await files() and not await publications()
        expect(absent, "no file, no record, and getPuzzle says PuzzleNotFound")

        step("At publishAt")
        (file,) = await until(files)
        late = (datetime.now(UTC) - due).total_seconds()
        expect(late >= 0, f"{file.name} was there {late * 1000:.0f} ms after it")
        (record,) = (await until(publications)).values()
        expect(record["ipuz"] == file.read_text("utf-8"), "the site's repo holds the same public form")
        expect(
            not self.answers_in(file.read_bytes()),
            f"it holds no answer, and is dated {json.loads(record['ipuz'])['date']}",
        )

    async def guess(self, uri: str) -> None:
        step("A solver guesses")
        right = [(clue["answer"].upper(), "correct") for clue in self.clues[:2]]
        for guess, result in [*right, ("no idea", "incorrect")]:
            reply = await self.api.post("/xrpc/us.puzzling.checkGuess", json={"uri": uri, "guess": guess})
            expect(reply.json().get("result") == result, f"{guess} -> {reply.text}")

    def answers_in(self, data: bytes) -> list[str]:
        # A word of three letters turns up in ciphertext by chance.
        return [clue["answer"] for clue in self.clues if len(clue["answer"]) > 4 and clue["answer"].encode() in data]


if __name__ == "__main__":
    step("Start the reference PDS and a PLC directory on loopback")
    with local_network() as started, tempfile.TemporaryDirectory() as scratch:
        asyncio.run(Demo(started, Path(scratch)).run())
