"""Confirms each due puzzle with its author's PDS, deals with a confirmation that fails, and releases on time.

An author may postpone or delete a puzzle up to its last second, and the source may miss that. So a stored record is
not enough, and `Confirmer` has it proved again a few seconds before it is due. `AuthorConfirmer` makes the requests.
A failure is either an objection, which holds the puzzle until a good proof comes, or says nothing, and then the puzzle
waits. Both are tried again for as long as it takes. `Releaser` wakes at the due time for the puzzles whose proofs came
early. One whose proof comes later is released by the transaction that stores the proof.

Nothing here decides that a puzzle may go out. It gathers the facts, and `puzzles/release_rule.py` decides, inside the
transaction that publishes.
"""

from __future__ import annotations

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import partial
from http import HTTPStatus
from typing import NoReturn

from sqlalchemy.orm import Session

from worker.ingest.fetch import Failed, Fetcher, Outcome, objection_from
from worker.ingest.validate import Validator
from worker.network.identity import Resolver, directory_of
from worker.network.rationing import Urgency
from worker.network.repos import Repos
from worker.puzzles.names import RecordUri
from worker.puzzles.release_rule import Objection, ProvedRecord
from worker.puzzles.times import Moment
from worker.runtime.batching import Batcher
from worker.runtime.clock import after, now, seconds_until, this_moment, uptime
from worker.runtime.errors import Refused, RemoteError, StoreBug, Throttled, Unreachable
from worker.runtime.logs import log
from worker.runtime.tasks import KeyedTasks, Wakeup
from worker.runtime.timing import Timing
from worker.services import Services
from worker.state.evidence import Evidence
from worker.state.orders import carry_out_orders, ordered_ids, take_orders
from worker.state.revisions import FailedConfirmation, store_failures
from worker.state.transitions import Transitions
from worker.store.authors import last_proved_rev
from worker.store.puzzles import DuePuzzle, due_puzzles

_TASKS = 512
_TASKS_PER_HOST = 64  # more would only wait for the host's slots, and crowd out other hosts
_STARTED_PER_TURN = 16
_SLOW_TURN_SECONDS = 0.1
_STORE_BACKLOG = 100
_LEAD_PER_PUZZLE = 0.004
_PASS_SECONDS = 1
_BEHIND = timedelta(seconds=2)
# Each host's authors, with their due puzzles, the earliest first. Until a DID is resolved, its directory is its host.
_Queues = dict[str, deque[list[DuePuzzle]]]
_LONGEST_CONFIRM_WAIT = 10
_LONGEST_OUTAGE_WAIT = 300
_BRISK_CONFIRM_TRIES = 30


