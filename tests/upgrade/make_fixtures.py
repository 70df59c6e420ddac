"""Has a released command make a small site on each database, and saves both with what that release says of them.

    python -m tests.upgrade.make_fixtures PATH/TO/puzzling-worker

It writes tests/upgrade/VERSION/. The accounts, keys and passwords there belong to a loopback network that is gone.
"""

import asyncio
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from deploy.local_network import local_network
from tests.ipuz.building import EXAMPLES, example, solved_grid
from tests.support.postgres import postgres_cluster
from tests.support.puzzles import LONG_AGO, ahead, clue, document, invalid_record, record, text
from tests.support.site import Site, run_program
from tests.support.waiting import eventually
from tests.upgrade.replies import ask_routes, ask_status

_KEPT_CLUES = document()["clues"]["Clues"]
_STATES = ("draft", "pending", "scheduled", "published", "rejected", "withdrawn")


async def succeed(*arguments, **variables):
    status, out, err = await run_program(*arguments, **variables)
    assert status == 0, err
    return out


class FixtureHistory:
    """Two sites, one on each database, that share a key file and follow the same authors."""

    def __init__(self, command, sites, leaver, guest):
        self.command, self.sites, self.leaver, self.guest = command, sites, leaver, guest
        self.first = sites["sqlite"]
        self.author = self.first.author
        self.uris = {}

    async def restart(self, changes=None):
        for site in self.sites.values():
            await site.close()
            await site.launch(changes, command=self.command)

    async def add_key(self):
        await succeed(self.command, "keygen", "--config", self.first.configure())
        (other := self.sites["postgresql"].folder / "data").mkdir(exist_ok=True)
        shutil.copy(self.first.folder / "data/keys.json", other)

    async def put(self, name, value, state, author=None):
        self.uris[name] = await (author or self.author).put(name, value)
        await self.stored(name, state, author)

    async def submit(self, name, at, state):
        file = self.first.folder / f"{name}.ipuz"
        file.write_text(text(name))
        variables = self.first.network.variables(self.author) | {"XDG_STATE_HOME": str(self.first.folder)}
        variables["PUZZLING_KEY"] = f"{self.first.workers[-1].url}/.well-known/jwks.json"
        await succeed(self.command, "submit", file, "--publish-at", at.isoformat(), "--yes", **variables)
        self.uris[name] = self.first.uri(name)
        await self.stored(name, state)

    async def stored(self, name, state, author=None):
        author = author or self.author
        found = await author.query("repo.getRecord", repo=author.did, collection="us.puzzling.puzzle", rkey=name)
        for site in self.sites.values():

            async def progress(worker=site.workers[-1]):
                status = await worker.status(self.uris[name])
                waiting = {delivery["state"] for delivery in status.get("deliveries", ())} - {"delivered", "removed"}
                return status.get("state"), status.get("latestCid") if found.is_success else None, waiting

            await eventually(progress, (state, found.json().get("cid"), set()))

    async def post(self, route, **body):
        for site in self.sites.values():
            (await site.workers[-1].post(route, **body)).raise_for_status()

    async def play(self, due):
        await self.add_key()
        await self.restart()
        await self.submit("sealed-to-old-key", LONG_AGO, "published")
        for name in EXAMPLES:
            await self.put(name, record() | {"ipuz": json.dumps(example(name))}, "published")
        await self.put("clue-removed", record(clues=[*_KEPT_CLUES, clue("c", "Of Peru", "Lima")]), "published")
        for name in ("edit-rejected", "postponed", "deleted", "denied"):
            await self.put(name, record(name), "published")
        await self.put("deactivated", record("deactivated"), "published", self.leaver)
        await self.put("undated", {"createdAt": LONG_AGO.isoformat(), "ipuz": text("undated")}, "published")

        await self.add_key()
        await self.restart({"authors.deny": [self.uris["denied"]]})
        await self.stored("denied", "withdrawn")
        await self.submit("sealed-scheduled", due, "scheduled")
        await self.put("draft", record("draft", datetime(3000, 1, 1, tzinfo=UTC)), "draft")
        await self.put("rejected", invalid_record(), "rejected")
        await self.put("clue-removed", record(clues=_KEPT_CLUES), "published")
        await self.put("edit-rejected", invalid_record(), "published")
        await self.put("postponed", record("postponed", ahead(days=60)), "scheduled")
        await self.author.delete("deleted")
        await self.stored("deleted", "withdrawn")
        await self.leaver.call("server.deactivateAccount", deleteAfter=ahead(days=90).isoformat())
        await self.stored("deactivated", "withdrawn", self.leaver)

        for name in ("pending", "approved"):
            await self.put(name, record(name), "pending", self.guest)
        reviewed = await self.first.workers[-1].status(self.uris["approved"])
        await self.post("approvePuzzle", uri=self.uris["approved"], cid=reviewed["latestCid"])
        await self.stored("approved", "published", self.guest)
        await self.put("taken-down", record("taken-down"), "published")
        await self.post("setTakedown", subject=self.uris["taken-down"], down=True, note="A complaint")
        await self.stored("taken-down", "withdrawn")


