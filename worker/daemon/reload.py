"""Reads the settings and the key file again, and checks them before the running worker takes them up."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn

from worker.daemon.startup import check_keys, check_login_briefly, session_for
from worker.network.client import Client
from worker.network.session import PdsSession
from worker.puzzles.sealing import KeyRing
from worker.puzzles.verdict import Rules
from worker.runtime.errors import SetupError, WorkerError, describe
from worker.runtime.logs import log
from worker.runtime.tasks import Wakeup
from worker.settings import Settings
from worker.settings.changes import NEED_A_RESTART, changed_settings, keeping
from worker.settings.key_file import read_keys
from worker.store import values
from worker.store.database import Database


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a reload can replace."""

    settings: Settings
    keys: KeyRing
    session: PdsSession | None

    @property
    def rules(self) -> Rules:
        return self.settings.rules(self.keys)


@dataclass(frozen=True, slots=True)
class Reloads:
    """How to read the settings again, and the signal to do so."""

    load: Callable[[], Settings]
    requested: Wakeup = field(default_factory=Wakeup)


class Reloader:
    def __init__(
        self, setup: Setup, database: Database, client: Client, apply: Callable[[Setup, list[str]], None]
    ) -> None:
        """`apply` is given the setup after each reload, with the names of the settings that changed."""
        self._setup = setup
        self._database = database
        self._client = client
        self._apply = apply

    async def run(self, reloads: Reloads) -> NoReturn:
        while True:
            await reloads.requested.wait()
            try:
                loaded = await asyncio.to_thread(reloads.load)
                settings = keeping(NEED_A_RESTART, self._setup.settings, loaded)
                new = Setup(settings, await self._keys(settings), await self._session(settings))
            except WorkerError as error:
                log.error("settings.refused", error=str(error))
            except Exception as error:
                # Nothing has been changed yet, so no file is worth the life of the worker.
                log.error("settings.refused", error=f"the settings cannot be read: {describe(error)}", exc_info=error)
            else:
                self._take_up(new, loaded)

    def _take_up(self, new: Setup, loaded: Settings) -> None:
        old, settings = self._setup, new.settings
        changed = changed_settings(old.settings, settings) + (["keys"] if new.keys.kids != old.keys.kids else [])
        if changed:
            self._setup = new
        self._apply(self._setup, changed)
        log.info("settings.reloaded", changed=changed)
        if waiting := changed_settings(settings, loaded):
            log.warning("settings.restart_needed", settings=waiting)

    async def _keys(self, settings: Settings) -> KeyRing:
        keys = await asyncio.to_thread(read_keys, settings.key_file)
        if keys is None:
            raise SetupError(f"the key file {settings.key_file} is missing; restore it from a backup")
        if keys.kids != self._setup.keys.kids:
            check_keys(settings.key_file, keys, await self._database.read(values.known_kids))
            await self._database.write(values.add_kids, keys.kids)
        return keys

    async def _session(self, settings: Settings) -> PdsSession | None:
        # Logins are rationed, so one that is still right is kept.
        if settings.publish.pds == self._setup.settings.publish.pds:
            return self._setup.session
        if session := session_for(settings, self._client):
            await check_login_briefly(session)
        return session
