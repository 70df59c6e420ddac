"""How atproto names repos, records and revisions, and the id that a puzzle gets from its name.

NSIDs are checked by the SDK. Its other syntax checks are in `atproto_client`, which takes over a second to import.
"""

import hashlib
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from urllib.parse import unquote

from atproto_core.nsid import validate_nsid

_DID = re.compile(r"did:[a-z]+:[a-zA-Z0-9._:%-]*[a-zA-Z0-9._-]")
_HANDLE = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?")
_PROFILE_LINK = re.compile(r"(?:https?://)?[^/]+/profile/([^/?#]+).*")
# Apps put marks of text direction around a handle, and they are copied with it.
_PADDING = " \t\r\n\u00a0\u200b\u200e\u200f\u202a\u202c\u2066\u2068\u2069"
_RKEY = re.compile(r"[a-zA-Z0-9._:~-]{1,512}")
_TID_DIGITS = "234567abcdefghijklmnopqrstuvwxyz"
_TID = re.compile(r"[2-7a-j][2-7a-z]{12}")
_PUZZLE_ID = re.compile(r"[0-9a-f]{32}")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_CLOCK_SKEW = timedelta(minutes=5)


def is_did(text: object) -> bool:
    return isinstance(text, str) and len(text) <= 2048 and _DID.fullmatch(text) is not None


def is_handle(text: str) -> bool:
    return len(text) <= 253 and text.isascii() and _HANDLE.fullmatch(text.lower()) is not None


def read_account(text: str) -> str:
    """Returns the DID or the lower-case handle in what a person typed: either one, `@handle`, or a profile link."""
    name = text.strip(_PADDING)
    if link := _PROFILE_LINK.fullmatch(name):
        # The %3A before a did:web's port is part of the DID, so a DID is decoded only if all of it was encoded.
        name = link[1] if link[1].startswith("did:") else unquote(link[1])
    name = name.removeprefix("at://").removeprefix("@").strip(_PADDING)
    if is_did(name):
        return name
    if is_handle(name):
        return name.lower()
    raise ValueError("expected a handle such as ann.example.com, a profile link, or a DID such as did:plc:…")


def refuse_handle(text: str) -> None:
    """Raises ValueError if a handle names the account, by itself or in a URI. A handle can change hands."""
    try:
        account = read_account(text.split("/")[2] if text.startswith("at://") else text)
    except ValueError:
        return
    if not is_did(account):
        raise ValueError("expected a DID, not a handle; `puzzling-worker resolve HANDLE` prints it")


def is_rkey(text: object) -> bool:
    return isinstance(text, str) and text not in (".", "..") and _RKEY.fullmatch(text) is not None


@lru_cache(16)
def is_nsid(text: str) -> bool:
    # The SDK's patterns let a final line break through.
    return "\n" not in text and validate_nsid(text, soft_fail=True)


def is_tid(text: object) -> bool:
    return isinstance(text, str) and _TID.fullmatch(text) is not None


def is_puzzle_id(text: str) -> bool:
    return _PUZZLE_ID.fullmatch(text) is not None


def tid_at(moment: datetime) -> str:
    number = (moment - _EPOCH) // timedelta(microseconds=1) << 10
    return "".join(_TID_DIGITS[number >> shift & 31] for shift in range(60, -1, -5))


def is_plausible_rev(rev: object, now: datetime) -> bool:
    """Says whether a rev is well formed and not from the future, where it would hide every true one after it."""
    return is_tid(rev) and str(rev) <= tid_at(now + _CLOCK_SKEW)


def puzzle_id(uri: str) -> str:
    return hashlib.sha256(uri.encode()).hexdigest()[:32]


@dataclass(frozen=True, slots=True)
class RecordUri:
    author: str
    collection: str
    rkey: str

    @classmethod
    def parse(cls, uri: str) -> "RecordUri":
        match uri.split("/"):
            case ["at:", "", author, collection, rkey] if is_did(author) and is_nsid(collection) and is_rkey(rkey):
                return cls(author, collection, rkey)
        refuse_handle(uri)
        raise ValueError("expected a record's URI with its author's DID, like at://did:plc:…/us.puzzling.puzzle/KEY")

    def __str__(self) -> str:
        return f"at://{self.author}/{self.collection}/{self.rkey}"

    @property
    def id(self) -> str:
        return puzzle_id(str(self))
