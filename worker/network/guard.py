"""Keeps hosts that strangers name away from the operator's own network."""

import asyncio
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import httpcore

from worker.runtime.errors import RemoteError

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        inner = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else address.ipv4_mapped
        if inner := inner or address.sixtofour:
            return is_public(inner)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast


def refusal(host: str, fault: str) -> RemoteError:
    return RemoteError(f"{host} {fault}, so it is not fetched; source.allow_private_hosts would allow it")


class GuardedBackend(httpcore.AnyIOBackend):
    """Connects to the very address that it checked, so that a second DNS answer cannot differ."""

    def __init__(self) -> None:
        self._lookups: dict[str, asyncio.Task[list[str]]] = {}

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.AsyncNetworkStream:
        # A lookup that hangs keeps its thread after a timeout, so each host is allowed only one.
        if host not in self._lookups:
            self._lookups[host] = asyncio.create_task(self._look_up(host), name="look up")
        addresses = await asyncio.shield(self._lookups[host])
        if not addresses:
            raise RemoteError(f"{host} has no address in DNS")
        *others, last = addresses
        if not all(is_public(ip_address(address)) for address in addresses):
            raise refusal(host, "is at a private address")
        for address in others:
            try:
                return await super().connect_tcp(address, port, 3, local_address, socket_options)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return await super().connect_tcp(last, port, timeout, local_address, socket_options)

    async def _look_up(self, host: str) -> list[str]:
        try:
            answers = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            return []
        finally:
            del self._lookups[host]
        return [str(answer[4][0]) for answer in answers]
