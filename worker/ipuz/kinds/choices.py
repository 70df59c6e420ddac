"""Decides which of a question's choices are right. Folding alone cannot tell C from C++, or resume from résumé."""

from collections.abc import Sequence

from worker.ipuz.answer_key import ChoiceKey, loosely
from worker.ipuz.fields import Context
from worker.ipuz.folding import gist, plain_symbols, tidy
from worker.ipuz.kinds.spellings import Spelling
from worker.ipuz.misses import matching_values
from worker.ipuz.patterns import FoldedGuess, Pattern, PatternIndex, unescape
from worker.ipuz.positions import Path

_PATH = ("choices",)


def right_choices(context: Context, choices: Sequence[str], answers: Sequence[Spelling]) -> dict[str, int]:
    """Returns each right choice with the index of its answer, and reports an answer that has none, or several."""
    index = PatternIndex((answer.pattern, number) for number, answer in enumerate(answers))
    candidates: dict[int, list[str]] = {}
    for choice in dict.fromkeys(choices):
        found = matching_values(context, index, FoldedGuess(choice, context.fold), _PATH)
        if found:
            closest = _nearest(choice, {number: answers[number].typed.text for number in found})
            candidates.setdefault((closest or list(found))[0], []).append(choice)

    right: dict[str, int] = {}
    doubts: list[tuple[Path, str]] = []
    for place, answer in enumerate(answers if choices else ()):
        offered = candidates.get(place, [])
        nearest = [offered[each] for each in _nearest(answer.typed.text, dict(enumerate(offered)))]
        if answer.written in offered:
            nearest = [answer.written]
        if len(nearest) > 1:
            doubts.append((answer.path, "Several choices match this answer. Write it exactly as the right one is."))
        elif not nearest and len(offered) == 1:
            nearest = offered
            doubts.append((answer.path, "The choice that counts as right has other symbols than this. Check both."))
        elif not nearest:
            doubts.append((answer.path, "No choice matches this answer. Add it to the choices, or mend its spelling."))
        right |= dict.fromkeys(nearest, place)

    # A message must not tell which choice is right, so it names neither the choice nor its place.
    if doubts and not right:
        message = "No choice is right. Add the answer to the choices, or mend its spelling."
        context.problems.reject("choices-disagree", _PATH, message)
    for path, message in doubts if right else ():
        context.problems.warn("choices-disagree", path, message)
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
    """Returns those of some texts that fold alike that are most like this one, unless all have other symbols."""
    for form in (tidy, loosely, lambda each: loosely(plain_symbols(each)), gist):
        wanted = form(text)
        if same := [number for number, other in others.items() if form(other) == wanted]:
            return same
    return []
