from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from worker.authoring.file_names import first_out_of_order, key_for
from worker.puzzles.names import is_rkey


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("MondayQuiz_v1.2", "MondayQuiz_v1.2"),
        ("Monday Quiz", "monday-quiz"),
        ("Quiz [final] (2)", "quiz-final-2"),
        ("Caf\u00e9", "cafe"),
        ("Cafe\u0301", "cafe"),
        ("日曜日 1", "1-a375ac64"),
        ("月曜日 1", "1-a06dee2f"),
        ("Søndag", "s-ndag-683750ba"),
    ],
)
def test_a_name_gives_the_key_that_it_always_has(name, key):
    assert key_for(Path(f"week 1/{name}.ipuz")) == key


@given(st.text(st.characters(codec="utf-8", exclude_characters="/") | st.just("\udce9"), max_size=60))
def test_every_name_gives_a_valid_key(name):
    assert is_rkey(key_for(Path(f"{name}.ipuz")))


@pytest.mark.parametrize(
    ("names", "index"),
    [
        ("day1 day10 day2", 1),
        ("day10 day11 day1", 2),
        ("week10/a week9/a", 1),
        ("Friday Monday Saturday", 1),
        ("quiz-mon quiz-sat", 1),
        ("day1 day2 day4", 2),
        ("20270331 20270401", None),
        ("day9 day10 day11", None),
        ("march-31 april-1", None),
        ("2027-12-31 2028-01-01", None),
        ("saturday sunday monday", None),
        ("rivers capitals", None),
    ],
)
def test_names_that_a_shell_has_sorted_out_of_their_order_are_found(names, index):
    assert first_out_of_order([Path(f"{name}.ipuz") for name in names.split()]) == index
