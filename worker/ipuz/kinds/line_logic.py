"""Solves a nonogram as a person would, by what one row or column at a time makes certain.

Sets of cells are integers, in which bit n stands for cell n of a line. Sets of positions are too: position n is
just before cell n.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from worker.ipuz.limits import MAX_LINE_LOGIC_STEPS
from worker.ipuz.solutions import BLANK, PictureSolution, Run

# For each colour of a line, and for BLANK, the cells that may still have it.
Options = dict[str, int]

# Placing one run takes about this many times as long as ruling one colour out of a cell.
_STEPS_A_RUN = 10


def undecided_cells(solution: PictureSolution) -> int | None:
    """Counts the cells that line logic leaves open. Returns None if that takes too many steps to tell."""
    clues = (solution.rows, solution.columns)
    options = (_first_options(*clues), _first_options(*reversed(clues)))
    for x, y in solution.omitted:
        for line, cell in ((options[0][y], x), (options[1][x], y)):
            line.update({colour: cells & ~(1 << cell) for colour, cells in line.items() if colour != BLANK})
    # Each line is an axis, 0 for rows, and a number.
    queue = deque((axis, number) for axis in (0, 1) for number in range(len(clues[axis])))
    queued = set(queue)
    steps = 0
    while queue:
        axis, number = queue.popleft()
        queued.remove((axis, number))
        runs, before = clues[axis][number], options[axis][number]
        steps += _STEPS_A_RUN * (len(runs) + 1)
        if steps > MAX_LINE_LOGIC_STEPS:
            return None
        after = options[axis][number] = _narrowed(runs, before, len(clues[1 - axis]))
        for colour, cells in before.items():
            for cell in _members(cells & ~after[colour]):
                steps += 1
                options[1 - axis][cell][colour] &= ~(1 << number)
                if (1 - axis, cell) not in queued:
                    queued.add((1 - axis, cell))
                    queue.append((1 - axis, cell))
    return sum(map(_count_undecided, options[0]))


def _first_options(lines: Sequence[Sequence[Run]], crossing: Sequence[Sequence[Run]]) -> list[Options]:
    """Allows a colour in a cell if both of the cell's lines have it."""
    cells_with: Options = defaultdict(int)
    for cell, runs in enumerate(crossing):
        for _, colour in runs:
            cells_with[colour] |= 1 << cell
    return [{BLANK: (1 << len(crossing)) - 1} | {colour: cells_with[colour] for _, colour in runs} for runs in lines]


def _narrowed(runs: Sequence[Run], options: Options, size: int) -> Options:
    """Keeps the options that some placing of all the runs uses."""
    starts, reached = _place(runs, options)
    mirrored = {colour: _mirror(cells, size) for colour, cells in options.items()}
    ends, reached_from_end = (
        [_mirror(positions, size + 1) for positions in reversed(sets)] for sets in _place(runs[::-1], mirrored)
    )
    kept = dict.fromkeys(options, 0)
    for (length, colour), from_left, from_right in zip(runs, starts, ends, strict=True):
        kept[colour] |= _covered(from_left & from_right >> length, length)
    for from_left, from_right in zip(reached, reached_from_end, strict=True):
        kept[BLANK] |= from_left & from_right >> 1 & options[BLANK]
    return kept


def _place(runs: Sequence[Run], options: Options) -> tuple[list[int], list[int]]:
    """Places runs from the left. Returns where each may start, and the positions that each gap may reach."""
    blank = options[BLANK]
    starts: list[int] = []
    reached = [_past_blanks(1, blank)]
    previous = BLANK
    for length, colour in runs:
        # Two runs of one colour need a blank between them.
        free = (reached[-1] & blank) << 1 if colour == previous else reached[-1]
        starts.append(free & _room_for(length, options[colour]))
        reached.append(_past_blanks(starts[-1] << length, blank))
        previous = colour
    return starts, reached


def _past_blanks(positions: int, blank: int) -> int:
    """Adds every position that can be reached by passing blank cells. The carry of the sum does the walking."""
    return ((positions & blank) + blank) ^ blank | positions


def _room_for(length: int, cells: int) -> int:
    """Returns the positions that are followed by `length` of these cells."""
    for shift in _doublings(length):
        cells &= cells >> shift
    return cells


def _covered(starts: int, length: int) -> int:
    for shift in _doublings(length):
        starts |= starts << shift
    return starts


def _doublings(length: int) -> Iterator[int]:
    """Yields the shifts that grow a span of one cell to `length`, at most doubling it each time."""
    span = 1
    while span < length:
        yield min(span, length - span)
        span *= 2


def _mirror(bits: int, size: int) -> int:
    return int(f"{bits:0{size}b}"[::-1], 2)


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _count_undecided(options: Options) -> int:
    seen = twice = 0
    for cells in options.values():
        twice |= seen & cells
        seen |= cells
    return twice.bit_count()
