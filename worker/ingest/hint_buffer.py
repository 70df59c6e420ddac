"""Holds what the source announces until the store has taken it."""

from collections.abc import Callable
from typing import NoReturn

from worker.ingest.cursor import CursorStore, LostHints
from worker.ingest.followed import FollowedAuthors
from worker.network.identity import Resolver, can_resolve
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.names import is_plausible_rev, is_rkey
from worker.puzzles.release_rule import Announcement
from worker.runtime.clock import now
from worker.runtime.logs import LineLimit, log
from worker.runtime.retry import retry_store
from worker.runtime.tasks import Wakeup
from worker.runtime.timing import Timing
from worker.state.evidence import Evidence
from worker.store.inbox import Hint, Queue

HIGH_WATER = 2000  # with this many hints unsaved, the source is not read


class HintBuffer:
    """Gathers hints and the cursor from a reader, and has `cursor.py` save them together.

    The unsaved announcements and gaps are kept in `Evidence`, where the release rule sees them at once.
    """

    def __init__(
        self,
        *,
        cursors: CursorStore,
        evidence: Evidence,
        followed: FollowedAuthors,
        resolver: Resolver,
        policy: AuthorPolicy,
        timing: Timing,
        inbox_wakeup: Wakeup,
        request_round: Callable[[], None],
    ) -> None:
        self._cursors, self._evidence, self._resolver = cursors, evidence, resolver
        self._policy, self._timing = policy, timing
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
        saved = await self._cursors.load()
        if saved is None:
            return
        if saved.saved_at and (now() - saved.saved_at).total_seconds() > self._timing.cursor_life:
            log.warning("source.gap", reason="the cursor is too old to replay from")
            self.frames_missed()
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
        lost = LostHints()
        try:
            if hints or gaps or cursor != self._saved_cursor:
                lost = await self._cursors.save(cursor, hints, gaps)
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
        if lost.crowded_out and self._overflow_lines.allows():
            log.warning("inbox.overflow", hints=lost.crowded_out, limit="hints of unknown authors")
        if round_wanted or lost.crowded_out or lost.unstorable or None in gaps:
            self._request_round()