class Confirmer:
    """Starts a task for each author, but no faster than the results can be stored before their proofs are too old."""

    def __init__(self, services: Services, authors: AuthorConfirmer, evidence: Evidence, resolver: Resolver) -> None:
        self._database = services.database
        self._authors = authors
        self._evidence = evidence
        self._resolver = resolver
        self._scheduler = services.scheduler
        self._health = services.health
        self._timing = services.timing
        self._hosts: dict[str, str] = {}  # of the authors whose tasks are running
        self._ordered: set[str] = set()  # the puzzles that the operator has ordered out
        self._freed = Wakeup()
        self.wakeup = Wakeup()

    async def run(self) -> NoReturn:
        async with asyncio.TaskGroup() as group:
            tasks = KeyedTasks(group, self._finished)
            await self._scheduler.repeat(partial(self._confirm_due, tasks), self.wakeup)

    def _finished(self, author: str) -> None:
        del self._hosts[author]
        self._freed.set()
        self.wakeup.set()

    async def _confirm_due(self, tasks: KeyedTasks[str]) -> datetime | None:
        longest_lead = timedelta(seconds=0.8 * self._timing.confirm_life)
        busy = set(self._hosts)
        self._ordered, due, next_due_at = await self._database.read(_ordered_and_due, now() + longest_lead)
        # Otherwise an order could outlast a takedown or a postponement, and serve when nobody expects it.
        if void := self._ordered - {puzzle.id for puzzle in due}:
            await self._database.write(take_orders, void)
        times = [next_due_at - longest_lead] if next_due_at else []
        # After a start or a lost connection, the source's backlog may hold a change that an order must give way to.
        if self._ordered and self._evidence.source_may_soon_be_current(self._timing.request_timeout):
            self._ordered = set()
            times.append(after(1))
        self._authors.forget_all_but(due)
        # When many are due together, they are confirmed earlier, though not so early that the proofs expire.
        lead = min(timedelta(seconds=self._timing.confirm_lead + _LEAD_PER_PUZZLE * len(due)), longest_lead)

        moment, ready = this_moment(), []
        for puzzle in due:
            if puzzle.author not in busy:
                at = self._time_to_confirm(puzzle, lead, moment)
                if at > moment.wall:
                    times.append(at)
                else:
                    ready.append(puzzle)
        left = await self._start_tasks(tasks, self._by_host(ready))
        self._report_backlog(left)
        return now() if left else min(times, default=None)

    def _time_to_confirm(self, puzzle: DuePuzzle, lead: timedelta, moment: Moment) -> datetime:
        retry_at = self._authors.retry_at(puzzle.id, ordered=puzzle.id in self._ordered)
        times = [puzzle.due_at - lead, retry_at or moment.wall]
        # The last tenth of a proof's life is left for the release itself.
        life_left = 0.9 * self._timing.confirm_life - self._evidence.proof_age(puzzle.id, moment)
        if life_left > max((puzzle.due_at - moment.wall).total_seconds(), 0):
            times.append(moment.wall + timedelta(seconds=life_left))
        return max(times)

    def _by_host(self, puzzles: Sequence[DuePuzzle]) -> _Queues:
        by_author: dict[str, list[DuePuzzle]] = defaultdict(list)
        for puzzle in puzzles:
            by_author[puzzle.author].append(puzzle)
        queues: _Queues = defaultdict(deque)
        # Those whose last confirmation failed go after the rest.
        for theirs in sorted(by_author.values(), key=lambda theirs: self._authors.retry_at(theirs[0].id) is not None):
            queues[self._host_of(theirs[0].author)].append(theirs)
        return queues

    def _host_of(self, author: str) -> str:
        identity = self._resolver.cached(author)
        return identity.host if identity else directory_of(author)

    async def _start_tasks(self, tasks: KeyedTasks[str], queues: _Queues) -> list[DuePuzzle]:
        """Starts tasks for about a second. Returns the puzzles that still wait.

        A proof is good for a few seconds from when it was asked for. If a rush were started at once, most proofs would
        expire while they queued for the loop or the store, and be asked for again without end. So tasks start only as
        fast as both keep up. After a second the schedule is read again, since other puzzles may have come due.
        """
        self._hosts.update({author: self._host_of(author) for author in self._hosts})
        ends_at, allowed = uptime() + _PASS_SECONDS, _STARTED_PER_TURN
        while queues and uptime() < ends_at:
            room = 0 if self._authors.store_backlog > _STORE_BACKLOG else min(allowed, _TASKS - len(self._hosts))
            if not self._start_some(tasks, queues, room):
                await self._freed.wait(_SLOW_TURN_SECONDS)
                continue
            # A slow turn of the loop means that the worker is short of CPU, and more requests would only age in it.
            before = uptime()
            await asyncio.sleep(0)
            allowed = 1 if uptime() - before > _SLOW_TURN_SECONDS else min(allowed + 1, _STARTED_PER_TURN)
        return [puzzle for queue in queues.values() for theirs in queue for puzzle in theirs]

    def _start_some(self, tasks: KeyedTasks[str], queues: _Queues, room: int) -> int:
        running, started = Counter(self._hosts.values()), 0
        while started < room and (hosts := [host for host in queues if running[host] < _TASKS_PER_HOST]):
            host = min(hosts, key=lambda host: queues[host][0][0].due_at)
            puzzles = queues[host].popleft()
            if not queues[host]:
                del queues[host]
            self._hosts[puzzles[0].author] = host
            tasks.start(puzzles[0].author, partial(self._authors.confirm, puzzles, self._ordered))
            running[host] += 1
            started += 1
        return started

    def _report_backlog(self, waiting: Sequence[DuePuzzle]) -> None:
        late_before = now() - _BEHIND
        if overdue := sum(puzzle.due_at < late_before for puzzle in waiting):
            if self._health.report("release", "warning", f"{overdue:,} due puzzles wait their turn to be confirmed"):
                log.warning("release.behind", puzzles=overdue)
            return
        if self._health.state_of("release") == "warning":
            log.info("release.caught_up")
        self._health.report("release", "ok")


