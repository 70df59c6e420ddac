"""Upper bounds of memory, for the cache that holds matchers."""

import gc
import sys

from worker.ipuz.patterns import ESCAPES

# Python's allocator rounds each object up to a multiple of this.
_ALIGNMENT = 16
# The garbage collector does not see a range's four integers.
_BYTES_INSIDE_A_RANGE = 128
# A pattern, and its share of the lists and dictionaries of an index.
_BYTES_A_PATTERN = 700
# Folding spells one character out as up to 18, and one wide character makes each of a string take four bytes.
_FOLDED_BYTES_A_CHARACTER = 18 * 4
# A pattern with escapes has two sets, and holds each required character with its place.
_BYTES_FOR_ESCAPES = 1_000
_REQUIRED_BYTES_A_CHARACTER = 450


def size_of(value: object) -> int:
    """Returns the bytes of a tree of plain values. An object that is shared counts each time."""
    total = 0
    level = [value]
    while level:
        total += sum(map(sys.getsizeof, level)) + _ALIGNMENT * len(level)
        for each in level:
            if type(each) is range:
                total += _BYTES_INSIDE_A_RANGE
            elif type(each) is str and not each.isascii():
                # A JSON encoder written in C may leave a UTF-8 copy attached to the string.
                total += 4 * len(each) + _ALIGNMENT
        level = [inner for inner in gc.get_referents(*level) if inner is not None and not isinstance(inner, type)]
    return total


def indexed_size_of(written: str) -> int:
    """Returns the most bytes that a pattern takes once it is parsed and indexed."""
    size = _BYTES_A_PATTERN + len(written) * (1 if written.isascii() else _FOLDED_BYTES_A_CHARACTER)
    if ESCAPES.search(written):
        size += _BYTES_FOR_ESCAPES + len(written) * _REQUIRED_BYTES_A_CHARACTER
    return size
