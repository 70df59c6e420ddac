"""Reads the fields that every kind has."""

from collections.abc import Iterator
from typing import Any

from worker.ipuz import values
from worker.ipuz.fields import Context, Schema, Secret, is_extension
from worker.ipuz.limits import MAX_CLUES
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject

_NAMESPACE = "us.puzzling"


def _volatile(context: Context, value: Any, path: Path) -> JsonObject | None:
    if isinstance(value, dict) and all(isinstance(rule, str | None) for rule in value.values()):
        return value
    context.wrong_type(path, 'an object of strings, such as {"us.puzzling": ""}')
    return None


COMMON_FIELDS: Schema = {
    # Both are checked before a kind's reader runs.
    "version": values.unchanged,
    "kind": values.unchanged,
    **dict.fromkeys(("title", "intro", "notes", "difficulty"), values.html),
    **dict.fromkeys(("author", "editor", "publisher", "publication"), values.html),
    **dict.fromkeys(("copyright", "uniqueid", "origin", "date", "charset"), values.text),
    "url": values.web_url,
    "org.libipuz:license": values.text,
    "org.libipuz:locale": values.text,
    "org.libipuz:charset": values.list_of(values.text),
    "volatile": Secret(_volatile),
    "annotation": Secret(values.text),
    "explanation": Secret(values.html),
}


def fresh_volatile(public: JsonObject, written: JsonObject) -> JsonObject:
    """Writes `volatile` anew for the extensions that are public. The author's own may name withheld fields."""
    rules = {_NAMESPACE: ""}
    names = [name for name in written if name != _NAMESPACE and written[name] in ("", "*")]
    if names:
        extensions = set(filter(is_extension, _keys_in(public)))
        known = extensions | {name.partition(":")[0] for name in extensions}
        rules |= {name: written[name] for name in names if name in known}
    return rules


def _keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keys_in(item)


def within_clue_limit(context: Context, count: int, path: Path = ("clues",)) -> bool:
    if count > MAX_CLUES:
        message = f"There are {count:,} clues, over the limit of {MAX_CLUES:,}. Split the puzzle."
        context.problems.error("too-many-clues", path, message)
    return count <= MAX_CLUES
