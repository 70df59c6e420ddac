import json
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.importing import imported
from tests.support.properties import seeded
from worker.ipuz import CLUE_ID, validate
from worker.puzzles.clue_ids import follow_clue_ids
from worker.puzzles.clue_memory import StoredClues


def ids_after(*sheets, header="clue,answer"):
    """Imports each sheet over the last, and returns the last one's ids, numbered in the order that they were made."""
    result, made = None, {}
    for rows in sheets:
        result = imported("\n".join([header, *rows.split()]), earlier=result)
        ids = [made.setdefault(c[CLUE_ID], len(made) + 1) for c in json.loads(result.text)["clues"]["Clues"]]
    return ids


@pytest.mark.parametrize(
    ("sheets", "ids"),
    [
        (["Cairo,Nile Paris,Seine", "Rome,Tiber Paris,Seine Cairo,Nile"], [3, 2, 1]),
        (["Cairo,Nile Paris,Seine", "Luxor,NILE Paris,Loire"], [1, 2]),
        (["Cairo,Nile", "Rome,Tiber"], [2]),
        (["Spider,6", "Ant,6 Spider,8"], [2, 1]),
        (["Planet,Mars Planet,Pluto", "Planet,Venus Planet,Mars"], [3, 1]),
        (["Sky,True Sea,True", "Sun,True Sea,True"], [3, 2]),
        (["Cairo,Nile Paris,Seine", "Paris,Seine", "Rome,Tiber", "Paris,Seine Cairo,Nile"], [2, 1]),
        (["Capital,Paris Cairo,Nile", "Cairo,Nile", "Trojan,Paris"], [3]),
        (["Cairo,Nile", "Cairo,Nile Cairo,Nile", "Cairo,Nile", "Rome,Tiber", "Cairo,Nile"], [1]),
    ],
)
def test_an_id_stays_with_its_clue_and_never_goes_to_another(sheets, ids):
    assert ids_after(*sheets) == ids


def test_an_id_in_the_sheet_wins_and_is_given_to_no_other_row():
    sheets = ["Cairo,Nile,a Paris,Seine,b", "Cairo,Nile, Rome,Tiber,a Paris,Seine,"]
    assert ids_after(*sheets, header="clue,answer,id") == [3, 1, 2]


def test_a_new_clue_gets_a_uuid():
    [clue] = json.loads(imported("clue,answer\nCairo,Nile").text)["clues"]["Clues"]
    assert uuid.UUID(clue[CLUE_ID]).version == 4


ROWS = st.tuples(
    st.sampled_from(["Cairo", "CAIRO!", "Paris", "C", "C++"]), st.sampled_from(["Nile", "Seine", "Po", "4"])
)


@seeded
@given(st.lists(st.lists(ROWS, min_size=1, max_size=4, unique_by=lambda row: row[1]), min_size=2, max_size=8))
def test_the_site_accepts_every_import_as_an_edit_of_the_live_list(sheets):
    result, memory = None, None
    for rows in sheets:
        result = imported("\n".join(map(",".join, [("clue", "answer"), *rows])), earlier=result)
        _, memory, problems = follow_clue_ids(StoredClues(memory), validate(result.text).puzzle)
        assert problems == []
