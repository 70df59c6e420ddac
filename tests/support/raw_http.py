"""HTTP requests as ready-made bytes. A client library would cost more than the server that it measures."""

import json
import re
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
