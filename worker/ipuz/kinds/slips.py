"""Warns of what may have slipped into an answer as it was copied or saved, and would make a right guess fail."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from worker.ipuz.fields import Context
from worker.ipuz.folding import fold_character
from worker.ipuz.positions import Path
from worker.ipuz.problems import WarningCode
from worker.ipuz.tags import has_markup

# Modifier letters such as the okina, the letters for clicks, and the saltillo.
_LIKE_PUNCTUATION = re.compile("[\u02b9-\u02bf\u02c6-\u02d1\u02ec\u02ee\u0374\u01c0-\u01c3\ua78b\ua78c]")
# A real capital with an accent, followed by a sign or a quote, decodes to one of these rare letters or marks.
_DECODED_BY_CHANCE = re.compile("[\u0180-\u0217\u021c-\u02ba\u02bd-\u02ff\u0700-\u07ff]")
# Windows-1252 leaves five bytes undefined, which tools then read as Latin-1.
_AS_BYTES = {ord(read): byte for byte in range(0x80, 0xA0) if (read := bytes([byte]).decode("cp1252", "ignore"))}


def _is_misdecoded(text: str) -> bool:
    """Tells whether a text is UTF-8 that was read as Latin-1 or Windows-1252, or has lost a character."""
    try:
        mended = text.translate(_AS_BYTES).encode("latin-1").decode()
    except UnicodeError:
        return "\ufffd" in text
    return mended != text and not _DECODED_BY_CHANCE.search(mended)


def _has_sign_that_folds(text: str) -> bool:
    return any(fold_character(each) and (unicodedata.category(each)[0] == "S" or each in "ªº") for each in text)


# Each starts with the spellings that must have it. Another spelling makes up for a character that is hard to type.
_SLIPS: tuple[tuple[Callable[[Iterable[object]], bool], Callable[[str], object], WarningCode, str], ...] = (
    (
        any,
        has_markup,
        "markup-in-answer",
        "An answer is plain text, so a solver must type this HTML tag or entity too. Write the characters themselves.",
    ),
    (
        any,
        _is_misdecoded,
        "wrong-encoding",
        "This looks like text that was read in the wrong encoding. Type it again, and save the file as UTF-8.",
    ),
    (
        all,
        _LIKE_PUNCTUATION.search,
        "letter-does-not-fold",
        "A character here looks like punctuation but is a letter, so a guess without it fails. "
        "Write an apostrophe or other punctuation in its place, or accept that spelling too.",
    ),
    (
        all,
        _has_sign_that_folds,
        "symbol-folds",
        "A sign here, such as ™ or №, counts as the letters in it, so a guess without them fails. "
        "Remove it, or accept a spelling without it too.",
    ),
)


def warn_of_slips(context: Context, path: Path, spellings: Sequence[str]) -> bool:
    """Warns of the first slip in the spellings of an answer. Returns whether there is one."""
    if all(text.isascii() and "<" not in text and "&" not in text for text in spellings):
        return False
    for among, is_in, code, message in _SLIPS:
        if among(map(is_in, spellings)):
            context.problems.warn(code, path, message)
            return True
    return False
