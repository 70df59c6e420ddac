"""Chooses the ids of a grid's clues that have none from their author, so that a published id follows its entry."""

from collections import deque
from collections.abc import Callable, Collection, Container, Hashable
from itertools import count
from typing import NamedTuple

from worker.puzzles.clue_memory import FINAL, Memory, Remembered


class Chosen(NamedTuple):
    # The id to publish, by the one that was made from the clue's number.
    ids: dict[str, str]
    # Whether this is a correction of the live puzzle, and not another puzzle in its place.
    is_correction: bool


def choose_ids(known: Memory, clues: Memory, made: list[str], words: Container[str]) -> Chosen:
    """Gives each of the `made` ids the published id of its clue, or else an id that has never been used.

    `words` are those of the new grid. An id whose answer is still among them does not follow its text to another entry.
    """
    written = clues.keys() - {*made, FINAL}
    # An id that spells its answer is not carried over, so that an author can be rid of it.
    free = {
        name: old
        for name, old in known.items()
        if name != FINAL and name not in written and (name in clues or not old.is_spelt)
    }
    live = {name: old for name, old in free.items() if old.is_live}
    refilled = {name: old for name, old in live.items() if (old.answer or "") not in words}
    unnamed = {name: clues[name] for name in made}

    ids: dict[str, str] = {}
    for among, likeness in ((live, _whole), (live, _answer), (free, _whole), (refilled, _distinct_text)):
        _pair(ids, unnamed, among, likeness)
    is_correction = _keeps_half(known, clues, written, ids.values())
    if is_correction:
        unanswered = {name: old for name, old in live.items() if not old.answer}
        _pair(ids, unnamed, unanswered, lambda clue: clue.text)
    else:
        # Two crosswords share a word or a clue by chance, and having solved it in one must not open it in the other.
        ids = {}
        for among in (live, free):
            _pair(ids, unnamed, among, _whole)

    given = set(ids.values())
    spellings = {name.lower(): name for name in live}
    for name in made:
        if name in ids:
            continue
        old = spellings.get(name.lower())
        # Where nothing solves the clue, or nothing solved it, no progress can open anything.
        if is_correction and old and old not in given and "" in (clues[name].answer, known[old].answer):
            ids[name] = old
            given.add(old)
        elif old or name in known:
            numbered = (f"{name}#{number}" for number in count(2))
            ids[name] = next(fresh for fresh in numbered if fresh not in known and fresh not in clues)
    return Chosen(ids, is_correction)


def _whole(clue: Remembered) -> Hashable:
    return clue.whole


def _answer(clue: Remembered) -> Hashable:
    return clue.answer


def _distinct_text(clue: Remembered) -> Hashable:
    return clue.is_distinct and clue.text


def _pair(pairs: dict[str, str], clues: Memory, among: Memory, likeness: Callable[[Remembered], Hashable]) -> None:
    """Pairs clues with published ids whose clues are alike. Ids that are equal but for their case are paired first."""
    for by_name in (True, False):
        given = set(pairs.values())
        waiting: dict[Hashable, deque[str]] = {}
        for name, old in among.items():
            if name not in given and (like := likeness(old)):
                waiting.setdefault((like, by_name and name.lower()), deque()).append(name)
        for name, clue in clues.items():
            if name not in pairs and (found := waiting.get((likeness(clue), by_name and name.lower()))):
                pairs[name] = found.popleft()


def _keeps_half(known: Memory, clues: Memory, written: set[str], paired: Collection[str]) -> bool:
    """Tells whether half of the clues, of the live puzzle or of this one, keep their text or their answer."""
    live = {name for name, old in known.items() if old.is_live and name != FINAL}
    kept = len(live.intersection(paired)) + sum(
        any((like := likeness(clues[name])) and like == likeness(known[name]) for likeness in (_answer, _distinct_text))
        for name in live & written
    )
    return kept > 0 and 2 * kept >= min(len(live), len(clues.keys() - {FINAL}))
