from worker.runtime.clock import now
from worker.state.takedowns import record_takedown
from worker.store.database import Database
from worker.store.models import Takedown
from worker.store.schema import migrate

DID = "did:web:example.com"


async def test_a_repeated_takedown_keeps_its_note_and_a_new_one_does_not(database_url):
    async with Database.at(database_url) as database:
        await migrate(database)
        notes = []
        for down, note in ((True, "A complaint"), (True, None), (False, "Settled"), (True, None)):
            await database.write(record_takedown, DID, down=down, note=note, at=now())
            notes.append(await database.read(lambda session: session.get(Takedown, DID).note))
    assert notes == ["A complaint", "A complaint", "Settled", None]
