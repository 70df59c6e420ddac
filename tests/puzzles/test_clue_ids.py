import json
from dataclasses import replace

import pytest

from tests.ipuz.building import ALTERNATES, ID, clue_list, crossword, example, nonogram, puzzle, question, stacked
from tests.puzzles.editing import Record
from worker.puzzles.clue_ids import MAX_REMEMBERED, follow_clue_ids
from worker.puzzles.clue_memory import Remembered, StoredClues, dumps

PUBLISHED = [("a", "Of Bhutan", "Thimphu"), ("b", "Of Peru", "Lima"), ("c", "A prime", "104729")]
WORDS = {"Across:1": "CAT", "Across:3": "WOE", "Down:1": "COW", "Down:2": "TOE"}
OTHER_GRID = {
    "solution": [list("BIG"), list("U#U"), list("SUM")],
    "clues": {"Across": [[1, "Large"], [3, "Total"]], "Down": [[1, "Coach"], [2, "Chew it"]]},
}


def listing(*clues):
    return clue_list(*({ID: name, "clue": text, "answer": answer} for name, text, answer in clues))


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
        (("c", "Below zero", "-104729"), ["clue-id-reused"]),
        (("new", "Of Bhutan", "Thimphu"), ["clue-id-replaced"]),
    ],
)
def test_an_edit_may_mend_a_clue_but_not_move_its_id(clue, codes):
    assert Record(listing(*PUBLISHED)).save(listing(clue)) == codes


def test_a_removed_clue_is_remembered_and_may_come_back():
    record = Record(listing(*PUBLISHED), listing(*PUBLISHED[1:]))
    assert record.save(listing(("a", "Of Chile", "Santiago"))) == ["clue-id-reused"]
    assert record.save(listing(*PUBLISHED[::-1])) == []


def test_an_id_is_held_against_its_latest_text_and_answer():
    record = Record(listing(*PUBLISHED), listing(("a", "Of Chile", "Thimphu")))
    assert record.save(listing(("a", "Of Chile", "Santiago"))) == []


def test_clues_with_one_text_cannot_swap_ids():
    assert Record(clue_list("Mars", "Venus")).save(clue_list("Venus", "Mars")) == ["clue-id-reused"] * 2


def test_the_memory_is_bounded():
    record = Record()
    record.stored = StoredClues(dumps({str(n): Remembered("", "x") for n in range(MAX_REMEMBERED - 2)}))
    assert record.save(listing(*PUBLISHED[:2])) == []
    assert record.save(listing(*PUBLISHED)) == ["record-clue-id-limit"]


@pytest.mark.parametrize("name", ["lima", "lima:1", "q1-rimac"])
def test_a_published_id_that_spells_its_answer_can_be_replaced_and_is_not_kept_after_a_deletion(name):
    clue = {"clue": "Of Peru", "answer": "Lima", ALTERNATES: ["Rimac"]}
    published = puzzle(clue_list(clue)).with_ids({"id0": name})
    record = Record()
    record.stored = StoredClues("{}", published.public_form(None), published.key.dumps())
    assert record.stored.erased() is None
    assert record.save(clue_list(clue | {ID: name})) == ["answer-given-away"]
    assert record.save(clue_list(clue)) == []


def test_renumbering_a_grid_moves_no_id():
    clues = {"Across": [[2, "Pet"], [1, "Grief"]], "Down": [[2, "Moo"], [3, "Digit"]]}
    record = Record(crossword(), crossword(puzzle=[[2, 0, 3], [0, "#", 0], [1, 0, 0]], clues=clues))
    assert record.answers == WORDS
    assert record.texts == Record(crossword()).texts


def test_an_id_follows_its_entry_when_the_clues_had_each_others_numbers():
    record = Record(stacked("CAT", "DOG", clues=[[2, "Purrer"], [1, "Barker"]]))
    assert record.save(stacked("CAT", "DOG", clues=[[1, "Purrer"], [2, "Barker"]])) == []
    assert record.answers == {"Across:1": "CAT", "Across:2": "DOG"}
    assert record.texts == {"Across:1": "Purrer", "Across:2": "Barker"}


def own_ids(*clues):
    return stacked("CAT", "DOG", clues=[{ID: name, "number": number, "clue": text} for name, number, text in clues])


