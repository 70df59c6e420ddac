"""Reads the plain answer kind: one question, with one answer or several independent ones."""

import hashlib
from collections import Counter
from functools import partial
from typing import Any

from worker.ipuz import values
from worker.ipuz.answer_key import AnswerKey, ClueKey
from worker.ipuz.common import COMMON_FIELDS, fresh_volatile, within_clue_limit
from worker.ipuz.enumerations import fits_loosely, show_enumeration
from worker.ipuz.fields import Context, Schema, read_fields
from worker.ipuz.folding import fold
from worker.ipuz.kinds.clue_list.reader import KIND_PAIR
from worker.ipuz.kinds.giveaways import warn_of_giveaways
from worker.ipuz.kinds.kind import Kind
from worker.ipuz.kinds.spellings import Spelling, Spellings, index_answers, read_spelling
from worker.ipuz.markup import WEB_TAGS, plain_text
from worker.ipuz.misses import matching_values, read_misses
from worker.ipuz.patterns import FoldedGuess, PatternIndex
from worker.ipuz.positions import Path
from worker.ipuz.preview import Preview, ShownClue
from worker.ipuz.problems import pointer
from worker.ipuz.puzzle import TrackedClue, ValidPuzzle
from worker.ipuz.reading import JsonObject

_FIELDS: Schema = {
    **COMMON_FIELDS,
    "enumeration": values.text,
    "enumerations": values.list_of(values.text),
    "choices": values.list_of(values.answer),
    "randomize": values.boolean,
    "requiredanswers": values.number,
    **dict.fromkeys(("answer", "answers", "misses", "solution", "saved", "checksum", "guesses"), values.WITHHELD),
}


def _read(context: Context) -> ValidPuzzle | None:
    if context.document.get("clues") is not None:
        general, specific = KIND_PAIR
        message = f'A puzzle with "clues" is a list. Write exactly ["{general}", "{specific}"].'
        context.problems.error("wrong-kind-pair", ("kind",), message)
        return None
    public, secret = read_fields(context, context.document, (), _FIELDS)
    written = _written_answers(context, secret)
    read = [_read_answer(context, value, path) for path, value in written]
    answers = [Spellings(f"answer {number}", main) for number, main in enumerate(read, 1) if main]
    index = index_answers(context, answers)
    misses = read_misses(context, secret.get("misses"), index)
    required = _read_required(context, public, len(written))
    if not plain_text(public.get("intro", "")):
        context.problems.warn("empty-clue", ("intro",), 'Solvers will see no question. Write it in "intro".')
    if context.problems.has_errors:
        return None

    mains = [main for main in read if main]
    _check_enumerations(context, public, mains)
    offered = _check_choices(context, public.get("choices", ()), mains, index)
    hidden = ((main.typed.text, f"answer {n}") for n, main in enumerate(mains, 1) if main.typed.text not in offered)
    warn_of_giveaways(context, hidden, [((), public)])
    if public.get("randomize") and "choices" in public:
        # An author who asks for a shuffle may well have written the right choice first.
        public["choices"].sort(key=lambda choice: (fold(choice), choice))
    public["volatile"] = fresh_volatile(public, secret.get("volatile", {}))

    clues = tuple(
        ClueKey(f"answer:{number}", main.typed.text, None if main.written == main.typed.text else main.written)
        for number, main in enumerate(mains, 1)
    )
    key = AnswerKey(
        clues, open_clues=True, required=required, misses=misses, explanation=secret.get("explanation") or None
    )
    # The question is remembered with every answer, so a digest stands for it.
    question = hashlib.sha256(fold(public.get("intro", "")).encode()).hexdigest()[:16]
    tracked = tuple(
        TrackedClue(clue.id, question, main.typed.text, pointer(main.path), is_numbered=True)
        for clue, main in zip(clues, mains, strict=True)
    )
    return ValidPuzzle(context.kind, public, key, partial(_preview, public, clues), tracked)


