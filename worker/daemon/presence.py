"""Tells `status` which workers run, and on what settings."""

import asyncio
import os
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from worker import __version__
from worker.daemon.reload import Setup
from worker.runtime.clock import now
from worker.runtime.errors import StoreError, WorkerError
from worker.runtime.health import Health
from worker.runtime.timing import Timing
from worker.settings.changes import setting_digests
from worker.store.database import Database
from worker.store.notes import Presence
from worker.store.workers import remove_presence, save_presence


class PresenceReporter:
    def __init__(self, current_setup: Callable[[], Setup]) -> None:
        self._current_setup, self._id = current_setup, secrets.token_hex(8)

    def describe(self) -> Presence:
        setup = self._current_setup()
        return Presence(
            id=self._id,
            at=now(),
            host=socket.gethostname(),
            pid=os.getpid(),
            role=setup.settings.role,
            release=__version__,
            settings=setting_digests(setup.settings),
            kids=setup.keys.kids,
        )

    async def run(self, database: Database, health: Health, timing: Timing) -> NoReturn:
        """Reports while this worker does not lead. A leader reports in its heartbeat."""
        try:
            while True:
                if health.state_of("leader") != "ok":
                    with suppress(StoreError):
                        await database.write(save_presence, self.describe())
                await asyncio.sleep(timing.heartbeat_interval)
        finally:
            with suppress(WorkerError, TimeoutError):
                await asyncio.wait_for(database.write(remove_presence, self._id), 0.5)
