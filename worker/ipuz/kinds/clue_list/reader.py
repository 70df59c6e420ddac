"""Reads the list kind: independent clues, each with its own answer. It is the site's own format, so it is strict."""

import re
from functools import partial

from worker.ipuz import values
from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.common import COMMON_FIELDS, fresh_volatile
from worker.ipuz.enumerations import show_enumeration
from worker.ipuz.fields import Context, Schema, Secret, read_fields
from worker.ipuz.folding import fold
from worker.ipuz.kinds.clue_list.clues import ListClue, clue_set, forbidden
from worker.ipuz.kinds.clue_text import check_stated_lengths, warn_of_missing_clue
from worker.ipuz.kinds.giveaways import reject_ids_that_spell, warn_of_giveaways
from worker.ipuz.kinds.kind import Kind
from worker.ipuz.kinds.spellings import index_answers
from worker.ipuz.markup import WEB_TAGS, plain_text
from worker.ipuz.misses import read_misses
from worker.ipuz.positions import Path
from worker.ipuz.preview import Preview, ShownClue
from worker.ipuz.puzzle import CLUE_ID, ValidPuzzle
from worker.ipuz.reading import JsonObject

KIND_PAIR = ["http://ipuz.org/answer#1", "https://puzzling.us/ipuz/list#1"]
_ENUMERATION_STYLE = "us.puzzling:enumerationstyle"
_REFERENCE = re.compile(r"\b(?:see|in|to|from|of|with) clue #?([0-9]{1,4})\b", re.IGNORECASE)


def _kind_pair(context: Context, value: object, path: Path) -> list[str]:
    if value != KIND_PAIR:
        general, specific = KIND_PAIR
        context.problems.error("wrong-kind-pair", path, f'Write exactly ["{general}", "{specific}"].')
    return list(KIND_PAIR)


def _checksum(context: Context, value: object, path: Path) -> None:
    context.problems.error("forbidden-field", path, "Remove the checksum: short answers can be worked out from it.")


def _dropped(context: Context, value: object, path: Path) -> None:
    message = 'A list does not use this field, and it is not published. Remove it; each clue has its own "answer".'
    context.problems.warn("field-dropped", path, message)


_FIELDS: Schema = {
    **COMMON_FIELDS,
    "kind": _kind_pair,
    "clues": Secret(clue_set),
    "misses": values.WITHHELD,
    _ENUMERATION_STYLE: values.one_of("count", "blanks"),
    "checksum": _checksum,
    **dict.fromkeys(("choices", "randomize", "requiredanswers", "enumerations", "styles"), forbidden),
    **dict.fromkeys(("solution", "saved", "guesses", "answer", "answers"), _dropped),
}


def _read(context: Context) -> ValidPuzzle | None:
    public, secret = read_fields(context, context.document, (), _FIELDS)
    if context.document.get("clues") is None:
        context.problems.error("missing-field", (), 'Add "clues": {"Clues": […]}, with at least one clue.')
    clues = secret.get("clues", [])
    index = index_answers(context, [clue.spellings for clue in clues])
    misses = read_misses(context, secret.get("misses"), index, fold)
    _check_giveaways(context, public, clues)
    _check_texts(context, clues)
    if context.problems.has_errors:
        return None

    public["clues"] = {"Clues": [clue.public for clue in clues]}
    public["volatile"] = fresh_volatile(public, secret.get("volatile", {}))
    key = AnswerKey(
        clues=tuple(clue.key() for clue in clues),
        open_clues=True,
        misses=misses,
        explanation=secret.get("explanation") or None,
    )
    return ValidPuzzle(context.kind, public, key, partial(_preview, public), tuple(clue.tracked() for clue in clues))


def _check_giveaways(context: Context, public: JsonObject, clues: list[ListClue]) -> None:
    typed = [(clue, [each.typed.text for each in clue.spellings.all]) for clue in clues]
    rejected = reject_ids_that_spell(
        context, [((*clue.path, CLUE_ID), clue.public.get(CLUE_ID, ""), texts) for clue, texts in typed]
    )
    answers = ((text, f"an answer to clue {clue.number}") for clue, texts in typed for text in texts)
    holders = (
        (clue.path, clue.public | {CLUE_ID: None} if (*clue.path, CLUE_ID) in rejected else clue.public)
        for clue in clues
    )
    warn_of_giveaways(context, answers, [((), public), *holders])


def _check_texts(context: Context, clues: list[ListClue]) -> None:
    names = {name for clue in clues for name in (str(clue.number), clue.public.get("label", "").strip(" .)#"))}
    for clue in clues:
        path, text = (*clue.path, "clue"), plain_text(clue.public.get("clue", ""))
        if "answer" in clue.secret:
            check_stated_lengths(context, path, text, clue.secret["answer"])
        references = _REFERENCE.findall(text) if "clue" in text.lower() else ()
        if missing := next((number for number in references if number not in names), None):
            warn_of_missing_clue(context, path, f"clue {missing}")


def _preview(public: JsonObject) -> Preview:
    style = public.get(_ENUMERATION_STYLE, "count")
    return Preview(
        tuple(
            ShownClue(
                id=clue[CLUE_ID],
                label=clue.get("label", str(number)),
                text=plain_text(clue["clue"]),
                enumeration=show_enumeration(clue.get("enumeration"), style),
            )
            for number, clue in enumerate(public["clues"]["Clues"], 1)
        )
    )


LIST = Kind(
    "list",
    uris=("puzzling.us/ipuz/list",),
    companions=("ipuz.org/answer",),
    read=_read,
    versions=("http://ipuz.org/v2",),
    strict=True,
    fold=fold,
    tags=WEB_TAGS,
)
