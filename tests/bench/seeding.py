"""A store with a long schedule, made in seconds by copying one puzzle that the worker stored itself."""

from datetime import timedelta

from sqlalchemy import create_engine, insert, select

from tests.bench.bulk import records
from tests.bench.harness import settled
from tests.support.puzzles import ahead
from worker.puzzles.names import puzzle_id
from worker.store.models import Answers, Event, Puzzle, Revision


async def seed(site, authors, each):
    """The worker has reconciled with `authors`, whose revs never move, so it takes the copies for their records."""
    (uri,) = await site.author.create_many(records(1, ahead(days=1), "template"))
    worker = await site.launch()
    await worker.reaches(uri, "scheduled")
    await settled(worker)
    await worker.stop()

    engine = create_engine(worker.settings.database_url)
    with engine.begin() as connection:
        tables = [model.__table__ for model in (Puzzle, Revision, Answers, Event)]
        templates = {table: connection.execute(select(table)).mappings().one() for table in tables}
        for author in authors:
            copies = []
            for number in range(each):
                uri, due = site.uri(f"p{number}", author), ahead(days=1) + timedelta(hours=number)
                names = {"puzzle_id": puzzle_id(uri), "uri": uri, "author": author}
                copies.append(names | dict.fromkeys(("due_at", "listed_at", "publish_at"), due))
            for table, template in templates.items():
                key = {"puzzles": "puzzle_id", "events": None}.get(table.name)
                rows = [
                    {name: (copy | {"id": copy.get(key)}).get(name, v) for name, v in template.items()}
                    for copy in copies
                ]
                connection.execute(insert(table), rows)
    engine.dispose()
