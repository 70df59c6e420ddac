"""Validates records, new and stored."""

from collections.abc import Sequence
from functools import partial

from worker.ipuz import Problem
from worker.puzzles.sealing import UNKNOWN_KEY
from worker.puzzles.verdict import Rules, Verdict, validate_record
from worker.runtime.logs import log
from worker.runtime.offload import off_the_loop
from worker.runtime.tasks import persistently
from worker.store.database import in_chunks
from worker.store.findings import UNJUDGED, Basis, Judged, bases
from worker.store.ledger import Ledger
from worker.store.verdicts import outdated_ids, outdated_revisions, store_verdicts


class Judge:
    def __init__(self, ledger: Ledger, rules: Rules) -> None:
        self._ledger, self.rules = ledger, rules

    async def judge(self, author: str, cid: str, raw: bytes, basis: Basis) -> Judged:
        work = partial(validate_record, raw, author, basis.first_seen_at, basis.clue_memory, self.rules)
        try:
            verdict = await off_the_loop(work, len(raw))
        except Exception as error:
            # Left to stop the worker, one record would stop it again at every start.
            log.error("puzzle.crashed", author=author, cid=cid, exc_info=error)
            problem = Problem("error", "record-crashed", "", "The worker failed on this record. Tell its operator.")
            return Judged(cid, raw, Verdict(None, (problem,), None), UNJUDGED)
        lacks_key = any(problem.code == UNKNOWN_KEY for problem in verdict.problems)
        return Judged(cid, raw, verdict, UNJUDGED if lacks_key else self.rules.fingerprint)

    async def catch_up(self) -> None:
        """Applies today's settings, keys and release to everything that is stored."""
        database, timing = self._ledger.database, self._ledger.timing
        ids = await persistently(partial(outdated_ids, database, self.rules.fingerprint), timing)
        for chunk in in_chunks(ids, 20):
            await persistently(partial(self.revise, chunk), timing)

    async def revise(self, ids: Sequence[str]) -> None:
        database = self._ledger.database
        outdated = await outdated_revisions(database, ids, self.rules.fingerprint)
        if not outdated:
            return
        known = await bases(database, ids)
        verdicts = [
            (old.puzzle_id, basis, await self.judge(old.author, old.cid, old.raw, basis))
            for old in outdated
            if (basis := known.get(old.puzzle_id))
        ]
        await store_verdicts(self._ledger, verdicts)
