"""Reads an object through a schema, which is an allow-list: only what it names as public is published."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from worker.ipuz.folding import Fold
from worker.ipuz.markup import Sanitiser
from worker.ipuz.positions import Path
from worker.ipuz.problems import Problems, is_showable
from worker.ipuz.puzzle import PublicOptions
from worker.ipuz.reading import JsonObject
from worker.ipuz.secrecy import Secrets, is_secret_name


@dataclass(frozen=True)
class Context:
    """What the readers of one document share."""

    document: JsonObject
    kind: str
    # A strict kind refuses a value of the wrong type. A lenient one does without it.
    strict: bool
    fold: Fold
    options: PublicOptions
    problems: Problems
    sanitiser: Sanitiser

    def wrong_type(self, path: Path, expected: str) -> None:
        if self.strict:
            self.problems.error("wrong-type", path, f"Make this {expected}.")
        else:
            self.problems.warn("value-ignored", path, f"This value is ignored. Make it {expected}.")

    def place_of(
        self, path: Path, key: str, position: int, *, is_known: bool = False, is_near_a_field: bool = False
    ) -> tuple[Path, str]:
        """Returns the path and subject for a problem with a key. A key that may be a secret goes by its number."""
        if is_known or self._secrets.may_name(key, is_near_a_field=is_near_a_field):
            return (*path, key), "This field"
        return path, _field_number(position)

    @cached_property
    def _secrets(self) -> Secrets:
        return Secrets(self.document)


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


def _field_number(position: int) -> str:
    return f"Field number {position} of this object"


def is_extension(name: str) -> bool:
    # Some older writers end the namespace with a dot, not a colon.
    return ":" in name or "." in name


def _is_kept_extension(name: str, options: PublicOptions) -> bool:
    return name in options.keep_extensions and is_extension(name) and not is_secret_name(name)


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_secrets(inner) for name, inner in value.items() if not is_secret_name(name)}
    return [_without_secrets(item) for item in value] if isinstance(value, list) else value


def _report_unknown(context: Context, name: str, position: int, path: Path, schema: Schema) -> None:
    shown_path, subject = path, _field_number(position)
    advice = "Remove it if it is not needed."
    if context.problems.has_room_for("unknown-field") and is_showable(name):
        known, is_known = _nearest(name, schema), name.lower() in schema
        shown_path, subject = context.place_of(path, name, position, is_known=is_known, is_near_a_field=bool(known))
        if known:
            advice = f'Did you mean "{known}"?'
        elif is_extension(name) and not is_secret_name(name):
            advice = "The site can publish it by listing it in publish.keep_extensions."
    message = f"{subject} is unknown here, so it is not published. {advice}"
    context.problems.warn("unknown-field", shown_path, message, at=(*path, name))


def _nearest(name: str, schema: Schema) -> str | None:
    """Compares names without their namespaces, which would make any two extensions look alike."""
    known = {field.rpartition(":")[2].lower(): field for field in schema}
    close = difflib.get_close_matches(name.rpartition(":")[2].lower(), known, n=1, cutoff=0.8)
    return known[close[0]] if close else None
