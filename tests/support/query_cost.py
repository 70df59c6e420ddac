"""Fills a store with live puzzles, and measures what a query costs there without timing it."""

from datetime import timedelta

from sqlalchemy import event, insert

from tests.support.puzzles import LONG_AGO
from worker.store.models import Author, Puzzle, Revision


def add_live(session, numbers):
    """The first 100 are the oldest, and the only ones of their author and of their kind."""
    puzzles, revisions = [], []
    for number in numbers:
        times = dict.fromkeys(("first_seen_at", "changed_at", "listed_at"), LONG_AGO + timedelta(hours=number))
        group, name = "rare" if number < 100 else "common", f"{number:032x}"
        puzzle = {"id": name, "uri": name, "author": group, "kind": group, "published_cid": "c", "state": "published"}
        puzzles.append(puzzle | times | {"rev": "", "retracted": False, "standing": "good", "event_count": 0})
        revisions.append({"puzzle_id": name, "cid": "c", "kind": group, "rules": "", "valid": True, "size": 0})
    session.execute(insert(Author), {"did": group, "account": "active"})
    session.execute(insert(Puzzle), puzzles)
    session.execute(insert(Revision).values(problems=[]), revisions)


def work_done(session, read, *arguments):
    """Returns a read's result, and the steps of SQLite's virtual machine or the rows that PostgreSQL's plans read."""
    connection, steps, statements = session.connection(), [], []
    if connection.dialect.name == "sqlite":
        connection.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 1)
        return read(session, *arguments), len(steps)

    def rows(plan):
        own = (plan["Actual Rows"] + plan.get("Rows Removed by Filter", 0)) * plan["Actual Loops"]
        return own + sum(map(rows, plan.get("Plans", ())))

    def keep(_, __, statement, values, *___):
        statements.append((f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}", values))

    connection.exec_driver_sql("ANALYZE")
    event.listen(connection, "before_cursor_execute", keep)
    result = read(session, *arguments)
    event.remove(connection, "before_cursor_execute", keep)
    return result, sum(rows(connection.exec_driver_sql(*each).scalar()[0]["Plan"]) for each in statements)
