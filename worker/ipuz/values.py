"""Readers for the types of value that schemas are built from."""

import re
from typing import Any

from worker.ipuz.fields import Context, Reader, Schema, Secret, read_fields
from worker.ipuz.limits import MAX_GUESS_LENGTH
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject

_WEB_URL = re.compile(r"https?://[^\s\x00-\x1f\x7f<>\"\\]+", re.IGNORECASE)
# SVG is left out, as it can hold scripts.
_INLINE_IMAGE = re.compile(r"data:image/(png|jpe?g|gif|webp|avif|bmp);base64,[A-Za-z0-9+/=\s]*", re.IGNORECASE)
_DIGITS = re.compile(r"-?[0-9]{1,9}")


def is_integer(value: Any) -> bool:
    # Python takes true and false for integers.
    return type(value) is int


def as_integer(value: Any) -> int | None:
    """Returns a whole number, or None. In ipuz, a number and its digits as a string are the same."""
    if isinstance(value, str) and _DIGITS.fullmatch(value):
        return int(value)
    return int(value) if is_integer(value) or (isinstance(value, float) and value.is_integer()) else None


def as_text(value: Any) -> str | None:
    if isinstance(value, str):
        return value
    return None if (number := as_integer(value)) is None else str(number)


def unchanged(context: Context, value: Any, path: Path) -> Any:
    return value


# For a field that stays out of the public form and is of no use to matching, or that the kind reads by itself.
WITHHELD = Secret(unchanged)


def text(context: Context, value: Any, path: Path) -> str | None:
    if isinstance(value, str) or (not context.strict and type(value) in (int, float)):
        return str(value)
    context.wrong_type(path, "a string")
    return None


def text_or_number(context: Context, value: Any, path: Path) -> str | int | None:
    if isinstance(value, str):
        return value
    if (whole := as_integer(value)) is None:
        context.wrong_type(path, "a string or a whole number")
    return whole


def number(context: Context, value: Any, path: Path) -> Any:
    if type(value) in (int, float):
        return value
    if (whole := as_integer(value)) is None:
        context.wrong_type(path, "a number")
    return whole


def boolean(context: Context, value: Any, path: Path) -> bool | None:
    if isinstance(value, bool):
        return value
    context.wrong_type(path, "true or false")
    return None


def html(context: Context, value: Any, path: Path) -> str | None:
    written = text(context, value, path)
    return None if written is None else context.sanitiser.clean(written, path)


def optional_html(context: Context, value: Any, path: Path) -> str | None:
    """Reads HTML that a puzzle can do without, so that too much of it is a warning and not an error."""
    written = text(context, value, path)
    return None if written is None else context.sanitiser.clean_if_possible(written, path)


def answer(context: Context, value: Any, path: Path) -> str | None:
    written = text(context, value, path)
    return written if written is not None and fits_a_guess(context, written, path) else None


def fits_a_guess(context: Context, written: str, path: Path) -> bool:
    if len(written) > MAX_GUESS_LENGTH:
        message = f"This is over the limit of {MAX_GUESS_LENGTH:,} characters for an answer. Shorten it."
        context.problems.error("answer-too-long", path, message)
    return len(written) <= MAX_GUESS_LENGTH


def web_url(context: Context, value: Any, path: Path) -> str | None:
    address = (text(context, value, path) or "").strip()
    if _WEB_URL.fullmatch(address):
        return address
    if address:
        message = "This address is not published. Give a full one that starts with https:// or http://."
        context.problems.warn("unsafe-url", path, message)
    return None


def image_url(context: Context, value: Any, path: Path) -> str | None:
    return value if isinstance(value, str) and is_safe_image(value) else web_url(context, value, path)


def is_safe_image(address: str) -> bool:
    return bool(_INLINE_IMAGE.fullmatch(address) or _WEB_URL.fullmatch(address))


def one_of(*choices: str) -> Reader:
    def read(context: Context, value: Any, path: Path) -> Any:
        if value in choices:
            return value
        context.wrong_type(path, " or ".join(f'"{choice}"' for choice in choices))
        return None

    return read


def list_of(read_item: Reader) -> Reader:
    def read(context: Context, value: Any, path: Path) -> list[Any] | None:
        if not isinstance(value, list):
            context.wrong_type(path, "a list")
            return None
        items = (read_item(context, item, (*path, index)) for index, item in enumerate(value) if item is not None)
        return [item for item in items if item is not None]

    return read


def object_of(schema: Schema) -> Reader:
    def read(context: Context, value: Any, path: Path) -> JsonObject | None:
        if isinstance(value, dict):
            return read_fields(context, value, path, schema).public
        context.wrong_type(path, "an object")
        return None

    return read
