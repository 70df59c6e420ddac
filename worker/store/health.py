"""Judges the database's health from the work that all of a worker's connections do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from worker.runtime.clock import uptime
from worker.runtime.errors import StoreClosed, StoreDamaged, StoreError
from worker.runtime.health import Health
from worker.runtime.logs import log

READS = "store"
WRITES = "store-writes"
INTEGRITY = "store-integrity"
# The worker's loops try failed work again within this many seconds.
RETRIED_WITHIN = 4


@dataclass(slots=True)
class _Fault:
    seen_at: float = 0
    retries: int = 0  # work that began soon after it, and has not ended


class StoreHealth:
    """Keeps a part failing until the work that failed has had time to be tried again, and nothing has failed since.

    One success proves nothing: a write that changes nothing succeeds on a full disk, and so does a read of a good page.
    """

    def __init__(self, health: Health) -> None:
        self._health = health
        self._faults: dict[str, _Fault] = {}

    @contextmanager
    def watching(self, part: str) -> Iterator[None]:
        fault = self._faults.get(part)
        retried = fault if fault and uptime() - fault.seen_at < RETRIED_WITHIN else None
        if retried:
            retried.retries += 1
        try:
            yield
        except StoreError as error:
            self._failed(part, error)
            raise
        finally:
            if retried:
                retried.retries -= 1
        self._succeeded(part)

    def _failed(self, part: str, error: StoreError) -> None:
        if isinstance(error, StoreClosed):
            return
        self._faults.setdefault(part, _Fault()).seen_at = uptime()
        if isinstance(error, StoreDamaged):
            # Damage does not heal, and only a rare query may meet it.
            self._health.report(INTEGRITY, "failing", str(error))
        if self._health.report(part, "failing", str(error)):
            log.error("store.failing", error=str(error))

    def _succeeded(self, part: str) -> None:
        if fault := self._faults.get(part):
            if fault.retries or uptime() - fault.seen_at < RETRIED_WITHIN:
                return
            del self._faults[part]
            log.info("store.recovered")
        self._health.report(part, "ok")
