"""A grid's clue lists, with every clue as an object that has an id."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from worker.ipuz import values
from worker.ipuz.common import CLUE_ID, within_clue_limit
from worker.ipuz.fields import Context, Schema, Secret, read_fields
from worker.ipuz.kinds.grid.coordinates import point
from worker.ipuz.kinds.grid.directions import STEPS, direction_of, without_heading
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject
from worker.ipuz.secrecy import is_secret_name

# A list's name is repeated in the id of each of its clues, so a long one is cut.
_LONGEST_ID_PART = 64
_STANDARD_LISTS = frozenset({*STEPS, "zones", "clues"})


@dataclass(frozen=True, slots=True, repr=False)
class GridClue:
    path: Path
    # The direction as its list spells it, and as it is compared.
    heading: str
    direction: str
    position: int
    public: JsonObject
    secret: JsonObject

    @property
    def name(self) -> str:
        """Its number or else its label, if it has one."""
        names = (self.public.get("number"), *self.public.get("numbers", ())[:1], self.public.get("label"))
        return next((str(name).strip() for name in names if name not in (None, "")), "")


ClueLists = dict[str, list[GridClue]]

_link_object = values.object_of({"direction": values.text, "number": values.text_or_number})


def _link(context: Context, value: Any, path: Path) -> Any:
    return (_link_object if isinstance(value, dict) else values.text_or_number)(context, value, path)


def _links(context: Context, value: Any, path: Path) -> Any:
    return values.list_of(_link)(context, value if isinstance(value, list) else [value], path)


def _hints(context: Context, value: Any, path: Path) -> list[str]:
    hints = values.list_of(values.optional_html)(context, value if isinstance(value, list) else [value], path)
    return [hint for hint in hints if hint.strip()]


_FIELDS: Schema = {
    **dict.fromkeys((CLUE_ID, "label", "enumeration"), values.text),
    **dict.fromkeys(("number", "see"), values.text_or_number),
    **dict.fromkeys(("continued", "references"), _links),
    **dict.fromkeys(("type", "tags"), values.WITHHELD),
    "hints": Secret(_hints),
    "numbers": values.list_of(values.text_or_number),
    "clue": values.html,
    "cells": values.list_of(point),
    "location": point,
    "image": values.image_url,
    "highlight": values.boolean,
    "answer": Secret(values.answer),
    "explanation": Secret(values.html),
}


def clue_lists(context: Context, value: Any, path: Path) -> ClueLists | None:
    if not isinstance(value, dict):
        context.problems.error("wrong-type", path, 'Make this an object of clue lists, such as {"Across": […]}.')
        return None
    written: dict[str, list[Any]] = {}
    for position, (name, sources) in enumerate(value.items(), 1):
        if isinstance(sources, list) and _names_a_withheld_field(name):
            message = 'This is named like a secret field, so it is not published. If it holds clues, call it "Clues:…".'
            context.problems.warn("field-dropped", (*path, name), message)
        elif isinstance(sources, list):
            written[name] = sources
        elif sources is not None:
            _report_not_a_list(context, name, position, path)
    if not within_clue_limit(context, sum(map(len, written.values()))):
        return None
    return {name: _read_list(context, name, sources, (*path, name)) for name, sources in written.items()}


def _names_a_withheld_field(name: str) -> bool:
    """Writers make up names for their lists, so no allow-list can tell one from a field that is a level off."""
    return is_secret_name(name) or name == "annotation" or isinstance(_FIELDS.get(name), Secret)


def _report_not_a_list(context: Context, name: str, position: int, path: Path) -> None:
    shown_path, subject = path, "This field"
    if context.problems.has_room_for("wrong-type"):
        shown_path, subject = context.place_of(path, name, position, is_known=name.lower() in _STANDARD_LISTS)
    message = f"{subject} is not a list of clues. Make it one, or remove it."
    context.problems.error("wrong-type", shown_path, message, at=(*path, name))


def _read_list(context: Context, name: str, sources: list[Any], path: Path) -> list[GridClue]:
    heading = without_heading(name)[:_LONGEST_ID_PART]
    clues: list[GridClue] = []
    for index, source in enumerate(sources):
        if fields := _read_clue(context, source, (*path, index)):
            clues.append(GridClue((*path, index), heading, direction_of(heading), len(clues) + 1, *fields))
    return clues


def _read_clue(context: Context, source: Any, path: Path) -> tuple[JsonObject, JsonObject] | None:
    if isinstance(source, dict):
        return read_fields(context, source, path, _FIELDS)
    if isinstance(source, str):
        return {"clue": values.html(context, source, path)}, {}
    if not isinstance(source, list) or len(source) < 2:
        context.wrong_type(path, 'a string, [number, "text"] or an object')
        return None
    if len(source) > 2:
        context.wrong_type((*path, 2), "part of a clue object, as this form takes only a number and a text")
    number, text = source[:2]
    public = {
        "number": None if number is None else values.text_or_number(context, number, (*path, 0)),
        "clue": None if text is None else values.html(context, text, (*path, 1)),
    }
    return {name: value for name, value in public.items() if value is not None}, {}


def assign_ids(context: Context, clues: list[GridClue]) -> None:
    """The ids that the author wrote are set aside first, so that none is lost to a made one."""
    taken: set[str] = set()
    unnamed: list[GridClue] = []
    for clue in clues:
        written = clue.public.get(CLUE_ID)
        if written and written not in taken:
            taken.add(written)
            continue
        if written is not None:
            message = "This id is empty or belongs to an earlier clue, so another is made. Give each clue its own."
            context.problems.warn("id-replaced", (*clue.path, CLUE_ID), message)
        unnamed.append(clue)
    repeats: Counter[str] = Counter()
    for clue in unnamed:
        made = plain = f"{clue.heading}:{clue.name[:_LONGEST_ID_PART] or clue.position}"
        if made in taken:
            made = placed = f"{plain}#{clue.position}"
            # Only where three lists of one direction agree in number and position.
            while made in taken:
                repeats[placed] += 1
                made = f"{placed}#{repeats[placed] + 1}"
        taken.add(made)
        clue.public[CLUE_ID] = made
