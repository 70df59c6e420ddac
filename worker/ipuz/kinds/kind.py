"""What a kind of puzzle declares about itself.

A kind's schema must name every field that may be public, since the worker withholds all others.
"""

from collections.abc import Callable
from dataclasses import dataclass

from worker.ipuz.fields import Context
from worker.ipuz.folding import Fold, fold_signed
from worker.ipuz.markup import INLINE_TAGS
from worker.ipuz.puzzle import ValidPuzzle


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    # URIs, without scheme or version, that name this kind.
    uris: tuple[str, ...]
    # URIs that may stand beside those. Any other could bring secrets that the reader does not know of.
    companions: tuple[str, ...]
    # Returns None only after reporting an error.
    read: Callable[[Context], ValidPuzzle | None]
    versions: tuple[str, ...] = ("http://ipuz.org/v2", "http://ipuz.org/v1")
    strict: bool = False
    fold: Fold = fold_signed
    tags: frozenset[str] = INLINE_TAGS
