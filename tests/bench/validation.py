"""What it costs to validate a usual puzzle."""

import json
import time
from functools import partial
from zoneinfo import ZoneInfo

from tests.bench.harness import Row
from tests.support.puzzles import LONG_AGO, many_clues, text
from worker.puzzles.verdict import Rules, validate_document


async def validation(bench):
    rules = Rules(ZoneInfo("UTC"))
    # No two share a clue or an answer, so that no cache helps.
    clues = many_clues(35 * 500)
    texts = [text(clues=clues[start : start + 35]) for start in range(0, len(clues), 35)]

    def validate(full_form):
        assert validate_document(full_form, LONG_AGO, rules).valid

    async def microseconds(work, repeats):
        before = time.thread_time()
        for full_form in texts * repeats:
            work(full_form)
        return (time.thread_time() - before) / len(texts) / repeats * 1e6

    ours, floor = await bench.medians(
        partial(microseconds, validate, 1), partial(microseconds, lambda each: json.dumps(json.loads(each)), 20)
    )
    yield Row(
        "CPU to validate a list of 35 clues",
        f"{ours:,.0f} µs",
        f"`json.loads` and `json.dumps` {floor:.0f} µs",
        f"{ours / floor:.0f} times as much",
        "25 times",
        ours <= 25 * floor,
    )
