"""Marks the puzzles of a restored database as needing fresh proofs."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import Objection
from worker.store.authors import mark_gap
from worker.store.inbox import Hint, Queue, file_hints
from worker.store.models import Puzzle, ReleaseOrder
from worker.store.values import HEARTBEAT


def require_fresh_proofs(session: Session) -> None:
    """Keeps each puzzle from being released or written to an output until its record has been proved again.

    Its author may have deleted or postponed it since the backup.
    """
    stored = Puzzle.latest_cid.is_not(None)
    session.connection().execute(update(Puzzle).where(stored).values(objection=Objection.RESTORED, objected_at=None))
    uris = map(RecordUri.parse, session.scalars(select(Puzzle.uri).where(stored)))
    file_hints(session, (Hint(uri.author, uri.rkey, queue=Queue.RECONCILING) for uri in uris))
    session.connection().execute(delete(ReleaseOrder))
    mark_gap(session, in_full=True)
    HEARTBEAT.save(session, None)
