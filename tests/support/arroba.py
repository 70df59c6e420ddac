"""A second PDS implementation, arroba, as a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

from deploy.local_network import ROOT, LocalAccount, free_port, http_client
from tests.support.puzzles import COLLECTION
from tests.support.repo import did_document, random_did

_TOKEN = "arrobas-token"


@dataclass(frozen=True)
class ArrobaAccount(LocalAccount):
    signing_key: str

    def document(self, pds):
        return did_document(self.did, self.signing_key, pds)

    async def delete(self, rkey, collection=COLLECTION):
        """arroba's `deleteRecord` deletes, and then answers 400 because its own reply fails validation."""
        write = {"$type": "com.atproto.repo.applyWrites#delete", "collection": collection, "rkey": rkey}
        await self.call("repo.applyWrites", repo=self.did, writes=[write])

    async def change_status(self, change):
        """The change is "deactivate", "activate" or "tombstone"."""
        async with http_client() as http:
            (await http.post(f"{self.pds}/accounts/{self.did}/{change}")).raise_for_status()


class Arroba:
    def __init__(self, port):
        self.url, self.firehose = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}"

    async def account(self):
        did = random_did()
        async with http_client() as http:
            key = (await http.post(f"{self.url}/accounts/{did}")).json()["key"]
        return ArrobaAccount(self.url, did, "arroba.test", "", _TOKEN, key)


@contextmanager
def arroba_pds():
    port = free_port()
    with subprocess.Popen(
        [sys.executable, "-m", "tests.support.arroba_server", str(port)],
        cwd=ROOT,
        # Its firehose can miss the signal of a new event, and looks again only after this many seconds.
        env=os.environ | {"REPO_TOKEN": _TOKEN, "SUBSCRIBE_REPOS_SKIPPED_SEQ_DELAY": "0.5"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        assert process.stdout.readline() == b"ready\n"
        yield Arroba(port)
