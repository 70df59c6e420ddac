"""Keeps hosts that strangers name away from the operator's own network."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from aiohttp import ThreadedResolver
from aiohttp.abc import AbstractResolver, ResolveResult
from httpx import URL

from worker.runtime.batching import SingleFlight
from worker.runtime.errors import Unreachable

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


def check_url(url: URL) -> None:
    """Refuses plain HTTP, and a private address that is written in the URL, which no resolver would see."""
    host = url.raw_host.decode()
    if url.scheme != "https":
        raise _refusal(host, "is named without https")
    # Forms such as 127.1 and 2130706433 are addresses too.
    if ":" in host or host.replace(".", "").isdigit():
        with suppress(ValueError):
            if is_public(ip_address(host)):
                return
        raise _refusal(host, "is at a private address")


class GuardedResolver(AbstractResolver):
    """Refuses a name with a private address. The client connects to the very addresses that were checked."""

    def __init__(self) -> None:
        self._resolver = ThreadedResolver()
        # A lookup that hangs keeps its thread after a timeout, so requests for one host share a lookup.
        self._lookups = SingleFlight(self._look_up)

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        answers = await self._lookups.get((host, port, family))
        if not answers:
            raise Unreachable(f"{host} has no address in DNS")
        if not all(is_public(ip_address(answer["host"])) for answer in answers):
            raise _refusal(host, "is at a private address")
        return answers

    async def close(self) -> None:
        await self._resolver.close()

    async def _look_up(self, query: tuple[str, int, socket.AddressFamily]) -> list[ResolveResult]:
        try:
            return await self._resolver.resolve(*query)
        except (OSError, UnicodeError):
            return []


def _refusal(host: str, fault: str) -> Unreachable:
    return Unreachable(f"{host[:260]} {fault}, so it is not fetched; source.allow_private_hosts would allow it")
