"""Removes the elements that a browser would hide. Sanitising keeps an element's text, and would so uncover it."""

import re

from worker.ipuz.tags import MARKUP, attributes_of, name_of

# A browser shows what these hold only in a tooltip, on request, or if it lacks a feature.
_HIDING_TAGS = frozenset(
    {"template", "noscript", "noembed", "noframes", "title", "desc", "metadata", "datalist", "rp"}
    | {"iframe", "video", "audio", "canvas"}
)
_HIDING_CLASS = re.compile(
    r"(?!overflow)(?:\w+-)*(?:hidden|invisible)(?:-text)?|hide|sr-only|screen-reader-text|d-none"
)
_HIDING_STYLES = {
    "display": re.compile("none"),
    "visibility": re.compile("hidden|collapse"),
    "content-visibility": re.compile("hidden"),
    "opacity": re.compile(r"[0.]+%?"),
    "font-size": re.compile(r"[0.]+[a-z%]*|[01](\.\d+)?p[xt]"),
    "filter": re.compile(r".*blur\([1-9].*"),
    "transform": re.compile(r".*scale[xy]?\(0[,)].*"),
    "clip": re.compile(r"rect\(([01](px)?,?){4}\)"),
    **dict.fromkeys(("left", "top", "margin-left", "text-indent"), re.compile(r"-[0-9]{3,}[a-z%]*")),
}
_WHITE, _BLACK, _CLEAR = "ffffff", "000000", "transparent"
_RGB = re.compile(r"rgba?\((\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})(?:[,/ ]+([\d.]+)%?)?\)")
_HEX = re.compile(r"#?((?:[0-9a-f]{3}){1,2}|(?:[0-9a-f]{4}){1,2})")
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
    selectors, by_colour = _hiding_selectors(text), _hidden_by_colour(tags)
    hiding = {tag.start() for tag in tags if not _closes(tag) and _hides(tag, selectors)} | by_colour
    kept, offset, index = [], 0, 0
    while index < len(tags):
        tag = tags[index]
        if tag.start() not in hiding:
            index += 1
            continue
        kept.append(text[offset : tag.start()])
        after, offset = _end_of(tags, index, len(text))
        if name_of(tag) == "details":
            kept.append(_summary(text, tags[index + 1 : after], hiding))
        index = after
    return "".join(kept) + text[offset:]


def _summary(text: str, inner: list[re.Match[str]], hiding: set[int]) -> str:
    """Returns the summary that a closed `details` shows, up to anything that is hidden in turn."""
    if not inner or name_of(inner[0]) != "summary":
        return ""
    ends = (tag for tag in inner if (name_of(tag) == "summary" if _closes(tag) else tag.start() in hiding))
    return f"{text[inner[0].start() : next(ends, inner[0]).start()]}</summary>"


def _closes(tag: re.Match[str]) -> bool:
    return tag[0].startswith("</")


def _hides(tag: re.Match[str], selectors: set[str]) -> bool:
    name, attributes = name_of(tag), attributes_of(tag)
    classes = attributes.get("class", "").lower().split()
    names = [name, "#" + attributes.get("id", "").lower(), *("." + each for each in classes)]
    return (
        name in _HIDING_TAGS
        or (name == "object" and "data" in attributes)
        or (name in ("details", "dialog") and "open" not in attributes)
        or not attributes.keys().isdisjoint(("hidden", "popover"))
        or any("spoiler" in each for each in (name, *classes, *attributes))
        or any(map(_HIDING_CLASS.fullmatch, classes))
        or not selectors.isdisjoint(names)
        or _style_hides(_declarations(attributes.get("style", "")))
    )


def _declarations(css: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in css.lower().replace("!important", "").split(";"))
    return {name.strip(): " ".join(value.split()) for name, _, value in pairs}


def _style_hides(style: dict[str, str]) -> bool:
    ink, paper = _colours(style)
    if ink and ink in (paper, _CLEAR):
        return True
    if style.get("overflow") == "hidden" and {"0", "0px"} & set(map(style.get, ("height", "max-height", "width"))):
        return True
    return any(hiding.fullmatch(style.get(name, "").replace(" ", "")) for name, hiding in _HIDING_STYLES.items())


def _colours(style: dict[str, str]) -> tuple[str, str]:
    """Returns the colours that a style gives to text and to its background. Each is empty if it gives none."""
    paper = _colour(style.get("background-color") or style.get("background", ""))
    return _colour(style.get("color", "")), "" if paper in (_CLEAR, "none") else paper


def _colour(written: str) -> str:
    """Returns one spelling for each colour that is given in figures, and for black and white."""
    if rgb := _RGB.fullmatch(written):
        is_clear = rgb[4] and not rgb[4].strip("0.")
        return _CLEAR if is_clear else "".join(f"{int(part):02x}" for part in rgb.groups()[:3])
    if found := _HEX.fullmatch(written):
        digits = found[1] if len(found[1]) > 4 else "".join(digit * 2 for digit in found[1])
        return _CLEAR if digits[6:] == "00" else digits[:6]
    return {"white": _WHITE, "black": _BLACK, "inherit": "", "initial": ""}.get(written, written)


def _hidden_by_colour(tags: list[re.Match[str]]) -> set[int]:
    """Returns the offsets of the tags whose text has the colour of its background, on a page of black on white."""
    declared = []
    for attributes in map(attributes_of, tags):
        css = f"color:{attributes.get('color', '')};background:{attributes.get('bgcolor', '')};"
        declared.append(_colours(_declarations(css + attributes.get("style", ""))))
    # A tag that follows may give the text another colour or background, and so show it.
    last_ink, last_paper = (
        max((index for index, colours in enumerate(declared) if colours[part] not in ("", usual)), default=-1)
        for part, usual in enumerate((_BLACK, _WHITE))
    )
    hidden, around = set(), [("", _BLACK, _WHITE)]
    for index, (tag, (own_ink, own_paper)) in enumerate(zip(tags, declared, strict=True)):
        name, (open_name, ink, paper) = name_of(tag), around[-1]
        if _closes(tag):
            if name == open_name:
                around.pop()
        elif name not in _VOID_TAGS:
            ink, paper = own_ink or ink, own_paper or paper
            around.append((name, ink, paper))
            may_be_shown = index < (last_paper if own_ink else last_ink)
            if own_ink == _CLEAR or (ink == paper and (own_ink or own_paper) and not may_be_shown):
                hidden.add(tag.start())
    return hidden


def _hiding_selectors(text: str) -> set[str]:
    """Returns the last class, id or tag of each selector that the text's own style sheets hide."""
    rules = (rule.rpartition("{") for sheet in _STYLE_SHEET.findall(text) for rule in sheet.split("}"))
    hiding = (written for written, _, css in rules if _style_hides(_declarations(css)))
    selectors = (each for written in hiding for each in written.lower().split(","))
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
