"""Decides which of a question's choices are right. Folding alone cannot tell C from C++, or resume from résumé."""

from collections.abc import Sequence

from worker.ipuz.answer_key import ChoiceKey, loosely
from worker.ipuz.fields import Context
from worker.ipuz.folding import gist, tidy
from worker.ipuz.kinds.spellings import Spelling
from worker.ipuz.misses import matching_values
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex, unescape

_PATH = ("choices",)


def right_choices(context: Context, choices: Sequence[str], answers: Sequence[Spelling]) -> dict[str, int]:
    """Returns each right choice with the index of its answer, and reports an answer that has none, or several."""
    index = PatternIndex((answer.pattern, number) for number, answer in enumerate(answers))
    candidates: dict[int, list[str]] = {}
    for choice in dict.fromkeys(choices):
        found = matching_values(context, index, FoldedGuess(choice, context.fold), _PATH)
        if nearest := _nearest(choice, {number: answers[number].typed.text for number in found}):
            candidates.setdefault(nearest[0], []).append(choice)

    # A message must not tell which choice is right, so it names neither the choice nor its place.
    if choices and answers and not candidates:
        message = "No choice is right. Add the answer to the choices, or mend its spelling."
        context.problems.reject("choices-disagree", _PATH, message)
        return {}
    right: dict[str, int] = {}
    for place, answer in enumerate(answers if choices else ()):
        offered = candidates.get(place, [])
        nearest = _nearest(answer.typed.text, dict(enumerate(offered)))
        right |= {offered[each]: place for each in nearest}
        if len(nearest) != 1:
            message = (
                "Several choices match this answer. Write it exactly as the right one is written."
                if nearest
                else "No choice matches this answer. Add it to the choices, or mend its spelling."
            )
            context.problems.warn("choices-disagree", answer.path, message)
    return right


def choice_keys(
    context: Context, choices: Sequence[str], right: dict[str, int], misses: Sequence[tuple[str, str]]
) -> tuple[ChoiceKey, ...]:
    """Gives each choice its verdict. A miss that is written as one choice is not shown for another."""
    offered = set(map(loosely, choices))
    own = {loosely(unescape(written)): number for number, (written, _) in enumerate(misses)}
    others = PatternIndex(
        (Pattern.parse(misses[number][0], context.fold), number) for text, number in own.items() if text not in offered
    )
    return tuple(
        ChoiceKey(choice, clue=right[choice])
        if choice in right
        else ChoiceKey(choice, miss=own.get(loosely(choice), others.first_match(FoldedGuess(choice, context.fold))))
        for choice in dict.fromkeys(choices)
    )


def _nearest(text: str, others: dict[int, str]) -> list[int]:
    """Returns those of some texts that fold alike that are most like this one."""
    for form in (tidy, loosely, gist):
        wanted = form(text)
        if same := [number for number, other in others.items() if form(other) == wanted]:
            return same
    return list(others)
