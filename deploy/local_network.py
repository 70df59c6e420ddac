"""The reference PDS and a PLC directory on loopback, with accounts on them. Run it to get one to try things on."""

import asyncio
import json
import os
import secrets
import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

ROOT = Path(__file__).parent.parent
NODE = ROOT / ".tools/node/bin/node"
PUZZLES = "us.puzzling.puzzle"
_TLS = httpx.create_ssl_context()  # made once, as it takes longer than a request


def http_client(**options: Any) -> httpx.AsyncClient:
    return httpx.AsyncClient(verify=_TLS, trust_env=False, timeout=60, **options)


def free_port() -> int:
    """Returns a port below those that the kernel gives to clients, so that no connection takes it before its server."""
    for _ in range(100):
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError):
            reserve_port(port)
            return port
    raise RuntimeError("no port is free")


def reserve_port(port: int) -> None:
    """Keeps a port from being reserved again for about a minute, by any process. Raises OSError if it is taken."""
    # A closed connection leaves the port in TIME_WAIT. Only a socket with SO_REUSEADDR, as servers have, can bind it.
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", port))
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.listen()
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()


@dataclass(frozen=True)
class LocalAccount:
    pds: str
    did: str
    handle: str
    password: str
    token: str

    async def call(self, method: str, **body: Any) -> Any:
        async with http_client(headers={"Authorization": f"Bearer {self.token}"}) as http:
            return _json(await http.post(f"{self.pds}/xrpc/com.atproto.{method}", json=body or None))

    async def query(self, method: str, **params: Any) -> httpx.Response:
        async with http_client() as http:
            return await http.get(f"{self.pds}/xrpc/com.atproto.{method}", params=params)

    async def put(self, rkey: str, record: dict[str, Any], collection: str = PUZZLES) -> str:
        record = {"$type": collection, **record}
        return str(
            (await self.call("repo.putRecord", repo=self.did, collection=collection, rkey=rkey, record=record))["uri"]
        )

    async def create_many(self, records: dict[str, dict[str, Any]], collection: str = PUZZLES) -> list[str]:
        create = {"$type": "com.atproto.repo.applyWrites#create", "collection": collection}
        writes = [create | {"rkey": rkey, "value": {"$type": collection, **record}} for rkey, record in records.items()]
        for start in range(0, len(writes), 200):
            await self.call("repo.applyWrites", repo=self.did, writes=writes[start : start + 200])
        return [f"at://{self.did}/{collection}/{rkey}" for rkey in records]

    async def delete(self, rkey: str, collection: str = PUZZLES) -> None:
        await self.call("repo.deleteRecord", repo=self.did, collection=collection, rkey=rkey)

    async def records(self, collection: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        params: dict[str, Any] = {"repo": self.did, "collection": collection, "limit": 100}
        while True:
            page = _json(await self.query("repo.listRecords", **params))
            found |= {record["uri"].rpartition("/")[2]: record["value"] for record in page["records"]}
            if len(page["records"]) < 100:
                return found
            params["cursor"] = page["cursor"]


@dataclass(frozen=True)
class Network:
    pds: str
    plc: str
    admin_password: str
    process: subprocess.Popen[str]

    @property
    def firehose(self) -> str:
        return self.pds.replace("http", "ws", 1)

    def variables(self, author: LocalAccount) -> dict[str, str]:
        """Points `run` at this network, and `submit` at the author's repo."""
        return {
            "PUZZLING_SOURCE__URL": self.firehose,
            "PUZZLING_SOURCE__PLC_URL": self.plc,
            "PUZZLING_SOURCE__ALLOW_PRIVATE_HOSTS": "true",
            "AUTHOR_DID": author.did,
            "PUZZLING_PDS": self.pds,
            "PUZZLING_IDENTIFIER": author.handle,
            "PUZZLING_APP_PASSWORD": author.password,
        }

    async def account(self, name: str | None = None) -> LocalAccount:
        handle, password = f"{name or 'u' + secrets.token_hex(6)}.test", secrets.token_hex(12)
        body = {"handle": handle, "password": password, "email": f"{handle}@example.com"}
        async with http_client() as http:
            made = _json(await http.post(f"{self.pds}/xrpc/com.atproto.server.createAccount", json=body))
        return LocalAccount(self.pds, made["did"], handle, password, made["accessJwt"])

    async def admin(self, method: str, **body: Any) -> None:
        async with http_client(auth=("admin", self.admin_password)) as http:
            _json(await http.post(f"{self.pds}/xrpc/com.atproto.admin.{method}", json=body))

    def rotate_key(self, did: str) -> None:
        self._order(f"rotate-key {did}")

    def restart_pds(self) -> None:
        self._order("restart-pds")

    def _order(self, command: str) -> None:
        assert self.process.stdin
        assert self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        if not json.loads(self.process.stdout.readline())["ok"]:
            raise RuntimeError(f"the local network failed to {command}")


@contextmanager
def local_network(**variables: str) -> Iterator[Network]:
    """Starts the local network. It stops when its stdin closes, so it never outlives this process."""
    with subprocess.Popen(
        [NODE, "--no-warnings", "network.mjs"],
        cwd=ROOT / "deploy/local-network",
        env=os.environ | variables | {"LOCAL_STDIN": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout
        ready = json.loads(process.stdout.readline())
        yield Network(ready["pds"], ready["plc"], ready["adminPassword"], process)


def _json(response: httpx.Response) -> Any:
    if response.is_error:
        raise RuntimeError(f"{response.request.url.path} answered {response.status_code} {response.text}")
    return response.json() if response.content else None


def main() -> None:
    with local_network() as network, suppress(KeyboardInterrupt):
        author, site = (asyncio.run(network.account(name)) for name in ("demo-author", "demo-site"))
        print("# The local network is up; Ctrl-C ends it. Paste this into each shell that should use it:")
        print(*(f"export {name}={value}" for name, value in network.variables(author).items()), sep="\n")
        print(f"# For [publish.pds]: url {network.pds}, identifier {site.handle}, password {site.password}", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
