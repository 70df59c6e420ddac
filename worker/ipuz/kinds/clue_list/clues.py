"""Reads a list's clues, and checks each by itself."""

import re
from dataclasses import dataclass
from typing import Any

from worker.ipuz import values
from worker.ipuz.answer_key import ClueKey
from worker.ipuz.common import within_clue_limit
from worker.ipuz.enumerations import BadEnumeration, Enumeration
from worker.ipuz.fields import Context, Schema, Secret, read_fields
from worker.ipuz.folding import compose
from worker.ipuz.kinds.clue_text import check_not_empty
from worker.ipuz.kinds.giveaways import reject_enumeration_that_spells
from worker.ipuz.kinds.spellings import ALTERNATES, MATCH, Spellings, read_spelling
from worker.ipuz.patterns import ESCAPES
from worker.ipuz.positions import Path
from worker.ipuz.puzzle import CLUE_ID, IdSource, TrackedClue
from worker.ipuz.reading import JsonObject
from worker.ipuz.tags import has_picture


@dataclass(frozen=True, slots=True, repr=False)
class ListClue:
    number: int
    path: Path
    public: JsonObject
    secret: JsonObject
    spellings: Spellings

    def key(self) -> ClueKey:
        return ClueKey(
            id=self.public[CLUE_ID],
            answer=self.secret["answer"],
            match=self.secret[MATCH].written if MATCH in self.secret else None,
            alternates=tuple(alternate.written for alternate in self.spellings.alternates),
            explanation=self.secret.get("explanation") or None,
        )

    def tracked(self) -> TrackedClue:
        return TrackedClue(self.public[CLUE_ID], f"/clues/Clues/{self.number - 1}", IdSource.AUTHOR)


def forbidden(context: Context, value: object, path: Path) -> None:
    context.problems.error("forbidden-field", path, "The list kind does not define this field. Remove it.")


def _clue_id(context: Context, value: Any, path: Path) -> str | None:
    if isinstance(value, str) and value.strip():
        return value
    context.wrong_type(path, "a string that is not empty, such as a UUID")
    return None


def _answer(context: Context, value: Any, path: Path) -> str | None:
    answer = values.answer(context, value, path)
    if answer is not None and ESCAPES.search(answer):
        message = f'An answer is shown as written, so it cannot hold \\ or `. Put escapes in "{MATCH}".'
        context.problems.error("escape-in-answer", path, message)
        return None
    return answer


def _enumeration(context: Context, value: Any, path: Path) -> str | None:
    if not isinstance(value, str) and not (values.is_integer(value) and value >= 0):
        context.wrong_type(path, 'a string such as "4 5", or a whole number')
        return None
    # Forms save a box that was left empty as "".
    return str(value).strip() or None


_UNDEFINED = ("number", "numbers", "cells", "continued", "references", "location", "hints", "image", "type", "tags")
_FIELDS: Schema = {
    CLUE_ID: _clue_id,
    "clue": values.html,
    "label": values.text,
    "enumeration": _enumeration,
    "explanation": Secret(values.html),
    "answer": Secret(_answer),
    MATCH: Secret(read_spelling),
    ALTERNATES: Secret(values.list_of(read_spelling)),
    **dict.fromkeys((*_UNDEFINED, "highlight"), forbidden),
}


def clue_set(context: Context, value: Any, path: Path) -> list[ListClue] | None:
    if not isinstance(value, dict):
        context.wrong_type(path, 'an object: {"Clues": […]}')
        return None
    if any(name != "Clues" and clues is not None for name, clues in value.items()):
        context.problems.error(
            "extra-clue-set", path, 'A list has one clue set, named "Clues". Move every clue into it.'
        )
    written = value.get("Clues")
    if written is None or written == []:
        context.problems.error("no-clues", path, 'Put at least one clue in "Clues".')
        return None
    if not isinstance(written, list):
        context.wrong_type((*path, "Clues"), "a list of clues")
        return None
    if not within_clue_limit(context, len(written)):
        return None
    read = (_read_clue(context, source, (*path, "Clues", index), index + 1) for index, source in enumerate(written))
    clues = [clue for clue in read if clue is not None]
    _check_ids(context, clues)
    return clues


def _read_clue(context: Context, source: Any, path: Path, number: int) -> ListClue | None:
    problems = context.problems
    if not isinstance(source, dict):
        problems.error("shorthand-clue", path, f'Write this clue as an object with "{CLUE_ID}", "clue" and "answer".')
        return None
    public, secret = read_fields(context, source, path, _FIELDS)
    if source.get(CLUE_ID) is None:
        problems.error(
            "missing-field", path, f'Add "{CLUE_ID}": a string, such as a UUID, that this clue keeps for good.'
        )
    if source.get("clue") is None:
        problems.error("missing-field", path, 'Add "clue": the text that solvers read.')
    elif "clue" in public:
        check_not_empty(context, (*path, "clue"), public["clue"], lost_picture=has_picture(source["clue"]))
    if source.get("answer") is None:
        problems.error("missing-solution", path, 'Add "answer". The worker needs the full form, not the public one.')

    answer = secret.get("answer")
    main = secret.get(MATCH)
    if answer is not None and source.get(MATCH) is None:
        main = read_spelling(context, answer, (*path, "answer"))
    elif answer is not None and main is not None and compose(main.typed.text) != compose(answer):
        message = 'Without its escapes, this must be exactly "answer", in case and spacing too. Copy it and add them.'
        problems.error("match-differs", main.path, message)
    if "enumeration" in public:
        _check_enumeration(context, public["enumeration"], answer, (*path, "enumeration"))
    return ListClue(number, path, public, secret, Spellings(f"clue {number}", main, tuple(secret.get(ALTERNATES, ()))))


def _check_enumeration(context: Context, written: str, answer: str | None, path: Path) -> None:
    try:
        enumeration = Enumeration.parse(written)
    except BadEnumeration as error:
        context.problems.error("bad-enumeration", path, str(error))
        return
    if answer is None or reject_enumeration_that_spells(context, path, written, answer):
        return
    if re.search(r"[0-9],", written) and "," not in answer:
        message = "A comma here stands for a comma in the answer. Part the words with a space alone."
        context.problems.warn("enumeration-comma", path, message)
    if not enumeration.fits(answer):
        message = "These lengths are not those of the answer's words. Count them again."
        context.problems.warn("enumeration-disagrees", path, message)


def _check_ids(context: Context, clues: list[ListClue]) -> None:
    owners: dict[str, int] = {}
    for clue in clues:
        if CLUE_ID in clue.public and (owner := owners.setdefault(clue.public[CLUE_ID], clue.number)) != clue.number:
            context.problems.error(
                "repeated-id", (*clue.path, CLUE_ID), f"Clue {owner} has this id. Give each its own."
            )
