"""A loopback relay for one subscriber. It writes ready-made bytes from a thread, so that it outruns any of them."""

import asyncio
import base64
import hashlib
import re
import socket
from contextlib import ExitStack

_RFC_6455_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


class Relay(ExitStack):
    def __init__(self, tls=None):
        super().__init__()
        self._tls, self._server = tls, self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._server.settimeout(120)
        self.url = f"{'wss' if tls else 'ws'}://127.0.0.1:{self._server.getsockname()[1]}"
        self.settings = {"source.url": self.url, "source.relay_url": ""}  # it answers no queries
        self.subscribed = asyncio.create_task(asyncio.to_thread(self._accept))

    async def send(self, writes):
        connection = await self.subscribed
        await asyncio.to_thread(lambda: [connection.sendall(data) for data in writes])

    def _accept(self):
        connection, _ = self._server.accept()
        connection.settimeout(120)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self._tls:
            connection = self._tls.wrap_socket(connection, server_side=True)
        key = re.search(rb"(?i)sec-websocket-key: *(\S+)", connection.recv(65536))[1]
        accept = base64.b64encode(hashlib.sha1(key + _RFC_6455_GUID).digest())
        connection.sendall(
            b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Accept: " + accept + b"\r\n\r\n"
        )
        return self.enter_context(connection)
