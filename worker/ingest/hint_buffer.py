"""Holds what the source announces until the store has taken it, and saves the cursor in the same transaction."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NoReturn

from sqlalchemy.orm import Session

from worker.ingest.followed import FollowedAuthors
from worker.ingest.quotas import Quotas
from worker.network.repo.identity import Resolver, can_resolve
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.names import is_plausible_rev, is_rkey
from worker.puzzles.release_rule import Announcement
from worker.runtime.batching import Batcher
from worker.runtime.clock import now
from worker.runtime.errors import StoreBug
from worker.runtime.logs import LineLimit, log
from worker.runtime.retry import retry_store
from worker.runtime.tasks import Wakeup
from worker.runtime.timing import Timing
from worker.state.evidence import Evidence
from worker.store import authors, inbox, notes
from worker.store.database import Database
from worker.store.inbox import Hint, Queue

HIGH_WATER = 2000  # with this many hints unsaved, the source is not read


@dataclass(frozen=True, slots=True, kw_only=True)
class _Batch:
    hints: list[Hint]
    gaps: list[str | None]  # authors; None stands for all of them
    cursor: notes.Cursor


class HintBuffer:
    """The unsaved announcements and gaps are kept in `Evidence`, where the release rule sees them at once."""

    def __init__(
        self,
        *,
        database: Database,
        evidence: Evidence,
        followed: FollowedAuthors,
        resolver: Resolver,
        quotas: Quotas,
        policy: AuthorPolicy,
        stream: tuple[str, str, str],
        timing: Timing,
        inbox_wakeup: Wakeup,
        request_round: Callable[[], None],
    ) -> None:
        self._database, self._evidence, self._resolver, self._quotas = database, evidence, resolver, quotas
        self._policy, self._stream, self._timing = policy, stream, timing
        self._inbox_wakeup, self._request_round = inbox_wakeup, request_round
        self.followed = followed
        self.cursor: int | None = None
        self.on_pressure: Callable[[bool], None] = lambda _: None
        self._to_check: set[str] = set()
        self._saved_cursor: int | None = None
        self._round_wanted = False
        self._wakeup, self._overflow_lines = Wakeup(), LineLimit(1, 60)

    @property
    def full(self) -> bool:
        return self._evidence.unsaved_count + len(self._to_check) >= HIGH_WATER

    async def load_cursor(self) -> None:
        saved = await self._database.read(notes.CURSOR.load)
        # A cursor means nothing to another host, and says nothing of another collection.
        if saved is None or saved.stream != self._stream:
            return
        if saved.saved_at and (now() - saved.saved_at).total_seconds() > self._timing.cursor_life:
            log.warning("source.gap", reason="the cursor is too old to replay from")
        else:
            self.cursor = self._saved_cursor = saved.cursor

    def record_changed(self, author: object, rkey: object, rev: object) -> None:
        if not (isinstance(author, str) and isinstance(rkey, str) and is_rkey(rkey)) or author in self._policy.denied:
            return
        if author in self.followed.dids or (self._policy.allows(author) and can_resolve(author)):
            moment = now()
            plausible = is_plausible_rev(rev, moment)
            announcement = Announcement(moment, str(rev)) if plausible else Announcement(moment, unversioned_at=moment)
            self._evidence.add_announcement((author, rkey), announcement)
            self._added()

    def identity_changed(self, author: str) -> None:
        if self._is_followed(author):
            self._resolver.forget(author)
            self._to_check.add(author)
            self._added()

    def account_changed(self, author: str) -> None:
        """Takes note that an account's status changed, or that its repo was replaced."""
        self.identity_changed(author)
        self.commits_missed(author)

    def commits_missed(self, author: str) -> None:
        if self._is_followed(author):
            self._evidence.add_gap(author)
            self._to_check.add(author)
            self._added()

    def frames_missed(self) -> None:
        """Takes note that anyone's changes may have been missed. That is saved with the next cursor."""
        self._evidence.add_gap(None)

    def reconnected(self) -> None:
        """Asks for a round, because a source may start past the cursor without a word."""
        self._round_wanted = True
        self._wakeup.set()

    async def run(self) -> NoReturn:
        while True:
            await self._wakeup.wait(self._timing.cursor_interval)
            await retry_store(self._flush, self._timing)

    def _is_followed(self, author: str) -> bool:
        return author in self.followed.dids and author not in self._policy.denied

    def _added(self) -> None:
        self._wakeup.set()
        if self.full:
            self.on_pressure(True)

    async def _flush(self) -> None:
        (announcements, gaps), cursor, round_wanted = self._evidence.unsaved(), self.cursor, self._round_wanted
        to_check, self._to_check, self._round_wanted = self._to_check, set(), False
        hints = [Hint(author) for author in to_check] + [
            Hint(author, rkey, announcement, Queue.CHANGES if author in self.followed.dids else Queue.UNKNOWN_AUTHORS)
            for (author, rkey), announcement in announcements.items()
        ]
        refused = 0
        try:
            if hints or gaps or cursor != self._saved_cursor:
                note = notes.Cursor(stream=self._stream, cursor=cursor, saved_at=now())
                refused = await self._save_around_bugs(_Batch(hints=hints, gaps=list(gaps), cursor=note))
            self._evidence.saved(announcements, gaps)
        except BaseException:
            self._to_check |= to_check
            self._round_wanted |= round_wanted
            raise
        finally:
            self.on_pressure(self.full)
        self._saved_cursor = cursor
        if hints:
            self._inbox_wakeup.set()
        if refused and self._overflow_lines.allows():
            log.warning("inbox.overflow", hints=refused, limit="hints of unknown authors")
        if round_wanted or refused or None in gaps:
            self._request_round()

    async def _save_around_bugs(self, batch: _Batch) -> int:
        try:
            return await self._database.write(self._save, batch)
        except StoreBug:
            pass

        async def file(hints: list[Hint]) -> list[None]:
            await self._database.write(self._file, hints)
            return [None] * len(hints)

        # One hint that cannot be stored must not stop the source. Its author is compared in full instead.
        results = await Batcher(file).submit_all(batch.hints)
        failed = {hint.author for hint, result in zip(batch.hints, results, strict=True) if result}
        await self._database.write(authors.mark_gap, failed, in_full=True)
        self._request_round()
        return await self._database.write(self._save, replace(batch, hints=[]))

    def _save(self, session: Session, batch: _Batch) -> int:
        """Saves the cursor with its hints, so that it is never past one that is not stored."""
        refused = self._file(session, batch.hints)
        authors.mark_gap(session, None if None in batch.gaps else [author for author in batch.gaps if author])
        notes.CURSOR.save(session, batch.cursor)
        return refused

    def _file(self, session: Session, hints: list[Hint]) -> int:
        admitted = self._quotas.admit_hints(session, hints)
        inbox.file_hints(session, admitted.hints)
        authors.mark_gap(session, admitted.overflowing, in_full=True)
        return admitted.refused
