"""Makes the text of an imported puzzle, from its source and from the file that it is to replace."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from worker.importing import across_lite, delimited, workbook
from worker.importing.clue_list import read_clues
from worker.importing.formats import CannotImport
from worker.importing.ids import digest, with_ids
from worker.importing.text import as_html
from worker.ipuz import CLUE_ID
from worker.ipuz.kinds.clue_list.reader import KIND_PAIR
from worker.ipuz.positions import JsonText
from worker.ipuz.problems import Problems
from worker.ipuz.reading import TOO_LARGE, JsonObject, is_too_large, read_document

_WRITTEN_BY = "Written by puzzling-worker import, which needs this note to update the file. "
_FIRST_FIELDS = ("version", "kind", "title", "author", "intro")


class Options(NamedTuple):
    # The title, author and intro that were given, as plain text.
    texts: Mapping[str, str]
    # None keeps the choice of the last import.
    enumerations: bool | None
    encoding: str | None


@dataclass(frozen=True, slots=True, repr=False)
class Imported:
    text: str
    # The number of each clue's row, for a list.
    rows: list[int]
    notes: list[str]
    # Why the earlier file may not be replaced without asking, as the rest of a sentence that starts with its name.
    risk: str | None


class _Annotation(BaseModel):
    """What an import leaves for the next one. It is kept in the field `annotation`, which is never published."""

    suffix: str
    # The fields that came from the source, and their digest. Any other field is the author's own, and stays.
    fields: list[str]
    digest: str
    enumerations: bool
    removed: dict[str, str]


def convert(data: bytes, suffix: str, options: Options, earlier_text: str | None) -> Imported:
    earlier = read_document(JsonText(earlier_text or ""), Problems()) or {}
    last = _annotation_of(earlier)
    enumerations = (last is None or last.enumerations) if options.enumerations is None else options.enumerations
    notes: list[str] = []
    rows: list[int] = []
    removed: dict[str, str] = {}
    if suffix == ".puz":
        made = across_lite.read_crossword(data, options.encoding)
    else:
        is_workbook = suffix == ".xlsx"
        table = workbook.read_rows(data, notes.append) if is_workbook else delimited.read_rows(data, options.encoding)
        by_row = read_clues(table, notes.append, enumerations=enumerations)
        clues, removed = with_ids(list(by_row.values()), _clues_of(earlier), last.removed if last else {})
        made, rows = {"kind": KIND_PAIR, "volatile": {"us.puzzling": ""}, "clues": {"Clues": clues}}, list(by_row)
    made["version"] = "http://ipuz.org/v2"

    own = {name: as_html(text) for name, text in options.texts.items()}
    if last and earlier.get("kind") == made["kind"]:
        kept = {name: value for name, value in earlier.items() if name not in {*last.fields, *own, "annotation"}}
        if kept:
            notes.append(f"these fields are kept from the earlier file: {', '.join(kept)}")
        own |= kept
    fields = sorted(made.keys() - own.keys())
    annotation = _Annotation(
        suffix=suffix, fields=fields, digest=_digest_of(made, fields), enumerations=enumerations, removed=removed
    )
    document = made | own | {"annotation": _WRITTEN_BY + json.dumps(annotation.model_dump())}
    return Imported(_dumps(document), rows, notes, None if earlier_text is None else _risk(earlier, last, suffix))


def _annotation_of(document: JsonObject) -> _Annotation | None:
    with suppress(ValidationError):
        return _Annotation.model_validate_json(str(document.get("annotation")).removeprefix(_WRITTEN_BY))
    return None


def _clues_of(document: JsonObject) -> list[JsonObject]:
    """Returns a list's clues, whoever wrote it and whatever errors it has."""
    match document:
        case {"clues": {"Clues": list(clues)}}:
            objects = (clue for clue in clues if isinstance(clue, dict))
            return [c for c in objects if all(isinstance(c.get(name), str) for name in (CLUE_ID, "clue", "answer"))]
    return []


def _risk(earlier: JsonObject, last: _Annotation | None, suffix: str) -> str | None:
    if not earlier:
        return "is not readable as ipuz. It would be overwritten, and any clue ids in it would be lost."
    if last is None:
        return "was not written by import, and would be overwritten."
    if last.digest != _digest_of(earlier, last.fields):
        return "has been edited since it was imported, and those edits would be lost."
    if last.suffix != suffix:
        return f"was imported from a {last.suffix} file, and would be overwritten from a {suffix} file."
    return None


def _digest_of(document: JsonObject, fields: list[str]) -> str:
    return digest([document.get(name) for name in fields])


def _dumps(document: JsonObject) -> str:
    ordered = {name: document[name] for name in _FIRST_FIELDS if name in document} | document
    text = json.dumps(ordered, indent=2, ensure_ascii=False) + "\n"
    if is_too_large(text):
        raise CannotImport(TOO_LARGE)
    return text
