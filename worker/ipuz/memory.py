"""Upper bounds of memory, for the cache that holds matchers."""

import gc
import sys

from worker.ipuz.patterns import ESCAPES

# Python's allocator rounds each object up to a multiple of this.
_ALIGNMENT = 16
# These two include the rounding.
_BYTES_PER_STRING = 112
_BYTES_PER_TUPLE = 64
_BYTES_PER_REFERENCE = 8
# Up to four, and as many again for the UTF-8 copy that a JSON encoder written in C may leave attached to the string.
_BYTES_PER_WIDE_CHARACTER = 8
# The garbage collector does not see a range's four integers.
_BYTES_INSIDE_A_RANGE = 128
# A pattern, and its share of the lists and dictionaries of an index.
_BYTES_PER_PATTERN = 700
# Folding spells one character out as up to 18, and one wide character makes each of a string take four bytes.
_FOLDED_BYTES_PER_CHARACTER = 18 * 4
# A pattern with escapes has two sets, and holds each required character with its place.
_BYTES_FOR_ESCAPES = 1_000
_REQUIRED_BYTES_PER_CHARACTER = 450


def size_of(value: object) -> int:
    """Returns the most bytes that a tree of plain values takes. An object that is shared counts each time."""
    total = 0
    found = [value]
    # Nearly all of a key is strings and tuples, and working out their size costs far less than asking for it.
    for each in found:
        if type(each) is str:
            total += _BYTES_PER_STRING + len(each) * (1 if each.isascii() else _BYTES_PER_WIDE_CHARACTER)
        elif isinstance(each, tuple):
            total += _BYTES_PER_TUPLE + len(each) * _BYTES_PER_REFERENCE
            # Python has only one of each blank value.
            found += filter(None, each)
        elif not isinstance(each, type):
            total += sys.getsizeof(each) + _ALIGNMENT + (_BYTES_INSIDE_A_RANGE if type(each) is range else 0)
            found += gc.get_referents(each)
    return total


def indexed_size_of(written: str) -> int:
    """Returns the most bytes that a pattern takes once it is parsed and indexed."""
    size = _BYTES_PER_PATTERN + len(written) * (1 if written.isascii() else _FOLDED_BYTES_PER_CHARACTER)
    if ESCAPES.search(written):
        size += _BYTES_FOR_ESCAPES + len(written) * _REQUIRED_BYTES_PER_CHARACTER
    return size
