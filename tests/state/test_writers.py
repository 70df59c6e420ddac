"""Only `worker/state/` changes a puzzle. `backup/tables.py` copies whole tables, and knows no model."""

import ast
import re

import pytest
from sqlalchemy import inspect

from deploy.local_network import ROOT
from worker.store.models import Answers, Base, DeletedClues, Event, Puzzle, Revision

OF_A_PUZZLE = (Puzzle, Revision, Answers, Event, DeletedClues)
FIELDS = {name for model in OF_A_PUZZLE for name in inspect(model).attrs.keys()}  # noqa: SIM118
OTHER_MODELS = {mapper.class_.__name__ for mapper in Base.registry.mappers if mapper.class_ not in OF_A_PUZZLE}
NAMES_A_MODEL = re.compile(rf"\b({'|'.join(model.__name__ for model in OF_A_PUZZLE)})\b")
WRITES_IN_SQL = re.compile(rf"(?i)(update|into|delete from) ({'|'.join(m.__tablename__ for m in OF_A_PUZZLE)})\b")


def is_a_write(node):
    match node:
        case ast.alias(name="PuzzleTransaction"):
            return True
        case ast.Attribute(ctx=ast.Store() | ast.Del(), value=owner, attr=field):
            return field in FIELDS and ast.unparse(owner) != "self"
        case ast.Subscript(ctx=ast.Store() | ast.Del(), value=ast.Attribute(attr="revisions")):
            return True
        case ast.Call(func=ast.Name("insert" | "update" | "delete" | "upsert"), args=[*_, model]):
            return ast.unparse(model) not in OTHER_MODELS
        case ast.Call(func=ast.Attribute(attr="insert" | "update" | "delete")) if NAMES_A_MODEL.search(
            ast.unparse(node)
        ):
            return True
        case ast.Call(func=ast.Attribute(value=owner, attr="add" | "add_all" | "merge" | "delete" | "pop" | "clear")):
            return ast.unparse(owner).endswith(("session", ".revisions"))
        case ast.Call(func=ast.Name("setattr")) | ast.Call(func=ast.Attribute(attr="apply"), args=[_, ast.Lambda()]):
            return True
        case ast.Constant(str(text)):
            return bool(WRITES_IN_SQL.search(text))
    return False


def writes_in(source):
    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if is_a_write(node)]


def test_no_other_package_writes_to_a_puzzle():
    files = [file for file in ROOT.glob("worker/**/*.py") if {"state", "migrations"}.isdisjoint(file.parts[-3:])]
    # A module that imports nothing of the store has no puzzle to change.
    sources = {file: source for file in files if "worker.store" in (source := file.read_text("utf-8"))}
    assert ROOT / "worker/publish/release.py" in sources
    assert {file: found for file, source in sources.items() if (found := writes_in(source))} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from worker.state.transitions import PuzzleTransaction",
        "puzzle.objection, puzzle.objected_at = None, None",
        "details.puzzle.latest.approved |= True",
        "del puzzle.revisions[cid]",
        "session.execute(update(Puzzle).values(due_at=None))",
        "session.execute(upsert(session, DeletedClues))",
        "session.execute(delete(column.class_))",
        "transaction.session.add(revision)",
        "sqlalchemy.update(Puzzle)",
        "Puzzle.__table__.update()",
        "session.query(Puzzle).delete()",
        "text('UPDATE puzzles SET held = NULL')",
        "setattr(puzzle, name, None)",
        "puzzle.revisions.pop(cid)",
        "transitions.apply(ids, lambda transaction: transaction.settle(puzzle))",
    ],
)
def test_each_way_to_write_is_noticed(source):
    assert writes_in(source)
