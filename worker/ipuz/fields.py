"""The allow-list. An object is read through a schema, and only what the schema names as public can get out."""

import difflib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from worker.ipuz.folding import fold
from worker.ipuz.markup import Sanitiser
from worker.ipuz.problems import Path, Problems, is_showable
from worker.ipuz.puzzle import PublicOptions
from worker.ipuz.reading import JsonObject

# No setting makes one of these public, wherever it stands.
_SECRET_NAMES = frozenset(
    {"answer", "answers", "checksum", "guesses", "misses", "saved", "solution"}
    | {"us.puzzling:alternates", "us.puzzling:match", "org.libipuz:quote", "org.libipuz:source"}
)
_LIKE_A_FIELD_NAME = re.compile(r"[a-z_$][a-zA-Z0-9_.:-]*")


@dataclass(frozen=True)
class Context:
    """What the readers of one document share."""

    document: JsonObject
    kind: str
    # A strict kind refuses a value of the wrong type. A lenient one does without it.
    strict: bool
    options: PublicOptions
    problems: Problems
    sanitiser: Sanitiser

    def wrong_type(self, path: Path, expected: str) -> None:
        if self.strict:
            self.problems.error("wrong-type", path, f"Make this {expected}.")
        else:
            self.problems.warn("value-ignored", path, f"This value is ignored. Make it {expected}.")

    def may_name(self, key: str) -> bool:
        """Whether a problem may show an unknown key, which could be an answer or a miss in the wrong place."""
        return is_showable(key) and bool(_LIKE_A_FIELD_NAME.fullmatch(key)) and fold(key) not in self._secrets

    @cached_property
    def _secrets(self) -> set[str]:
        return set(map(fold, _secret_texts(self.document, is_secret=False)))


# Takes a value that is not null. Returns its clean form, or None after reporting why there is none.
Reader = Callable[[Context, Any, Path], Any]


@dataclass(frozen=True, slots=True)
class Secret:
    """Marks a field of a schema that is read but not published."""

    read: Reader


Schema = Mapping[str, Reader | Secret]


class Fields(NamedTuple):
    public: JsonObject
    secret: JsonObject


def read_fields(context: Context, source: JsonObject, path: Path, schema: Schema) -> Fields:
    fields = Fields({}, {})
    for position, (name, value) in enumerate(source.items(), 1):
        if value is None:
            continue
        reader = schema.get(name)
        if reader is None:
            if _is_kept_extension(name, context.options):
                fields.public[name] = _without_secrets(value)
            else:
                _report_unknown(context, name, position, path, schema)
        elif isinstance(reader, Secret):
            if (clean := reader.read(context, value, (*path, name))) is not None:
                fields.secret[name] = clean
                if name == "explanation" and context.options.keep_explanations:
                    fields.public[name] = clean
        elif (clean := reader(context, value, (*path, name))) is not None:
            fields.public[name] = clean
    return fields


def is_extension(name: str) -> bool:
    # Some older writers end the namespace with a dot, not a colon.
    return ":" in name or "." in name


def _is_kept_extension(name: str, options: PublicOptions) -> bool:
    return name in options.keep_extensions and is_extension(name) and name not in _SECRET_NAMES


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_secrets(inner) for name, inner in value.items() if name not in _SECRET_NAMES}
    return [_without_secrets(item) for item in value] if isinstance(value, list) else value


def _secret_texts(value: Any, *, is_secret: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            if is_secret:
                yield name
            yield from _secret_texts(inner, is_secret=is_secret or name in _SECRET_NAMES)
    elif isinstance(value, list):
        for item in value:
            yield from _secret_texts(item, is_secret=is_secret)
    elif is_secret and isinstance(value, str):
        yield value


def _report_unknown(context: Context, name: str, position: int, path: Path, schema: Schema) -> None:
    subject = f"Field number {position} of this object"
    advice = "Remove it if it is not needed."
    if context.problems.has_room_for("unknown-field") and is_showable(name):
        if name.lower() in schema or context.may_name(name):
            subject, path = "This field", (*path, name)
        if known := _nearest(name, schema):
            advice = f'Did you mean "{known}"?'
        elif is_extension(name) and name not in _SECRET_NAMES:
            advice = "The site can publish it by listing it in publish.keep_extensions."
    context.problems.warn("unknown-field", path, f"{subject} is unknown here, so it is not published. {advice}")


def _nearest(name: str, schema: Schema) -> str | None:
    """Compares names without their namespaces, which would make any two extensions look alike."""
    known = {field.rpartition(":")[2].lower(): field for field in schema}
    close = difflib.get_close_matches(name.rpartition(":")[2].lower(), known, n=1, cutoff=0.8)
    return known[close[0]] if close else None
