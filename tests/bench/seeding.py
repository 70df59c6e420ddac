"""Large stores, made in seconds by copying puzzles that the worker stored itself."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from tests.bench.harness import rows_reach, settled
from worker.puzzles.names import puzzle_id

# For each table, the column that holds a puzzle's id.
_TABLES = {"puzzles": "id", "revisions": "puzzle_id", "answers": "puzzle_id", "events": "puzzle_id"}


async def seed(site, authors, each, template, first_at, spacing=timedelta(minutes=1)):
    """Gives each author `each` puzzles, `spacing` apart from `first_at` on, and returns their URIs in that order.

    Each repo holds only the template. Its rev never moves, so the worker takes the copies for the repo's records.
    """
    await site.network.call("write", authors=authors, records={"p0": template})
    worker = await site.launch()
    await rows_reach(site, "puzzles WHERE due_at IS NULL OR due_at > datetime('now')", len(authors))
    await settled(site)
    await worker.stop()

    uris = [site.uri(f"p{number}", author) for author in authors for number in range(each)]
    times = (f"{first_at + number * spacing:%Y-%m-%d %H:%M:%S.%f}" for number in range(len(uris)))
    copies = [
        (puzzle_id(uri), uri, at, puzzle_id(uri.rpartition("/")[0] + "/p0"))
        for uri, at in zip(uris, times, strict=True)
        if not uri.endswith("/p0")
    ]
    with closing(sqlite3.connect(site.folder / "data/worker.db")) as connection, connection:
        connection.execute("CREATE TEMPORARY TABLE copies (id, uri, at, original)")
        connection.executemany("INSERT INTO copies VALUES (?, ?, ?, ?)", copies)
        for table, key in _TABLES.items():
            changed = {"id": "NULL", key: "c.id", "uri": "c.uri", "listed_at": "c.at", "publish_at": "c.at"}
            changed["due_at"] = "iif(t.due_at IS NULL, NULL, c.at)"
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(column, f"t.{column}") for column in columns)
            rows = f"copies c JOIN {table} t ON t.{key} = c.original"
            connection.execute(f"INSERT INTO {table} SELECT {values} FROM {rows} ORDER BY c.id")
    return uris
