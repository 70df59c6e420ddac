"""Reads the styles of cells, which are written inline or by name."""

import re
from collections.abc import Mapping
from typing import Any

from worker.ipuz import values
from worker.ipuz.fields import Context
from worker.ipuz.positions import Path
from worker.ipuz.reading import JsonObject

_SIDES = "TRBL"
_COLOUR = re.compile(r"#?[0-9a-zA-Z]{1,30}")
_HEX_COLOUR = re.compile(r"#?([0-9a-fA-F]{6})")


def _sides(context: Context, value: Any, path: Path) -> str | None:
    written = values.text(context, value, path)
    if written is None:
        return None
    if re.search(r"[^TRBL\s,]", written.upper()):
        context.wrong_type(path, "some of the letters T, R, B and L")
        return None
    sides = "".join(dict.fromkeys(side for side in written.upper() if side in _SIDES))
    if sides != written:
        context.problems.warn("sides-mended", path, f'This is read as "{sides}". Write the capitals alone.')
    return sides


def _colour(context: Context, value: Any, path: Path) -> Any:
    # A site may put a colour straight into CSS.
    if values.is_integer(value) or (isinstance(value, str) and _COLOUR.fullmatch(value)):
        return value
    context.wrong_type(path, "six hex digits, or a number from the palette")
    return None


def _named(context: Context, value: Any, path: Path) -> Any:
    return value if isinstance(value, bool) else values.text(context, value, path)


_style = values.object_of(
    {
        **dict.fromkeys(("shapebg", "divided", "label"), values.text),
        **dict.fromkeys(("barred", "dotted", "dashed", "lessthan", "greaterthan", "equal"), _sides),
        **dict.fromkeys(("color", "colortext", "colorborder", "colorbar"), _colour),
        **dict.fromkeys(("image", "imagebg"), values.image_url),
        "highlight": values.boolean,
        "named": _named,
        "border": values.number,
        "slice": values.list_of(values.number),
        "mark": values.object_of(dict.fromkeys(("TL", "T", "TR", "L", "C", "R", "BL", "B", "BR"), values.text)),
    }
)


class Styles:
    """Holds a document's named styles. Each is read, and so published, only once something public uses it.

    One that only the solution uses may show an answer in its name, label or image.
    """

    def __init__(self, context: Context, defaults: Mapping[str, JsonObject] | None = None) -> None:
        self._context = context
        self._defaults = defaults or {}
        self._used: dict[str, JsonObject] = {}
        written = context.document.get("styles")
        if not isinstance(written, dict | None):
            context.wrong_type(("styles",), "an object that gives each style a name")
        self._written: JsonObject = written if isinstance(written, dict) else {}

    def use(self, name: str) -> bool:
        """Marks a style as used. Returns whether there is such a style."""
        if name not in self._used and self._written.get(name) is not None:
            self._used[name] = _style(self._context, self._written[name], ("styles", name)) or {}
        return name in self._used or name in self._defaults

    def read(self, context: Context, value: Any, path: Path) -> Any:
        """Reads a `style` field."""
        if not isinstance(value, str):
            return _style(context, value, path)
        if self.use(value):
            return value
        context.problems.warn("undefined-style", path, 'No style has this name, so it is ignored. Add it to "styles".')
        return None

    def resolve(self, style: str | JsonObject | None) -> JsonObject:
        if isinstance(style, str):
            return self._used.get(style, self._defaults.get(style, {}))
        return style or {}

    def public(self) -> JsonObject:
        """Returns the `styles` field, if there is any to publish."""
        styles = {**self._defaults, **self._used}
        return {"styles": styles} if styles else {}


def hex_colour(style: JsonObject) -> str | None:
    match = _HEX_COLOUR.fullmatch(str(style.get("color")))
    return match[1] if match else None
