"""Names the mistakes that pasting leaves in a settings file. It never quotes the file, which holds secrets."""

import re
import tomllib

from worker.ipuz.syntax_errors import CURLY_QUOTES, explain_pasted

# The error has no fields for its place before Python 3.14.
_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")
_COMMENT = re.compile(r"(?:^|\s)#.*")
# A curly quote that stands where a string would end, or any other character that is not ASCII.
_SUSPECT = re.compile(rf"[{CURLY_QUOTES}](?=\s*+(?:[,\]}}]|$))|[^\0-\x7f{CURLY_QUOTES}]")


def explain_syntax(text: str, error: tomllib.TOMLDecodeError) -> str:
    lines = list(enumerate(text.split("\n"), 1))
    # A string that is never closed is reported at the end of the file, with no line.
    if place := _PLACE.search(str(error)):
        number, line = lines[int(place[1]) - 1]
        if pasted := explain_pasted(line[int(place[2]) - 1 :]):
            return _sentence(f"line {number}", *pasted)
        lines = [(number, line)]
    for number, line in lines:
        for suspect in _SUSPECT.findall(_COMMENT.sub("", line)):
            if pasted := explain_pasted(suspect):
                return _sentence(f"line {number}", *pasted)
    return f"{error}; mend that line"


def explain_value(text: str, value: object) -> str | None:
    """Names a pasted character in a value that was refused, with its line if the file's `text` has the value."""
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, str) and (pasted := next(filter(None, map(explain_pasted, item)), None)):
            lines = enumerate(text.split("\n"), 1)
            places = (f"line {number}" for number, line in lines if item in line and not _COMMENT.match(line))
            return _sentence(next(places, "its value"), *pasted)
    return None


def _sentence(place: str, what: str, advice: str) -> str:
    return f"{place} has {what}. {advice}"