def _ordered_and_due(session: Session, until: datetime) -> tuple[set[str], list[DuePuzzle], datetime | None]:
    # The orders are read first, so the puzzle of each was due before the schedule is read.
    return ordered_ids(session), *due_puzzles(session, until)


class AuthorConfirmer:
    def __init__(
        self,
        services: Services,
        *,
        transitions: Transitions,
        evidence: Evidence,
        fetcher: Fetcher,
        validator: Validator,
        repos: Repos,
        unconfirmed_wait: float,
    ) -> None:
        self._database = services.database
        self._transitions = transitions
        self._evidence = evidence
        self._fetcher = fetcher
        self._validator = validator
        self._repos = repos
        self._unconfirmed_wait = unconfirmed_wait
        self._timing = services.timing
        self._retries: dict[str, _Retry] = {}
        self._failures = Batcher.without_results(self._store_failures)
        self._orders = Batcher.without_results(partial(transitions.apply, work=carry_out_orders))

    @property
    def store_backlog(self) -> int:
        return self._fetcher.store_backlog + self._failures.backlog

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
        # One fetch may not get to them all.
        puzzles = sorted(puzzles, key=lambda puzzle: puzzle.id not in ordered)
        author, by_uri = puzzles[0].author, {RecordUri.parse(puzzle.uri): puzzle for puzzle in puzzles}
        # Whatever goes out, confirmed or not, must do so under today's settings.
        await self._validator.revalidate([puzzle.id for puzzle in puzzles])
        asked = this_moment()
        outcomes = await self._fetcher.fetch(author, list(by_uri), Urgency.CONFIRM)

        errors = {by_uri[uri]: error for uri, outcome in outcomes.items() if (error := self._error_of(outcome))}
        await self._record_failures(author, errors, asked, all_failed=len(errors) == len(outcomes))

        tried = [by_uri[uri] for uri in outcomes]
        orders = [puzzle for puzzle in tried if puzzle.id in ordered]
        bugs = dict(zip(orders, await self._orders.submit_all([puzzle.id for puzzle in orders]), strict=True))
        for puzzle in tried:
            if puzzle in errors or puzzle.held or bugs.get(puzzle):
                self._set_retry(puzzle, errors.get(puzzle), order_failed=bool(bugs.get(puzzle)))
            else:
                self._retries.pop(puzzle.id, None)

    async def _record_failures(
        self, author: str, errors: dict[DuePuzzle, Exception], asked: Moment, *, all_failed: bool
    ) -> None:
        """Tells the release rule what each failure counts as."""
        weights = {puzzle: _weigh(error) for puzzle, error in errors.items()}
        if server_errors := [puzzle for puzzle, error in errors.items() if _is_server_error(error)]:
            weights |= dict.fromkeys(server_errors, await self._weigh_server_error(author))
        if all_failed and all(weight is _Neutral.NO_USEFUL_ANSWER for weight in weights.values()):
            self._evidence.add_failure(author, [puzzle.id for puzzle in errors], asked)
        else:
            self._evidence.end_outage(author)
        objections = {puzzle: weight for puzzle, weight in weights.items() if isinstance(weight, Objection)}
        for puzzle in objections:
            self._evidence.forget_proof(puzzle.id)
        await self._failures.submit_all([FailedConfirmation(p, str(e), objections.get(p)) for p, e in errors.items()])

    def _error_of(self, outcome: Outcome) -> Exception | None:
        if isinstance(outcome, ProvedRecord) and outcome.took > self._timing.confirm_life:
            return Unreachable("the proof took too long to come")
        return outcome.error if isinstance(outcome, Failed) else None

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
        moment, before = this_moment(), self._retries.get(puzzle.id)
        failures = before.failures + 1 if before else 1
        waits = [retry_confirmation(error, failures, self._timing, held=puzzle.held)]
        # It is also tried when it comes due, and when the wait for its PDS ends.
        if puzzle.due_at > moment.wall:
            waits.append((puzzle.due_at - moment.wall).total_seconds())
        elif outage := self._evidence.outage(puzzle.author, puzzle.id, moment):
            wait_left = partial(outage.wait_left, puzzle.due_at, self._unconfirmed_wait)
            waits += [max(wait_left(moment.wall), 0)] if wait_left(outage.last_asked_at) > 0 else []
        self._retries[puzzle.id] = _Retry(after(min(waits)), moment.wall, failures, order_failed)

    async def _store_failures(self, failures: list[FailedConfirmation]) -> None:
        await self._transitions.apply({f.puzzle.id for f in failures}, partial(store_failures, failures=failures))