async def requests_about(worker, uris):
    """Every route, for every puzzle, with each of its clues' answers."""

    def get(route, **params):
        return {"method": "GET", "url": f"/xrpc/us.puzzling.{route}", "params": params}

    def post(route, **body):
        return {"method": "POST", "url": f"/xrpc/us.puzzling.{route}", "json": body}

    first_page = (await worker.get("listPuzzles", limit=3)).json()
    reused = text(clues=[*_KEPT_CLUES, clue("c", "Of Chile", "Santiago")])
    requests = {
        "jwks": {"method": "GET", "url": "/.well-known/jwks.json"},
        "describeSite": get("describeSite"),
        "listEvents": get("listEvents", limit=50),
        "listPuzzles": get("listPuzzles"),
        "listPuzzles second page": get("listPuzzles", limit=3, cursor=first_page["cursor"]),
        **{f"listPuzzles {state}": get("listPuzzles", state=state) for state in _STATES},
        "validatePuzzle clue-removed": post("validatePuzzle", uri=uris["clue-removed"], ipuz=reused),
        "getSolved clue-removed c": post("getSolved", uri=uris["clue-removed"], clueIds=["c"]),
    }
    for name, uri in uris.items():
        requests |= {f"{route} {name}": get(route, uri=uri) for route in ("getPuzzle", "getStatus", "getFullForm")}
        if name not in EXAMPLES:
            for guess in ("wagadugu", "Timbuktu", "Lima"):
                requests[f"checkGuess {name} {guess}"] = post("checkGuess", uri=uri, guess=guess)
            continue
        form = json.loads((await worker.get("getPuzzle", uri=uri)).json()["ipuz"])
        ids = [entry["us.puzzling:id"] for entries in form.get("clues", {}).values() for entry in entries]
        requests[f"getSolved {name}"] = post("getSolved", uri=uri, clueIds=ids)
        requests[f"getPuzzle {name} with entries"] = get("getPuzzle", uri=uri, entries="true")
        requests[f"reveal {name}"] = post("reveal", uri=uri)
        requests |= {f"getHints {name} {clue_id}": get("getHints", uri=uri, clueId=clue_id) for clue_id in ids}
        for solved in (await worker.post("getSolved", uri=uri, clueIds=ids)).json()["clues"]:
            for guess in (solved["answer"].lower(), "wrong"):
                request = post("checkGuess", uri=uri, guess=guess, clueId=solved["clueId"])
                requests[f"checkGuess {name} {solved['clueId']} {guess}"] = request
        if "puzzle" in example(name):
            requests[f"checkSolution {name}"] = post("checkSolution", uri=uri, grid=solved_grid(example(name)))
    return requests


def save(file, table):
    """Writes a JSON object with one entry a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in table.items())
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


async def new_sites(network, postgres, scratch, author, settings):
    sites = {}
    for store in ("sqlite", "postgresql"):
        (scratch / store).mkdir()
        sites[store] = Site(network, None, scratch / store, author, await network.account())
        sites[store].settings |= settings
    sites["postgresql"].settings["database.url"] = await postgres.new_database()
    return sites


async def save_stores(sites, postgres, target):
    for store, site in sites.items():
        shutil.copy(site.workers[-1].config, target / f"{store}.toml")
    data = sites["sqlite"].folder / "data"
    shutil.copytree(data / "public", target / "data/public")
    shutil.copy(data / "keys.json", target / "data")
    with closing(sqlite3.connect(data / "worker.db")) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(data / "worker.db", target / "data")
    url = sites["postgresql"].settings["database.url"]
    await succeed(postgres.programs / "pg_dump", "--no-owner", "--file", target / "postgresql.sql", url)


async def make(command, network, postgres, scratch):
    target = Path(__file__).with_name((await succeed(command, "--version")).split()[-1])
    author, leaver, guest = [await network.account() for _ in range(3)]
    settings = {
        "authors.allow": [author.did, leaver.did, guest.did],
        "authors.review": [guest.did],
        "timezone": "America/New_York",
    }
    due, sites = ahead(days=7), await new_sites(network, postgres, scratch, author, settings)
    history = FixtureHistory(command, sites, leaver, guest)
    try:
        await history.play(due)
        requests = await requests_about(history.first.workers[-1], history.uris)
        routes = {store: await ask_routes(site.workers[-1], requests) for store, site in sites.items()}
    finally:
        for site in sites.values():
            await site.close()
    assert sites["sqlite"].files() == sites["postgresql"].files()

    target.mkdir()
    save(target / "site.json", {"madeAt": ahead().isoformat(), "due": due.isoformat(), "uris": history.uris})
    save(target / "requests.json", requests)
    save(target / "replies.json", routes["sqlite"])
    # These hold the times and the marks that each site chose for itself.
    differing = {name: reply for name, reply in routes["postgresql"].items() if reply != routes["sqlite"][name]}
    save(target / "postgresql-replies.json", differing)
    for store, site in sites.items():
        save(target / f"{store}-status.json", await ask_status(command, site.workers[-1].config, history.uris))
    archive = await succeed(command, "backup", scratch, "--config", history.first.workers[-1].config)
    shutil.copy(archive.strip(), target / "backup.zip")
    await save_stores(sites, postgres, target)


def main(maker):
    with local_network() as network, postgres_cluster() as postgres, tempfile.TemporaryDirectory() as scratch:
        asyncio.run(maker(Path(sys.argv[1]).absolute(), network, postgres, Path(scratch)))


if __name__ == "__main__":
    main(make)
