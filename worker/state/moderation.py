"""The leader's task that takes up approvals, takedowns and orders."""

from collections.abc import Callable
from typing import NoReturn

from worker.runtime.tasks import Wakeup, retry_store
from worker.services import Services
from worker.state.approvals import Approvals
from worker.state.orders import ordered_ids
from worker.state.takedowns import Takedowns


class Moderator:
    def __init__(self, services: Services, takedowns: Takedowns, approvals: Approvals, wakeup: Wakeup) -> None:
        self._database = services.database
        self._timing = services.timing
        self._takedowns = takedowns
        self._approvals = approvals
        self._wakeup = wakeup
        self._order_listeners: list[Callable[[], None]] = []

    def on_orders(self, listener: Callable[[], None]) -> None:
        self._order_listeners.append(listener)

    async def run(self) -> NoReturn:
        while True:
            await self._wakeup.wait(self._timing.poll_interval)
            await retry_store(self.apply_all, self._timing)

    async def apply_all(self) -> None:
        while await self._takedowns.apply_some() + await self._approvals.apply_some():
            pass
        if await self._database.read(ordered_ids):
            for listener in self._order_listeners:
                listener()