class _Neutral(Enum):
    NO_USEFUL_ANSWER = auto()  # counts toward publish.unconfirmed_wait
    MUST_WAIT = auto()  # a 429, the worker's own budget or its own fault: starts that wait again


def _is_server_error(error: Exception) -> bool:
    return isinstance(error, Refused) and error.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def _weigh(error: Exception) -> _Neutral | Objection:
    match error:
        case Throttled() | StoreBug():
            return _Neutral.MUST_WAIT
        case Unreachable():
            return _Neutral.NO_USEFUL_ANSWER
    return objection_from(error) or Objection.REFUSED


@dataclass(frozen=True, slots=True)
class _Retry:
    at: datetime
    set_at: datetime
    failures: int
    order_failed: bool  # the operator's order met a bug, and waits for this retry too


def retry_confirmation(error: Exception | None, failures: int, timing: Timing, *, held: bool) -> float:
    """Returns the seconds until the next try. A puzzle is never given up, so a long outage slows its retries."""
    longest = (timing.longest_retry if held else _LONGEST_CONFIRM_WAIT) * max(failures / _BRISK_CONFIRM_TRIES, 1)
    wait = timing.backoff(failures, longest=min(longest, _LONGEST_OUTAGE_WAIT))
    # Before its reset, a try at a throttled host makes no request, but it does notice if the puzzle is held by now.
    return min(wait, seconds_until(error.until)) if isinstance(error, Throttled) else wait


class Releaser:
    def __init__(self, services: Services, transitions: Transitions, evidence: Evidence) -> None:
        self._database = services.database
        self._evidence = evidence
        self._scheduler = services.scheduler
        self._timing = services.timing
        self._releases = Batcher.without_results(transitions.settle)
        self.wakeup = Wakeup()

    async def run(self) -> NoReturn:
        await self._scheduler.repeat(self._release_due, self.wakeup)

    async def _release_due(self) -> datetime | None:
        due, next_due_at = await self._database.read(due_puzzles, now())
        moment = this_moment()
        confirmed = [p.id for p in due if self._evidence.proof_age(p.id, moment) <= self._timing.confirm_life]
        # One that meets a bug stays due, and is confirmed again.
        await self._releases.submit_all(confirmed)
        return next_due_at
