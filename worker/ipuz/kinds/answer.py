"""Reads the plain answer kind: one question, with one answer or several independent ones."""

from functools import partial
from typing import Any

from worker.ipuz import values
from worker.ipuz.alphabets import Alphabet
from worker.ipuz.answer_key import AnswerKey, ClueKey, loosely
from worker.ipuz.common import COMMON_FIELDS, fresh_volatile, within_clue_limit
from worker.ipuz.enumerations import fits_loosely, show_enumeration
from worker.ipuz.fields import Context, Schema, read_fields
from worker.ipuz.folding import fold
from worker.ipuz.kinds.choices import choice_keys, right_choices
from worker.ipuz.kinds.clue_list.reader import KIND_PAIR
from worker.ipuz.kinds.clue_text import check_not_empty, check_stated_lengths
from worker.ipuz.kinds.giveaways import reject_enumeration_that_spells, warn_of_giveaways
from worker.ipuz.kinds.kind import Kind
from worker.ipuz.kinds.spellings import Spelling, Spellings, index_answers, read_spelling
from worker.ipuz.markup import WEB_TAGS, plain_text
from worker.ipuz.misses import read_misses
from worker.ipuz.positions import Path
from worker.ipuz.preview import Preview, ShownClue
from worker.ipuz.problems import pointer
from worker.ipuz.puzzle import IdSource, TrackedClue, ValidPuzzle
from worker.ipuz.reading import JsonObject
from worker.ipuz.tags import has_picture

_ALPHABET = Alphabet()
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
    mains = [main for main in read if main]
    choices = public.get("choices", [])
    if public.get("randomize"):
        # An author who asks for a shuffle may well have written the right choice first.
        choices.sort(key=lambda choice: (fold(choice), choice))
    right = right_choices(context, choices, mains)
    offered = set(right.values())
    answers = [Spellings(f"answer {number}", main) for number, main in enumerate(read, 1) if main]
    index = index_answers(context, answers, {answers[place].name for place in offered})
    wrong = {loosely(choice) for choice in choices if choice not in right}
    misses = read_misses(context, secret.get("misses"), index, context.fold, wrong)
    required = _read_required(context, public, len(written))
    check_not_empty(
        context, ("intro",), public.get("intro", ""), lost_picture=has_picture(context.document.get("intro"))
    )
    if context.problems.has_errors:
        return None

    _check_enumerations(context, public, mains)
    if len(mains) == 1:
        check_stated_lengths(context, ("intro",), plain_text(public.get("intro", "")), mains[0].typed.text)
    hidden = ((main.typed.text, answers[place].name) for place, main in enumerate(mains) if place not in offered)
    warn_of_giveaways(context, hidden, [((), public)])
    public["volatile"] = fresh_volatile(public, secret.get("volatile", {}))

    clues = tuple(
        ClueKey(f"answer:{number}", main.typed.text, None if main.written == main.typed.text else main.written)
        for number, main in enumerate(mains, 1)
    )
    key = AnswerKey(
        clues,
        open_clues=True,
        required=required,
        choices=choice_keys(context, choices, right, misses),
        alphabet=_ALPHABET,
        misses=misses,
        explanation=secret.get("explanation") or None,
    )
    tracked = tuple(
        TrackedClue(clue.id, pointer(main.path), IdSource.PLACE) for clue, main in zip(clues, mains, strict=True)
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
        is_spelt = reject_enumeration_that_spells(context, path, enumeration, answer.typed.text)
        if not is_spelt and not fits_loosely(enumeration, answer.typed.text):
            message = "These lengths are not those of the answer's words. Count them again."
            context.problems.warn("enumeration-disagrees", path, message)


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
    fold=_ALPHABET.fold,
    tags=WEB_TAGS,
)
