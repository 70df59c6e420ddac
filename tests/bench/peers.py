"""What the worker is measured beside. Each runs as a process of its own, and imports only what it needs."""

import socket
import ssl
import sys
from urllib.parse import urlsplit


def sdk(url, frames):
    """The SDK's examples parse each commit and its CAR, then look at the ops. They also build each record's model."""
    from atproto import CAR, AtUri, FirehoseSubscribeReposClient, models, parse_subscribe_repos_message

    seen, puzzles = 0, []

    def on_message(message):
        nonlocal seen
        commit = parse_subscribe_repos_message(message)
        if isinstance(commit, models.ComAtprotoSyncSubscribeRepos.Commit) and commit.blocks:
            car = CAR.from_bytes(commit.blocks)
            for op in commit.ops:
                if AtUri.from_str(f"at://{commit.repo}/{op.path}").collection == "us.puzzling.puzzle":
                    puzzles.append(car.blocks.get(op.cid))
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


if __name__ == "__main__":
    {peer.__name__: peer for peer in (sdk, bare_socket, empty_endpoint)}[sys.argv[1]](*sys.argv[2:])
