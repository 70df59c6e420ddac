"""Warns of a clue that refers to a clue which is not there."""

import re
from collections.abc import Iterator

from worker.ipuz.fields import Context
from worker.ipuz.kinds.clue_text import warn_of_missing_clue
from worker.ipuz.kinds.grid.clues import GridClue
from worker.ipuz.kinds.grid.directions import ACROSS_AND_DOWN, direction_of
from worker.ipuz.markup import plain_text

_NUMBER = re.compile(r"[0-9]{1,4}")
# "7-down", "7 Down", "see 7 down" and "1-, 3- and 7-Down", but not the "2 down" of "2 down, 1 to go".
_NAMED = re.compile(
    r"""(?<![\w.,$]) (?P<numbers> (?: [0-9]{1,4} - (?: ,?\ (?:and\ |or\ |&\ )? | / ) ){0,9} [0-9]{1,4} )
        (?: -(?P<joined>[Aa]cross|[Dd]own) | \ ?(?P<capital>Across|Down) ) \b
      | \b[Ss]ee\ (?P<seen>[0-9]{1,4}) (?: \ (?P<small>across|down)\b | (?=\.?\Z) )""",
    re.VERBOSE,
)

# A direction, which is "" if any will do, and a number.
Reference = tuple[str, str]


def check_references(context: Context, clues: list[GridClue]) -> None:
    present = {(direction, number) for clue in clues for number in clue.numbers for direction in (clue.direction, "")}
    # A later part of a linked clue may run in either direction, and needs no clue of its own.
    present |= {(direction, number) for clue in clues for number in clue.numbers[1:] for direction in ACROSS_AND_DOWN}
    present |= {link for clue in clues for link in _links(clue, "continued")}
    directions = {direction for direction, _ in present} & {"", *ACROSS_AND_DOWN}
    for clue in clues:
        for direction, number in (*_links(clue, "references"), *_links(clue, "see"), *_in_text(clue)):
            if direction in directions and _NUMBER.fullmatch(number) and (direction, number) not in present:
                name = f"{number} {direction.title()}" if direction else f"clue {number}"
                warn_of_missing_clue(context, clue.path, name)
                break


def _links(clue: GridClue, field: str) -> Iterator[Reference]:
    links = clue.public.get(field, [])
    for link in links if isinstance(links, list) else [links]:
        if isinstance(link, dict):
            yield direction_of(link.get("direction", "")), str(link.get("number"))
        else:
            yield "", str(link)


def _in_text(clue: GridClue) -> Iterator[Reference]:
    for found in _NAMED.finditer(plain_text(clue.public.get("clue", ""))):
        direction = (found["joined"] or found["capital"] or found["small"] or "").lower()
        yield from ((direction, number) for number in _NUMBER.findall(found["numbers"] or found["seen"]))
