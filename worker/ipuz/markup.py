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


class _TooComplex(Exception):
    """Its message says how to mend the HTML. There is none if the document's budget was already reported as spent."""


class _Budget:
    """Counts the weight of the HTML that has been parsed."""

    def __init__(self) -> None:
        self._weight = 0

    def charge(self, text: str) -> None:
        if self._weight > MAX_HTML_WEIGHT:
            raise _TooComplex
        self._weight += text.count("<") * len(text)
        if self._weight > MAX_HTML_WEIGHT:
            raise _TooComplex(
                f"The HTML up to here is over the weight limit of {MAX_HTML_WEIGHT:,} (each field's tags times its "
                "characters). Use fewer tags in long fields, and close each one."
            )


class Sanitiser:
    """Cleans the HTML fields of one document, which share a budget."""

    def __init__(self, tags: frozenset[str], problems: Problems) -> None:
        self._tags = tags
        self._problems = problems
        self._budget = _Budget()
        # Optional fields have their own, so that they can never make a document invalid.
        self._optional_budget = _Budget()

    def clean(self, text: str, path: Path) -> str:
        """Returns safe HTML, and reports what was lost. HTML that is too complex is an error."""
        try:
            return self._clean(text, path, self._budget)
        except _TooComplex as error:
            if error.args:
                self._problems.error("html-too-complex", path, str(error))
            return ""

    def clean_if_possible(self, text: str, path: Path) -> str | None:
        """Returns safe HTML, or None after a warning if it is too complex."""
        try:
            return self._clean(text, path, self._optional_budget)
        except _TooComplex as error:
            self._problems.warn("value-ignored", path, f"This value is ignored. {error}".strip())
            return None

    def _clean(self, text: str, path: Path, budget: _Budget) -> str:
        if not _NEEDS_PARSING.search(text):
            return text
        if "<" in text and len(text) > MAX_HTML_LENGTH:
            raise _TooComplex(
                f"This HTML is over the limit of {MAX_HTML_LENGTH:,} characters for a field with tags. Shorten it."
            )
        # A lone surrogate has been reported already, and nh3 would raise on it.
        cleaned = self._settle(text.encode(errors="replace").decode(), budget)
        self._report_losses(text, cleaned, path)
        return cleaned

    def _settle(self, text: str, budget: _Budget) -> str:
        """Cleans until nothing changes, because removing a tag can leave a nesting that parses differently."""
        for _ in range(_MOST_PASSES):
            budget.charge(text)
            cleaned = _cleaner(self._tags).clean(text).replace("<br>", "<br/>")
            if cleaned == text:
                return cleaned
            text = cleaned
        raise _TooComplex("These tags are too tangled to mend. Close each one in order.")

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
