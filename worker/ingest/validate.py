"""Validates records: new ones, and stored ones whose verdicts were made under other rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from worker.ipuz import Problem
from worker.puzzles.clue_memory import StoredClues
from worker.puzzles.record import read_record
from worker.puzzles.sealing import UNKNOWN_KEY, KeyRing
from worker.puzzles.verdict import Rules, Verdict, validate_record
from worker.runtime.batching import Batcher, in_chunks
from worker.runtime.logs import log
from worker.runtime.offload import off_the_loop
from worker.runtime.tasks import retry_store
from worker.services import Services
from worker.state.revisions import ValidatedRevision, store_revalidated
from worker.state.transitions import Transitions
from worker.store.models import NOT_VALIDATED
from worker.store.puzzles import StoredState, outdated_ids, outdated_revisions, stored_states

_PUZZLES_PER_TRANSACTION = 20
_CRASHED = Problem("error", "record-crashed", "", "The worker failed on this record. Tell its operator.")


class Validator:
    def __init__(self, services: Services, transitions: Transitions, rules: Rules) -> None:
        self._database = services.database
        self._transitions = transitions
        self._rules = rules
        self._timing = services.timing
        self._outdated: set[str] = set()
        self._revalidations = Batcher(self._revalidate, _PUZZLES_PER_TRANSACTION)

    def is_current(self, state: StoredState, cid: str) -> bool:
        """Says whether this record is stored already, with a verdict under today's rules."""
        return (state.latest_cid, state.latest_rules) == (cid, self._rules.fingerprint)

    async def validate(
        self,
        author: str,
        cid: str,
        raw: bytes,
        state: StoredState,
        published: StoredClues,
        default_publish_at: datetime | None,
    ) -> ValidatedRevision:
        seen, published = state.first_seen_at, replace(published, is_same_record=cid == state.published_cid)
        work = partial(validate_record, raw, author, seen, published, self._rules, default_publish_at)
        try:
            verdict = await off_the_loop(work, len(raw), self._timing.validation_timeout)
        except Exception as error:
            # Left to stop the worker, one record would stop it again at every start.
            log.error("puzzle.crashed", author=author, cid=cid, exc_info=error)
            verdict = Verdict(None, (_CRASHED,), None)
            # A postponement counts even so.
            with suppress(Exception):
                publish_at = read_record(raw, author, seen, KeyRing(), default_publish_at).publish_at
                verdict = Verdict(publish_at, (_CRASHED,), None)
        provisional = any(problem.code in (UNKNOWN_KEY, _CRASHED.code) for problem in verdict.problems)
        fingerprint = NOT_VALIDATED if provisional else self._rules.fingerprint
        return ValidatedRevision(cid, raw, verdict, fingerprint, default_publish_at)

    async def find_outdated(self) -> list[str]:
        """Finds the stored puzzles that today's settings, keys or release have yet to be applied to."""
        ids = await self._database.read(outdated_ids, self._rules.fingerprint)
        self._outdated = set(ids)
        return ids

    async def revalidate(self, ids: Sequence[str]) -> None:
        """Validates again those of these puzzles that are still outdated."""
        for chunk in in_chunks(ids, _PUZZLES_PER_TRANSACTION):
            while outdated := [puzzle_id for puzzle_id in chunk if puzzle_id in self._outdated]:
                results = await retry_store(partial(self._revalidations.submit_all, outdated), self._timing)
                # One that meets a bug stays as it is stored, and the store has logged why.
                self._outdated.difference_update(i for i, done in zip(outdated, results, strict=True) if done)

    async def _revalidate(self, ids: list[str]) -> list[bool]:
        """Validates puzzles again. Returns whether each is done. It is not if the puzzle was published meanwhile."""
        outdated = await self._database.read(outdated_revisions, ids, self._rules.fingerprint)
        stored = dict(zip(ids, await self._database.read(stored_states, ids), strict=True))
        verdicts = []
        for old in outdated:
            state, published = stored[old.puzzle_id]
            if state:
                revision = await self.validate(old.author, old.cid, old.raw, state, published, old.default_publish_at)
                verdicts.append((old.puzzle_id, state, revision))
        conflicted = (
            await self._transitions.apply(ids, partial(store_revalidated, revisions=verdicts)) if verdicts else ()
        )
        return [puzzle_id not in conflicted for puzzle_id in ids]
