"""The confirmation loop: asks each author's repo once more, in the last seconds before their puzzle is due."""

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import NoReturn

from sqlalchemy.orm import Session

from worker.network.identity import Resolver, directory_of
from worker.publish.confirm_author import AuthorConfirmer
from worker.runtime.clock import Moment, after, now, uptime
from worker.runtime.health import Health
from worker.runtime.logs import log
from worker.runtime.scheduler import Scheduler
from worker.runtime.tasks import KeyedTasks, Wakeup
from worker.runtime.timing import Timing
from worker.state.evidence import Evidence
from worker.state.orders import ordered_ids, take_orders
from worker.store.database import Database
from worker.store.schedule import DuePuzzle, due_puzzles

_TASKS = 512
_TASKS_A_HOST = 64  # more would only wait for the host's slots, and crowd out other hosts
_STARTED_A_TURN = 16
_SLOW_TURN_SECONDS = 0.1
_STORE_BACKLOG = 100
_LEAD_A_PUZZLE = 0.004
_PASS_SECONDS = 1
_BEHIND = timedelta(seconds=2)

# Each host's authors, with their due puzzles, the earliest first. Until a DID is resolved, its directory is its host.
_Queues = dict[str, deque[list[DuePuzzle]]]


class Confirmer:
    """Starts a task for each author, but no faster than the results can be stored before their proofs are too old."""

    def __init__(
        self,
        *,
        database: Database,
        authors: AuthorConfirmer,
        evidence: Evidence,
        resolver: Resolver,
        scheduler: Scheduler,
        health: Health,
        timing: Timing,
    ) -> None:
        self._database, self._authors, self._evidence, self._resolver = database, authors, evidence, resolver
        self._scheduler, self._health, self._timing = scheduler, health, timing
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
        lead = min(timedelta(seconds=self._timing.confirm_lead + _LEAD_A_PUZZLE * len(due)), longest_lead)

        moment, ready = Moment(), []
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
        """Starts tasks for about a second. Returns the puzzles that still wait."""
        self._hosts.update({author: self._host_of(author) for author in self._hosts})
        ends_at, allowed = uptime() + _PASS_SECONDS, _STARTED_A_TURN
        while queues and uptime() < ends_at:
            room = 0 if self._authors.store_backlog > _STORE_BACKLOG else min(allowed, _TASKS - len(self._hosts))
            if not self._start_some(tasks, queues, room):
                await self._freed.wait(_SLOW_TURN_SECONDS)
                continue
            # A slow turn of the loop means that the worker is short of CPU, and more requests would only age in it.
            before = uptime()
            await asyncio.sleep(0)
            allowed = 1 if uptime() - before > _SLOW_TURN_SECONDS else min(allowed + 1, _STARTED_A_TURN)
        return [puzzle for queue in queues.values() for theirs in queue for puzzle in theirs]

    def _start_some(self, tasks: KeyedTasks[str], queues: _Queues, room: int) -> int:
        running, started = Counter(self._hosts.values()), 0
        while started < room and (hosts := [host for host in queues if running[host] < _TASKS_A_HOST]):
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
