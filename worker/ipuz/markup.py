"""Makes HTML safe to show, at a bounded cost."""

import html
import re
from functools import cache

import nh3

from worker.ipuz.hidden import without_hidden
from worker.ipuz.limits import MAX_HTML_LENGTH, MAX_HTML_WEIGHT
from worker.ipuz.positions import Path
from worker.ipuz.problems import Problems
from worker.ipuz.tags import BLOCK_TAGS, CELL_TAGS, MARKUP, PICTURE_TAGS, attributes_of, name_of

INLINE_TAGS = frozenset({"b", "strong", "i", "em", "u", "s", "sup", "sub", "br", "big", "small"})
WEB_TAGS = INLINE_TAGS | {"p", "ul", "ol", "li", "blockquote", "code", "a"}

_NEEDS_PARSING = re.compile("[<>&\r\0\xa0\ufeff\ud800-\udfff]")
_CLEAN_LINK = re.compile(r'<a href="([^"]*)">')
_CLEAN_BREAK = re.compile(r"</?(?:br|p|ul|ol|li|blockquote)/?>")
_CLEAN_TAG = re.compile(r'<(?:a href="[^"]*"|/?\w+)>')
_ENDS_IN_BREAK = re.compile(_CLEAN_BREAK.pattern + r"\Z")
_MOST_PASSES = 5

# These mark where a block or a table's cell stood. Unicode sets both characters aside for a program's own use.
_BREAK, _GAP = "\ufdd0", "\ufdd1"
_MARKS = re.compile(f"[{_BREAK}{_GAP}]")
_RUN_OF_MARKS = re.compile(rf'(?P<link><a href="[^"]*">)|[\s{_BREAK}{_GAP}]+')


class _TooComplex(Exception):
    """HTML costs too much to parse. There is no message if the document's budget was already reported as spent."""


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

    def visible(self, text: str, path: Path) -> str:
        """Returns HTML, not yet safe, without what it hides."""
        shown = without_hidden(text)
        if shown != text:
            message = (
                "This HTML hides some text, which anyone could read in the public form, so that text is dropped. "
                'Put it in "explanation", unhidden, if solvers should see it afterwards.'
            )
            self._problems.warn("hidden-text-removed", path, message)
        return shown

    def quietly(self) -> "Sanitiser":
        """Returns a sanitiser for HTML whose problems have been reported."""
        return Sanitiser(self._tags, Problems())

    def _clean(self, text: str, path: Path, budget: _Budget) -> str:
        if not _NEEDS_PARSING.search(text):
            return text
        if "<" in text and len(text) > MAX_HTML_LENGTH:
            raise _TooComplex(
                f"This HTML is over the limit of {MAX_HTML_LENGTH:,} characters for a field with tags. Shorten it."
            )
        # A lone surrogate has been reported already, and nh3 would raise on it.
        text = self.visible(_MARKS.sub("", text.encode(errors="replace").decode()), path)
        cleaned = _with_breaks(self._settle(MARKUP.sub(self._prepared, text), budget))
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
        found = [markup for markup in MARKUP.finditer(text) if markup[0] != "<"]
        links = [markup for markup in found if self._is_plain_link(markup)]
        lost = {name_of(markup) for markup in found if not self._is_plain_link(markup) and not self._is_bare(markup)}
        if lost & PICTURE_TAGS:
            message = (
                "A picture was removed. Only a grid's clue can show one, from an https:, http: or data: address. "
                "Say in words what it shows."
            )
            self._problems.warn("markup-removed", path, message)
        if lost - PICTURE_TAGS:
            allowed = ", ".join("a (with href)" if tag == "a" else tag for tag in sorted(self._tags))
            message = f"Some markup was removed. Write a plain < as &lt; and use only these tags, bare: {allowed}."
            self._problems.warn("markup-removed", path, message)
        if len(links) > len(links_in(cleaned)):
            message = "A link lost its address. Give a full one that starts with https:, http: or mailto:."
            self._problems.warn("unsafe-url", path, message)

    def _is_plain_link(self, markup: re.Match[str]) -> bool:
        return name_of(markup) == "a" and "a" in self._tags and attributes_of(markup).keys() == {"href"}

    def _is_bare(self, markup: re.Match[str]) -> bool:
        return name_of(markup) in self._tags and not attributes_of(markup)

    def _prepared(self, markup: re.Match[str]) -> str:
        """Keeps a bare < as text, and marks the place of a block that is about to be removed."""
        name = name_of(markup)
        if markup[0] == "<":
            return "&lt;"
        if name in CELL_TAGS:
            return _GAP
        return _BREAK if name in BLOCK_TAGS and name not in self._tags else markup[0]


def _with_breaks(cleaned: str) -> str:
    """Turns each run of marks into one break or space, unless the text already breaks or ends there."""

    def replace(run: re.Match[str]) -> str:
        start, end = run.span()
        if run["link"]:
            return _MARKS.sub("", run[0])
        if not _MARKS.search(run[0]):
            return run[0]
        if start == 0 or end == len(cleaned) or _CLEAN_BREAK.match(cleaned, end):
            return ""
        if _ENDS_IN_BREAK.search(cleaned, max(0, start - len("</blockquote>")), start):
            return ""
        return "<br/>" if _BREAK in run[0] else " "

    # The parser drops a byte order mark at the start, so one must not be left there.
    return _RUN_OF_MARKS.sub(replace, cleaned).lstrip("\ufeff") if _MARKS.search(cleaned) else cleaned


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
    """Returns what a reader sees of sanitised HTML, on one line."""
    if "<" in cleaned:
        cleaned = _CLEAN_TAG.sub("", _CLEAN_BREAK.sub(" ", cleaned))
    return " ".join(html.unescape(cleaned).split())


def links_in(cleaned: str) -> list[str]:
    return _CLEAN_LINK.findall(cleaned)
