"""Removes the elements that a browser would hide. Sanitising keeps an element's text, and would so uncover it."""

import re

from worker.ipuz.tags import MARKUP, attributes_of, name_of

# A browser shows what these hold only in a tooltip, on request, or if it lacks a feature.
_HIDING_TAGS = frozenset(
    {"template", "noscript", "noembed", "noframes", "title", "desc", "metadata", "datalist", "rp", "spoiler"}
    | {"iframe", "video", "audio", "canvas"}
)
_HIDING_CLASS = re.compile(r"(?!overflow)(?:\w+-)*(?:spoilers?|hidden|invisible)(?:-text)?|hide|sr-only|d-none")
_HIDING_STYLES = {
    "display": re.compile("none"),
    "visibility": re.compile("hidden|collapse"),
    "content-visibility": re.compile("hidden"),
    "color": re.compile(r"transparent|rgba\(.*,0\)"),
    **dict.fromkeys(("opacity", "font-size"), re.compile(r"[0.]+[a-z%]*")),
    **dict.fromkeys(("left", "top", "text-indent"), re.compile(r"-[0-9]{3,}[a-z%]*")),
}
_COLOURS = {"#fff": "white", "#ffffff": "white", "rgb(255,255,255)": "white", "#000": "black", "#000000": "black"}
_VOID_TAGS = frozenset({"img", "br", "hr", "input", "wbr", "source", "embed", "meta", "link", "col", "area", "track"})
# The next of its kind ends one of these, and so does the end of the list or table that it is in.
_ITEMS = frozenset({"p", "li", "dt", "dd", "tr", "td", "th"})
_CONTAINERS = frozenset({"ul", "ol", "dl", "table"})
_STYLE_SHEET = re.compile(r"<style\b[^<>]*+>([^<]*+)", re.IGNORECASE)


def without_hidden(text: str) -> str:
    """Returns HTML without its hidden elements. One that is never closed takes the rest of the text with it."""
    if "<" not in text:
        return text
    tags = [markup for markup in MARKUP.finditer(text) if name_of(markup)]
    # White text is hidden on the usual white page, but not on a background of the author's own.
    selectors, page = _hiding_selectors(text), "" if re.search("background|bgcolor", text, re.IGNORECASE) else "white"
    kept, offset, index = [], 0, 0
    while index < len(tags):
        tag = tags[index]
        if _closes(tag) or not _hides(tag, selectors, page):
            index += 1
            continue
        kept.append(text[offset : tag.start()])
        after, offset = _end_of(tags, index, len(text))
        if name_of(tag) == "details":
            kept.append(_summary(text, tags[index + 1 : after], selectors, page))
        index = after
    return "".join(kept) + text[offset:]


def _summary(text: str, inner: list[re.Match[str]], selectors: set[str], page: str) -> str:
    """Returns the summary that a closed `details` shows, up to anything that is hidden in turn."""
    if not inner or name_of(inner[0]) != "summary":
        return ""
    ends = (tag for tag in inner if (name_of(tag) == "summary" if _closes(tag) else _hides(tag, selectors, page)))
    return f"{text[inner[0].start() : next(ends, inner[0]).start()]}</summary>"


def _closes(tag: re.Match[str]) -> bool:
    return tag[0].startswith("</")


def _hides(tag: re.Match[str], selectors: set[str], page: str) -> bool:
    name, attributes = name_of(tag), attributes_of(tag)
    classes = attributes.get("class", "").lower().split()
    names = [name, "#" + attributes.get("id", "").lower(), *("." + each for each in classes)]
    return (
        name in _HIDING_TAGS
        or (name == "object" and "data" in attributes)
        or (name in ("details", "dialog") and "open" not in attributes)
        or not attributes.keys().isdisjoint(("hidden", "popover", "data-spoiler", "data-mx-spoiler"))
        or any(map(_HIDING_CLASS.fullmatch, classes))
        or not selectors.isdisjoint(names)
        or _style_hides(f"color:{attributes.get('color', '')};{attributes.get('style', '')}", page)
    )


def _style_hides(css: str, page: str) -> bool:
    declarations = "".join(css.lower().replace("!important", "").split()).split(";")
    style = {name: _COLOURS.get(value, value) for name, _, value in (each.partition(":") for each in declarations)}
    if style.get("color") and style["color"] == (style.get("background-color") or style.get("background") or page):
        return True
    if style.get("overflow") == "hidden" and {"0", "0px"} & set(map(style.get, ("height", "max-height", "width"))):
        return True
    return any(hiding.fullmatch(style.get(name, "")) for name, hiding in _HIDING_STYLES.items())


def _hiding_selectors(text: str) -> set[str]:
    """Returns the last class, id or tag of each selector that the text's own style sheets hide."""
    rules = (rule.rpartition("{") for sheet in _STYLE_SHEET.findall(text) for rule in sheet.split("}"))
    selectors = (each for written, _, css in rules if _style_hides(css, "") for each in written.lower().split(","))
    return {parts[-1] for each in selectors if (parts := re.findall(r"[.#]?[\w-]+", each))}


def _end_of(tags: list[re.Match[str]], start: int, length: int) -> tuple[int, int]:
    """Returns the index of the first tag after an element, and the offset at which the element ends."""
    name = name_of(tags[start])
    if name in _VOID_TAGS:
        return start + 1, tags[start].end()
    depth = 0
    for index in range(start + 1, len(tags)):
        tag = tags[index]
        other = name_of(tag)
        if not depth and other == name and _closes(tag):
            return index + 1, tag.end()
        if not depth and name in _ITEMS and (other == name or (other in _CONTAINERS and _closes(tag))):
            return index, tag.start()
        if other in _CONTAINERS if name in _ITEMS else other == name:
            depth += -1 if _closes(tag) else 1
    return len(tags), length
