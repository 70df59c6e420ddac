"""HTML that is safe to show, at a bounded cost."""

import html
import re
from functools import cache

import nh3

from worker.ipuz.limits import MAX_HTML_LENGTH, MAX_HTML_WEIGHT
from worker.ipuz.positions import Path
from worker.ipuz.problems import Problems

INLINE_TAGS = frozenset({"b", "strong", "i", "em", "u", "s", "sup", "sub", "br", "big", "small"})
WEB_TAGS = INLINE_TAGS | {"p", "ul", "ol", "li", "blockquote", "code", "a"}

_NEEDS_PARSING = re.compile("[<>&\r\0\xa0\ufeff\ud800-\udfff]")
_MARKUP = re.compile(r"<[!?]|</?([a-zA-Z][^\s/<>]*+)([^<>]*+)(>?)")
_ONLY_HREF = re.compile(r"""\s+href\s*=\s*("[^"]*"|'[^']*'|\S+)\s*""", re.IGNORECASE)
_CLEAN_LINK = re.compile(r'<a href="([^"]*)">')
_CLEAN_BREAK = re.compile(r"</?(?:br|p|ul|ol|li|blockquote)/?>")
_CLEAN_TAG = re.compile(r'<(?:a href="[^"]*"|/?\w+)>')
_MOST_PASSES = 5


class Sanitiser:
    """Cleans the HTML fields of one document, which share a budget."""

    def __init__(self, tags: frozenset[str], problems: Problems) -> None:
        self._tags = tags
        self._problems = problems
        self._weight = 0

    def clean(self, text: str, path: Path) -> str:
        if not _NEEDS_PARSING.search(text):
            return text
        if "<" in text and len(text) > MAX_HTML_LENGTH:
            message = (
                f"This HTML is over the limit of {MAX_HTML_LENGTH:,} characters for a field with tags. Shorten it."
            )
            self._problems.error("html-too-complex", path, message)
            return ""
        # A lone surrogate has been reported already, and nh3 would raise on it.
        cleaned = self._settle(text.encode(errors="replace").decode(), path)
        if cleaned is None:
            return ""
        self._report_losses(text, cleaned, path)
        return cleaned

    def _settle(self, text: str, path: Path) -> str | None:
        """Removing a tag can leave a nesting that parses differently, so cleans until nothing changes."""
        for _ in range(_MOST_PASSES):
            if not self._charge(text, path):
                return None
            cleaned = _cleaner(self._tags).clean(text).replace("<br>", "<br/>")
            if cleaned == text:
                return cleaned
            text = cleaned
        self._problems.error("html-too-complex", path, "These tags are too tangled to mend. Close each one in order.")
        return None

    def _charge(self, text: str, path: Path) -> bool:
        if self._weight > MAX_HTML_WEIGHT:
            return False
        self._weight += text.count("<") * len(text)
        if self._weight > MAX_HTML_WEIGHT:
            message = (
                f"The HTML up to here is over the weight limit of {MAX_HTML_WEIGHT:,} (each field's tags times its "
                "characters). Use fewer tags in long fields, and close each one."
            )
            self._problems.error("html-too-complex", path, message)
        return self._weight <= MAX_HTML_WEIGHT

    def _report_losses(self, text: str, cleaned: str, path: Path) -> None:
        links = 0
        lost_markup = False
        for name, attributes, closing in _MARKUP.findall(text):
            if name.lower() not in self._tags or not closing:
                lost_markup = True
            elif name.lower() == "a" and _ONLY_HREF.fullmatch(attributes):
                links += 1
            elif attributes.replace("/", "").strip():
                lost_markup = True
        if lost_markup:
            allowed = ", ".join("a (with href)" if tag == "a" else tag for tag in sorted(self._tags))
            message = f"Some markup was removed. Write a plain < as &lt; and use only these tags, bare: {allowed}."
            self._problems.warn("markup-removed", path, message)
        if links > len(links_in(cleaned)):
            message = "A link lost its address. Give a full one that starts with https:, http: or mailto:."
            self._problems.warn("unsafe-url", path, message)


@cache
def _cleaner(tags: frozenset[str]) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(tags),
        # Without the "*" entry, nh3 keeps `lang` and `title` on every tag.
        attributes={"*": set(), "a": {"href"}},
        link_rel=None,
        url_schemes={"https", "http", "mailto"},
        url_relative="deny",
    )


def plain_text(cleaned: str) -> str:
    """What a reader sees of sanitised HTML, on one line."""
    return " ".join(html.unescape(_CLEAN_TAG.sub("", _CLEAN_BREAK.sub(" ", cleaned))).split())


def links_in(cleaned: str) -> list[str]:
    return _CLEAN_LINK.findall(cleaned)
