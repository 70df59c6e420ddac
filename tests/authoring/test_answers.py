import pytest

from tests.ipuz.building import EXAMPLES, clue_list, example, puzzle, question
from tests.support.puzzles import clue, text
from worker.authoring.answers import answers_of, answers_spelt_by, mostly_differ
from worker.ipuz import validate


def list_of(*answers, **more):
    clues = [clue(f"c{n}", f"Clue {n}", answer, **more) for n, answer in enumerate(answers)]
    return validate(text(clues=clues)).puzzle


@pytest.mark.parametrize(
    ("earlier", "later", "is_another"),
    [
        ("Nile Seine", "Seine NÍLE", False),
        ("Nile Seine", "Nile Tiber", False),
        ("Nile", "Nile Seine Tiber Volga", False),
        ("Nile Seine Tiber", "Nile Volga Rhine", True),
        ("Nile Seine Tiber", "Nile", True),
        ("Crane", "Crate", True),
    ],
)
def test_a_puzzle_is_another_when_over_half_of_its_answers_are_gone(earlier, later, is_another):
    assert mostly_differ(answers_of(list_of(*earlier.split())), answers_of(list_of(*later.split()))) == is_another


@pytest.mark.parametrize("kind", ["answer", "list"])
@pytest.mark.parametrize("answer", ["True", "B", "12"])
def test_an_answer_that_many_puzzles_share_is_told_apart_by_its_question(kind, answer):
    def asking(words, answer=answer):
        asked = clue_list({"clue": words, "answer": answer}) if kind == "list" else question(intro=words, answer=answer)
        return answers_of(puzzle(asked))

    first = asking("Mars has two mons.")
    others = [asking("Mars has two moons."), asking("Venus spins backwards."), asking("Mars has two mons.", "False")]
    assert [mostly_differ(first, other) for other in others] == [False, True, True]


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_puzzle_of_any_kind_is_told_from_another(name):
    answers = answers_of(puzzle(example(name)))
    assert (mostly_differ(answers, answers), mostly_differ(answers, answers_of(list_of("Nile")))) == (False, True)


def test_a_picture_is_corrected_by_one_row_and_replaced_by_most():
    def picture(*rows):
        grid = [["#" if cell == "#" else 0 for cell in row] for row in rows]
        return answers_of(puzzle(example("nonogram") | {"dimensions": {"width": 3, "height": 3}, "puzzle": grid}))

    cup = picture("#.#", "#.#", "###")
    assert not mostly_differ(cup, picture("#.#", "###", "###"))
    assert mostly_differ(cup, picture(".#.", ".#.", "###"))


@pytest.mark.parametrize(
    ("rkey", "answer", "is_spelt"),
    [
        ("piano", "Piano", True),
        ("2027-03-14_piano.v2", "Piano", True),
        ("twopianos", "Piano", True),
        ("sao-paulo", "São Paulo", True),
        ("MondayHarp2", "Harp", True),
        ("42", "42", True),
        ("sharpest", "Harp", False),
        ("march-14", "14", False),
        ("a", "A", False),
        ("paulo", "São Paulo", False),
    ],
)
def test_a_key_spells_an_answer_unless_that_could_be_chance(rkey, answer, is_spelt):
    assert bool(answers_spelt_by(rkey, list_of(answer).key)) == is_spelt


def test_a_key_can_spell_an_alternate_or_a_grids_entry():
    assert answers_spelt_by("donau", list_of("Danube", **{"us.puzzling:alternates": ["Donau"]}).key) == {"danube"}
    crossword = puzzle(example("crossword"))
    assert (answers_spelt_by("1-cameo", crossword.key), answers_spelt_by("cameos", crossword.key)) == ({"cameo"}, set())
