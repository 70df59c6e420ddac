"""Finds the tags in HTML that an author wrote, before it is sanitised. Nothing here makes HTML safe."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

# Tags that a browser shows apart from the text around them.
BLOCK_TAGS = frozenset(
    {"p", "div", "br", "hr", "pre", "blockquote", "center", "address", "h1", "h2", "h3", "h4", "h5", "h6"}
    | {"ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "thead", "tbody", "tfoot", "tr"}
    | {"article", "aside", "details", "summary", "figure", "figcaption", "header", "footer", "main", "nav", "section"}
)
CELL_TAGS = frozenset({"td", "th"})
PICTURE_TAGS = frozenset({"img", "picture", "svg"})
_TEXT_TAGS = frozenset({"b", "strong", "i", "em", "u", "s", "sup", "sub", "big", "small", "span", "font", "code", "a"})

# A quote counts only after an equals sign, and any other ends that try, which keeps the search linear.
MARKUP = re.compile(
    r"""
      (?P<comment> <!--.*?(?:-->|\Z) | <[!?][^<>]*+> )
    | </?(?P<name>[a-zA-Z][^\s/<>]*+)
      (?P<attributes> (?: =\s*+"[^"]*+" | =\s*+'[^']*+' | [^<>"'] )*+ (?=>) | [^<>]*+ ) >
    | <
    """,
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_ENTITY = re.compile(r"&#?\w{1,32};")


def name_of(markup: re.Match[str]) -> str:
    """Returns the name of a tag that `MARKUP` found. A comment or a bare < has none."""
    return (markup["name"] or "").lower()


def attributes_of(markup: re.Match[str]) -> dict[str, str]:
    found = _ATTRIBUTE.findall(markup["attributes"] or "")
    return {name.lower(): _decoded("".join(value)) for name, *value in reversed(found)}


def has_markup(text: str) -> bool:
    """Tells whether a text has an entity or a tag that HTML defines, which the <T> of `List<T>` is not."""
    names = set(map(name_of, MARKUP.finditer(text)))
    return not names.isdisjoint(_TEXT_TAGS | BLOCK_TAGS | PICTURE_TAGS) or _decoded(text) != text


def has_picture(written: object) -> bool:
    if not isinstance(written, str) or "<" not in written:
        return False
    return not PICTURE_TAGS.isdisjoint(map(name_of, MARKUP.finditer(written)))


def without_markup(text: str) -> str:
    """Returns the text of a field that should be plain, but that some tools write as HTML."""

    def replace(markup: re.Match[str]) -> str:
        if markup[0] == "<":
            return "<"
        return " " if name_of(markup) in BLOCK_TAGS | CELL_TAGS else ""

    plain = _decoded(MARKUP.sub(replace, text))
    return text if plain == text else " ".join(plain.split())


class TakenPicture(NamedTuple):
    address: str
    alt: str
    # The HTML on each side of it.
    before: str
    after: str

    def html(self, *, with_alt: bool) -> str:
        alt = html.escape(self.alt, quote=False) if with_alt else ""
        return " ".join(filter(None, (self.before.strip(), alt.strip(), self.after.strip())))


def take_picture(text: str, is_safe: Callable[[str], bool]) -> TakenPicture | None:
    """Finds the first safe picture."""
    for markup in MARKUP.finditer(text):
        if name_of(markup) == "img":
            attributes = attributes_of(markup)
            if is_safe(address := attributes.get("src", "").strip()):
                return TakenPicture(address, attributes.get("alt", ""), text[: markup.start()], text[markup.end() :])
    return None


def _decoded(text: str) -> str:
    # html.unescape alone also reads entities without a semicolon, such as the &not of "this&nothing".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
