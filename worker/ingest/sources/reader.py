"""What a source's messages mean."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime
from typing import Any, ClassVar, Literal

from picows import WSMsgType

from worker.ingest.collector import Collector

CURSOR_END = 2**63
Skip = Literal["unreadable", "too-large", "unknown-type", "incomplete"]


class SourceError(Exception):
    """The source has said that it is ending the stream."""


class Reader(ABC):
    message_type: ClassVar[WSMsgType]
    lists_authors: ClassVar[bool]

    def __init__(
        self, collector: Collector, collection: str, skip: Callable[[Skip], None], gap: Callable[[str], None]
    ) -> None:
        self._collector, self._collection, self._skip, self._gap = collector, collection, skip, gap
        self._followed = collector.followed
        self._stamp: Any = None

    @staticmethod
    @abstractmethod
    def address(url: str, collection: str, cursor: int | None) -> str: ...

    @abstractmethod
    def read(self, message: bytes) -> None:
        """Runs for every message of the network. Any exception but a SourceError marks it as unreadable."""

    @abstractmethod
    def sent_at(self) -> datetime | None:
        """When the latest message says that it was sent."""
