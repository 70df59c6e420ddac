"""What an output is."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from worker.store.audit import Holding
from worker.store.deliveries import Change


@dataclass(frozen=True, slots=True)
class Outcome:
    change: Change
    error: str | None = None
    permanent: bool = False


class Output(Protocol):
    name: str

    async def write(self, changes: Sequence[Change]) -> list[Outcome]:
        """Makes as many of the changes as suits it, the first ones first. Each is safe to repeat.

        Raises RemoteError if it could not begin.
        """

    def holdings(self) -> AsyncIterator[list[Holding]]:
        """Lists what it holds. Raises RemoteError or OSError if it cannot list it all."""
