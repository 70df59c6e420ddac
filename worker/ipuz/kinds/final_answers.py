"""Reads the final answer that a solved grid may lead to, with its misses."""

from worker.ipuz import values
from worker.ipuz.alphabets import Alphabet
from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.fields import Context
from worker.ipuz.kinds.giveaways import warn_of_giveaways
from worker.ipuz.misses import matching_values, read_misses
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex, literal
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject


def final_key(context: Context, public: JsonObject, secret: JsonObject) -> AnswerKey:
    """Returns the part of an answer key that does not depend on the cells."""
    alphabet = Alphabet.listing([public.get("charset", ""), *public.get("org.libipuz:charset", ())])
    answers = []
    if "answer" in secret:
        answers.append(values.answer(context, secret["answer"], ("answer",)))
    if "answers" in secret:
        answers += values.list_of(values.answer)(context, secret["answers"], ("answers",)) or ()
    patterns: dict[Pattern, str] = {}
    index: PatternIndex[str] = PatternIndex()
    for answer in filter(None, answers):
        pattern = Pattern.parse(literal(answer), alphabet.fold)
        if pattern.is_matchable and pattern not in patterns:
            patterns[pattern] = answer
            index.add(pattern, "the puzzle")
            matching_values(context, index, FoldedGuess(answer, alphabet.fold), ("answers",))
    return AnswerKey(
        final_answers=tuple(patterns.values()),
        misses=read_misses(context, secret.get("misses"), index, alphabet.fold),
        alphabet=alphabet,
        explanation=secret.get("explanation") or None,
    )


def warn_of_final_giveaways(context: Context, key: AnswerKey, holders: list[tuple[Path, JsonObject]]) -> None:
    warn_of_giveaways(context, ((answer, "the final answer") for answer in key.final_answers), holders, key.fold)
