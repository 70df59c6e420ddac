"""HTTP requests as ready-made bytes. A client library would cost more than the server that it measures."""

import asyncio
import json
import re
import time
from contextlib import closing
from urllib.parse import urlencode


def query(route, token=None, **params):
    return _head(f"GET /xrpc/us.puzzling.{route}?{urlencode(params)}", token) + b"\r\n"


def procedure(route, token, **body):
    text = json.dumps(body)
    rest = f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}"
    return _head(f"POST /xrpc/us.puzzling.{route}", token) + rest.encode()


def _head(line, token):
    return (f"{line} HTTP/1.1\r\nHost: worker\r\n" + (f"Authorization: Bearer {token}\r\n" if token else "")).encode()


async def exchange(reader, writer, request):
    """Returns the reply's status."""
    writer.write(request)
    head = await reader.readuntil(b"\r\n\r\n")
    await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
    return int(head[9:12])


async def ask(port, requests, pause=0):
    """Sends requests on one connection, and returns each reply's wait in milliseconds. Every one must succeed."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    waits = []
    with closing(writer):
        for request in requests:
            started = time.monotonic()
            status = await exchange(reader, writer, request)
            assert status == 200, (status, request)
            waits.append((time.monotonic() - started) * 1000)
            if pause:
                await asyncio.sleep(pause)
    return waits


async def ask_together(port, requests, connections=32):
    shared = iter(requests)
    await asyncio.gather(*(ask(port, shared) for _ in range(connections)))
