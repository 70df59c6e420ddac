"""Folds text, which sets aside its case, accents, spaces and punctuation."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from worker.ipuz.limits import MAX_GUESS_LENGTH

_ASCII_IGNORED = bytes(code for code in range(128) if not chr(code).isalnum())
# The longest guess, with an escape before each character and a lone one after.
LONGEST_PATTERN = 2 * MAX_GUESS_LENGTH + 1

DASHES = "-‐‑‒–—―−﹘﹣－"
_DASH = re.compile(f"[{DASHES}]")
# Most of a text is plain letters, digits and spaces, so only the rest is looked up character by character.
_NOT_PLAIN = re.compile("[^A-Za-z0-9 ]+")
_CURRENCIES = "$¢-¥₠-₿"
_BEFORE_A_SIGN = rf"""\s(\[{{"“‘«=,;:/*^<>+±·×÷←-⇿∀-⋿{_CURRENCIES}"""
# A dash is a minus sign where a number follows it, and only a space, an operator or an opening mark comes before it.
_MINUS_SIGN = re.compile(
    rf"(?:\A\s*+[{DASHES}➖]\s*+|(?<=[{_BEFORE_A_SIGN}])[{DASHES}➖]|[⁻₋])(?=[{_CURRENCIES}√]?[.,]?[\d¹²³⁰⁴-⁹₀-₉¼-¾⅐-⅞π])"
)
_BETWEEN_DIGITS = re.compile(r"\d(\s?[-*/]\s?|\.)(?=\d)")

# `fold`, `fold_signed`, or that of an alphabet.
Fold = Callable[[str], str]


def fold(text: str) -> str:
    """Returns the letters and digits of a text, without case or accents."""
    if text.isascii():
        return (text if text.isalnum() else text.encode().translate(None, _ASCII_IGNORED).decode()).lower()
    # Composing first would change nothing here, and is quadratic in a run of marks.
    return "".join(map(fold_character, text))


def fold_signed(text: str, fold: Fold = fold) -> str:
    """Folds a text, but keeps each minus sign, as a plain `-`."""
    if text.isascii() and "-" not in text:
        return fold(text)
    return "-".join(map(fold, _MINUS_SIGN.split(text)))


def fold_or_symbols(text: str, fold: Fold = fold) -> str:
    """Folds a text, but keeps one that is all symbols, which would otherwise equal an empty one."""
    return fold(text) or compose(text.strip())


def plain_symbols(text: str) -> str:
    """Writes every dash and apostrophe as a keyboard types it."""
    return text if text.isascii() else _DASH.sub("-", text).replace("’", "'")


def gist(text: str, fold: Fold = fold) -> str:
    """Folds a text, but keeps the signs and symbols that make it another text, as in C++, -40 or 8/2."""
    plain = plain_symbols(text)
    others = "".join(_NOT_PLAIN.findall(plain))
    kept = [each for each in others if each == "#" or unicodedata.category(each)[0] == "S"]
    kept += map(str.strip, _BETWEEN_DIGITS.findall(plain))
    return fold_signed(text, fold) + "".join(kept) or tidy(text)


def tidy(text: str) -> str:
    """Sets aside only what a reader cannot see: spare whitespace, and how accents are encoded."""
    return compose(" ".join(text.split()))


@lru_cache(maxsize=8192)
def fold_character(character: str) -> str:
    bare = "".join(part for part in unicodedata.normalize("NFKD", character) if not is_mark(part))
    return "".join(part for part in caseless(bare) if unicodedata.category(part)[0] in "LN")


def caseless(text: str) -> str:
    # Upper-casing first makes dotless ı meet I, so that an answer typed in capitals always matches.
    return text.upper().casefold()


def compose(text: str) -> str:
    """Returns a text in NFC. One too long for any guess is left alone, as composing is quadratic in a run of marks."""
    return unicodedata.normalize("NFC", text) if len(text) <= LONGEST_PATTERN else text


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def words_of(text: str, fold: Fold = fold) -> list[str]:
    """Splits a text at everything but letters, digits and marks, and folds each word."""
    spaced = _NOT_PLAIN.sub(lambda run: "".join(map(_word_part, run[0])), text)
    return list(filter(None, map(fold, spaced.split())))


@lru_cache(maxsize=8192)
def _word_part(character: str) -> str:
    return character if fold_character(character) or is_mark(character) else " "
