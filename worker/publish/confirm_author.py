"""Confirms one author's due puzzles, and works out what each failure counts as in the release rule."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from functools import partial
from http import HTTPStatus

from worker.ingest.fetch import Failed, Fetched, Fetcher, Outcome, ProofSaver
from worker.ingest.validate import Validator
from worker.network.rationing import Urgency
from worker.network.repos import Repos
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import Objection
from worker.runtime.batching import Batcher
from worker.runtime.clock import Moment, after, now
from worker.runtime.errors import BadReply, OlderProof, Refused, RemoteError, StoreBug, Throttled, Unreachable
from worker.runtime.retry import retry_confirmation
from worker.runtime.timing import Timing
from worker.state.evidence import Evidence
from worker.state.orders import carry_out_orders
from worker.state.transitions import PuzzleTransaction, Transitions
from worker.store.authors import last_proved_rev, mark_gap
from worker.store.database import Database
from worker.store.inbox import Hint
from worker.store.schedule import DuePuzzle

_LATE = Unreachable("the proof took too long to come")


class _Neutral(Enum):
    NO_USEFUL_ANSWER = auto()  # counts toward publish.unconfirmed_wait
    MUST_WAIT = auto()  # a 429, the worker's own budget or its own fault: starts that wait again


@dataclass(frozen=True, slots=True)
class _Failure:
    puzzle: DuePuzzle
    error: Exception
    counts_as: _Neutral | Objection


@dataclass(frozen=True, slots=True)
class _Retry:
    at: datetime
    set_at: datetime
    failures: int
    order_failed: bool  # the operator's order met a bug, and waits for this retry too


class AuthorConfirmer:
    def __init__(
        self,
        *,
        database: Database,
        transitions: Transitions,
        evidence: Evidence,
        fetcher: Fetcher,
        saver: ProofSaver,
        validator: Validator,
        repos: Repos,
        unconfirmed_wait: float,
        timing: Timing,
    ) -> None:
        self._database, self._transitions, self._evidence = database, transitions, evidence
        self._fetcher, self._saver, self._validator, self._repos = fetcher, saver, validator, repos
        self._unconfirmed_wait, self._timing = unconfirmed_wait, timing
        self._retries: dict[str, _Retry] = {}
        self._failures = Batcher.without_results(self._store_failures)
        self._orders = Batcher.without_results(partial(transitions.apply, work=carry_out_orders))

    @property
    def store_backlog(self) -> int:
        return self._saver.backlog + self._failures.backlog

    def retry_at(self, puzzle_id: str, *, ordered: bool = False) -> datetime | None:
        retry = self._retries.get(puzzle_id)
        if retry is None or (ordered and not retry.order_failed):
            return None
        # A wait that a jump of the clock has stretched is void.
        return retry.at if retry.set_at <= now() else None

    def forget_all_but(self, due: Sequence[DuePuzzle]) -> None:
        self._retries = {puzzle.id: self._retries[puzzle.id] for puzzle in due if puzzle.id in self._retries}
        self._evidence.keep_outages_of({puzzle.id for puzzle in due})

    async def confirm(self, puzzles: Sequence[DuePuzzle], ordered: Collection[str]) -> None:
        """Asks for a proof of each puzzle. Then carries out the operator's orders for those in `ordered`."""
        # One turn may not get to them all.
        puzzles = sorted(puzzles, key=lambda puzzle: puzzle.id not in ordered)
        author, by_uri = puzzles[0].author, {RecordUri.parse(puzzle.uri): puzzle for puzzle in puzzles}
        # Whatever goes out, confirmed or not, must do so under today's settings.
        await self._validator.revalidate([puzzle.id for puzzle in puzzles])
        asked = Moment()
        outcomes = await self._fetcher.fetch(author, list(by_uri), Urgency.CONFIRM)

        errors = {by_uri[uri]: error for uri, outcome in outcomes.items() if (error := _error_of(outcome))}
        server_error = await self._weigh_server_error(author) if any(map(_is_server_error, errors.values())) else None
        failures = [
            _Failure(puzzle, error, server_error if server_error and _is_server_error(error) else _weigh(error))
            for puzzle, error in errors.items()
        ]
        if len(errors) == len(outcomes) and all(f.counts_as is _Neutral.NO_USEFUL_ANSWER for f in failures):
            self._evidence.add_failure(author, [puzzle.id for puzzle in errors], asked)
        else:
            self._evidence.end_outage(author)
        for failure in failures:
            if isinstance(failure.counts_as, Objection):
                self._evidence.forget_proof(failure.puzzle.id)
        await self._failures.submit_all(failures)

        tried = [by_uri[uri] for uri in outcomes]
        orders = [puzzle for puzzle in tried if puzzle.id in ordered]
        bugs = dict(zip(orders, await self._orders.submit_all([puzzle.id for puzzle in orders]), strict=True))
        for puzzle in tried:
            if puzzle in errors or puzzle.held or bugs.get(puzzle):
                self._set_retry(puzzle, errors.get(puzzle), order_failed=bool(bugs.get(puzzle)))
            else:
                self._retries.pop(puzzle.id, None)

    async def _weigh_server_error(self, author: str) -> _Neutral | Objection:
        """Works out what a server error counts as in the release rule.

        A 5xx says nothing in itself, so the PDS is asked whether the repo has changed since it was last proved.
        """
        try:
            rev = await self._repos.current_rev(author, Urgency.CONFIRM)
        except RemoteError as error:
            return _Neutral.NO_USEFUL_ANSWER if _is_server_error(error) else _weigh(error)
        if rev is None or rev == await self._database.read(last_proved_rev, author):
            return _Neutral.NO_USEFUL_ANSWER
        return Objection.REPO_CHANGED

    def _set_retry(self, puzzle: DuePuzzle, error: Exception | None, *, order_failed: bool) -> None:
        moment, before = Moment(), self._retries.get(puzzle.id)
        failures = before.failures + 1 if before else 1
        waits = [retry_confirmation(error, failures, self._timing, held=puzzle.held)]
        # It is also tried when it comes due, and when the wait for its PDS ends.
        if puzzle.due_at > moment.wall:
            waits.append((puzzle.due_at - moment.wall).total_seconds())
        elif outage := self._evidence.outage(puzzle.author, puzzle.id, moment):
            wait_left = partial(outage.wait_left, puzzle.due_at, self._unconfirmed_wait)
            waits += [max(wait_left(moment.wall), 0)] if wait_left(outage.last_asked_at) > 0 else []
        self._retries[puzzle.id] = _Retry(after(min(waits)), moment.wall, failures, order_failed)

    async def _store_failures(self, failures: list[_Failure]) -> None:
        await self._transitions.apply({f.puzzle.id for f in failures}, partial(_apply_failures, failures=failures))


