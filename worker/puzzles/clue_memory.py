"""What is remembered of each clue id that a puzzle has published, and how that is stored."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from worker.ipuz import CLUE_ID, AnswerKey, fold
from worker.ipuz.folding import gist
from worker.ipuz.kinds.giveaways import spelt_by
from worker.ipuz.kinds.grid.directions import direction_of
from worker.ipuz.markup import links_in, plain_text
from worker.ipuz.solutions import LetterSolution

# A site records the final answer as found under no id, so it is remembered under one that no clue can have.
FINAL = ""
# Releases 0.1.0 and 0.2.0 stored an object of `[text, answer]` by id, which left grids out. Today's form is a list.
PRESENT_FORM_STARTS = "["
_FITS_ANY_ENTRY = re.compile(r"(quote)?|see[0-9].*")
_SHOWN_WITH_A_FINAL_ANSWER = ("title", "intro", "puzzle", "us.puzzling:rowclues", "us.puzzling:columnclues")


class Remembered(NamedTuple):
    # A digest of the clue's text.
    text: str
    # The gist of its answer. It is "" if no progress is known to rest on the id, and None once it has been erased.
    answer: str | None
    # Whether the id itself spells the answer.
    is_spelt: bool = False
    # Whether the text alone tells which clue this is, as "See 7" does not.
    is_distinct: bool = True
    # Whether the last published revision has it.
    is_live: bool = True

    def __repr__(self) -> str:
        return f"Remembered({self.text!r})"

    @property
    def whole(self) -> tuple[str, str | None]:
        return self.text, self.answer


# By id. The live clues come last, in the order of their public form.
Memory = dict[str, Remembered]


@dataclass(frozen=True, slots=True)
class StoredClues:
    """What the store has of a puzzle's published clues."""

    memory: str | None = field(default=None, repr=False)
    # The published revision's own, if its memory is of the older form, or if it was adopted and so has none.
    public_form: str | None = field(default=None, repr=False)
    answer_key: str | None = field(default=None, repr=False)
    # Whether the record to be validated is the published revision itself, and not an edit of it.
    is_same_record: bool = False

    def recall(self) -> Memory:
        stored = json.loads(self.memory or "[]")
        if isinstance(stored, dict):
            known = {
                name: Remembered(_digest_of(text), gist(answer), bool(spelt_by(name, [answer])))
                for name, (text, answer) in stored.items()
            }
        else:
            known = {name: Remembered(*fields) for name, *fields in stored}
        if self.public_form is None:
            return known
        key = AnswerKey.loads(self.answer_key) if self.answer_key else AnswerKey()
        return with_published(known, clues_of(json.loads(self.public_form), key))

    def erased(self) -> str | None:
        """Returns the memory to keep of a deleted puzzle, if there is any.

        It has no answer, nor a digest of one, because a short answer can be found from its digest by trial.
        """
        kept = {name: clue._replace(answer=None) for name, clue in self.recall().items() if not clue.is_spelt}
        return dumps(kept) if kept else None


NOTHING_PUBLISHED = StoredClues()


def dumps(memory: Memory) -> str:
    return json.dumps([[name, *clue] for name, clue in memory.items()], ensure_ascii=False, separators=(",", ":"))


def clues_of(public: Mapping[str, Any], key: AnswerKey) -> Memory:
    """Returns what to remember of a puzzle's clues and its final answer."""
    lists = public.get("clues", {})
    shown = [clue for listed in lists.values() for clue in listed]
    if shown:
        texts = {clue[CLUE_ID]: _digest_of(clue.get("clue", ""), clue.get("image", "")) for clue in shown}
    else:
        # The answer kind has one question for all its answers. "Odd one out?" is only part of it.
        question = [public.get("intro") or public.get("title", ""), *sorted(public.get("choices", ()))]
        texts = dict.fromkeys((clue.id for clue in key.clues), _digest(" ".join(map(_digest_of, question))))
    vague = set() if key.open_clues else _vague(shown, texts)
    clues = {name: Remembered(text, "", is_distinct=name not in vague) for name, text in texts.items()}
    # The worker's own ids start with one of these words, which may be an answer too by chance.
    prefixes = {"answer", *map(direction_of, lists)}
    for clue in key.clues:
        answer, (prefix, _, rest) = key.answer_to(clue) or "", clue.id.partition(":")
        is_spelt = spelt_by(rest if rest and prefix.lower() in prefixes else clue.id, [answer, *clue.alternates])
        clues[clue.id] = Remembered(texts[clue.id], gist(answer, key.fold), bool(is_spelt), clue.id not in vague)
    if key.final_answer is not None:
        puzzle = json.dumps([*map(public.get, _SHOWN_WITH_A_FINAL_ANSWER), *texts.values()])
        clues[FINAL] = Remembered(_digest(puzzle), gist(key.final_answer, key.fold))
    return clues


def words_in_grid(key: AnswerKey) -> set[str]:
    """Returns the gist of each run of cells between blocks, across and down, whether or not a clue is tied to it."""
    rows = key.solution.rows if isinstance(key.solution, LetterSolution) else ()
    runs = (run for line in (*rows, *zip(*rows, strict=True)) for is_open, run in groupby(line, bool) if is_open)
    return {gist("".join(values[0] for values in run), key.fold) for run in runs}


def with_published(known: Memory, clues: Memory) -> Memory:
    """Returns the memory once these clues are the live ones."""
    memory = {name: clue._replace(is_live=False) for name, clue in known.items() if name not in clues}
    for name, clue in clues.items():
        # While nothing solves a clue, its id still stands for what was solved before.
        is_dormant = not clue.answer and name in known and known[name].answer != ""
        memory[name] = known[name]._replace(is_live=True) if is_dormant else clue
    return memory


def _vague(shown: list[dict[str, Any]], texts: dict[str, str]) -> set[str]:
    """Returns the ids of a grid's clues whose texts are repeated, or could be those of any entry."""
    uses = Counter(texts.values())
    return {
        clue[CLUE_ID]
        for clue in shown
        if uses[texts[clue[CLUE_ID]]] > 1
        or ("image" not in clue and _FITS_ANY_ENTRY.fullmatch(fold(plain_text(clue.get("clue", "")))))
    }


def _digest_of(html: str, image: str = "") -> str:
    return _digest(" ".join([gist(plain_text(html)), *links_in(html), image]))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
