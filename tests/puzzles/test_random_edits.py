"""Live lists and grids, edited at random, with a solver who solves every clue that is ever published."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass

import pytest

from tests.ipuz.building import ID, clue_list, crossword
from tests.puzzles.editing import Record

# The grid is a lattice of 5 by 5. Each entry has its direction and its first cell.
ENTRIES = [("Across", (0, y)) for y in (0, 2, 4)] + [("Down", (x, 0)) for x in (0, 2, 4)]
STARTS = sorted({start for _, start in ENTRIES})
CELLS = [(x, y) for y in range(5) for x in range(5) if not (x % 2 and y % 2)]
# Few enough that unrelated clues often share one. No two answers are a spelling slip apart.
TEXTS = ["", "See 1", *(f"Hint {letter}" for letter in "cdefghijklmnopqrstuv")]
ANSWERS = ["Nile", "Oder", "Ebro", "Volga", "Seine", "Rhone", "Congo", "Indus", "Tiber", "Yukon", "Loire", "Niger"]
IDS = [f"id{number}" for number in range(30)]


@dataclass
class Clue:
    id: str | None
    text: str
    # In a list, its answer. In a grid, the entry whose direction and number it has.
    answer: str
    entry: int


class Draft:
    """An author's file, and what they may do to it."""

    def __init__(self, chance, kind):
        self.chance, self.kind, self.heading = chance, kind, "Across"
        self.replace_puzzle()

    def replace_puzzle(self):
        texts, answers = self.chance.sample(TEXTS, 6), self.chance.sample(ANSWERS, 6)
        self.clues = [Clue(None if self.kind == "grid" else IDS[n], texts[n], answers[n], n) for n in range(6)]
        self.letters = {cell: self.chance.choice("AB") for cell in CELLS} | {(1, 0): "Z"}
        self.numbers = {start: number for number, start in enumerate(STARTS, 1)}

    def reword(self):
        self.chance.choice(self.clues).text = self.chance.choice(TEXTS)

    def change_answer(self):
        self.chance.choice(self.clues).answer = self.chance.choice(ANSWERS)
        self.letters[self.chance.choice(CELLS)] = self.chance.choice("ABC")

    def rewrite_clue(self):
        clue = self.chance.choice(self.clues)
        clue.text, clue.answer = self.chance.choice(TEXTS), self.chance.choice(ANSWERS)
        self.letters[ENTRIES[clue.entry][1]] = self.chance.choice("ABC")

    def renumber(self):
        self.numbers = dict(zip(STARTS, self.chance.sample(range(1, 8), len(STARTS)), strict=True))
        self.chance.shuffle(self.clues)

    def swap_answers(self):
        one, other = self.chance.choices(self.clues, k=2)
        one.answer, one.entry, other.answer, other.entry = other.answer, other.entry, one.answer, one.entry

    def swap_ids(self):
        one, other = self.chance.choices(self.clues, k=2)
        one.id, other.id = other.id, one.id

    def change_id(self):
        self.chance.choice(self.clues).id = self.chance.choice([*IDS, *["Across:1", None] * 10 * (self.kind != "list")])

    def remove_clue(self):
        self.clues = self.clues[1:] or self.clues

    def add_clue(self):
        name = None if self.kind == "grid" else self.chance.choice(IDS)
        self.clues.append(Clue(name, self.chance.choice(TEXTS), self.chance.choice(ANSWERS), self.chance.randrange(6)))

    def respell_direction(self):
        self.heading = self.chance.choice(["Across", "ACROSS", "across"])

    def document(self):
        if self.kind == "list":
            return clue_list(*({ID: clue.id, "clue": clue.text, "answer": clue.answer} for clue in self.clues))
        lists = {"Across": [], "Down": []}
        for clue in self.clues:
            direction, start = ENTRIES[clue.entry]
            lists[direction].append({ID: clue.id, "number": self.numbers[start], "clue": clue.text})
        rows = [[(x, y) for x in range(5)] for y in range(5)]
        return crossword(
            puzzle=[[self.numbers.get(cell, 0) if cell in CELLS else "#" for cell in row] for row in rows],
            solution=[[self.letters.get(cell, "#") for cell in row] for row in rows],
            clues={self.heading: lists["Across"], "Down": lists["Down"]},
        )


EDITS = [
    *(Draft.reword, Draft.change_answer, Draft.rewrite_clue, Draft.renumber, Draft.swap_answers, Draft.swap_ids),
    *(Draft.change_id, Draft.remove_clue, Draft.add_clue, Draft.respell_direction, Draft.replace_puzzle),
]


def published(record):
    texts = record.texts
    return {name: (texts[name], answer) for name, answer in record.answers.items()}


@pytest.mark.parametrize("kind", ["list", "grid", "grid with the author's ids"])
def test_recorded_progress_never_opens_another_clue_and_an_unchanged_clue_never_loses_it(kind):
    outcomes = Counter()
    for seed in range(40):
        chance = random.Random(seed)
        draft = Draft(chance, kind)
        record = Record(draft.document())
        # The solver takes each accepted correction as solved, as the manual's way of keeping credit has it.
        solved = published(record)
        for step in range(15):
            if chance.random() < 0.1:
                record.delete()
            before, edited = published(record) if record.live else {}, deepcopy(draft, {id(chance): chance})
            for edit in chance.choices(EDITS, k=chance.randint(1, 3)):
                edit(edited)
            codes = record.save(edited.document())
            outcomes[codes[0] if codes else "accepted"] += 1
            if codes:
                continue
            draft, after = edited, published(record)
            for name, answer in record.opened_by(solved).items():
                assert after[name][0] == solved[name][0] or answer == solved[name][1], (seed, step, name)
            uses = Counter(before.values()) + Counter(after.values())
            for name, clue in before.items():
                if clue in after.values() and uses[clue] == 2:
                    assert record.answers.get(name) == clue[1], (seed, step, name)
            solved |= after
    # Refusing every edit would keep both promises too.
    assert outcomes["accepted"] > outcomes.total() / 4, outcomes
