"""Makes a record key from a file's name, and finds files whose names say that they are out of order. It does no I/O."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from worker.ipuz.folding import words_of
from worker.puzzles.names import is_rkey

_LONGEST_SERIAL = 3
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def key_for(file: Path) -> str:
    """Returns a file's name, without its ending, if that is a valid key, or else its words, as in `monday-quiz`.

    A name must give the same key in every release, or a correction would become a second puzzle.
    """
    if is_rkey(file.stem):
        return file.stem
    words = words_of(file.stem)
    kept = re.findall("[a-z0-9]+", " ".join(words))
    if not kept or kept != words:
        # Names that differ only in letters that a key cannot hold still get different keys.
        name = unicodedata.normalize("NFC", file.stem).encode(errors="surrogateescape")
        kept.append(hashlib.sha256(name).hexdigest()[:8])
    return "-".join(kept)


def first_out_of_order(files: Sequence[Path]) -> int | None:
    """Returns the index of a file whose name does not follow the last, as day2 after day10, or day4 after day2."""
    for index, (first, second) in enumerate(pairwise(files), 1):
        if _skips_a_number(str(first), str(second)) or _skips_a_weekday(first.stem, second.stem):
            return index
    return None


def _skips_a_number(first: str, second: str) -> bool:
    for one, other in zip(re.split(r"(\d+)", first), re.split(r"(\d+)", second), strict=False):
        if one != other:
            if not (one.isdecimal() and other.isdecimal()):
                return False
            # A longer number may be a date, which jumps at the end of a month.
            leaves_a_gap = len(other) <= _LONGEST_SERIAL and int(other) > int(one) + 1
            return leaves_a_gap or (len(other) < len(one) and int(other) < int(one))
    return False


def _skips_a_weekday(first: str, second: str) -> bool:
    one, other = _weekday(first), _weekday(second)
    return one is not None and other is not None and other != (one + 1) % 7


def _weekday(name: str) -> int | None:
    words = re.findall("[a-z]+", name.lower())
    return next((number for number, day in enumerate(_WEEKDAYS) if day in words or day[:3] in words), None)
