"""A backup that is made as docs/backup.md says."""

import shutil

from tests.support import sqlite
from tests.support.puzzles import ahead, clue, record, sealed_record
from tests.support.site import run_program
from tests.support.waiting import eventually


async def test_a_backup_restores_to_a_working_site_that_catches_up(site, postgres, database_url, clock):
    on_sqlite = database_url.startswith("sqlite")
    worker, due = await site.start({"database.url": None if on_sqlite else database_url}), ahead(hours=1)
    kept, deleted = await site.publish("kept"), await site.publish("deleted")
    coming = await site.author.put("coming", sealed_record(site.keys, site.author.did, at=due))
    await worker.reaches(coming, "scheduled")

    backup = site.folder / "backup"
    backup.mkdir()
    shutil.copy(site.folder / "data/keys.json", backup)
    if on_sqlite:
        await sqlite.execute(site, f"VACUUM INTO '{backup}/worker.db'")
    else:
        assert (await run_program(postgres.programs / "pg_dump", "-Fc", "-f", backup / "dump", database_url))[0] == 0
    await site.author.delete("deleted")
    later = await site.publish("later")
    await worker.stop()

    shutil.rmtree(site.folder / "data")
    backup.rename(site.folder / "data")
    if not on_sqlite:
        site.settings["database.url"] = url = await postgres.new_database()
        assert (await run_program(postgres.programs / "pg_restore", "-d", url, site.folder / "data/dump"))[0] == 0
    worker = await site.start()
    clock.move_to(due.timestamp())
    for uri in (kept, coming, later):
        await site.shows(uri, "Capitals")
        await eventually(lambda uri=uri: worker.guess(uri, "Thimphu"), "correct")
    await site.shows(deleted, None)
    await site.author.put("kept", record(clues=[clue("a", "Of Peru", "Lima")]))
    await eventually(lambda: worker.codes(kept), {"clue-id-reused"})
