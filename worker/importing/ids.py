"""Gives each clue of a list the id that it had at the last import, by the rules of `puzzles/clue_ids.py`."""

import hashlib
import json
import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from worker.ipuz import CLUE_ID
from worker.ipuz.folding import gist
from worker.ipuz.markup import plain_text
from worker.ipuz.reading import JsonObject

# They are kept in the puzzle's file, whose size is limited.
MAX_REMOVED = 1_000


class _Gist(NamedTuple):
    text: str
    answer: str


class Identified(NamedTuple):
    clues: list[JsonObject]
    # By id, a digest of each clue that the list once had, so that a row which is put back gets its id back.
    removed: dict[str, str]


def with_ids(clues: Sequence[JsonObject], earlier: Sequence[JsonObject], removed: Mapping[str, str]) -> Identified:
    """Gives an id to each clue that has none. Where it is in doubt which earlier clue a row is, the id is new."""
    new = list(map(_gist_of, clues))
    old = {clue[CLUE_ID]: _gist_of(clue) for clue in earlier}
    known = {**removed, **{name: digest(each) for name, each in old.items()}}
    ids = [clue.get(CLUE_ID) for clue in clues]
    taken = set(ids)

    def claim(candidates: Mapping[str, str], keys: Sequence[str]) -> None:
        for index, key in enumerate(keys):
            if ids[index] is None and (name := candidates.get(key)) not in taken:
                ids[index] = name
                taken.add(name)

    wholes = list(map(digest, new))
    claim({known[name]: name for name in reversed([*old, *removed])}, wholes)
    for field in _Gist._fields:
        # A text that several rows share, such as "Name a planet", does not tell which of them a row is.
        before, after = {name: getattr(each, field) for name, each in old.items()}, [getattr(n, field) for n in new]
        were, are = Counter(before.values()), Counter(after)
        claim({key: name for name, key in before.items() if were[key] == are[key] == 1}, after)

    present = set(wholes)
    gone = [(name, whole) for name, whole in known.items() if name not in taken and whole not in present]
    identified = [{CLUE_ID: name or str(uuid.uuid4())} | clue for name, clue in zip(ids, clues, strict=True)]
    return Identified(identified, dict(gone[-MAX_REMOVED:]))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def _gist_of(clue: JsonObject) -> _Gist:
    return _Gist(gist(plain_text(clue["clue"])), gist(clue["answer"]))
