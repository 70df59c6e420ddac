"""What the worker is measured beside. Each runs as a process of its own, and imports only what it needs."""

import json
import os
import socket
import ssl
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

_COLLECTION = "us.puzzling.puzzle"


def sdk(url, frames):
    """Parses each commit and looks at its ops, and opens its CAR only for a puzzle."""
    from atproto import CAR, FirehoseSubscribeReposClient, models, parse_subscribe_repos_message

    seen, puzzles = 0, []

    def on_message(message):
        nonlocal seen
        commit = parse_subscribe_repos_message(message)
        if isinstance(commit, models.ComAtprotoSyncSubscribeRepos.Commit) and commit.blocks:
            cids = [op.cid for op in commit.ops if op.path.startswith(f"{_COLLECTION}/")]
            if cids:
                puzzles.extend(map(CAR.from_bytes(commit.blocks).blocks.get, cids))
        seen += 1
        if seen == int(frames):
            print("done", flush=True)

    FirehoseSubscribeReposClient(base_uri=f"{url}/xrpc").start(on_message)


def bare_socket(url):
    address = urlsplit(url)
    connection = socket.create_connection((address.hostname, address.port))
    if address.scheme == "wss":
        connection = ssl.create_default_context().wrap_socket(connection, server_hostname=address.hostname)
    connection.sendall(b"GET / HTTP/1.1\r\nSec-WebSocket-Key: bare\r\n\r\n")
    buffer = bytearray(256 * 1024)
    while connection.recv_into(buffer):
        pass


def empty_endpoint(port):
    import uvicorn
    from starlette.applications import Starlette
    from starlette.responses import JSONResponse
    from starlette.routing import Route

    async def empty(request):
        return JSONResponse({})

    app = Starlette(routes=[Route("/xrpc/us.puzzling.checkGuess", empty, methods=["POST"])])
    lean = {"access_log": False, "proxy_headers": False, "server_header": False, "log_level": "error"}
    uvicorn.run(app, host="127.0.0.1", port=int(port), loop="uvloop", http="httptools", **lean)


def bare_script():
    """Makes one request, one signature check and one fsynced file for each author, and prints the CPU that it took."""
    from zoneinfo import ZoneInfo

    import httpx
    import libipld
    from atproto_crypto.verify import verify_signature

    from worker.puzzles.verdict import Rules, validate_document

    job, rules = json.load(sys.stdin), Rules(ZoneInfo("UTC"))
    client = httpx.Client(base_url=job["pds"], trust_env=False)

    def publish(author, key):
        params = {"did": author, "collection": _COLLECTION, "rkey": job["rkey"]}
        header, blocks = libipld.decode_car(client.get("/xrpc/com.atproto.sync.getRecord", params=params).content)
        commit = blocks[header["roots"][0]]
        signature = commit.pop("sig")
        # The decoder gives a link as bytes, which the encoder turns back into a link.
        assert verify_signature(key, libipld.encode_dag_cbor(commit), signature)
        text = next(block["ipuz"] for block in blocks.values() if "ipuz" in block)
        if job["validating"]:
            text = validate_document(text, None, rules).content.public_form
        with Path(job["folder"], author).open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())

    publish(*next(iter(job["keys"].items())))
    before = time.process_time()
    for author, key in job["keys"].items():
        publish(author, key)
    print(time.process_time() - before)


def readers():
    """Asks the open routes on many connections with no pause, and prints how many were answered and refused."""
    import asyncio
    import itertools
    from contextlib import closing

    import uvloop

    from tests.bench.raw_http import exchange, query

    job, statuses = json.load(sys.stdin), []
    pairs = ((query("getPuzzle", uri=uri), query("listPuzzles", author=uri.split("/")[2])) for uri in job["uris"])
    requests = itertools.cycle(itertools.chain.from_iterable(pairs))

    async def read():
        while time.time() < job["end"]:
            reader, writer = await asyncio.open_connection("127.0.0.1", job["port"])
            with closing(writer):
                try:
                    while time.time() < job["end"]:
                        statuses.append(await exchange(reader, writer, next(requests)))
                except (ConnectionError, asyncio.IncompleteReadError):
                    statuses.append(503)

    async def read_together():
        await asyncio.gather(*(read() for _ in range(job["connections"])))

    uvloop.run(read_together())
    assert set(statuses) <= {200, 503}, set(statuses)
    print(json.dumps([statuses.count(200), statuses.count(503)]))


if __name__ == "__main__":
    {peer.__name__: peer for peer in (sdk, bare_socket, empty_endpoint, bare_script, readers)}[sys.argv[1]](
        *sys.argv[2:]
    )
