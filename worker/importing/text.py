"""Turns an author's plain text into what ipuz fields hold."""

import html
import re

from worker.ipuz.folding import compose, plain_symbols, tidy


def as_html(text: str) -> str:
    return "<br>".join(html.escape(tidy(line), quote=False) for line in text.strip().splitlines())


def enumeration_of(answer: str) -> str:
    """Counts letters and digits, as in `5 1'5`, `1-4` or `2/2`. Other punctuation is left out."""
    words = (_lengths_in(word) for word in plain_symbols(compose(answer)).split())
    return " ".join(filter(None, words))


def _lengths_in(word: str) -> str:
    counted = "".join(character for character in word if character.isalnum() or character in "-'/")
    return "".join(f"{gap[:1]}{len(run)}" for gap, run in re.findall(r"([-'/]*)([^-'/]+)", counted.strip("-'/")))
