"""What an output must be able to do."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from worker.puzzles.publication import Publication
from worker.runtime.errors import WorkerError
from worker.store.deliveries import Write


@dataclass(frozen=True, slots=True)
class WriteResult:
    write: Write
    error: WorkerError | None = None


@dataclass(frozen=True, slots=True)
class Holding:
    """What an output was seen to hold for one puzzle."""

    puzzle_id: str
    edition: str | None  # or the start of one; None if the output lacks the puzzle
    publication: Publication | None = None  # if the output holds enough to adopt it

    def is_of(self, edition: str | None) -> bool:
        return edition.startswith(self.edition) if edition and self.edition else edition == self.edition


class Output(Protocol):
    name: str

    async def write(self, writes: Sequence[Write]) -> list[WriteResult]:
        """Makes as many of the writes as suits it, the first ones first. Each is safe to repeat.

        Raises RemoteError if it could not begin.
        """

    def holdings(self) -> AsyncIterator[list[Holding]]:
        """Lists what it holds. Raises RemoteError or OSError if it cannot list it all."""
