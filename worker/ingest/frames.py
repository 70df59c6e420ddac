"""Reads the frames of a firehose or of Jetstream. Only the envelope counts: a record in a frame is never trusted."""

import json
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar, Literal

from libipld import decode_dag_cbor_multi
from picows import WSMsgType

from worker.ingest.intake import Intake
from worker.puzzles.names import is_plausible_rev
from worker.puzzles.times import parse_datetime
from worker.runtime.clock import now

CURSOR_END = 2**63
Skip = Literal["unreadable", "too-large", "unknown-type", "incomplete"]
_COMMIT = {"op": 1, "t": "#commit"}
_ERRORS = ("FutureCursor", "ConsumerTooSlow")
# An event's time is on the server's clock, and servers behind one name differ a little.
_REWIND_MICROSECONDS = 5_000_000
_LAST_MICROSECOND = 10**17
_SEQUENCE_END = 10**15  # Jetstream takes a larger cursor for a time


class SourceError(Exception):
    """The source has said that it is ending the stream."""


class Reader(ABC):
    """Reads the messages of one connection."""

    message_type: ClassVar[WSMsgType]

    def __init__(
        self, intake: Intake, collection: str, skip: Callable[[Skip], None], gap: Callable[[str], None]
    ) -> None:
        self._intake = intake
        self._collection = collection
        self._skip = skip
        self._gap = gap
        self._known_authors = intake.known_authors.dids
        # The latest messages' times as they were sent, until the subscription takes them.
        self.stamps: deque[object] = deque(maxlen=1000)
        self.repeats = 0  # messages that only showed the place, and brought no news
        self.awaits_place = False  # whether the source has yet to show that it resumed at the right place
        self.misplaced = False  # whether it has shown that it did not

    def start(self) -> int | None:
        """Returns the cursor to ask for."""
        return self._intake.cursor

    @staticmethod
    @abstractmethod
    def address(url: str, collection: str, cursor: int | None) -> str: ...

    @abstractmethod
    def read(self, message: bytes) -> None:
        """Passes one message on to the intake. Any exception but a SourceError marks it as unreadable."""

    @staticmethod
    @abstractmethod
    def sent_at(stamp: Any) -> datetime | None:
        """Reads one of `stamps`."""


class Firehose(Reader):
    message_type = WSMsgType.BINARY

    @staticmethod
    def address(url: str, collection: str, cursor: int | None) -> str:
        path = "/xrpc/com.atproto.sync.subscribeRepos"
        return url.rstrip("/").removesuffix(path) + path + ("" if cursor is None else f"?cursor={cursor}")

    def read(self, message: bytes) -> None:
        header, body = decode_dag_cbor_multi(message)
        if header == _COMMIT or self._read_other(header, body):
            collection = self._collection
            for op in body["ops"]:
                if op["path"].startswith(collection):
                    self._read_op(body, op["path"])
            if body["repo"] in self._known_authors:
                self._look_for_gap(body)
        self.stamps.append(body.get("time"))
        seq = body.get("seq")
        if type(seq) is int and 0 <= seq < CURSOR_END:
            self._intake.cursor = seq

    @staticmethod
    def sent_at(stamp: Any) -> datetime | None:
        try:
            return parse_datetime(stamp)
        except ValueError:
            return None

    def _read_op(self, commit: dict[str, Any], path: str) -> None:
        collection, _, rkey = path.partition("/")
        if collection == self._collection:
            self._intake.record_changed(commit["repo"], rkey, commit.get("rev"))

    def _look_for_gap(self, commit: dict[str, Any]) -> None:
        """Looks for a gap in a known author's commits."""
        author = commit["repo"]
        since = commit.get("since")
        rev = commit.get("rev")
        known_authors = self._intake.known_authors
        known_rev = str(rev) if is_plausible_rev(rev, now()) else ""
        follows = known_authors.heard_commit(author, since if isinstance(since, str) else "", known_rev)
        if commit.get("tooBig") or not commit.get("blocks"):
            self._skip("incomplete")
            known_authors.break_chain(author)
            follows = False
        if not follows:
            self._intake.commits_missed(author)

    def _read_other(self, header: dict[str, Any], body: dict[str, Any]) -> bool:
        """Reads any other frame. Returns whether it is a commit after all, under a header with more keys."""
        match header["op"], header.get("t"):
            case 1, "#commit":
                return True
            case 1, "#account" | "#sync":
                self._intake.account_changed(body["did"])
            case 1, "#identity":
                self._intake.identity_changed(body["did"])
            case 1, "#info":
                if body["name"] == "OutdatedCursor":
                    self._gap("the source no longer has the cursor")
            case -1, _:
                name = body.get("error")
                if name == "FutureCursor":
                    self._intake.cursor = None
                    self._intake.frames_missed()
                raise SourceError(f"the source sent {name if name in _ERRORS else 'an error'}")
            case _:
                self._skip("unknown-type")
        return False


class Jetstream(Reader):
    """Reads `/subscribe`, which both versions of Jetstream serve.

    Both resume from a time. But version 2 then replays its whole open segment, which can be hours of events, so it is
    resumed from the sequence number in its events' `cursor` field.

    That number belongs to one server's archive. Another server behind the same name takes it without a word, as does
    one that has lost its data or no longer replays so far back. The cursor is inclusive, though, so the right server
    begins by repeating the last event. Nothing is read from one that does not.
    """

    message_type = WSMsgType.TEXT

    def start(self) -> int | None:
        time, sequence = self._intake.cursor, self._intake.sequence
        if time is None:
            return None
        self.awaits_place = sequence is not None
        return max(time - _REWIND_MICROSECONDS, 0) if sequence is None else sequence

    @staticmethod
    def address(url: str, collection: str, cursor: int | None) -> str:
        resume = "" if cursor is None else f"&cursor={cursor}"
        return f"{url.rstrip('/').removesuffix('/subscribe')}/subscribe?wantedCollections={collection}{resume}"

    def read(self, message: bytes) -> None:
        event = json.loads(message)
        time = event["time_us"]
        if type(time) is not int or not 0 <= time < _LAST_MICROSECOND:
            raise ValueError("not a time")
        sequence = event.get("cursor")
        if type(sequence) is not int or not 0 < sequence < _SEQUENCE_END:
            sequence = None
        if self.awaits_place:
            self._check_place(time, sequence)
            return
        match event["kind"]:
            case "commit":
                commit = event["commit"]
                if commit["collection"] == self._collection:
                    self._intake.record_changed(event["did"], commit["rkey"], commit.get("rev"))
            case "account":
                self._intake.account_changed(event["did"])
            case "identity":
                self._intake.identity_changed(event["did"])
            case _:
                self._skip("unknown-type")
        self._intake.cursor, self._intake.sequence = time, sequence
        self.stamps.append(time)

    @staticmethod
    def sent_at(stamp: Any) -> datetime | None:
        return datetime.fromtimestamp(0, UTC) + timedelta(microseconds=stamp)

    def _check_place(self, time: int, sequence: int | None) -> None:
        if not self.misplaced and (time, sequence) == (self._intake.cursor, self._intake.sequence):
            self.awaits_place = False
            self.repeats += 1
        else:
            self.misplaced = True


READERS: dict[str, type[Reader]] = {"firehose": Firehose, "jetstream": Jetstream}
