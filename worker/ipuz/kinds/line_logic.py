"""Solves a nonogram as a person would, by what one row or column at a time makes certain.

Sets of cells are integers, in which bit n stands for cell n of a line. Sets of positions are too: position n is
just before cell n.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from worker.ipuz.limits import MAX_LINE_LOGIC_STEPS
from worker.ipuz.solutions import BLANK, PictureSolution, Run

# For each colour of a line, and for BLANK, the cells that may still have it.
Options = dict[str, int]
# The options of the rows, and those of the columns.
Board = tuple[list[Options], list[Options]]
# An axis, which is 0 for rows, and a number.
Line = tuple[int, int]

# Placing one run takes about this many times as long as ruling one colour out of a cell.
_STEPS_PER_RUN = 10


class Undecided(NamedTuple):
    # How many cells line logic leaves open, or None if that takes too many steps to tell.
    left_open: int | None
    # For each row, the cells whose colour has not been shown to be the same in every solution.
    rows: tuple[int, ...]


def undecided_cells(solution: PictureSolution) -> Undecided:
    """Applies line logic, and then tries the other colours of each open cell, for as many steps as the limit allows."""
    solver, left_open = _Solver(solution), None
    with suppress(_OutOfSteps):
        solver.settle(solver.board, solver.lines)
        left_open = sum(_undecided(options).bit_count() for options in solver.board[0])
        while solver.rule_out_by_trial():
            pass
    rows = tuple(map(_undecided, solver.board[0]))
    return Undecided(left_open, rows if any(rows) else ())


class _OutOfSteps(Exception):
    pass


class _Solver:
    def __init__(self, solution: PictureSolution) -> None:
        self._picture = solution.picture
        self._clues = clues = (solution.rows, solution.columns)
        self._steps = 0
        self.lines = [(axis, number) for axis in (0, 1) for number in range(len(clues[axis]))]
        self.board: Board = (_first_options(*clues), _first_options(*reversed(clues)))
        for x, y in solution.omitted:
            _paint(self.board, x, y, BLANK)

    def settle(self, board: Board, changed: Iterable[Line]) -> bool:
        """Narrows lines until none changes. Returns False as soon as one of them cannot be filled."""
        queue = deque(changed)
        queued = set(queue)
        while queue:
            axis, number = queue.popleft()
            queued.remove((axis, number))
            runs, before = self._clues[axis][number], board[axis][number]
            self._spend(_STEPS_PER_RUN * (len(runs) + 1))
            after = board[axis][number] = _narrowed(runs, before, len(self._clues[1 - axis]))
            if not any(after.values()):
                return False
            for colour, cells in before.items():
                for cell in _members(cells & ~after[colour]):
                    self._steps += 1
                    board[1 - axis][cell][colour] &= ~(1 << number)
                    if (1 - axis, cell) not in queued:
                        queued.add((1 - axis, cell))
                        queue.append((1 - axis, cell))
        return True

    def rule_out_by_trial(self) -> bool:
        """Removes each option that would leave a line that cannot be filled. Returns whether there was any."""
        rows, columns = self.board
        found = False
        for y, row in enumerate(self._picture):
            for x in _members(_undecided(rows[y])):
                for colour in [name for name, cells in rows[y].items() if cells >> x & 1 and name != row[x]]:
                    self._spend(len(self.lines))
                    trial = ([*map(dict, rows)], [*map(dict, columns)])
                    _paint(trial, x, y, colour)
                    if not self.settle(trial, [(0, y), (1, x)]):
                        found = True
                        rows[y][colour] &= ~(1 << x)
                        columns[x][colour] &= ~(1 << y)
                        self.settle(self.board, [(0, y), (1, x)])
        return found

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_LINE_LOGIC_STEPS:
            raise _OutOfSteps


def _paint(board: Board, x: int, y: int, colour: str) -> None:
    for line, cell in ((board[0][y], x), (board[1][x], y)):
        line.update({other: cells & ~(1 << cell) for other, cells in line.items() if other != colour})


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


def _undecided(options: Options) -> int:
    seen = twice = 0
    for cells in options.values():
        twice |= seen & cells
        seen |= cells
    return twice
