import pytest

from worker.ipuz import TrackedClue
from worker.puzzles.clue_ids import MAX_REMEMBERED, NOTHING_REMEMBERED, follow_clue_ids

PUBLISHED = [("a", "Of Bhutan", "Thimphu"), ("b", "Of Peru", "Lima"), ("c", "A prime", "104729")]


def codes_after(*editions):
    memory = NOTHING_REMEMBERED
    for edition in editions:
        clues = [TrackedClue(id=i, text=text, answer=answer, path="/clues/Clues/0") for i, text, answer in edition]
        memory, problems = follow_clue_ids(memory, clues)
    return [problem.code for problem in problems]


@pytest.mark.parametrize(
    ("clue", "codes"),
    [
        (("a", "Bhutan's capital", "Thimphu"), []),
        (("a", "Of Bhutan", "Paro"), []),
        (("a", "Bhutan's capital", "Thimpu"), []),
        (("a", "Bhutan's capital", "THIMPHÚ"), []),
        (("new", "Of Bhutan", "Paro"), []),
        (("a", "Of Chile", "Santiago"), ["clue-id-reused"]),
        (("b", "A citrus fruit", "Lime"), ["clue-id-reused"]),
        (("c", "Another prime", "104723"), ["clue-id-reused"]),
        (("new", "Of Bhutan", "Thimphu"), ["clue-id-replaced"]),
    ],
)
def test_an_edit_may_mend_a_clue_but_not_move_its_id(clue, codes):
    assert codes_after(PUBLISHED, [clue]) == codes


def test_a_removed_clue_is_remembered_and_may_come_back():
    assert codes_after(PUBLISHED, PUBLISHED[1:], [("a", "Of Chile", "Santiago")]) == ["clue-id-reused"]
    assert codes_after(PUBLISHED, PUBLISHED[1:], PUBLISHED[::-1]) == []


def test_an_id_is_held_against_its_latest_text_and_answer():
    assert codes_after(PUBLISHED, [("a", "Of Chile", "Thimphu")], [("a", "Of Chile", "Santiago")]) == []


def test_the_memory_is_bounded():
    many = [(str(n), f"Clue {n}", f"{n}") for n in range(MAX_REMEMBERED)]
    assert codes_after(many, PUBLISHED) == ["record-clue-id-limit"]
