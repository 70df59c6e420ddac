"""Reads what a site tells everyone: its collection, its time zone and the key to seal to."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from worker.network.client import Client, RequestOptions
from worker.puzzles.names import is_nsid
from worker.puzzles.sealing import KeyRing
from worker.runtime.errors import BadReply, Refused, RemoteError, SetupError, WorkerError, describe

_NAMED_BY_THE_AUTHOR = RequestOptions(trusted=True)


@dataclass(frozen=True, slots=True)
class SiteDescription:
    url: str
    collection: str
    zone: ZoneInfo
    keys: KeyRing
    service_did: str | None


class _Described(BaseModel):
    collection: str
    timezone: ZoneInfo
    sealing_key: dict[str, Any] = Field(alias="sealingKey")
    service_did: str | None = Field(None, alias="serviceDid")


async def describe_site(client: Client, url: str) -> SiteDescription:
    if not _is_url(url):
        raise SetupError("--site: expected a URL that starts https://")
    try:
        site = (await client.query(url, "us.puzzling.describeSite", {}, _NAMED_BY_THE_AUTHOR)).parse(_Described)
        if not is_nsid(site.collection):
            raise BadReply("its collection is not an NSID")
        keys = KeyRing.for_sealing({"keys": [site.sealing_key]})
    except (Refused, BadReply) as error:
        raise WorkerError(f"{url} does not describe a puzzle site: {error}; check --site, or give --key") from None
    except RemoteError as error:
        raise WorkerError(f"cannot reach the site: {error}; check --site") from None
    except ValueError as error:
        raise WorkerError(f"the description of {url} {error}; tell the site's operator") from None
    if site.service_did and not may_speak_for(url, site.service_did):
        raise WorkerError(
            f"{url} asks for tokens in the name of another host, where it could use them to read your answers; "
            "its operator must set api.service_did to the site's own did:web. Until then, give --key in place of --site"
        )
    return SiteDescription(url, site.collection, site.timezone, keys, site.service_did)


def may_speak_for(url: str, service_did: str) -> bool:
    """Says whether a site may be sent tokens for this audience: its own host's did:web, or any on this machine."""
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        if host == "localhost" or ip_address(host).is_loopback:
            return True
    return service_did.lower().partition("%3a")[0] == f"did:web:{host}"


async def read_sealing_key(client: Client, place: str) -> KeyRing:
    """Reads a reply of `describeSite`, or a JWK Set, from a file or a URL."""
    try:
        data = (await client.get(place, _NAMED_BY_THE_AUTHOR)).body if _is_url(place) else Path(place).read_bytes()
    except (OSError, WorkerError) as error:
        raise WorkerError(f"cannot read the key at {place}: {describe(error)}; check --key") from None
    try:
        jwks = json.loads(data)
    except (ValueError, RecursionError):
        jwks = None
    if isinstance(jwks, dict) and "sealingKey" in jwks:
        jwks = {"keys": [jwks["sealingKey"]]}
    try:
        return KeyRing.for_sealing(jwks)
    except ValueError as error:
        raise WorkerError(f"{place} {error}; check --key") from None


def _is_url(text: str) -> bool:
    return re.match("https?://", text) is not None