def test_an_authors_id_that_new_numbers_tie_to_another_entry_is_refused_with_the_id_to_use():
    record = Record(own_ids(("x", 1, "Barker"), ("y", 2, "Purrer")))
    assert record.save(own_ids(("x", 2, "Barker"), ("y", 1, "Purrer"))) == ["clue-id-reused"] * 2
    assert (record.problems[0].path, 'the id "y"' in record.problems[0].message) == (f"/clues/Across/0/{ID}", True)
    assert record.save(own_ids(("y", 2, "Barker"), ("x", 1, "Purrer"))) == []
    assert record.answers == {"x": "CAT", "y": "DOG"}


def test_an_id_does_not_follow_its_text_to_another_entry_and_leave_its_own_without_a_clue():
    record = Record(stacked("CAT", "DOG", clues=[[1, "Barker"]]), stacked("CAT", "DOG", clues=[[2, "Barker"]]))
    assert (record.opened_by(["Across:1"]), list(record.answers.values())) == ({}, ["DOG"])
    record = Record(own_ids(("x", 1, "Barker")))
    assert record.save(own_ids(("x", 2, "Barker"))) == ["clue-id-reused"]
    assert record.save(own_ids(("y", 2, "Barker"))) == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"intro": "Name the film: 🦁👑"}, {"intro": "Name the film: 🦈🏖"}),
        ({"intro": "What is 7 + 3?"}, {"intro": "What is 7 × 3?"}),
        ({"intro": "What is 8 / 2?"}, {"intro": "What is 8 * 2?"}),
        ({"intro": "Odd one out?", "choices": ["One", "Oak"]}, {"intro": "Odd one out?", "choices": ["Other", "Elm"]}),
        ({"intro": "", "title": "Of France?"}, {"intro": "", "title": "Largest planet?"}),
    ],
)
def test_a_question_that_differs_only_in_its_symbols_choices_or_title_is_another(first, second):
    assert Record(question(answer="One", **first)).save(question(answer="Other", **second)) == ["clue-id-reused"]


def test_two_clues_with_one_answer_cannot_swap_ids():
    twins = {"solution": [list("CAT"), list("###"), list("CAT")]}
    record = Record(own_ids(("x", 1, "Purrer"), ("y", 2, "Jazz fan")) | twins)
    assert record.save(own_ids(("y", 1, "Purrer"), ("x", 2, "Jazz fan")) | twins) == ["clue-id-reused"] * 2


def test_an_authors_id_may_not_leave_its_entry_to_a_new_clue():
    record = Record(own_ids(("x", 1, "Barker")))
    assert record.save(own_ids(("x", 2, "Barker"), ("y", 1, "Purrer"))) == ["clue-id-reused"]
    assert record.save(own_ids(("y", 2, "Barker"), ("x", 1, "Purrer"))) == []


def test_an_author_who_starts_or_stops_writing_ids_keeps_the_published_ones():
    plain, written = stacked("CAT", "DOG", clues=[[1, "Purrer"]]), own_ids(("x", 1, "Purrer"))
    assert Record(written, plain).answers == {"x": "CAT"}
    assert Record(plain).save(written) == ["clue-id-replaced"]


@pytest.mark.parametrize("name", ["ACROSS", "across", "Across:Horizontal"])
def test_the_spelling_of_a_direction_changes_no_id(name):
    clues = {name: [[1, "Mouser"], [3, "Grief"]], "Down": crossword()["clues"]["Down"]}
    assert Record(crossword(), crossword(clues=clues)).answers == WORDS


def test_a_corner_keeps_the_ids_of_the_clues_that_keep_their_text():
    clues = {"Across": [[1, "Flier"], [3, "Grief"]], "Down": [[1, "Moo"], [2, "Digit"]]}
    record = Record(crossword(), crossword(solution=[list("BAT"), list("O#O"), list("WOE")], clues=clues))
    assert record.answers == {"Across:1#2": "BAT", "Across:3": "WOE", "Down:1": "BOW", "Down:2": "TOE"}


def test_a_corner_with_the_authors_ids_needs_a_new_id_for_each_new_clue():
    record = Record(own_ids(("x", 1, "Purrer"), ("y", 2, "Barker")))
    corner = {"solution": [list("COT"), list("###"), list("DOG")]}
    assert record.save(own_ids(("x", 1, "Bed"), ("y", 2, "Barker")) | corner) == ["clue-id-reused"]
    assert record.save(own_ids(("x2", 1, "Bed"), ("y", 2, "Barker")) | corner) == []


