"""Explains why a text is not JSON, in terms of what its author probably did."""

import json
import re
import unicodedata

_JSON_SPACE = " \t\r\n"
CURLY_QUOTES = "“”„‘’«»"
# A curly quote that stands where a string would end.
_CURLY_ENDING = re.compile(r"[“”](?=[ \t]*+(?:[}\]\r\n]|[,:][ \t]*+[\"\r\n\[{]))")
_CURLY = "a curly quote", 'Use straight quotes (") around keys and strings, and turn smart quotes off'


def explain_pasted(text: str) -> tuple[str, str] | None:
    """If a text starts with something that pasting leaves, returns what that is, and how to mend it."""
    if text.startswith(tuple(CURLY_QUOTES)):
        return _CURLY
    if text.startswith(("```", "~~~")):
        return "a code fence", "Remove the lines of ``` around the document"
    if text[:1].isascii() or (category := unicodedata.category(text[0])) not in ("Zs", "Zl", "Zp", "Cf"):
        return None
    name = "byte order mark" if text[0] == "\ufeff" else unicodedata.name(text[0], "hidden character").lower()
    advice = "Remove it" if category == "Cf" else "Remove it, or replace it with a plain space"
    return f"an invisible character ({name})", advice


def explain(text: str, error: json.JSONDecodeError) -> tuple[int, str, str]:
    """Returns the offset of the fault, what it is, and how to mend it."""
    offset = error.pos
    rest, before = text[offset:], text[:offset].rstrip(_JSON_SPACE)
    if error.msg.startswith("Invalid \\"):
        return offset, "a backslash that starts no escape", "Write a backslash twice in JSON"
    if pasted := explain_pasted(rest):
        return offset, *pasted
    # Python points at the comma from 3.13 on, and at the bracket before that.
    if error.msg.startswith("Illegal trailing comma"):
        return offset, "a trailing comma", "Remove it"
    if before.endswith(",") and rest.startswith(("}", "]")):
        return len(before) - 1, "a trailing comma", "Remove it"
    if rest.startswith(("//", "/*", "#")):
        return offset, "a comment", 'JSON has none, so remove it or move it into "annotation"'
    line_start = max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1
    if ending := _CURLY_ENDING.search(text, line_start, offset + 1):
        return ending.start(), *_CURLY
    if error.msg.startswith("Invalid control"):
        advice = "Close the string, or write a line break as \\n and a tab as \\t"
        return offset, "a line break or other control character inside a string", advice
    if rest.startswith("'"):
        return offset, "a single quote", 'Use double quotes (") around keys and strings'
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return offset, cause[0].lower() + cause[1:], "Look for a missing or extra comma, straight quote or bracket"