def _written_answers(context: Context, secret: JsonObject) -> list[tuple[Path, Any]]:
    """Returns `answer`, then each of `answers`, with their paths."""
    written: list[tuple[Path, Any]] = [(("answer",), secret["answer"])] if "answer" in secret else []
    several = secret.get("answers", [])
    if not isinstance(several, list):
        context.problems.error("wrong-type", ("answers",), "Make this a list of strings.")
        return written
    written += [(("answers", index), value) for index, value in enumerate(several)]
    if not written:
        message = 'Add "answer" or "answers". The worker needs the full form, not the public one.'
        context.problems.error("missing-solution", (), message)
    return written if within_clue_limit(context, len(written), ("answers",)) else []


def _read_answer(context: Context, value: Any, path: Path) -> Spelling | None:
    # Leaving one out with a warning would change the ids of those after it.
    if type(value) not in (str, int, float):
        context.problems.error("wrong-type", path, "Make this a string.")
        return None
    return read_spelling(context, value, path)


def _read_required(context: Context, public: JsonObject, count: int) -> int | None:
    if "requiredanswers" not in public:
        return None
    required = values.as_integer(public.pop("requiredanswers"))
    if required == 0:
        message = "This is read as all of the answers, since none would finish the puzzle unplayed. Remove it."
        context.problems.warn("value-ignored", ("requiredanswers",), message)
    elif required is not None and 0 < required <= count:
        public["requiredanswers"] = required
        return required
    elif count:
        message = f"Make this a whole number from 1 to {count:,}, which is the number of answers."
        context.problems.error("wrong-type", ("requiredanswers",), message)
    return None


def _enumerations(public: JsonObject) -> list[tuple[Path, str]]:
    single: list[tuple[Path, str]] = [(("enumeration",), public["enumeration"])] if "enumeration" in public else []
    return single + [(("enumerations", index), text) for index, text in enumerate(public.get("enumerations", ()))]


def _check_enumerations(context: Context, public: JsonObject, answers: list[Spelling]) -> None:
    for (path, enumeration), answer in zip(_enumerations(public), answers, strict=False):
        if not fits_loosely(enumeration, answer.typed.text):
            message = "These lengths are not those of the answer's words. Count them again."
            context.problems.warn("enumeration-disagrees", path, message)


def _check_choices(context: Context, choices: list[str], answers: list[Spelling], index: PatternIndex[str]) -> set[str]:
    """Warns unless each answer has exactly one choice. Returns the answers that have any."""
    # A message must not tell which choice is right, so it names neither the choice nor its place.
    picks = Counter(
        name for choice in set(choices) for name in matching_values(context, index, FoldedGuess(choice), ("choices",))
    )
    offered = set()
    for number, answer in enumerate(answers, 1):
        count = picks[f"answer {number}"]
        if count:
            offered.add(answer.typed.text)
        if choices and count != 1:
            message = (
                "Several choices match this answer. Put a backslash before the characters that tell them apart."
                if count
                else "No choice matches this answer. Add it to the choices, or mend its spelling."
            )
            context.problems.warn("choices-disagree", answer.path, message)
    return offered


def _preview(public: JsonObject, clues: tuple[ClueKey, ...]) -> Preview:
    enumerations = {index: show_enumeration(text) for index, (_, text) in enumerate(_enumerations(public))}
    shown = (
        ShownClue(clue.id, str(index + 1), "Answer", enumerations.get(index, "")) for index, clue in enumerate(clues)
    )
    return Preview(tuple(shown), choices=tuple(public.get("choices", ())))


ANSWER = Kind(
    "answer",
    uris=("ipuz.org/answer", "ipuz.org/answer/riddle", "ipuz.org/answer/choice", "ipuz.org/answer/flat"),
    companions=(),
    read=_read,
    tags=WEB_TAGS,
)