def _error_of(outcome: Outcome) -> Exception | None:
    if isinstance(outcome, Failed):
        return outcome.error
    return _LATE if isinstance(outcome, Fetched) and outcome.late else None


def _is_server_error(error: Exception) -> bool:
    return isinstance(error, Refused) and error.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def _weigh(error: Exception) -> _Neutral | Objection:
    match error:
        case Throttled() | StoreBug():
            return _Neutral.MUST_WAIT
        case Unreachable():
            return _Neutral.NO_USEFUL_ANSWER
        case OlderProof():
            return Objection.OLDER_PROOF
        case BadReply():
            return Objection.BAD_PROOF
    return Objection.REFUSED


def _apply_failures(transaction: PuzzleTransaction, failures: Sequence[_Failure]) -> None:
    for failure in failures:
        puzzle = transaction.puzzles.get(failure.puzzle.id)
        # It may have been postponed meanwhile, even by the very proof that came late.
        if puzzle is None or puzzle.due_at is None or puzzle.due_at > max(failure.puzzle.due_at, transaction.now):
            continue
        if isinstance(failure.counts_as, Objection) and puzzle.objection is not Objection.RESTORED:
            puzzle.objection, puzzle.objected_at = failure.counts_as, transaction.now
        elif puzzle.unconfirmed_since is None and puzzle.objection is None:
            puzzle.unconfirmed_since = transaction.now
            transaction.add_event(puzzle, "waiting", error=str(failure.error))
        if failure.counts_as is Objection.REPO_CHANGED and not puzzle.owner.gaps:
            mark_gap(transaction.session, [puzzle.author])  # the change may as well concern their next puzzle
        was_held = puzzle.held
        transaction.settle(puzzle)
        # Its repo may be easier to list than to prove, and then need not wait for the next round.
        if puzzle.held is not was_held and puzzle.held in (Objection.SOURCE_GAP, Objection.REPO_CHANGED):
            transaction.file_hints([Hint(puzzle.author)])
