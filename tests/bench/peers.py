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

    app = Starlette(routes=[Route("/xrpc/{name}", empty, methods=["GET", "POST"])])
    lean = {"access_log": False, "proxy_headers": False, "server_header": False, "log_level": "error"}
    uvicorn.run(app, host="127.0.0.1", port=int(port), loop="uvloop", http="httptools", **lean)


def bare_script():
    """Makes one request, one signature check and one fsynced file for each author, and prints the CPU that it took."""
    import aiohttp
    import libipld
    import uvloop
    from atproto_crypto.verify import verify_signature

    job = json.load(sys.stdin)

    async def publish(session, author, key):
        params = {"did": author, "collection": _COLLECTION, "rkey": job["rkey"]}
        async with session.get("/xrpc/com.atproto.sync.getRecord", params=params) as reply:
            header, blocks = libipld.decode_car(await reply.read())
        commit = blocks[header["roots"][0]]
        signature = commit.pop("sig")
        # The decoder gives a link as bytes, which the encoder turns back into a link.
        assert verify_signature(key, libipld.encode_dag_cbor(commit), signature)
        write(Path(job["folder"], author), next(block["ipuz"] for block in blocks.values() if "ipuz" in block))

    def write(path, text):
        with path.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())

    async def publish_all():
        async with aiohttp.ClientSession(job["pds"]) as session:
            await publish(session, *next(iter(job["keys"].items())))
            before = time.process_time()
            for author, key in job["keys"].items():
                await publish(session, author, key)
            print(time.process_time() - before)

    uvloop.run(publish_all())


def crowd():
    """Sends requests on many kept connections with no pause, and prints how many were answered and refused."""
    import asyncio
    import itertools
    from collections import Counter
    from contextlib import closing

    import uvloop

    from tests.support.raw_http import exchange

    job, statuses = json.load(sys.stdin), Counter()
    requests = itertools.cycle([request.encode() for request in job["requests"]])

    async def visit():
        reader, writer = await asyncio.open_connection("127.0.0.1", job["port"])
        with closing(writer):
            while time.time() < job["end"] + 0.5:
                status = await exchange(reader, writer, next(requests))
                statuses[status] += 1

    async def visit_together():
        await asyncio.gather(*(visit() for _ in range(job["connections"])))

    uvloop.run(visit_together())
    assert statuses.keys() <= {200, 503}, statuses
    print(json.dumps([statuses[200], statuses[503]]))


if __name__ == "__main__":
    {peer.__name__: peer for peer in (sdk, bare_socket, empty_endpoint, bare_script, crowd)}[sys.argv[1]](*sys.argv[2:])
