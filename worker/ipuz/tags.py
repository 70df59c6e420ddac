"""Finds the tags in HTML that an author wrote, before it is sanitised. Nothing here makes HTML safe."""

import html
import re
from collections.abc import Callable

# Tags that a browser shows apart from the text around them.
BLOCK_TAGS = frozenset(
    {"p", "div", "br", "hr", "pre", "blockquote", "center", "address", "h1", "h2", "h3", "h4", "h5", "h6"}
    | {"ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "thead", "tbody", "tfoot", "tr"}
    | {"article", "aside", "details", "summary", "figure", "figcaption", "header", "footer", "main", "nav", "section"}
)
CELL_TAGS = frozenset({"td", "th"})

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


def without_markup(text: str) -> str:
    """Returns the text of a field that should be plain, but that some tools write as HTML."""

    def replace(markup: re.Match[str]) -> str:
        if markup[0] == "<":
            return "<"
        return " " if name_of(markup) in BLOCK_TAGS | CELL_TAGS else ""

    plain = _decoded(MARKUP.sub(replace, text))
    return text if plain == text else " ".join(plain.split())


def take_picture(text: str, is_safe: Callable[[str], bool]) -> tuple[str, str | None]:
    """Replaces the first safe picture with its alt text. Returns the new HTML, and the picture's address if any."""
    for markup in MARKUP.finditer(text):
        if name_of(markup) == "img":
            attributes = attributes_of(markup)
            if is_safe(address := attributes.get("src", "").strip()):
                alt = html.escape(attributes.get("alt", ""), quote=False)
                pieces = (text[: markup.start()].strip(), alt.strip(), text[markup.end() :].strip())
                return " ".join(filter(None, pieces)), address
    return text, None


def _decoded(text: str) -> str:
    # html.unescape alone also reads entities without a semicolon, such as the &not of "this&nothing".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
