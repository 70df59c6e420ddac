"""How atproto names repos, records and revisions, and the id that a puzzle gets from its name.

NSIDs are checked by the SDK. Its other syntax checks are in `atproto_client`, which takes over a second to import.
"""

import hashlib
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from atproto_core.nsid import validate_nsid

_DID = re.compile(r"did:[a-z]+:[a-zA-Z0-9._:%-]*[a-zA-Z0-9._-]")
_RKEY = re.compile(r"[a-zA-Z0-9._:~-]{1,512}")
_TID_DIGITS = "234567abcdefghijklmnopqrstuvwxyz"
_TID = re.compile(r"[2-7a-j][2-7a-z]{12}")
_PUZZLE_ID = re.compile(r"[0-9a-f]{32}")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_CLOCK_SKEW = timedelta(minutes=5)


def is_did(text: object) -> bool:
    return isinstance(text, str) and len(text) <= 2048 and _DID.fullmatch(text) is not None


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
        raise ValueError("expected a record's URI with its author's DID, like at://did:plc:…/us.puzzling.puzzle/KEY")

    def __str__(self) -> str:
        return f"at://{self.author}/{self.collection}/{self.rkey}"

    @property
    def id(self) -> str:
        return puzzle_id(str(self))
