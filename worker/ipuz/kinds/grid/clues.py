"""Reads a grid's clue lists, and makes every clue an object that has an id."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from worker.ipuz import values
from worker.ipuz.common import within_clue_limit
from worker.ipuz.fields import Context, Reader, Schema, Secret, read_fields
from worker.ipuz.kinds.grid.coordinates import point
from worker.ipuz.kinds.grid.directions import STEPS, direction_of, without_heading
from worker.ipuz.kinds.grid.withheld_lists import is_named_like_a_field
from worker.ipuz.positions import Path
from worker.ipuz.problems import pointer
from worker.ipuz.puzzle import CLUE_ID, IdSource, TrackedClue
from worker.ipuz.reading import JsonObject
from worker.ipuz.tags import TakenPicture, has_picture, take_picture, without_markup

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
    # What stands for the clue in an id that the worker makes.
    id_name: str
    public: JsonObject
    secret: JsonObject
    # The picture that was moved from its text to `image`.
    picture: TakenPicture | None = None
    # Whether the author gave it a picture, whether or not that can be published.
    had_picture: bool = False

    @property
    def name(self) -> str:
        return _name_of(self.public)

    @property
    def numbers(self) -> list[str]:
        """The numbers of its entries, without any letter for a direction: 1 and 5 for `1/5d`."""
        written = ",".join(map(str, self.public.get("numbers") or [self.name]))
        return re.findall(r"[0-9]+", written)

    @property
    def answer(self) -> str:
        """The answer that the author wrote for the clue, if any."""
        return str(self.secret.get("answer", "")).strip()


def _name_of(public: JsonObject) -> str:
    """Returns a clue's number or else its label, or "" if it has neither."""
    names = (public.get("number"), *public.get("numbers", ())[:1], public.get("label"))
    return next((str(name).strip() for name in names if name not in (None, "")), "")


ClueLists = dict[str, list[GridClue]]

_link_object = values.object_of({"direction": values.text, "number": values.text_or_number})


def _link(context: Context, value: Any, path: Path) -> Any:
    return (_link_object if isinstance(value, dict) else values.text_or_number)(context, value, path)


def _links(context: Context, value: Any, path: Path) -> Any:
    return values.list_of(_link)(context, value if isinstance(value, list) else [value], path)


def _number(context: Context, value: Any, path: Path) -> Any:
    read = values.list_of(values.text_or_number) if isinstance(value, list) else values.text_or_number
    return read(context, value, path)


def _answer(context: Context, value: Any, path: Path) -> str | None:
    plain = without_markup(context.sanitiser.visible(value, path)) if isinstance(value, str) else value
    return values.answer(context, plain, path)


def _hints(context: Context, value: Any, path: Path) -> list[str]:
    hints = values.list_of(values.optional_html)(context, value if isinstance(value, list) else [value], path)
    return [hint for hint in hints if hint.strip()]


_FIELDS: Schema = {
    **dict.fromkeys((CLUE_ID, "label", "enumeration"), values.text),
    "number": _number,
    "see": values.text_or_number,
    **dict.fromkeys(("continued", "references"), _links),
    **dict.fromkeys(("type", "tags"), values.WITHHELD),
    "hints": Secret(_hints),
    "numbers": values.list_of(values.text_or_number),
    "clue": values.html,
    "cells": values.list_of(point),
    "location": point,
    "image": values.image_url,
    "highlight": values.boolean,
    "answer": Secret(_answer),
    "explanation": Secret(values.html),
}


def clue_lists(context: Context, value: Any, path: Path) -> ClueLists | None:
    if not isinstance(value, dict):
        context.problems.error("wrong-type", path, 'Make this an object of clue lists, such as {"Across": […]}.')
        return None
    written: dict[str, list[Any]] = {}
    for position, (name, sources) in enumerate(value.items(), 1):
        if isinstance(sources, list) and is_named_like_a_field(name):
            warn_of_withheld_list(context, (*path, name))
        elif isinstance(sources, list):
            written[name] = sources
        elif sources is not None:
            _report_not_a_list(context, name, position, path)
    if not within_clue_limit(context, sum(map(len, written.values()))):
        return None
    return {name: _read_list(context, name, sources, (*path, name)) for name, sources in written.items()}


def warn_of_withheld_list(context: Context, path: Path) -> None:
    message = 'This is named like a secret, so it is not published. If it holds clues, call it "Clues:…".'
    context.problems.warn("field-dropped", path, message)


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
        if (written := _as_object(context, source, (*path, index))) is None:
            continue
        schema = _FIELDS if written is source else _short_form_fields(source)
        picture, text, image = None, written.get("clue"), written.get("image")
        if has_picture(text) and image is None:
            # First, or a hidden picture would be shown.
            text = context.sanitiser.visible(str(text), (*path, index))
            picture = take_picture(text, values.is_safe_image)
            moved = {"clue": picture.html(with_alt=True), "image": picture.address} if picture else {"clue": text}
            written = written | moved
        public, secret = read_fields(context, written, (*path, index), schema)
        linked = public.pop("number") if isinstance(public.get("number"), list) else None
        # A list in `number` has no part in the id, because solvers' progress is recorded under ids made without it.
        id_name = _name_of(public)
        if linked:
            public.setdefault("numbers", linked)
        place = ((*path, index), heading, direction_of(heading), len(clues) + 1)
        clues.append(GridClue(*place, id_name, public, secret, picture, bool(image) or has_picture(text)))
    return clues


def _as_object(context: Context, source: Any, path: Path) -> JsonObject | None:
    """Writes out the short forms of a clue: its text alone, or a number and a text."""
    if isinstance(source, dict):
        return source
    if isinstance(source, str):
        return {"clue": source}
    if not isinstance(source, list) or len(source) < 2:
        context.wrong_type(path, 'a string, [number, "text"] or an object')
        return None
    if len(source) > 2:
        context.wrong_type((*path, 2), "part of a clue object, as this form takes only a number and a text")
    return {"number": source[0], "clue": source[1]}


def _short_form_fields(source: str | list[Any]) -> Schema:
    """Returns readers that report a problem where the short form has the value, and not under a field's name."""

    def at(place: Path, read: Reader) -> Reader:
        return lambda context, value, path: read(context, value, (*path[:-1], *place))

    text_place = () if isinstance(source, str) else (1,)
    return {"number": at((0,), _number), "clue": at(text_place, values.html), "image": values.image_url}


def assign_ids(context: Context, clues: list[GridClue]) -> dict[str, TrackedClue]:
    """Gives every clue an id. Those that the author wrote are reserved first, so that no made id takes one."""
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
    written_ids = frozenset(taken)
    repeats: Counter[str] = Counter()
    for clue in unnamed:
        made = plain = f"{clue.heading}:{clue.id_name[:_LONGEST_ID_PART] or clue.position}"
        if made in taken:
            made = placed = f"{plain}#{clue.position}"
            # Only where three lists of one direction agree in number and position.
            while made in taken:
                repeats[placed] += 1
                made = f"{placed}#{repeats[placed] + 1}"
        taken.add(made)
        clue.public[CLUE_ID] = made
    paths = {clue.public[CLUE_ID]: pointer(clue.path) for clue in clues}
    return {
        clue_id: TrackedClue(clue_id, path, IdSource.AUTHOR if clue_id in written_ids else IdSource.WORKER)
        for clue_id, path in paths.items()
    }