def test_another_grid_gets_new_ids_and_the_first_gets_its_own_back():
    record = Record(crossword(), crossword(**OTHER_GRID))
    assert record.solved(WORDS) == {"clues": [], "remaining": 4, "finished": False}
    assert (record.save(crossword()), record.answers) == ([], WORDS)


def test_a_word_or_a_clue_that_another_grid_shares_by_chance_opens_nothing():
    first = stacked("CAT", "DOG", "EMU", "FOX", "GNU", clues=[[n, f"Beast {n}"] for n in range(1, 6)])
    clues = [[1, "Jazz fan"], [2, "Beast 2"], [3, "Colour"], [4, "Drink"], [5, "Star"]]
    assert Record(first, stacked("CAT", "YAK", "RED", "TEA", "SUN", clues=clues)).opened_by(Record(first).texts) == {}


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize("text", ["", "See 3"])
def test_a_text_that_fits_any_entry_carries_no_id_to_another_answer(text, deleted):
    record = Record(stacked("CAT", "DOG", clues=[[1, text], [2, text]]))
    assert (record.delete() if deleted else record).save(stacked("EMU", "FOX", clues=[[1, text], [2, text]])) == []
    assert record.opened_by(["Across:1", "Across:2"]) == {}


def test_a_clue_that_loses_its_entry_for_a_while_cannot_pass_its_id_to_another():
    record = Record(own_ids(("x", 1, "Purrer")), own_ids(("x", 9, "Barker")))
    assert record.save(own_ids(("x", 2, "Barker"))) == ["clue-id-reused"]


@pytest.mark.parametrize(
    ("first", "second", "codes"),
    [
        (crossword(answer="Farm"), crossword(answer="Barn", title="Mended"), []),
        (crossword(answer="Farm"), crossword(answer="Barn", **OTHER_GRID), ["clue-id-reused"]),
        (crossword(answer="Farm"), crossword(**OTHER_GRID), []),
        (nonogram("#.", answer="Dot"), nonogram(".#", answer="Dot"), []),
        (nonogram("#.", answer="Dot"), nonogram("#.", answer="Spot"), []),
        (nonogram("#.", answer="Dot"), nonogram("##", answer="Dash"), ["clue-id-reused"]),
    ],
)
def test_a_final_answer_may_be_corrected_but_not_pass_to_another_puzzle(first, second, codes):
    assert Record(first).save(second) == codes


@pytest.mark.parametrize("name", ["list", "answer", "crossword", "acrostic", "nonogram"])
def test_a_deleted_puzzle_may_be_made_again_with_its_ids(name):
    record = Record(example(name))
    before = record.live
    assert (record.delete().save(example(name)), record.live) == ([], before)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (listing(*PUBLISHED), listing(("a", "Of Chile", "Santiago"))),
        (question(answer="Po"), question(answer="Paris", intro="Another?")),
        (own_ids(("x", 1, "Purrer")), own_ids(("x", 2, "Barker"))),
        (crossword(answer="Farm"), crossword(answer="Barn", **OTHER_GRID)),
    ],
)
def test_a_deletion_frees_no_id(first, second):
    assert Record(first).delete().save(second) == ["clue-id-reused"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (listing(("a", "Of Peru", "Lima")), listing(("a", "Of Peru", "Cusco"))),
        (question(answers=["Po", "Ob"]), question(answers=["Oder", "Elbe"])),
        (crossword(answer="Farm"), crossword(answer="Barn", solution=OTHER_GRID["solution"])),
    ],
)
def test_what_a_deletion_keeps_is_the_same_whatever_the_answers_were(one, other):
    assert json.loads(Record(one).stored.erased()) == json.loads(Record(other).stored.erased()) != []


def test_a_published_revision_keeps_its_ids_however_its_clues_are_now_read():
    record = Record(crossword(), crossword(**OTHER_GRID))
    read_anew = puzzle(crossword(solution=[list("PEN"), list("I#U"), list("GUT")]))
    followed = follow_clue_ids(replace(record.stored, is_same_record=True), read_anew)
    assert ([clue.id for clue in followed.puzzle.key.clues], followed.problems) == (list(record.texts), [])
