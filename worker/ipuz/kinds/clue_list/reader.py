"""Reads the list kind: independent clues, each with its own answer. It is the site's own format, so it is strict."""

from functools import partial

from worker.ipuz import values
from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.common import CLUE_ID, COMMON_FIELDS, fresh_volatile
from worker.ipuz.enumerations import show_enumeration
from worker.ipuz.fields import Context, Schema, Secret, read_fields
from worker.ipuz.kinds.clue_list.clues import clue_set, forbidden
from worker.ipuz.kinds.giveaways import warn_of_giveaways
from worker.ipuz.kinds.kind import Kind
from worker.ipuz.kinds.spellings import index_answers
from worker.ipuz.markup import WEB_TAGS, plain_text
from worker.ipuz.misses import read_misses
from worker.ipuz.positions import Path
from worker.ipuz.preview import Preview, ShownClue
from worker.ipuz.puzzle import ValidPuzzle
from worker.ipuz.reading import JsonObject

KIND_PAIR = ["http://ipuz.org/answer#1", "https://puzzling.us/ipuz/list#1"]
_ENUMERATION_STYLE = "us.puzzling:enumerationstyle"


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
    misses = read_misses(context, secret.get("misses"), index_answers(context, [clue.spellings for clue in clues]))
    answers = ((each.typed.text, f"an answer to clue {clue.number}") for clue in clues for each in clue.spellings.all)
    warn_of_giveaways(context, answers, [((), public), *((clue.path, clue.public) for clue in clues)])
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
    tags=WEB_TAGS,
)
