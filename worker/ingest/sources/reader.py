"""What a reader of one kind of source must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime
from typing import Any, ClassVar, Literal

from picows import WSMsgType

from worker.ingest.hint_buffer import HintBuffer

CURSOR_END = 2**63
Skip = Literal["unreadable", "too-large", "unknown-type", "incomplete"]


class SourceError(Exception):
    """The source has said that it is ending the stream."""


class Reader(ABC):
    message_type: ClassVar[WSMsgType]

    def __init__(
        self, buffer: HintBuffer, collection: str, skip: Callable[[Skip], None], gap: Callable[[str], None]
    ) -> None:
        self._buffer, self._collection, self._skip, self._gap = buffer, collection, skip, gap
        self._followed = buffer.followed.dids
        self._stamp: Any = None

    @staticmethod
    @abstractmethod
    def address(url: str, collection: str, cursor: int | None) -> str: ...

    @abstractmethod
    def read(self, message: bytes) -> None:
        """Passes one message on to the hint buffer. Any exception but a SourceError marks it as unreadable."""

    @abstractmethod
    def sent_at(self) -> datetime | None:
        """Returns when the latest message says that it was sent."""
