"""Reads the final answer that a solved grid may lead to, with its misses."""

from typing import Any

from worker.ipuz import values
from worker.ipuz.alphabets import Alphabet
from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.fields import Context
from worker.ipuz.kinds.giveaways import warn_of_giveaways
from worker.ipuz.kinds.slips import warn_of_slips
from worker.ipuz.kinds.spellings import warn_of_ignored_symbols
from worker.ipuz.misses import matching_values, read_misses
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex, final_pattern, unescape
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject


def final_key(context: Context, public: JsonObject, secret: JsonObject) -> AnswerKey:
    """Returns the part of an answer key that does not depend on the cells."""
    alphabet = Alphabet.listing([public.get("charset", ""), *public.get("org.libipuz:charset", ())])
    written: list[tuple[Path, str]] = []

    def read_answer(context: Context, value: Any, path: Path) -> None:
        if (answer := values.text(context, value, path)) and values.fits_a_guess(context, unescape(answer), path):
            written.append((path, answer))

    if "answer" in secret:
        read_answer(context, secret["answer"], ("answer",))
    if "answers" in secret:
        values.list_of(read_answer)(context, secret["answers"], ("answers",))
    has_slip = bool(written) and warn_of_slips(context, written[0][0], [unescape(answer) for _, answer in written])
    patterns: dict[Pattern, str] = {}
    index: PatternIndex[str] = PatternIndex()
    for path, answer in written:
        pattern, typed = Pattern.parse(final_pattern(answer), alphabet.fold), unescape(answer)
        if pattern.is_matchable and pattern not in patterns:
            patterns[pattern] = answer
            index.add(pattern, "the puzzle")
            matching_values(context, index, FoldedGuess(typed, alphabet.fold), ("answers",))
            if not has_slip:
                warn_of_ignored_symbols(context, path, typed, pattern)
    return AnswerKey(
        final_answers=tuple(patterns.values()),
        misses=read_misses(context, secret.get("misses"), index, alphabet.fold),
        alphabet=alphabet,
        explanation=secret.get("explanation") or None,
    )


def warn_of_final_giveaways(context: Context, key: AnswerKey, holders: list[tuple[Path, JsonObject]]) -> None:
    answers = ((unescape(answer), "the final answer") for answer in key.final_answers)
    warn_of_giveaways(context, answers, holders, key.fold)
