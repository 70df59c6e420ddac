"""Finds the ids of the puzzles that `authors.deny` or a takedown covers, whether or not the store has them."""

from contextlib import suppress

from worker.network.rationing import Urgency
from worker.network.repos import Repos
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.names import RecordUri, is_did, puzzle_id
from worker.runtime.errors import RemoteError
from worker.store.database import Database
from worker.store.takedowns import subjects_down

_MOST_RECORDS = 10_000


async def denied_ids(database: Database, repos: Repos, policy: AuthorPolicy, collection: str) -> set[str]:
    """Returns the ids, listing each denied author's repo. One that cannot be listed is left for the next audit."""
    denied = policy.denied | await database.read(subjects_down)
    ids = {puzzle_id(entry) for entry in denied if not is_did(entry)}
    for did in filter(is_did, denied):
        with suppress(RemoteError):
            listing = await repos.listing(did, collection, Urgency.RECONCILE, _MOST_RECORDS)
            ids.update(RecordUri(did, collection, rkey).id for rkey in listing.cids)
    return ids
